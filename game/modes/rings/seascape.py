"""The sky behind the tower and the sea in front of it. Both slide past as the camera swings."""

import math

from game.ui.backdrop import repeat_across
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
    canvas.fill_pixels((0, horizon, surface.width, surface.height), _SEA)
    unit = min(max(surface.height, 60), 1100)
    panorama = 2 * unit
    slide = canvas.origin[0] / canvas.scale * unit / 400 - heading * unit
    repeat_across(surface, sprite("rings/isles", (panorama, unit // 4)), slide, horizon - unit // 4)
    for across, up, width in _CLOUDS:
        cloud = sprite("rings/mist", (round(width * unit), round(width * unit / 4)))
        shift = slide + across * panorama + canvas.time * unit * width / 60
        y = min(horizon, surface.height) * (1 - up) - cloud.height / 2
        repeat_across(surface, cloud, shift, y, panorama)


def _fade(canvas: Canvas, depth: int, top: Colour, low: Colour) -> None:
    band = -(-depth // _BANDS)
    for y in range(0, depth, band):
        canvas.surface.fill(mix(top, low, (y / depth) ** 2), (0, y, canvas.surface.width, band))


def draw_sea(canvas: Canvas, sea_floor: int) -> None:
    """It laps at the bottom row, and hides whatever has fallen below that."""
    surface, deep = canvas.surface, canvas.point(0, sea_floor)[1]
    size = round(_WAVE_WIDTH * canvas.scale), round(_WAVE_DEPTH * canvas.scale)
    if size[1] >= 3 and deep - size[1] < surface.height:
        drift = canvas.origin[0] + canvas.time * canvas.scale / 2
        repeat_across(surface, sprite("rings/wave", size, _SEA), drift, deep - size[1])
    for step in range(12):
        top = deep + round(step * canvas.scale / 4)
        height = surface.height if step == 11 else math.ceil(canvas.scale / 4)
        canvas.fill_pixels((0, top, surface.width, height), mix(_SEA, NIGHT, step / 22))
