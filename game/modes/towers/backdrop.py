"""What lies behind the blocks: an evening sky, far towers, clouds, and the flood."""

import math
import random

from pygame import Rect, Surface

from game.modes.towers.art import FOAM, HAZE, WATER, quick
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.sprites import gradient, sprite
from game.ui.theme import NIGHT, ORANGE, PAPER, PINK, VIOLET, Colour, mix

_ZENITH, _HORIZON = mix(NIGHT, VIOLET, 0.07), mix(HAZE, mix(PINK, ORANGE, 0.35), 0.27)
#: Each cloud's place as fractions of the window, and how much of the camera's movement it shares.
_CLOUDS = ((0.12, 0.22, 0.1), (0.55, 0.48, 0.14), (0.85, 0.7, 0.2), (0.33, 0.9, 0.26))


@cached_surface
def _sky(size: tuple[int, int]) -> Surface:
    sky, (width, height), chance = gradient(size, _ZENITH, _HORIZON).copy(), size, random.Random(4)
    unit = max(min(size) / 720, 0.3)
    for _ in range(90):
        x, y, side = chance.random() * width, chance.random() ** 2 * 0.7, max(round(chance.choice((1, 2)) * unit), 1)
        sky.fill(mix(mix(_ZENITH, _HORIZON, y), PAPER, (0.7 - y) * chance.random()), (x, y * height, side, side))
    sky.blit(sprite("towers/moon", (round(150 * unit),) * 2), (width - 210 * unit, 25 * unit))
    return sky


@cached_surface
def _scenery(name: str, size: tuple[int, int], tint: Colour, alpha: int = 255) -> Surface:
    return quick(sprite(f"towers/{name}", size, tint, alpha=alpha).copy())


def draw_sky(canvas: Canvas) -> None:
    surface, (width, height) = canvas.surface, canvas.surface.size
    surface.blit(_sky(surface.size))
    unit, (left, top) = max(min(width, height) / 720, 0.3), canvas.origin
    for span, tall, shade, parallax in ((620, 330, 0.3, 0.04), (900, 230, 0.62, 0.1)):
        skyline = _scenery("skyline", (round(span * unit), round(tall * unit)), mix(_HORIZON, HAZE, shade))
        for start in range(round(left * parallax) % skyline.width - skyline.width, width, skyline.width):
            surface.blit(skyline, (start, height - skyline.height))
    for x, y, parallax in _CLOUDS:
        size = round(1500 * parallax * unit), round(380 * parallax * unit)
        across = (x * width + (left + 30 * canvas.time) * parallax) % (width + size[0]) - size[0]
        down = (y * height + top * parallax) % (height + size[1]) - size[1]
        surface.blit(_scenery("cloud", size, mix(PINK, VIOLET, 0.6), 22), (across, down))


def draw_flood(canvas: Canvas, horizon: float) -> None:
    """Water from a world height down to the bottom of the window."""
    surface, top = canvas.surface, canvas.point(0, horizon)[1]
    span = round(96 * canvas.ui)
    crest = span // 6
    if top - crest > surface.height:
        return
    top = max(top, top % crest - 8 * span)
    surface.fill(WATER, Rect(0, top, surface.width, surface.height - top).clip(surface.get_rect()))
    wave, ripple = _scenery("wave", (span, crest), WATER), _scenery("ripple", (span // 2, crest // 2), FOAM, 70)
    drift = canvas.origin[0] + round(14 * canvas.time * canvas.ui)
    surface.fblits([(wave, (x, top - crest + 1)) for x in range(drift % span - span, surface.width, span)])
    for row, y in enumerate(range(top + crest, surface.height, 3 * crest)):
        sway = canvas.origin[0] + round(row * 0.77 * span + crest * math.sin(canvas.time + row))
        surface.fblits([(ripple, (x, y)) for x in range(sway % (2 * span) - 2 * span, surface.width, 2 * span)])
