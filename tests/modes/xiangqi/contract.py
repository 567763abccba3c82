import math

from game.budget import Budget
from game.logic.formula import Formula
from game.modes.xiangqi.layout import Layout, lane
from game.modes.xiangqi.mate import all_replies
from game.modes.xiangqi.pieces import LAYER, LEGEND, wall
from game.modes.xiangqi.reduction import reduce
from game.modes.xiangqi.search import survey
from tests.modes.contract import Contract, Damage
from tests.support import painted, random_formula

CONTRADICTION = [(1,), (-1,)]


def mates_against_all_replies(puzzle, state):
    length = survey(puzzle.rules, state, all_replies).advance(Budget(300))
    assert length is not None
    return length < math.inf


def damage(name, clauses, changes):
    """`changes` gives, from the layout, cells and their new characters."""

    def apply(level):
        cells = changes(Layout(Formula.of(*clauses)))
        chars = {cell: wall(*cell) if char == "#" else char for cell, char in cells.items()}
        return painted(level, LAYER, {cell: LEGEND.get(char) for cell, char in chars.items()})

    return Damage(name, clauses, apply)


def rooks_for_keys(at):
    return {(lane(literal), row): "r" for row, literal in at.keys.items()}


def no_parking(at):
    return {(lane(at.keys[row]), row + down): "." for row in at.keys if row >= at.parking for down in (0, 1)}


def all_shallow(at):
    rows = [row for clause in at.clauses for row, _ in clause.uses]
    return {(at.right + 3 + x, row): char for row in rows for x, char in enumerate("##.")}


def only_elephants(at):
    cells = reduce(Formula.of(*(clause.literals for clause in at.clauses))).layers[0]
    return {placed.cell: "e" for placed in cells.pieces({"horse"}) if placed.piece.get("look")}


CONTRACT = Contract(
    quick=[[], [()], [(1,)], CONTRADICTION, [(1, -1)], [(1, 1), (-1, -1)], [(-1,), (1, -1)], [(1, 2), (-1,)]],
    slow=[
        [(1, 2), (1, -2), (-1, 2), (-1, -2)],
        [(1, -2, 3), (-1, 2), (-3,)],
        [(a, b, c) for a in (1, -1) for b in (2, -2) for c in (3, -3)],
        [(1, 2, 3), (-1,), (-2,), (-3,)],
        *(random_formula(seed, 1 + seed % 2, 1 + seed % 5, (1, 1, 2, 3)).clauses for seed in range(30)),
    ],
    damages=[
        damage("no variable guards", CONTRADICTION, lambda at: {(12, 0): "#", (12, 1): "#"}),
        damage("no test row guards", CONTRADICTION, lambda at: {(at.right - 2, c.test): "#" for c in at.clauses}),
        damage("no dead end guard", CONTRADICTION, lambda at: {(at.right, 6): "#"}),
        damage("no turn guards", CONTRADICTION, lambda at: {(4, 0): "#", (4, 1): "#"}),
        damage("no turn blocker", CONTRADICTION, lambda at: {(2, 2): "."}),
        damage("no clause rooks", CONTRADICTION, lambda at: {(at.outer, c.guard): "#" for c in at.clauses}),
        damage("a second spare", CONTRADICTION, lambda at: {(11, at.bottom + 5): "C"}),
        damage("rooks for keys", [(-1,), (1, -1)], rooks_for_keys),
        damage("no parking rows", CONTRADICTION, no_parking),
        damage("shallow rows only", [(1, 1), (-1, -1)], all_shallow),
        damage("elephants only", [(1,)], only_elephants),
    ],
    losing=[[(1,)], [(1, 2), (-1,)]],
    losses=["no solution", "missed a key"],
    winnable=mates_against_all_replies,
)
