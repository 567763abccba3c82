"""The sky behind the tower and the sea in front of it. Both slide past as the camera swings."""

import math

from pygame import Rect

from game.ui.canvas import Canvas
from game.ui.sprites import sprite
from game.ui.theme import BLUE, DUSK, NIGHT, ORANGE, PAPER, PINK, SLATE, TEAL, VIOLET, Colour, mix

#: The sky's top and its horizon, for each face.
_SKIES = (
    (mix(SLATE, BLUE, 0.42), mix(ORANGE, PINK, 0.3)),
    (mix(SLATE, BLUE, 0.3), mix(TEAL, PAPER, 0.2)),
    (NIGHT, mix(SLATE, BLUE, 0.4)),
    (mix(DUSK, VIOLET, 0.22), mix(PINK, VIOLET, 0.5)),
)
_SEA = mix(DUSK, BLUE, 0.34)
_BANDS = 90
#: Across and up, as shares of the panorama and of the sky, and the width as a share of the sky.
_CLOUDS = ((0.05, 0.82, 0.42), (0.3, 0.55, 0.3), (0.52, 0.92, 0.3), (0.76, 0.66, 0.5))
_WAVE_WIDTH = 4
_WAVE_DEPTH = 0.6


def draw_sky(canvas: Canvas, heading: float, sea_floor: int) -> None:
    """`heading` is the camera's face, or between two while it swings."""
    surface, horizon = canvas.surface, canvas.point(0, sea_floor - _WAVE_DEPTH / 2)[1]
    face, share = math.floor(heading), heading % 1
    top, low = (mix(a, b, share) for a, b in zip(_SKIES[face % 4], _SKIES[(face + 1) % 4], strict=True))
    _fade(canvas, min(max(horizon, 1), surface.height), top, low)
    surface.fill(_SEA, Rect(0, horizon, surface.width, surface.height).clip(surface.get_rect()))
    unit = min(max(surface.height, 60), 1100)
    panorama = 2 * unit
    slide = canvas.origin[0] / canvas.scale * unit / 400 - heading * unit
    for left in range(round(slide) % panorama - panorama, surface.width, panorama):
        surface.blit(sprite("rings/isles", (panorama, unit // 4)), (left, horizon - unit // 4))
    for across, up, width in _CLOUDS:
        cloud = sprite("rings/mist", (round(width * unit), round(width * unit / 4)))
        first = round(slide + across * panorama + canvas.time * unit * width / 60) % panorama - panorama
        y = min(horizon, surface.height) * (1 - up) - cloud.height / 2
        surface.fblits([(cloud, (left, y)) for left in range(first, surface.width, panorama)])


def _fade(canvas: Canvas, depth: int, top: Colour, low: Colour) -> None:
    band = -(-depth // _BANDS)
    for y in range(0, depth, band):
        canvas.surface.fill(mix(top, low, (y / depth) ** 2), (0, y, canvas.surface.width, band))


def draw_sea(canvas: Canvas, sea_floor: int) -> None:
    """It laps at the bottom row, and hides whatever has fallen below that."""
    surface, deep = canvas.surface, canvas.point(0, sea_floor)[1]
    size = round(_WAVE_WIDTH * canvas.scale), round(_WAVE_DEPTH * canvas.scale)
    if size[1] >= 3 and deep - size[1] < surface.height:
        wave, first = sprite("rings/wave", size, _SEA), round(canvas.origin[0] + canvas.time * canvas.scale / 2)
        surface.fblits([(wave, (x, deep - size[1])) for x in range(first % size[0] - size[0], surface.width, size[0])])
    for step in range(12):
        top = deep + round(step * canvas.scale / 4)
        height = surface.height if step == 11 else math.ceil(canvas.scale / 4)
        surface.fill(mix(_SEA, NIGHT, step / 22), Rect(0, top, surface.width, height).clip(surface.get_rect()))
