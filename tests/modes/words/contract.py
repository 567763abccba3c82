from game.modes.words.pieces import word
from tests.modes.contract import Contract, Damage
from tests.support import painted, random_formula

ALL_EIGHT = [(a, b, c) for a in (1, -1) for b in (2, -2) for c in (3, -3)]
CLASH = [(1,), (-1,)]


def clearing(*cells):
    return lambda level: painted(level, "things", dict.fromkeys(cells))


def writing(words):
    return lambda level: painted(level, "words", {cell: text and word(text) for cell, text in words.items()})


# The level of CLASH has its lanes at rows 2 to 4 and 6 to 8, and its base rules in row 11.
CONTRACT = Contract(
    quick=[
        [],
        [()],
        [(1,)],
        CLASH,
        [(1, -1)],
        [(-2,), (-2,)],
        [(1, 1), (-1, -1)],
        [(1, 2), (-1,)],
        [(1, 2), (1, -2), (-1, 2), (-1, -2)],
    ],
    slow=[
        ALL_EIGHT,
        ALL_EIGHT[1:],
        *(random_formula(seed, 1 + seed % 4, 1 + seed % 7, (1, 2, 3, 4)).clauses for seed in range(60)),
    ],
    losing=[[(1, 2), (-1,)], [(1, -1), (1, 2), (-1, -2)]],
    losses=["no solution", "nothing else is YOU"],
    damages=[
        Damage("no hedge left of the exit", CLASH, clearing((1, 4))),
        Damage("no hedge above the gap", CLASH, clearing((3, 2))),
        Damage("no hedges above and below the gap", CLASH, clearing((3, 2), (3, 4))),
        Damage("no hedges above and below IS", CLASH, clearing((4, 2), (4, 4))),
        Damage("the noun names its own token", CLASH, writing({(2, 3): "T1", (2, 7): "T1"})),
        Damage("a token is missing", CLASH, clearing((1, 6))),
        Damage("no HEDGE IS STOP", CLASH, writing({(11, 11): None})),
    ],
)
