from game.budget import Budget
from game.modes.towers.search import any_win
from game.play.mode import Verdict
from tests.modes.contract import Contract, Damage
from tests.modes.towers.worlds import rebuilt


def winnable(puzzle, state):
    verdict = any_win(puzzle.rules, state, Budget(600)).verdict
    assert verdict is not Verdict.UNKNOWN
    return verdict is Verdict.WINNABLE


def adding(*places):
    return lambda level: rebuilt(level, dict.fromkeys(places, "#"))


# The damages that need two variables to spoil a whole level are searched gadget by gadget in test_gadgets.py.
CONTRACT = Contract(
    quick=[[], [()], [(1,)]],
    slow=[[(-1,)], [(1, -1)], [(1, 1), (1,)], [(), ()], [(), (1,)]],
    damages=[
        Damage("narrow clause gap", [()], adding((3, -5, 8))),
        Damage("short gap", [(1,), (-1,)], adding((2, -7, 0)), slow=True),
        Damage("a rim round the gap", [(1,), (-1,)], adding((1, -6, 0), (1, -7, 0), (1, -8, 0)), slow=True),
    ],
    losing=[[(1,)]],
    losses=["no solution", "has crumbled", "one is lost", "no block left", "no prize left"],
    winnable=winnable,
)
