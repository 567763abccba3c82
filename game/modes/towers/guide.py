"""From an assignment to a climb, and from a climb to an assignment."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.budget import Budget
from game.logic.formula import Assignment, Clause, Formula
from game.modes.towers.losses import certain_loss
from game.modes.towers.plan import LEDGE_ROW, Plan, along, storey_z, tile_x, tower_x
from game.modes.towers.rules import State, TowersRules
from game.modes.towers.scout import NoWayError, Scout
from game.modes.towers.space import EAST, UP, z_of
from game.play.mode import Choices, Guide, Leg

#: Clears a spot's column, leaving its row and height.
_ROW_AND_Z = EAST - 1


class TowersGuide(Guide[State]):
    def __init__(self, formula: Formula, rules: TowersRules) -> None:
        super().__init__(formula)
        self._rules = rules
        plan = self._plan = Plan(formula)
        self._chosen_at = {plan.tile(literal) + UP: literal for v in formula.variables for literal in (v, -v)}
        self._true_feet = {plan.foot(variable): variable for variable in formula.variables}
        self._ledges = {
            plan.spot(0, LEDGE_ROW, storey_z(number) + height) & _ROW_AND_Z: number
            for number in range(1, len(formula.clauses) + 1)
            for height in (1, 2)
        }

    def observe(self, so_far: Choices, before: State, after: State) -> Choices:
        """The first tile trodden settles a variable, as only the connector beside it can then be pulled.

        With both its towers down a variable serves no clause, and reads as false.
        """
        if after.spot in self._chosen_at:
            so_far = so_far.choosing(self._chosen_at[after.spot])
        for fall in after.falls:
            if (variable := self._true_feet.get(fall.spot)) in so_far.final and variable:
                so_far = so_far._replace(final=so_far.final ^ {variable, -variable})
        ledge = self._ledges.get(after.spot & _ROW_AND_Z)
        return so_far.passing(ledge) if ledge and not after.grip else so_far

    def still_needed(self, state: State) -> Sequence[Clause]:
        if razed := {variable for variable in self.formula.variables if not self._plan.towers_left(state, variable)}:
            return [tuple(lit for lit in clause if abs(lit) not in razed) for clause in self.formula.clauses]
        return self.formula.clauses

    def dead_end(self, state: State) -> str | None:
        return certain_loss(self.formula, self._plan, state)

    def route(self, values: Assignment, state: State, budget: Budget) -> Iterator[Leg]:
        scout = Scout(self._plan, self._rules, state, budget)
        true = {literal for literal in values if state.blocks.at(self._plan.foot(literal))}
        with suppress(NoWayError):
            yield from (leg for leg in self._legs(values, true, scout) if leg.actions)

    def _legs(self, values: Assignment, true: set[int], scout: Scout) -> Iterator[Leg]:
        towers_left = self._plan.towers_left
        literal = self._chosen_at.get(scout.state.spot)
        if literal and towers_left(scout.state, abs(literal)) == 2:
            yield Leg(scout.play(_pull(literal)))
        chosen = sorted((literal for literal in values if towers_left(scout.state, abs(literal)) == 2), key=abs)
        if chosen:
            yield Leg(scout.fill_gap(more_to_come=True))
            yield from self._choices(chosen, scout)
            yield from self._climb(1, self._plan.walkway, true)
        else:
            yield from self._resume_climb(scout, true)

    def _choices(self, literals: list[int], scout: Scout) -> Iterator[Leg]:
        plan = self._plan
        x, y, z = scout.place
        for literal in literals:
            if (y, z) == (-2, 1):
                approach = [*along(x, tile_x(literal)), "n", "n"]
                shared = min(abs(x - tile_x(side)) for side in (literal, -literal))
            else:
                approach = scout.walk(plan.tile(literal) + UP)
                shared = max(len(approach) - 3, 0)
            yield Leg(approach[:shared])
            yield Leg([*approach[shared:], _pull(literal)], literal)
            yield Leg(list(plan.delivery(literal, last=literal == literals[-1])))
            x, y, z = plan.well, -2, 1
        yield Leg(list(plan.crossing()))

    def _resume_climb(self, scout: Scout, true: set[int]) -> Iterator[Leg]:
        """By search through the next storey and any that have been disturbed, then as constructed."""
        plan, count = self._plan, len(self.formula.clauses)
        if z_of(scout.state.foothold) < storey_z(0):
            with suppress(NoWayError):
                yield Leg(scout.fill_gap(more_to_come=False))
        first = plan.next_storey(scout.state)
        if first > count:
            yield Leg(scout.walk(plan.spot(plan.exit_x, LEDGE_ROW, storey_z(count) + 1)))
            return
        highest = max(map(z_of, scout.state.blocks.displaced()), default=0)
        last = max(first, (highest - storey_z(0)) // 5)
        for number in range(first, last + 1):
            yield Leg(scout.pass_storey(number), clause=number)
        yield from self._climb(last + 1, scout.place[0], true)

    def _climb(self, first: int, x: int, true: set[int]) -> Iterator[Leg]:
        for number in range(first, len(self.formula.clauses) + 1):
            storey = self._plan.storeys[number - 1]
            towers = sorted(tower_x(literal) for literal in self.formula.clauses[number - 1] if literal in true)
            if not towers:
                return
            tower = min(towers, key=lambda tower: abs(tower - storey.door))
            yield Leg(list(storey.passage(x, tower)), clause=number)
            x = tower
        yield Leg(list(along(x, self._plan.exit_x)))


def _pull(literal: int) -> str:
    return "W" if literal > 0 else "E"
