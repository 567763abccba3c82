"""Pictures of cubes and of the climber."""

import pygame
from pygame import Surface

from game.maps.level import Piece
from game.modes.towers.pieces import CODES, CRACKED_1, CRACKED_2, EXIT, FIXED, HEAVY, LEGEND, LOOSE
from game.modes.towers.projection import CUBE_SIZE
from game.ui.cache import cached_surface
from game.ui.sprites import sprite
from game.ui.theme import BLUE, DUSK, GREY, MIST, NIGHT, PAPER, PINK, STONE, TEAL, VIOLET, WOOD, YELLOW, Colour, mix

HAZE = mix(DUSK, VIOLET, 0.16)
WATER = mix(mix(TEAL, BLUE, 0.5), NIGHT, 0.58)
FOAM = mix(TEAL, PAPER, 0.35)
COLOURS = {
    FIXED: mix(MIST, GREY, 0.3),
    EXIT: YELLOW,
    CRACKED_1: mix(PINK, MIST, 0.35),
    CRACKED_2: mix(PINK, PAPER, 0.55),
    LOOSE: mix(WOOD, YELLOW, 0.18),
    HEAVY: mix(GREY, TEAL, 0.2),
}
_MARKINGS = {
    FIXED: "stone",
    EXIT: "goal",
    CRACKED_1: "cracked1",
    CRACKED_2: "cracked2",
    LOOSE: "crate",
    HEAVY: "iron",
}
#: A colour to blend a cube with, and how much of it.
Wash = tuple[Colour, float]
CLEAR: Wash = HAZE, 0


def quick(picture: Surface) -> Surface:
    """Run-length encoded, so that drawing it blends only its edges."""
    picture.set_alpha(255, pygame.RLEACCEL)
    return picture


@cached_surface
def _plain_cube(code: int, scale: int, variable_colour: Colour | None) -> Surface:
    size = round(CUBE_SIZE[0] * scale) + 1, round(CUBE_SIZE[1] * scale) + 1
    tint, markings = COLOURS[code], _MARKINGS[code]
    if variable_colour:
        tint, markings = (variable_colour, "prize") if code == LOOSE else (mix(STONE, variable_colour, 0.42), markings)
    picture = sprite("towers/cube", size, tint).copy()
    picture.blit(sprite(f"towers/{markings}", size, tint))
    return picture


def cube(code: int, scale: int, wash: Wash = CLEAR, variable_colour: Colour | None = None) -> Surface:
    """With a variable's colour, a heavy block is part of its tower and a loose one is a prize."""
    picture = _plain_cube(code, scale, variable_colour).copy()
    colour, amount = wash
    picture.fill([round(255 * (1 - amount))] * 3, special_flags=pygame.BLEND_RGB_MULT)
    picture.fill([round(channel * amount) for channel in colour], special_flags=pygame.BLEND_RGB_ADD)
    return picture


@cached_surface
def resting_cube(code: int, scale: int, wash: Wash, variable_colour: Colour | None) -> Surface:
    return quick(cube(code, scale, wash, variable_colour))


moving_cube = cached_surface(cube)


@cached_surface
def climber(pose: str, scale: int, mirror: bool = False, blink: bool = False, alpha: int = 255) -> Surface:
    """As wide as 1.2 cells, and as tall. His feet are at the middle of the bottom edge."""
    size = (round(1.2 * scale),) * 2
    face = {"back": "nape", "hurt": "dazed", "cheer": "glad"}.get(pose, "blink" if blink else "face")
    picture = sprite(f"towers/{'hang' if pose == 'back' else pose}", size, mirror=mirror).copy()
    for part in ("body", face):
        picture.blit(sprite(f"towers/{part}", size, mirror=mirror))
    picture.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def picture(piece: Piece, size: int) -> Surface:
    """A tile is its cube's top, as a layer is a plan seen from above."""
    char = next(char for char, known in LEGEND.items() if known.kind == piece.kind)
    if char == "@":
        return climber("stand", round(size / 1.2))
    code = CODES[ord(char)]
    tile = sprite("towers/tile", (size, size), COLOURS[code]).copy()
    tile.blit(sprite(f"towers/tile-{_MARKINGS[code]}", (size, size), COLOURS[code]))
    return tile
