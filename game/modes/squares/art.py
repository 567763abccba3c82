"""Pictures of squares, dots and arrows."""

from zlib import crc32

from pygame import Surface

from game.maps.level import FACINGS, Piece
from game.modes.squares.pieces import COLOURS
from game.modes.squares.reduction import FAMILY_COLOURS
from game.ui.cache import cached_surface
from game.ui.canvas import SMALLEST_TEXT
from game.ui.sprites import sprite
from game.ui.text import text_line
from game.ui.theme import GREY, NIGHT, PALETTE, PAPER, Colour, mix, series_colour

ANGLES = dict(zip(FACINGS, (0, 90, 180, 270), strict=True))


def colour_of(label: str) -> Colour:
    if label in COLOURS:
        return PALETTE[label]
    family, number = label[0], label[1:]
    if family in FAMILY_COLOURS and number.isdecimal() and len(number) < 10:
        return {
            "X": series_colour(int(number)),
            "P": mix(series_colour(int(number)), PAPER, 0.5),
            "B": GREY,
        }.get(family, PAPER if family == "C" else PALETTE["wood"])
    return series_colour(crc32(label.encode()))


def _mark(label: str) -> str:
    """What pairs a square with its dot for those who cannot tell the colours apart."""
    if label in COLOURS:
        return "·" if label == "grey" else label[0].upper()
    return label[:4]


def _write_mark(picture: Surface, label: str, colour: Colour, middle: float) -> None:
    mark, size = _mark(label), picture.width
    pixels = round(size * (0.36, 0.3, 0.24, 0.19)[len(mark) - 1])
    if pixels >= SMALLEST_TEXT - 1:
        line = text_line(mark, pixels, colour, True)
        picture.blit(line, line.get_rect(center=(size / 2, size * middle)))


@cached_surface
def square_picture(label: str, angle: int, size: int, home: bool = False, plain: bool = False) -> Surface:
    """A `plain` square, such as a blocker at rest, shows only its direction."""
    colour = colour_of(label)
    picture = sprite("squares/square", (size, size), colour).copy()
    picture.blit(sprite("squares/nose", (size, size), mix(colour, NIGHT, 0.78), angle), (0, -round(size / 32)))
    if not plain:
        if home:
            picture.blit(sprite("squares/home", (size, size)))
        _write_mark(picture, label, mix(colour, NIGHT, 0.78), 30 / 64)
    return picture


@cached_surface
def dot_picture(label: str, size: int) -> Surface:
    picture = sprite("squares/dot", (size, size), colour_of(label)).copy()
    _write_mark(picture, label, mix(colour_of(label), PAPER, 0.4), 0.5)
    return picture


def picture(piece: Piece, size: int) -> Surface:
    if piece.kind == "dot":
        return dot_picture(piece.text("label"), size)
    if piece.kind == "square":
        return square_picture(piece.text("label"), ANGLES[piece.text("facing")], size)
    return sprite("squares/arrow", (size, size), angle=ANGLES[piece.text("facing")])
