"""The demonstrations of a proof tour, cut from the routes of the level at hand."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.budget import Budget
from game.logic.formula import Assignment, Clause
from game.logic.solver import satisfy
from game.play.gadgets import Gadget
from game.play.mode import Choices, Guide, Leg
from game.play.puzzle import Puzzle

_LONGEST_SHOW = 600
_AFTERMATH = 6


class Demonstration(NamedTuple):
    caption: str
    gadget: Gadget
    start: tuple[Any, Choices]
    actions: Sequence[str]


def demonstrations(puzzle: Puzzle, role: str, budget: Budget) -> list[Demonstration]:
    """A gadget of this role played both ways, as far as this formula allows. Other roles are only shown."""
    gadgets = [gadget for gadget in puzzle.gadgets if gadget.role == role]
    if puzzle.guide is None or not gadgets:
        return []
    director = _Director(puzzle, puzzle.guide, budget)
    found: list[Demonstration] = []
    if role == "variable":
        found = list(director.both_values(gadgets))
    elif role in ("literal", "clause") and (served := [gadget for gadget in gadgets if gadget.clause]):
        found = list(director.served_and_not(served))
    return found or [Demonstration("", gadgets[0], (puzzle.rules.start(), Choices()), ())]


class _Director:
    def __init__(self, puzzle: Puzzle, guide: Guide[Any], budget: Budget) -> None:
        self.puzzle, self.guide, self.budget = puzzle, guide, budget
        self.formula = guide.formula

    def _values(self, wanted: Sequence[int], clauses: Sequence[Clause] = ()) -> Assignment | None:
        answer = satisfy(clauses, self.budget, wanted)
        return self.formula.complete(answer.model) if answer.satisfiable else None

    def _legs(self, values: Assignment) -> Iterator[tuple[Leg, tuple[Any, Choices]]]:
        """Each leg with the position before it, then an empty leg where the route ends."""
        state, choices = self.puzzle.rules.start(), Choices()
        for leg in self.guide.route(values, state, self.budget):
            yield leg, (state, choices)
            state, choices, _ = self.puzzle.run(leg.actions, state, choices)
        yield Leg(()), (state, choices)

    def both_values(self, gadgets: Sequence[Gadget]) -> Iterator[Demonstration]:
        gadget = gadgets[0]
        for literal in (gadget.variable, -gadget.variable):
            values = self._values([literal]) or frozenset()
            legs = list(self._legs(values))
            chosen = next((n for n, (leg, _) in enumerate(legs) if leg.literal == literal), len(legs) - 1)
            # The chore that follows a choice is where it takes effect.
            (leg, before), sequel = legs[chosen], legs[min(chosen + 1, len(legs) - 1)][0]
            actions = [*leg.actions, *(() if sequel.literal or sequel.clause else sequel.actions[:_AFTERMATH])]
            caption = f"{self.formula.name(gadget.variable)} is {'true' if literal > 0 else 'false'}"
            yield Demonstration(caption, gadget, before, actions)

    def served_and_not(self, gadgets: Sequence[Gadget]) -> Iterator[Demonstration]:
        """The first clause on the route: passed with a true literal, and met with none."""
        order = (leg.clause for leg, _ in self._legs(self._values([], self.formula.clauses) or frozenset()))
        number = next(filter(None, order), gadgets[0].clause)
        clause = self.formula.clauses[number - 1]
        gadget = next((each for each in gadgets if each.clause == number), gadgets[0])
        literal = gadget.literal or next(iter(clause), 0)
        others = [-other for other in clause if abs(other) != abs(literal)]
        values = self._values([literal, *others]) or self._values([literal]) if literal else None
        legs = list(self._legs(values)) if values else []
        if (last := next((n for n, (leg, _) in enumerate(legs) if leg.clause == number), None)) is not None:
            # A literal is shown from its choice to its use, where that is not too long to follow.
            first = next((n for n, (leg, _) in enumerate(legs[:last]) if leg.literal == gadget.literal != 0), last)
            actions = [action for leg, _ in legs[first : last + 1] for action in leg.actions]
            if len(actions) > _LONGEST_SHOW:
                first, actions = last, list(legs[last][0].actions)
            yield Demonstration(
                f"{self.formula.name(literal)} is true: the way is open", gadget, legs[first][1], actions
            )
        if (values := self._values([-each for each in clause])) is not None:
            *_, (_, stuck) = legs = list(self._legs(values))
            leg, before = legs[-2] if len(legs) > 1 else (Leg(()), stuck)
            caption = f"{self.formula.clause_text(clause)} is false: the way ends here"
            yield Demonstration(caption, gadget, before, leg.actions)
