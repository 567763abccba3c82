"""What the modes' skies and seas are made of."""

from random import Random

from pygame import Surface

from game.ui.sprites import sprite
from game.ui.theme import Colour

_DESIGN_HEIGHT = 720
_STARS = 110


def scenery_unit(size: tuple[int, int]) -> float:
    """Pixels to a unit of scenery: about 1 in the usual window, and bounded in a thumbnail or a poster."""
    return min(max(min(size) / _DESIGN_HEIGHT, 0.3), 2)


def scatter_stars(sky: Surface, colour: Colour) -> None:
    """They thin out downwards, and are the same every time."""
    chance, unit = Random(1), scenery_unit(sky.size)
    for _ in range(_STARS):
        side = round(chance.choice((4, 5, 6, 10)) * unit)
        star = sprite("ui/twinkle", (side, side), colour, alpha=chance.choice((90, 150, 220)))
        sky.blit(star, (chance.random() * (sky.width - side), chance.random() ** 1.5 * 0.7 * sky.height))


def repeat_across(surface: Surface, picture: Surface, shift: float, top: float, period: int = 0) -> None:
    """A row of copies from edge to edge, slid right by `shift`. They touch, unless they come every `period` pixels."""
    period = period or picture.width
    surface.fblits([(picture, (x, top)) for x in range(round(shift) % period - period, surface.width, period)])
