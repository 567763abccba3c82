"""Seeded random formulas. No solver takes part, so a seed means the same formula everywhere."""

import math
import random
from collections.abc import Sequence
from enum import StrEnum
from functools import reduce
from operator import and_
from typing import TypeVar

from game import limits
from game.budget import Budget
from game.errors import InputError
from game.logic.formula import Assignment, Clause, Formula

Item = TypeVar("Item")


class Kind(StrEnum):
    SATISFIABLE = "satisfiable"
    ONE_SOLUTION = "one solution"
    UNSATISFIABLE = "unsatisfiable"


#: Variables, clauses, kind and clause widths, by difficulty.
_ENDLESS = {
    1: (2, 2, Kind.SATISFIABLE, (2,)),
    2: (3, 4, Kind.SATISFIABLE, (2, 2, 3)),
    3: (4, 6, Kind.ONE_SOLUTION, (2, 2, 3)),
    4: (5, 9, Kind.ONE_SOLUTION, (2, 3, 3)),
    5: (7, 12, Kind.ONE_SOLUTION, (2, 3, 3)),
}
#: The most variables whose assignments are ruled out one by one, and the tries at each smaller number.
_CORE_VARIABLES, _CORE_TRIES = 12, 20


def endless_formula(seed: int, difficulty: int) -> Formula:
    if difficulty not in _ENDLESS:
        raise InputError(f"the difficulty must be from 1 to {len(_ENDLESS)}")
    variables, clauses, kind, widths = _ENDLESS[difficulty]
    return random_formula(seed, variables, clauses, kind, Budget(), widths)


def random_formula(
    seed: int, variables: int, clauses: int, kind: Kind, budget: Budget, widths: Sequence[int] = (3,)
) -> Formula:
    """Clauses that all differ, and use every variable if they have room. No width is more than `variables`."""
    widths = [min(width, variables) for width in widths]
    _require_possible(variables, clauses, kind, widths)
    maker = _Maker(seed, variables, kind, widths, budget)
    made = dict.fromkeys(maker.backbone(clauses) if kind is not Kind.SATISFIABLE else ())
    used = {abs(literal) for clause in made for literal in clause}
    unused = [variable for variable in maker.order if variable not in used]
    while len(made) < clauses:
        made[maker.filler(unused)] = None
    return Formula(tuple(maker.sample(list(made), clauses)), declared_variables=variables)


def _require_possible(variables: int, clauses: int, kind: Kind, widths: Sequence[int]) -> None:
    if min(widths, default=0) < 1 or clauses < 1:
        raise InputError("a random formula needs at least one variable, one clause and one literal in each clause")
    limits.require(variables, limits.LITERALS, "variables")
    limits.require(clauses * (max(widths) + 1), limits.LITERALS, "literals and clauses")
    narrowest, planted = min(widths), kind is not Kind.UNSATISFIABLE
    most = sum(math.comb(variables, width) * (2**width - planted) for width in set(widths))
    if clauses > most:
        raise InputError(f"such a formula has at most {most:,} different clauses; ask for fewer, or more variables")
    if kind is not Kind.SATISFIABLE:
        least = 2**narrowest + (variables - narrowest - 1 if planted else 0)
        if clauses < least:
            amount = f"at least {least:,}" if least <= limits.LITERALS else "far more"
            raise InputError(f"leaving {'one' if planted else 'no'} solution takes {amount} clauses of this width")


class _Maker:
    """Draws clauses that are all true under `planted`, which is empty if the formula is to have no solution."""

    def __init__(self, seed: int, variables: int, kind: Kind, widths: Sequence[int], budget: Budget) -> None:
        # Python promises the same numbers in every release from `random()` alone.
        self._chance = random.Random(seed).random
        self._widths, self._budget = widths, budget
        self.order = self.sample(range(1, variables + 1), variables)
        self.planted: Assignment = frozenset(() if kind is Kind.UNSATISFIABLE else map(self._signed, self.order))

    def _below(self, count: int) -> int:
        return int(self._chance() * count)

    def _signed(self, variable: int) -> int:
        return variable if self._below(2) else -variable

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        """The first steps of a shuffle, at the cost of `count` however many items there are."""
        swapped: dict[int, int] = {}
        picked = []
        for place in range(count):
            other = place + self._below(len(items) - place)
            picked.append(items[swapped.get(other, other)])
            swapped[other] = swapped.get(place, place)
        return picked

    def _width(self, most: int) -> int:
        if self._budget.spent():
            raise InputError("there was not enough time to make this formula; try a smaller one")
        fitting = [width for width in self._widths if width <= most]
        return fitting[self._below(len(fitting))]

    def _keeps_planted(self, literals: Sequence[int]) -> bool:
        return not self.planted or not self.planted.isdisjoint(literals)

    def filler(self, unused: list[int]) -> Clause:
        """Any clause, on variables taken out of `unused` while they last."""
        width = self._width(len(self.order))
        fresh = [unused.pop() for _ in range(min(width, len(unused)))]
        variables = list(dict.fromkeys(fresh + self.sample(self.order, width)))[:width]
        while not self._keeps_planted(literals := list(map(self._signed, variables))):
            pass
        return _clause(literals)

    def backbone(self, most: int) -> list[Clause]:
        """At most `most` clauses that leave no solution but the planted one, entangling as many variables as fit.

        The smallest core has all clauses on its variables, and always fits.
        """
        narrowest = min(self._widths)
        sizes = range(min(len(self.order), _CORE_VARIABLES), narrowest, -1)
        for size in (size for size in sizes for _ in range(_CORE_TRIES)):
            forced = len(self.order) - size if self.planted else 0
            if core := self._core(size, most - forced):
                return core + self._forcing(size)
        return self._core(narrowest, most) + self._forcing(narrowest)

    def _core(self, size: int, most: int) -> list[Clause]:
        """Rule out every other assignment of the first `size` variables; nothing, if `most` clauses do not.

        A set of assignments is an integer, with a bit for each.
        """
        variables = self.order[:size]
        falsifying = _falsifying(variables)
        rivals = (1 << 2**size) - 1
        if self.planted:
            rivals -= reduce(and_, (falsifying[-v if v in self.planted else v] for v in variables))
        core: list[Clause] = []
        while rivals and len(core) < most:
            rival = rivals & -rivals
            false = [variable if falsifying[variable] & rival else -variable for variable in variables]
            width = self._width(size)
            drawn = filter(self._keeps_planted, (self.sample(false, width) for _ in range(size)))
            ruled_out = {_clause(each): reduce(and_, map(falsifying.__getitem__, each), rivals) for each in drawn}
            if ruled_out:
                core.append(max(ruled_out, key=lambda clause: ruled_out[clause].bit_count()))
                rivals -= ruled_out[core[-1]]
        return [] if rivals else core

    def _forcing(self, settled: int) -> list[Clause]:
        """For each later variable, a clause in which earlier ones leave it only its planted value."""
        true = [variable if variable in self.planted else -variable for variable in self.order]
        return [
            _clause([true[place], *(-true[other] for other in self.sample(range(place), self._width(place + 1) - 1))])
            for place in range(settled, len(true) if self.planted else 0)
        ]


def _falsifying(variables: Sequence[int]) -> dict[int, int]:
    """For each literal, the set of assignments that make it false."""
    everything = (1 << 2 ** len(variables)) - 1
    sets = {variable: everything // ((1 << 2**place) + 1) for place, variable in enumerate(variables)}
    return sets | {-variable: everything - assignments for variable, assignments in sets.items()}


def _clause(literals: Sequence[int]) -> Clause:
    return tuple(sorted(literals, key=abs))
