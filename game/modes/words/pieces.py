"""Words in Tiled: the classes, the tiles to paint with, and a level to start from."""

from game.maps.level import Box, Level, Piece, TileLayer
from game.maps.vocabulary import FACING, Field, Vocabulary
from game.modes.words.units import OPERATORS, PROPERTIES, TEXT

VOCABULARY = Vocabulary({"thing": {"noun": Field(), "facing": FACING}, "word": {"text": Field()}}, "things|words")

#: The nouns that have a drawing of their own.
NOUNS = (
    "owl", "nest", "hedge", "acorn", "thorn", "pond", "ember", "snow",
    "gate", "bell", "snail", "moth", "pot", "frog", "fern",
)  # fmt: skip


def thing(noun: str, facing: str = "right") -> Piece:
    return Piece.of("thing", noun=noun, facing=facing)


def word(text: str) -> Piece:
    return Piece.of("word", text=text.upper())


PALETTE = (
    *map(thing, NOUNS),
    thing("snail", "left"),
    *map(word, (*NOUNS, TEXT, *OPERATORS, *PROPERTIES)),
)


def starter() -> Level:
    rows = (
        "...........",
        ".OIY...NIW.",
        "...........",
        ".....#.....",
        "..o..#..n..",
        ".....#.....",
        "...........",
        "....HIS....",
        "...........",
    )
    things = {"o": thing("owl"), "n": thing("nest"), "#": thing("hedge")}
    words = {text[0]: word(text) for text in ("OWL", "IS", "YOU", "NEST", "WIN", "HEDGE", "STOP")}
    return Level(Box(0, 0, 11, 9), [TileLayer.of("things", rows, things), TileLayer.of("words", rows, words)])
