"""Finding the few pieces that a level turns on, such as its start and its goals."""

from collections.abc import Iterable, Iterator
from itertools import islice

from game import limits
from game.errors import Problem
from game.maps.grid import Grid
from game.maps.level import Cell, Placed


def cells_with(grid: Grid, code: bytes) -> Iterator[Cell]:
    index = -1
    while (index := grid.cells.find(code, index + 1)) >= 0:
        yield grid.box.left + index % grid.box.width, grid.box.top + index // grid.box.width


def only_start(starts: Iterable[Placed], problems: list[Problem]) -> Placed | None:
    """The first start. That there is none, or that there are others, is added to `problems`."""
    found = list(islice(starts, limits.PROBLEMS))
    if not found:
        problems.append(Problem("there is no start"))
        return None
    problems += [other.problem("this is another start, and a level has only one") for other in found[1:]]
    return found[0]
