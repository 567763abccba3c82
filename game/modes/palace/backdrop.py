"""The night behind the palace."""

from pygame import Surface

from game.ui.backdrop import repeat_across, scatter_stars, scenery_unit
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.sprites import gradient, sprite
from game.ui.theme import BLUE, DUSK, MIST, NIGHT, PINK, SLATE, mix

_HORIZON = mix(mix(SLATE, BLUE, 0.12), PINK, 0.16)
_PARALLAX = 0.06


def draw_night(canvas: Canvas) -> None:
    repeat_across(canvas.surface, _night(canvas.surface.size), canvas.origin[0] * _PARALLAX, 0)


@cached_surface
def _night(size: tuple[int, int]) -> Surface:
    """Its left and right edges meet, so that it can scroll for ever."""
    (width, height), unit = size, min(scenery_unit(size), size[0] / 1280)
    night = gradient(size, NIGHT, _HORIZON).copy()
    scatter_stars(night, MIST)
    for name, span in (("glow", round(300 * unit)), ("moon", round(64 * unit))):
        image = sprite(f"palace/{name}", (span, span), BLUE, alpha=130)
        night.blit(image, image.get_rect(center=(0.86 * width, 0.15 * height)))
    for repeats, tint, mirror in ((1, mix(_HORIZON, DUSK, 0.45), False), (2, mix(DUSK, NIGHT, 0.5), True)):
        span = -(-width // repeats)
        skyline = sprite("palace/skyline", (span, span // 3), tint, mirror=mirror)
        repeat_across(night, skyline, 0, height - skyline.height)
    return night
