"""From an assignment to a climb, and from a climb to an assignment."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from game.budget import Budget
from game.logic.formula import Assignment, Clause, Formula
from game.modes.towers.plan import LEDGE_ROW, MOAT_ROW, PRIZE_ROW, Plan, along, storey_z, tile_x, tower_x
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
        literals = [sign * variable for variable in formula.variables for sign in (1, -1)]
        self._feet = {literal: plan.spot(tower_x(literal), PRIZE_ROW, 2) for literal in literals}
        self._tiles = {literal: plan.spot(tile_x(literal), MOAT_ROW, 0) for literal in literals}
        self._chosen_at = {tile + UP: literal for literal, tile in self._tiles.items()}
        self._true_feet = {self._feet[variable]: variable for variable in formula.variables}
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

    def _towers(self, state: State, variable: int) -> int:
        return sum(bool(state.blocks.at(self._feet[literal])) for literal in (variable, -variable))

    def _has_tiles(self, state: State, variable: int) -> bool:
        return all(state.blocks.at(self._tiles[literal]) for literal in (variable, -variable))

    def _razed(self, state: State) -> set[int]:
        return {variable for variable in self.formula.variables if not self._towers(state, variable)}

    def still_needed(self, state: State) -> Sequence[Clause]:
        if razed := self._razed(state):
            return [tuple(lit for lit in clause if abs(lit) not in razed) for clause in self.formula.clauses]
        return self.formula.clauses

    def dead_end(self, state: State) -> str | None:
        for variable in self.formula.variables:
            if self._towers(state, variable) == 2 and not self._has_tiles(state, variable):
                name = self.formula.name(variable)
                return f"A tile of {name} has crumbled, so its block cannot be pulled out, and the gap needs it."
        displaced = [self._plan.place(spot) for spot in state.blocks.displaced()]
        if self._lacks_blocks_for_gap(state, displaced):
            return "The gap needs one block from every variable, and one is lost."
        number = self._next_storey(state)
        if number > len(self.formula.clauses) or state.blocks.at(self._plan.spare(number)):
            return None
        if all(z <= storey_z(number) - 3 for _, _, z in displaced):
            return f"Clause {number} has lost its spare block, and nothing is left to bridge with."
        return None

    def _lacks_blocks_for_gap(self, state: State, displaced: list[tuple[int, int, int]]) -> bool:
        """Says no where anything could be left from an earlier crossing, or have been dropped from above."""
        plan = self._plan
        _, y, z = plan.place(state.spot)
        if y < plan.pier_end or z > 2 or any(y <= plan.landing + 1 or z > 1 for _, y, z in displaced):
            return False
        to_come = sum(self._has_tiles(state, variable) for variable in self.formula.variables)
        return len(displaced) + to_come < plan.count and bool(state.blocks.at(plan.spare(1)))

    def _next_storey(self, state: State) -> int:
        """The lowest clause whose ledge is still ahead of the climber."""
        _, y, z = self._plan.place(state.foothold)
        number, height = divmod(z - storey_z(0), 5)
        return max(number + (y <= LEDGE_ROW or height >= 3), 1)

    def route(self, values: Assignment, state: State, budget: Budget) -> Iterator[Leg]:
        scout = Scout(self._plan, self._rules, state, budget)
        true = {literal for literal in values if state.blocks.at(self._feet[literal])}
        with suppress(NoWayError):
            yield from (leg for leg in self._legs(values, true, scout) if leg.actions)

    def _legs(self, values: Assignment, true: set[int], scout: Scout) -> Iterator[Leg]:
        literal = self._chosen_at.get(scout.state.spot)
        if literal and self._towers(scout.state, abs(literal)) == 2:
            yield Leg(scout.play(_pull(literal)))
        chosen = sorted((literal for literal in values if self._towers(scout.state, abs(literal)) == 2), key=abs)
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
                approach = scout.walk(self._tiles[literal] + UP)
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
        first = self._next_storey(scout.state)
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
