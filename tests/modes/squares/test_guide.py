import random

import pytest

import game
from game.budget import Budget
from game.logic.formula import Formula
from game.play.advice import advise
from game.play.mode import PLAYING, WON, Choices, Verdict
from tests.support import SUITES, models, needs_suites, play, puzzle_of, random_formula

WORKED = (1, 2), (-1,)


def route(puzzle, values):
    return [click for leg in puzzle.guide.route(values, puzzle.rules.start(), Budget()) for click in leg.actions]


def test_the_worked_level_is_won_in_44_clicks():
    puzzle = puzzle_of("squares", *WORKED)
    clicks = "P2*2 C1*3 X2*3 C1*5 D1 C1 C2*5 X1*7 C2*3 D2 C2 X1*4 P1*2 X2*6"
    assert puzzle.rules.status(play(puzzle, clicks)) is WON
    assert len(route(puzzle, {-1, 2})) == len(game.solve(puzzle, search=True).actions) == 44


def test_each_false_variable_costs_two_more_clicks():
    puzzle = puzzle_of("squares", (1, 2, 3), (1, -2, 3), (-1, 2, 3), (1, 2, -3))
    assert [len(route(puzzle, values)) for values in ({1, 2, 3}, {1, 2, -3}, {-1, 2, 3})] == [113, 115, 115]


@pytest.mark.parametrize(
    ("clicks", "reason"),
    [
        ("B1", "B1 is past its dot"),
        ("P1*3", "P1 is past its dot"),
        ("X2*2 C1", "X2 has been turned left"),
        ("C1 X2*2", "C1 has been turned down"),
        ("D1", "D1 has dropped before C1 pushed it"),
        ("C1*9", "C1 has gone by without pushing D1"),
    ],
)
def test_a_certain_loss_is_named(clicks, reason):
    puzzle = puzzle_of("squares", *WORKED)
    assert puzzle.guide.dead_end(play(puzzle, clicks)).startswith(reason)


@pytest.mark.parametrize(
    "seeds", [range(15), pytest.param(range(15, 400), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_the_guide_decides_every_position_as_exhaustive_search_does(seeds):
    """Random play that mostly keeps to positions that can be won, so that it gets deep into the level."""
    verdicts = set()
    for seed in seeds:
        chance, formula = random.Random(seed), random_formula(seed, 2 + seed % 2, 2)
        puzzle = puzzle_of("squares", *formula.clauses)
        state, choices = puzzle.rules.start(), Choices()
        movers = [label for label in puzzle.rules.labels if label[0] != "B"]
        for _ in range(60):
            tried, chosen, _ = puzzle.run([chance.choice(movers)] * chance.randint(1, 3), state, choices)
            if puzzle.rules.status(tried) is PLAYING:
                advice = advise(puzzle, tried, chosen, Budget())
                assert advice.verdict is puzzle.mode.search(puzzle.rules, tried, Budget()).verdict, seed
                assert not advice.shortest and "searched" not in advice.reason, seed
                verdicts.add(advice.verdict)
                if advice.verdict is Verdict.WINNABLE:
                    assert puzzle.formula.compact.satisfied_by(advice.choices.literals), seed
                    state, choices = tried, chosen
    assert verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}


def test_the_shortest_win_has_the_most_true_variables():
    formula = Formula.of((-1, -2), (-1, -3), (1, 2, 3))
    assert len(models(formula)) == 4
    assert game.solve(puzzle_of("squares", *formula.clauses), search=True).model == [-1, 2, 3]


@needs_suites
def test_the_layout_is_that_of_the_outside_build():
    outside = game.load(SUITES / "plays" / "squares.tmx")
    assert puzzle_of("squares", (1, -2, 3), (-1, 2), (-3,)).digest == outside.digest
