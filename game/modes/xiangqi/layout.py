"""Where the parts of a formula's board lie. docs/modes/xiangqi.md has the pictures.

The black king runs once round a *channel*: left along the top, down the left side, right along the bottom and up
the right side. A literal owns a column, its *lane*; each of its uses owns a row, with a *key* where the two cross.
"""

from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from game.logic.formula import Formula
from game.maps.level import Cell

TOP = LEFT = 4
CANNON_ROW, ROOK_ROW, FIRST_KEY_ROW = 7, 8, 10
LIFT_COLUMN = 8
#: The row on which the king is mated.
LAST_ROW = 7


def lane(literal: int) -> int:
    return 8 * literal + 2 if literal > 0 else 6 - 8 * literal


def shaft(variable: int) -> int:
    """The column between a variable's lanes."""
    return 8 * variable + 4


class ClauseRows(NamedTuple):
    number: int
    first: int
    literals: tuple[int, ...]

    @property
    def test(self) -> int:
        return self.first + 2

    @property
    def guard(self) -> int:
        """The last row."""
        return self.first + 3 + 2 * len(self.literals)

    @property
    def uses(self) -> list[tuple[int, int]]:
        """Each literal's row, and the literal."""
        return [(self.first + 4 + 2 * index, literal) for index, literal in enumerate(self.literals)]


class Layout:
    def __init__(self, formula: Formula) -> None:
        self.variables = formula.variables
        firsts = list(accumulate((4 + 2 * len(clause) for clause in formula.clauses), initial=6))
        self.clauses = [
            ClauseRows(index + 1, firsts[index], literals) for index, literals in enumerate(formula.clauses)
        ]
        self.start = 8 * len(self.variables) + 6
        self.right = self.start + 6
        self.parking = max(10, firsts[-1])
        self.bottom = self.parking + 4 * len(self.variables) + 4
        self.width, self.height = self.right + 8, self.bottom + 6
        #: The column of the literal cannons, the testers and their guards.
        self.outer = self.right + 6

    @cached_property
    def keys(self) -> dict[int, int]:
        """The literal whose key is on each row, from the top. The last key of a lane is on its *parking row*."""
        lanes = [literal for variable in reversed(self.variables) for literal in (-variable, variable)]
        parked = {self.parking + 2 * index: literal for index, literal in enumerate(lanes)}
        return {row: literal for clause in self.clauses for row, literal in clause.uses} | parked

    def channel(self) -> list[Cell]:
        """The king's cells, in order."""
        return [
            *((column, TOP) for column in range(self.start, LEFT, -1)),
            *((LEFT, row) for row in range(TOP, self.bottom)),
            *((column, self.bottom) for column in range(LEFT, self.right)),
            *((self.right, row) for row in range(self.bottom, LAST_ROW - 1, -1)),
        ]
