"""Squares in Tiled: the classes, the tiles to paint with, and a level to start from."""

from game.maps.level import FACINGS, Box, Level, Piece, TileLayer
from game.maps.vocabulary import FACING, Field, Vocabulary

VOCABULARY = Vocabulary(
    {"square": {"label": Field(), "facing": FACING}, "dot": {"label": Field()}, "arrow": {"facing": FACING}},
    layers="arrows|dots|squares",
)

COLOURS = ("red", "blue", "yellow", "green", "violet", "orange", "teal", "grey")
ARROWS = {char: Piece.of("arrow", facing=facing) for char, facing in zip(">v<^", FACINGS, strict=True)}


def square(label: str, facing: str) -> Piece:
    return Piece.of("square", label=label, facing=facing)


def dot(label: str) -> Piece:
    return Piece.of("dot", label=label)


PALETTE = (
    *(square(colour, facing) for facing in FACINGS for colour in COLOURS),
    *map(dot, COLOURS),
    *ARROWS.values(),
)


def starter() -> Level:
    def layer(name: str, legend: dict[str, Piece]) -> TileLayer:
        rows = (".........", "..R..v...", ".........", "...b..B..", ".........", ".....r...", ".........")
        return TileLayer.of(name, rows, legend)

    return Level(
        Box(0, 0, 9, 7),
        [
            layer("arrows", ARROWS),
            layer("dots", {"r": dot("red"), "b": dot("blue")}),
            layer("squares", {"R": square("red", "right"), "B": square("blue", "left")}),
        ],
    )
