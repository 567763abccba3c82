"""Rings in Tiled: the classes, the tiles to paint with, and a level to start from."""

from collections.abc import Mapping, Sequence

from game.maps.grid import picture
from game.maps.level import Box, Cell, Level, ObjectLayer, Piece, Placed, TileLayer
from game.maps.vocabulary import Field, Vocabulary

FACES = ("front", "right", "back", "left")
FRONT, BACK = 0, 2

GROUND = {
    "#": Piece("solid"),
    "=": Piece("ledge"),
    "v": Piece("vine"),
    "T": Piece("turnstile"),
    "*": Piece("cube"),
    "~": Piece("water"),
}
START, RING = Piece("start"), Piece("ring")
PALETTE = (*GROUND.values(), START)

VOCABULARY = Vocabulary(
    {piece.kind: {} for piece in (*PALETTE, RING)} | {"turnstile": {"ring": Field("object", optional=True)}},
    layers="|".join((*FACES, "objects")),
)


def objects(start: Cell, rings: Sequence[Box], turnstiles: Mapping[Cell, int]) -> ObjectLayer:
    """`turnstiles` gives each one's ring, counted from 1."""
    return ObjectLayer(
        "objects",
        [
            *(Placed(RING, box, id=number) for number, box in enumerate(rings, 1)),
            *(Placed(Piece.of("turnstile", ring=number), Box(*cell)) for cell, number in turnstiles.items()),
            Placed(START, Box(*start), tile=START),
        ],
    )


def drawn_level(
    faces: str, start: Cell, rings: Sequence[Box] = (), turnstiles: Mapping[Cell, int] | None = None
) -> Level:
    """A level from a picture of its four faces, side by side."""
    grids = zip(*map(str.split, picture(faces)), strict=True)
    layers = [TileLayer.of(name, rows, GROUND) for name, rows in zip(FACES, grids, strict=True)]
    return Level(layers[0].box, [*layers, objects(start, rings, turnstiles or {})])


def starter() -> Level:
    faces = """
        ................  ................  ................  ................
        ................  ................  ................  ................
        ................  ..............*.  ................  ................
        ................  ............v===  ................  ................
        ................  ............v...  ................  ................
        ................  ............v...  ................  ................
        ................  ............v...  ................  ................
        ...T............  ............v...  ................  ................
        ####........####  ....========####  ................  ................
        ####~~~~~~~~####  ~~~~~~~~~~~~####  ~~~~~~~~~~~~~~~~  ~~~~~~~~~~~~~~~~
    """
    return drawn_level(faces, (1, 7), [Box(4, 8, 8, 1)], {(3, 7): 1})
