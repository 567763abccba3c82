"""Towers in Tiled: the classes, the layer for each height, and a level to start from."""

from collections.abc import Mapping, Sequence

from game.maps.level import Box, Level, Piece, TileLayer
from game.maps.vocabulary import Field, Vocabulary

LEGEND = {
    "#": Piece("fixed"),
    "E": Piece("exit"),
    "1": Piece("cracked1"),
    "2": Piece("cracked2"),
    "o": Piece("loose"),
    "H": Piece("heavy"),
    "@": Piece("start"),
}
#: What a cell holds. Blocks from LOOSE upwards can fall.
AIR, FIXED, EXIT, CRACKED_1, CRACKED_2, LOOSE, HEAVY = range(7)
#: Translates the legend's characters to those codes. The start is air.
CODES = bytes("#E12oH".find(chr(char)) + 1 for char in range(256))

LAYER_NAME = r"z\s*=\s*([-+]?[0-9]{1,18})"
VOCABULARY = Vocabulary(
    {piece.kind: {} for piece in LEGEND.values()},
    layers=LAYER_NAME,
    map_properties={"plane_start": Field("int", optional=True)},
)


def stacked(plans: Mapping[int, Sequence[str]]) -> Level:
    """A level from a plan of each height, seen from above, in the legend's characters."""
    width, height = max(len(row) for rows in plans.values() for row in rows), max(map(len, plans.values()))
    layers = [
        TileLayer.of(f"z={z}", [row.ljust(width) for row in (*rows, *[""] * (height - len(rows)))], LEGEND)
        for z, rows in sorted(plans.items())
    ]
    return Level(Box(0, 0, width, height), layers)


def starter() -> Level:
    return stacked(
        {
            0: ("", "..#######..", "..#######..", "..#######..", "..#######..", "", ""),
            1: ("", "....###", "", ".......o", "...@"),
            2: ("", "....#E#"),
            3: (),
            4: (),
        }
    )
