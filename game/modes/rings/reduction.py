"""A formula as a tower in the sea, with one ring for each variable.

The hero sets the rings from a deck on the right, then climbs left along the tower to the cube. Each clause
is a gap too wide to jump between two *buffers*, upright vines. A literal is a vine across its clause's gap,
on its ring's front if positive and on its back if negative. docs/modes/rings.md has the argument.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.logic.formula import Formula, distinct
from game.maps.grid import Grid
from game.maps.level import Box, Cell, Level
from game.modes.rings.pieces import BACK, FACES, FRONT, GROUND, objects
from game.play.gadgets import Gadget, gadget_layer
from game.play.mode import Size

TOP_ROW = 4
LAST_BUFFER = 2
CUBE_CELL = (LAST_BUFFER - 1, TOP_ROW)


class Plan(NamedTuple):
    """Where everything is. Rings, like their variables, count from 1 at the bottom."""

    rings: int
    clauses: int
    gap: int

    @classmethod
    def of(cls, formula: Formula) -> "Plan":
        """A jump that drops h rows carries the hand at most 135 + 6h units; the gap is 26 or more past that."""
        rings = max(len(formula.variables), 1)
        return cls(rings, len(formula.clauses), 5 + -(-3 * rings // 16))

    @property
    def box(self) -> Box:
        return Box(0, 0, self.buffer(0) + self.rings + 3, self.row(0) + 1)

    def buffer(self, clauses_passed: int) -> int:
        return LAST_BUFFER + (self.clauses - clauses_passed) * (self.gap + 1)

    def row(self, ring: int) -> int:
        """Row 0 of the tower is the deck's."""
        return TOP_ROW + self.rings - ring

    def turnstile(self, ring: int) -> Cell:
        return self.buffer(0) + ring, self.row(1)

    def ring(self, ring: int) -> Box:
        return Box(LAST_BUFFER, self.row(ring), self.buffer(0) - LAST_BUFFER + 1, 1)


def size(formula: Formula) -> Size:
    plan = Plan.of(formula)
    _, _, width, height = plan.box
    objects = 4 * plan.rings + 2 + plan.clauses + sum(map(len, formula.clauses))
    return Size(width, height, len(FACES) * width * height, objects)


def reduce(formula: Formula) -> Level:
    return build(formula, Plan.of(formula))


def build(formula: Formula, plan: Plan) -> Level:
    rings = range(1, plan.rings + 1)
    turnstiles = {plan.turnstile(ring): ring for ring in rings}
    return Level(
        plan.box,
        [
            *(_face(formula, plan, face).layer(name, GROUND) for face, name in enumerate(FACES)),
            objects(plan.turnstile(plan.rings + 1), [plan.ring(ring) for ring in rings], turnstiles),
            gadget_layer(_gadgets(formula, plan)),
        ],
    )


def _face(formula: Formula, plan: Plan, face: int) -> Grid:
    grid = Grid.filled(plan.box)
    grid.write(0, plan.row(0), "~" * plan.buffer(0) + "#" * (plan.rings + 3))
    grid.write(*plan.turnstile(1), "T" * plan.rings)
    grid.write(*CUBE_CELL, "*")
    if face in (FRONT, BACK):
        for ring in range(1, plan.rings + 1):
            grid.write(LAST_BUFFER, plan.row(ring), "v" + ("." * plan.gap + "v") * plan.clauses)
        for number, clause in enumerate(formula.clauses, 1):
            for literal in clause:
                if face == face_for(literal):
                    grid.write(plan.buffer(number) + 1, plan.row(abs(literal)), "v" * plan.gap)
    return grid


def face_for(literal: int) -> int:
    return FRONT if literal > 0 else BACK


def _gadgets(formula: Formula, plan: Plan) -> Iterator[Gadget]:
    yield Gadget("deck", Box(plan.buffer(0), plan.row(1), plan.rings + 3, 2))
    for variable in formula.variables:
        yield Gadget("variable", Box(*plan.turnstile(variable)), variable=variable)
        yield Gadget("ring", plan.ring(variable), variable=variable)
    for number, clause in enumerate(formula.clauses, 1):
        left = plan.buffer(number) + 1
        yield Gadget("clause", Box(left, TOP_ROW, plan.gap, plan.rings), clause=number)
        for literal in distinct(clause):
            yield Gadget("literal", Box(left, plan.row(abs(literal)), plan.gap, 1), literal=literal, clause=number)
