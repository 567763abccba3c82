"""What lies behind the blocks: a rainy sky, far towers, clouds, and the flood."""

import math
import random

import pygame
from pygame import Surface

from game.modes.towers.art import FOAM, HAZE, WATER, quick
from game.ui.backdrop import repeat_across, scenery_unit
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.sprites import gradient, sprite
from game.ui.theme import GREY, MIST, NIGHT, ORANGE, PINK, VIOLET, Colour, mix

_ZENITH, _HORIZON = mix(NIGHT, VIOLET, 0.07), mix(HAZE, mix(PINK, ORANGE, 0.55), 0.34)
_RAINDROPS = 260
#: Each cloud's place as fractions of the window, and how much of the camera's movement it shares.
_CLOUDS = ((0.12, 0.22, 0.1), (0.55, 0.48, 0.14), (0.85, 0.7, 0.2), (0.33, 0.9, 0.26))


@cached_surface
def _sky(size: tuple[int, int]) -> Surface:
    sky, (width, height), chance = gradient(size, _ZENITH, _HORIZON).copy(), size, random.Random(4)
    unit = scenery_unit(size)
    for _ in range(_RAINDROPS):
        x, y, length = chance.random() * width, chance.random() * height, chance.uniform(10, 30) * unit
        colour = mix(mix(_ZENITH, _HORIZON, y / height), MIST, chance.uniform(0.06, 0.2))
        pygame.draw.aaline(sky, colour, (x, y), (x - length / 4, y + length))
    for span, shift, shade in ((520, 130, 0.3), (380, 0, 0.16)):
        cloud = sprite("towers/cloud", (round(span * unit), round(span * unit / 4)), mix(_ZENITH, GREY, shade), 180)
        repeat_across(sky, cloud, shift * unit, -cloud.height / 8, cloud.width * 3 // 4)
    return sky


@cached_surface
def _scenery(name: str, size: tuple[int, int], tint: Colour, alpha: int = 255) -> Surface:
    return quick(sprite(f"towers/{name}", size, tint, alpha=alpha).copy())


def draw_sky(canvas: Canvas) -> None:
    surface, (width, height) = canvas.surface, canvas.surface.size
    surface.blit(_sky(surface.size))
    unit, (left, top) = scenery_unit(surface.size), canvas.origin
    for span, tall, shade, parallax in ((620, 330, 0.3, 0.04), (900, 230, 0.62, 0.1)):
        skyline = _scenery("skyline", (round(span * unit), round(tall * unit)), mix(_HORIZON, HAZE, shade))
        repeat_across(surface, skyline, left * parallax, height - skyline.height)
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
    canvas.fill_pixels((0, top, surface.width, surface.height - top), WATER)
    wave, ripple = _scenery("wave", (span, crest), WATER), _scenery("ripple", (span // 2, crest // 2), FOAM, 70)
    drift = canvas.origin[0] + round(14 * canvas.time * canvas.ui)
    repeat_across(surface, wave, drift, top - crest + 1)
    for row, y in enumerate(range(top + crest, surface.height, 3 * crest)):
        sway = canvas.origin[0] + round(row * 0.77 * span + crest * math.sin(canvas.time + row))
        repeat_across(surface, ripple, sway, y, 2 * span)
