"""Hints and the tour's demonstrations, in every mode."""

import random

import pytest

import game
from game.budget import Budget
from game.modes import MODE_NAMES
from game.modes.platformer.body import AIR
from game.paths import LEVELS
from game.play.advice import advise
from game.play.hints import back_to_footing, chores, graded_hints, stored_win
from game.play.mode import PLAYING, WON, Choices, Verdict
from game.play.session import Session
from game.play.tour import demonstrations
from tests.modes.test_contract import WORKED, wander
from tests.support import puzzle_of

every_mode = pytest.mark.parametrize("mode", MODE_NAMES)


def follow_hints(puzzle, state, choices, advice):
    """As the window does: ask, play the last hint, and ask again."""
    for _ in range(300):
        if puzzle.rules.status(state) is not PLAYING:
            break
        assert advice.verdict is Verdict.WINNABLE
        state, choices, _ = puzzle.run(graded_hints(puzzle, state, choices, advice)[-1].actions, state, choices)
        advice = advise(puzzle, state, choices, Budget(30), known=stored_win(puzzle))
    return puzzle.rules.status(state)


@every_mode
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))])
def test_following_the_hints_wins_wherever_winnable_was_said(mode, seed):
    chance, puzzle = random.Random(seed), puzzle_of(mode, *WORKED)
    win, followed = game.solve(puzzle).actions, 0
    for detour in (0, 1, 2, 4):
        state, choices, _ = puzzle.run(win[: chance.randrange(len(win))], puzzle.rules.start(), Choices())
        state, choices = wander(puzzle, state, choices, chance, detour)
        advice = advise(puzzle, state, choices, Budget(5))
        if advice.verdict is Verdict.WINNABLE:
            followed += 1
            assert follow_hints(puzzle, state, choices, advice) is WON
    assert followed


@every_mode
def test_a_designed_level_is_hinted_from_its_stored_win_with_no_search(mode):
    puzzle = game.load(next(LEVELS.glob(f"{mode}/03-*.tmx")))
    start = puzzle.rules.start()
    advice = advise(puzzle, start, Choices(), Budget(0), known=stored_win(puzzle))
    assert follow_hints(puzzle, start, Choices(), advice) is WON


@pytest.mark.parametrize("mode", ["palace", "rings"])
@pytest.mark.parametrize("designed", [True, False])
def test_what_a_hint_plays_in_real_time_never_ends_in_the_air(mode, designed):
    puzzle = game.load(next(LEVELS.glob(f"{mode}/03-*.tmx"))) if designed else puzzle_of(mode, (1, 2), (-1,))
    state, choices, stops = puzzle.rules.start(), Choices(), []
    while puzzle.rules.status(state) is PLAYING:
        stops.append(state)
        advice = advise(puzzle, state, choices, Budget(30), known=stored_win(puzzle))
        state, choices, _ = puzzle.run(graded_hints(puzzle, state, choices, advice)[-1].actions, state, choices)
    assert len(stops) > 2 and AIR not in {stop.body.mode for stop in stops[1:]}


def test_the_run_to_the_next_choice_lands_the_hero_and_going_back_skips_the_air():
    puzzle = puzzle_of("palace", (1, 2), (-1,))
    session = Session(puzzle, chores(puzzle, puzzle.rules.start(), Choices(), Budget(30)))
    assert session.state.body.mode != AIR and not session.choices.final
    in_the_air = max(n for n in range(session.cursor) if session.state_at(n).body.mode == AIR)
    back_to_footing(session, in_the_air)
    assert 0 < session.cursor < in_the_air and session.state.body.mode != AIR


def test_a_stored_win_that_does_not_win_is_not_believed():
    puzzle = puzzle_of("squares", (1,))
    advice = advise(puzzle, puzzle.rules.start(), Choices(), Budget(0), search=True, known=["X1", "C1"])
    assert advice.verdict is Verdict.UNKNOWN


@every_mode
def test_the_tour_plays_a_clause_both_ways(mode):
    puzzle = puzzle_of(mode, (1, 2), (-1, -2))
    passed = []
    for shown in demonstrations(puzzle, "clause", Budget(30)):
        _, choices, _ = puzzle.run(shown.actions, *shown.start)
        passed.append(choices.clause == shown.gadget.clause)
    assert passed == [True, False]


def test_a_cancelled_budget_stops_the_replay_of_a_route(monkeypatch):
    puzzle, budget, asked = puzzle_of("squares", *WORKED), Budget(), []
    route = puzzle.guide.route

    def cancelled_at_once(*arguments):
        for leg in route(*arguments):
            asked.append(leg)
            budget.cancel()
            yield leg

    monkeypatch.setattr(puzzle.guide, "route", cancelled_at_once)
    assert advise(puzzle, puzzle.rules.start(), Choices(), budget).verdict is Verdict.UNKNOWN
    assert len(asked) == 1
