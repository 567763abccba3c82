from tests.modes.contract import Contract, Damage
from tests.support import random_formula, without

ALL_EIGHT = [(a, b, c) for a in (1, -1) for b in (2, -2) for c in (3, -3)]


def removing(unwanted):
    return lambda level: without(level, unwanted)


def crossing_arrows(row):
    return removing(lambda at: at.piece.kind == "arrow" and at.cell[0] > 0 and (at.cell[1] - 2) % 4 == row)


CONTRACT = Contract(
    quick=[
        [],
        [()],
        [(1,)],
        [(1,), (-1,)],
        [(1, -1)],
        [(1, 1), (-1, -1)],
        [(1, 2), (-1,)],
        ALL_EIGHT[1:],
        ALL_EIGHT,
    ],
    slow=[random_formula(seed, 1 + seed % 4, 1 + seed % 8, (1, 2, 3, 5)).clauses for seed in range(60)],
    losing=[[(1,)], [(1, 2), (-1,)]],
    losses=["no solution", "past its dot", "turned left", "turned down", "has dropped", "has gone by"],
    damages=[
        Damage("no down arrows", [(1,), (-1,)], crossing_arrows(1)),
        Damage("no indicators", [(1,), (-1,)], removing(lambda at: at.piece.text("label").startswith("D"))),
        Damage("no arrows on upper rows", [(-2,), (1,), (2,)], crossing_arrows(0)),
        Damage("no arrows on lower rows", [(-1,), (2,), (1,)], crossing_arrows(2)),
        Damage(
            "no blockers in crossings",
            [(-2,), (-1, 2, -2, 3), (2,)],
            removing(lambda at: at.piece.text("label").startswith("B") and at.cell[1] > 1),
        ),
        Damage("no arrows on the bottom row", [(-1,)], crossing_arrows(3)),
    ],
)
