"""What stands on the board. A *unit* is a *thing* or a *word*; a *stack* is the units of one cell."""

from collections.abc import Iterable
from typing import NamedTuple

TEXT = "TEXT"
OPERATORS = ("IS", "HAS", "AND", "NOT")

# A unit's *traits* are a sum of these bits. `CHANGING` is no word: it marks a noun that a rule transforms.
YOU, WIN, STOP, PUSH, DEFEAT, SINK, HOT, MELT, OPEN, SHUT, MOVE, FLOAT, CHANGING = (1 << bit for bit in range(13))
PROPERTIES = {
    "YOU": YOU, "WIN": WIN, "STOP": STOP, "PUSH": PUSH, "DEFEAT": DEFEAT, "SINK": SINK,
    "HOT": HOT, "MELT": MELT, "OPEN": OPEN, "SHUT": SHUT, "MOVE": MOVE, "FLOAT": FLOAT,
}  # fmt: skip

#: The actions that step, in the order in which movers go, with Tiled's names for them.
DIRECTIONS = {"R": "right", "U": "up", "L": "left", "D": "down"}
WAIT = "W"


class Unit(NamedTuple):
    """`kind` is lower case for a thing and upper case for a word. Rules reach a unit by its `noun`."""

    kind: str
    facing: str
    noun: str

    @property
    def name(self) -> str:
        """A word's text or a thing's noun."""
        return self.kind if self.noun == TEXT else self.noun


Stack = tuple[Unit, ...]

#: Surrounds the board. No word can spell its noun.
EDGE = Unit("the edge", "R", "THE EDGE")


def thing_unit(noun: str, facing: str = "R") -> Unit:
    return Unit(noun.lower(), facing, noun)


def word_unit(text: str, facing: str = "R") -> Unit:
    return Unit(text, facing, TEXT)


def is_noun(text: str) -> bool:
    return text not in OPERATORS and text not in PROPERTIES


def words_in(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple([unit.kind for unit in units if unit.noun == TEXT])
