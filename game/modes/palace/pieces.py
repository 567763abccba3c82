"""Palace in Tiled: the classes, their characters in a picture, and the tiles to paint with."""

from game.maps.level import Piece
from game.maps.vocabulary import Field, Fields, Vocabulary

COLOURS = ("yellow", "green", "red", "blue")
SWITCHES, BLOCKS = "ygrb", "YGRB"

_KINDS = {
    "#": "solid",
    "=": "ledge",
    "X": "brick",
    "M": "mushroom_block",
    "S": "star_block",
    "P": "pipe",
    "O": "outlet",
    "@": "pivot",
    **{char: f"switch_{colour}" for char, colour in zip(SWITCHES, COLOURS, strict=True)},
    **{char: f"block_{colour}" for char, colour in zip(BLOCKS, COLOURS, strict=True)},
    "F": "flag",
}
LEGEND = {char: Piece(kind) for char, kind in _KINDS.items()}
#: The ground that a tile of each class is.
CHARS = {kind: char for char, kind in _KINDS.items()} | {"start": "O", "bar": "@", "wheel": "@"}

_FIRE: Fields = {
    "balls": Field("int", default=5, least=1, most=64),
    "angle": Field("int", default=0),
    "spin": Field("int", default=1, least=-1, most=1),
}
VOCABULARY = Vocabulary(
    {kind: {} for kind in (*CHARS, "room")}
    | {"pipe": {"to": Field("object", optional=True)}, "bar": _FIRE, "wheel": _FIRE},
    layers="tiles|objects",
)

PALETTE = (
    *LEGEND.values(),
    Piece("start"),
    *(Piece.of(kind, balls=5, angle=0, spin=spin) for kind in ("bar", "wheel") for spin in (1, -1)),
)
