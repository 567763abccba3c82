"""Pieces of which a level needs exactly one."""

from collections.abc import Iterable
from itertools import islice

from game import limits
from game.errors import Problem
from game.maps.level import Placed


def only_start(starts: Iterable[Placed], problems: list[Problem]) -> Placed | None:
    """The first start. That there is none, or that there are others, is added to `problems`."""
    found = list(islice(starts, limits.PROBLEMS))
    if not found:
        problems.append(Problem("there is no start"))
        return None
    problems += [other.problem("this is another start, and a level has only one") for other in found[1:]]
    return found[0]
