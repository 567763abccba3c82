"""Pictures of single pieces."""

import pygame
from pygame import Surface

from game.maps.level import Piece
from game.modes.palace.pieces import BLOCKS, CHARS, COLOURS, SWITCHES
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.idle import sway
from game.ui.sprites import sprite
from game.ui.theme import GREEN, PALETTE, PAPER, STONE, VIOLET, Colour, mix

MASONRY = mix(STONE, VIOLET, 0.26)

_SPRITES = {"#": "solid", "=": "ledge", "X": "brick", "M": "potion", "S": "star", "P": "casing", "O": "casing"}


def colour_of(char: str) -> Colour:
    """Of a switch or its block."""
    return PALETTE[COLOURS[SWITCHES.index(char.lower())]]


def _put(surface: Surface, size: int, name: str, *place: float, tint: Colour = PAPER, mirror: bool = False) -> None:
    """Draw one of this mode's sprites at a `place` in cells: left and top, then width and height if not 1."""
    left, top, width, height = (*place, 1, 1)[:4]
    image = sprite(f"palace/{name}", (round(width * size), round(height * size)), tint, mirror=mirror)
    surface.blit(image, (round(left * size), round(top * size)))


@cached_surface
def tile_picture(char: str, size: int, spent: bool = False) -> Surface:
    """A switch and its blocks share a sign as well as a colour. They are `spent` once it is pressed."""
    tile = Surface((size, size), pygame.SRCALPHA)
    if char in SWITCHES + BLOCKS:
        tint, is_switch = colour_of(char), char in SWITCHES
        _put(tile, size, (("block", "gap"), ("switch", "pressed"))[is_switch][spent], 0, 0, tint=tint)
        if not spent:
            sign = COLOURS[SWITCHES.index(char.lower())]
            _put(tile, size, sign, 0.3, 0.22 if is_switch else 0.28, 0.4, 0.4, tint=tint)
    elif char == "F":
        _put(tile, size, "banner", 0.36, 0.16, 0.6, 0.45)
        _put(tile, size, "staff", 0.14, 0, 0.67, 1)
    else:
        _put(tile, size, _SPRITES.get(char, "pivot"), 0, 0, tint=MASONRY)
    return tile


def picture(piece: Piece, size: int) -> Surface:
    kind = piece.kind
    if kind in ("pipe", "outlet", "start"):
        tile = tile_picture("#", size).copy()
        _put(tile, size, "pipe" if kind == "pipe" else "outlet", 0, 0)
        if kind != "outlet":
            _put(tile, size, "chevron", 0.25, 0.2, 0.5, 0.5, tint=GREEN if kind == "start" else PAPER)
        return tile
    tile = tile_picture(CHARS[kind], size).copy()
    if kind in ("bar", "wheel"):
        arms = ((1, 0), (0, 1), (-1, 0), (0, -1)) if kind == "wheel" else ((1, 0),)
        for across, down in ((0, 0), *arms):
            _put(tile, size, "ember", 0.22 + 0.34 * across, 0.22 + 0.34 * down, 0.56, 0.56)
        _put(tile, size, "turn", 0.56, 0.56, 0.44, 0.44, mirror=piece.number("spin") < 0)
    return tile


def draw_flag(canvas: Canvas, x: int, y: int) -> None:
    flutter = sway(canvas.time * 4, 0.05)
    canvas.sprite("palace/banner", x + 0.2, y - 0.3, 0.78 + flutter, 0.68 - flutter / 2)
    canvas.sprite("palace/staff", x - 0.12, y - 0.55, 1.04, 1.55)
