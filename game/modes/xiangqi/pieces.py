"""Xiangqi in Tiled: the classes, the tiles to paint with, and a level to start from."""

from collections.abc import Sequence

from game.maps.grid import picture
from game.maps.level import Box, Level, Piece, TileLayer
from game.maps.vocabulary import Field, Vocabulary

LAYER = "pieces"
#: Red's letters. Black's are the same in lower case.
LETTERS = {"king": "K", "advisor": "A", "elephant": "E", "horse": "H", "rook": "R", "cannon": "C", "soldier": "S"}
WALL_ELEPHANT, WALL_HORSE, KEY = "%", "&", "*"

VOCABULARY = Vocabulary(
    {
        kind: {"side": Field(choices=("red", "black")), "look": Field(choices=("wall", "key"), optional=True)}
        for kind in LETTERS
    },
    layers=LAYER,
    map_properties={
        "board": Field(choices=("standard", "open"), optional=True),
        "defence": Field("int", optional=True, least=0, most=12),
    },
)

#: `look` changes only the picture: to the rules, walls and keys are the black pieces that they are.
LEGEND = {
    **{letter: Piece.of(kind, side="red") for kind, letter in LETTERS.items()},
    **{letter.lower(): Piece.of(kind, side="black") for kind, letter in LETTERS.items()},
    WALL_ELEPHANT: Piece.of("elephant", side="black", look="wall"),
    WALL_HORSE: Piece.of("horse", side="black", look="wall"),
    KEY: Piece.of("elephant", side="black", look="key"),
}
PALETTE = tuple(LEGEND.values())


def letter_of(piece: Piece) -> str:
    letter = LETTERS.get(piece.kind, ".")
    return letter if piece.text("side") == "red" else letter.lower()


def wall(column: int, row: int, length: int = 1) -> str:
    """A stretch of the chequerboard, in either direction, in which elephants and horses block each other."""
    pair = WALL_HORSE + WALL_ELEPHANT if (column + row) % 2 else WALL_ELEPHANT + WALL_HORSE
    return (pair * (length // 2 + 1))[:length]


def walled(column: int, row: int, text: str) -> str:
    """A row of a picture that starts at this cell, with the right wall piece for each `#`."""
    return "".join(wall(x, row) if char == "#" else char for x, char in enumerate(text, column))


def level_of_rows(rows: Sequence[str], board: str) -> Level:
    layer = TileLayer.of(LAYER, [walled(0, y, row) for y, row in enumerate(rows)], LEGEND)
    return Level(Box(0, 0, len(rows[0]), len(rows)), [layer], {"board": board})


def starter() -> Level:
    rows = picture("""
        ...ak....
        .........
        .........
        .........
        .........
        .R.....R.
        .........
        .........
        .........
        .....K...
    """)
    return level_of_rows(rows, "standard")
