import random

import pytest

from game.budget import Budget
from game.modes.platformer.buttons import frames
from game.play.advice import advise
from game.play.mode import Choices, Verdict
from tests.support import puzzle_of

WORKED = (1, -2, 3), (-1, 2), (-3,)


def reached(puzzle, script):
    return puzzle.run(frames(script), puzzle.rules.start(), Choices())[:2]


def test_the_route_offers_each_turnstile_as_a_choice_then_crosses_by_the_nearest_vines():
    puzzle = puzzle_of("rings", *WORKED)
    legs = puzzle.guide.route(frozenset({1, 2, -3}), puzzle.rules.start(), Budget())
    assert [(leg.actions, leg.literal, leg.clause) for leg in legs] == [
        (frames("L12"), 0, 0),
        (frames("A2 L11"), -3, 0),
        (frames("L10"), 2, 0),
        (frames("L11"), 1, 0),
        (frames("U1"), 0, 0),
        (frames("L112"), 0, 1),
        (frames("U16 L112"), 0, 2),
        (frames("U16 L112"), 0, 3),
        (frames("L3"), 0, 0),
    ]


@pytest.mark.parametrize(
    ("script", "literals"),
    [(".1", {1, 2, 3}), ("L12 A1", {1, 2}), ("L12 A2", {1, 2, -3}), ("L12 A2 E2", {-1, -2, 3}), ("L12 A1 Q1", {3})],
)
def test_the_choices_are_the_faces_that_show_and_none_is_final(script, literals):
    assert reached(puzzle_of("rings", *WORKED), script)[1] == Choices(tentative=frozenset(literals))


def test_a_fall_undoes_the_clauses_passed():
    puzzle = puzzle_of("rings", *WORKED)
    assert [reached(puzzle, f"L44 U1 L112 {end}")[1].clause for end in ("", "DJ1 .60")] == [1, 0]


def test_a_good_climb_goes_on_and_a_hopeless_one_starts_again():
    puzzle = puzzle_of("rings", *WORKED)
    good, hopeless = (
        advise(puzzle, *reached(puzzle, f"L12 {pulls} L32 U1 L50"), Budget(60)).actions for pulls in ("A2", "")
    )
    assert (good[0], len(good), hopeless[0]) == ("L", 321, "DJ")


@pytest.mark.parametrize("seed", range(5))
def test_the_route_wins_from_any_position(seed):
    chance, puzzle = random.Random(seed), puzzle_of("rings", *WORKED)
    state, choices = reached(puzzle, chance.choice([".1", "L44", "L12 A2 L32 U1 L112", "L12 A2 L32 U1 L112 U16 L112"]))
    for _ in range(60):
        run = [chance.choice([*puzzle.rules.actions(state), "L", "LU"])] * chance.randint(1, 9)
        state, choices, _ = puzzle.run(run, state, choices)
        legs = puzzle.guide.route(frozenset({1, 2, -3}), state, Budget(60))
        assert puzzle.run([action for leg in legs for action in leg.actions], state, choices)[0].won
        assert advise(puzzle, state, choices, Budget(60)).verdict is Verdict.WINNABLE
