"""Pictures of squares, dots and arrows."""

import re
from functools import lru_cache
from typing import Literal
from zlib import crc32

from pygame import Surface, Vector2

from game.maps.level import FACINGS, Piece
from game.modes.squares.pieces import COLOURS
from game.ui.cache import cached_surface
from game.ui.canvas import SMALLEST_TEXT
from game.ui.sprites import sprite
from game.ui.text import text_line
from game.ui.theme import GREY, MIST, NIGHT, PALETTE, PAPER, WOOD, Colour, mix, series_colour

ANGLES = dict(zip(FACINGS, (0, 90, 180, 270), strict=True))
#: A square is glad on its dot. Its eyes are shut when it blinks, and while it has never left home.
Mood = Literal["awake", "shut", "glad"]

#: A label from the reduction, or with `_` that of a tile which stands for many.
_GENERATED = re.compile(r"([XPCDB])(_?)([0-9]{1,9})")
#: Below this many pixels a square has room for its mark or a face, not both.
_FACE_SIZE = 40


@lru_cache(4096)
def colour_of(label: str) -> Colour:
    """A variable's two squares share its colour; those of clauses keep out of the variables' colours."""
    if label in COLOURS:
        return PALETTE[label]
    if match := _GENERATED.fullmatch(label):
        own = series_colour(int(match[3]))
        return {"X": own, "P": mix(own, PAPER, 0.45), "C": mix(PAPER, WOOD, 0.25), "D": WOOD, "B": GREY}[match[1]]
    return series_colour(crc32(label.encode()))


def mark_of(label: str) -> str:
    """What pairs a square with its dot for those who cannot tell the colours apart."""
    if label in COLOURS:
        return "•" if label == "grey" else label[0].upper()
    match = _GENERATED.fullmatch(label)
    return match[1] if match and match[2] else label[:5]


def _write(picture: Surface, mark: str, colour: Colour, centre: Vector2, em: float, room: float) -> None:
    """As large as fits, or else only the mark's number. Lengths are in the 64ths that sprites are drawn in."""
    unit = picture.width / 64
    for text in filter(None, (mark, mark.lstrip("XPCDB"))):
        pixels = round(min(em, room * 32 / max(text_line(text, 32, PAPER, True).width, 1)) * unit)
        if pixels >= SMALLEST_TEXT:
            line = text_line(text, pixels, colour, True)
            picture.blit(line, line.get_rect(center=centre * unit))
            return


@cached_surface
def square_picture(colour: Colour, mark: str, angle: int, size: int, mood: Mood = "awake") -> Surface:
    ink, ahead = mix(colour, NIGHT, 0.78), Vector2(1, 0).rotate(angle)
    picture = sprite("squares/square", (size, size), colour).copy()
    picture.blit(sprite("squares/nose", (size, size), ink, angle), (0, -round(size * 3 / 64)))
    if mood == "glad":
        picture.blit(sprite("squares/home", (size, size)))
    centre = Vector2(32, 29) - 5 * ahead
    if mark and size < _FACE_SIZE:
        _write(picture, mark, ink, centre, 27, 48 - 11 * abs(ahead.x))
        return picture
    _write(picture, mark, ink, centre + Vector2(0, 9), 17, 38)
    eyes = (centre - Vector2(32, 39.5 if mark else 32)) * size / 64
    picture.blit(sprite(f"squares/{'eyes' if mood == 'awake' else mood}", (size, size), ink), round(eyes))
    if mood == "awake":
        picture.blit(sprite("squares/pupils", (size, size)), round(eyes + ahead * size / 28))
    return picture


@cached_surface
def dot_picture(label: str, size: int) -> Surface:
    picture = sprite("squares/dot", (size, size), colour_of(label)).copy()
    _write(picture, mark_of(label), mix(colour_of(label), PAPER, 0.45), Vector2(32, 32), 22, 31)
    return picture


def picture(piece: Piece, size: int) -> Surface:
    label = piece.text("label")
    if piece.kind == "dot":
        return dot_picture(label, size)
    angle = ANGLES[piece.text("facing")]
    if piece.kind == "arrow":
        return sprite("squares/arrow", (size, size), MIST, angle)
    if is_blocker(label):
        return square_picture(GREY, "", angle, size, "shut")
    return square_picture(colour_of(label), "" if label == "grey" else mark_of(label), angle, size)


def is_blocker(label: str) -> bool:
    return label.startswith("B") and _GENERATED.fullmatch(label) is not None
