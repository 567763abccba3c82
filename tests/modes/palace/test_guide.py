"""What the guide and the search make of a formula's palace, on and off the recorded route."""

import pytest

from game.budget import Budget
from game.modes.palace.search import search
from game.play.advice import advise
from game.play.mode import WON, Choices, Verdict
from game.play.replay_file import parse_replay
from tests.support import puzzle_of

START = ".*28 R*16 J*4 R*50 J*2 .*6 RJ*20 R*10 D"
TRUE, FALSE, LANE = "L*72 D", "R*72 D", "R*22 D"


def after(text, *clauses):
    puzzle = puzzle_of("palace", *clauses)
    actions = parse_replay(text).actions(puzzle.rules.is_action)
    state, choices, _ = puzzle.run(actions, puzzle.rules.start(), Choices())
    return puzzle, state, choices


def test_a_solution_takes_223_frames_and_73_a_variable_23_a_lane_and_151_a_clause():
    puzzle = puzzle_of("palace", (1, 1, -2), (2,), (1, 2))
    legs = list(puzzle.guide.route(frozenset({1, 2}), puzzle.rules.start(), Budget()))
    assert sum(len(leg.actions) for leg in legs) == 223 + 73 * 2 + 23 * 4 + 151 * 3
    assert [leg.literal for leg in legs if leg.literal] == [1, 2]


@pytest.mark.parametrize(
    ("moves", "chosen"), [(".*30 L*16", set()), (".*30 L*19 RJ*20 .*30", set()), (".*30 L*30", {1}), ("R*70", {-1})]
)
def test_a_choice_is_final_once_the_hero_cannot_jump_back(moves, chosen):
    assert after(f"{START} {moves}", (1, -1))[2].final == chosen


@pytest.mark.parametrize(
    "moves",
    [
        "R*30 J*20 L*5",
        f"{START} .*30 R*20 J*9",
        f"{START} L*50 J*5",
        f"{START} {TRUE} RJ*30 L*9 J*3",
        f"{START} {TRUE} {LANE} R*40",
        f"{START} {TRUE} {LANE} R*26 .*4 J*12 .*200",
        f"{START} {TRUE} {LANE} R*26 .*4 J*12 R*108 D R*50 L*4",
    ],
)
def test_the_route_finds_its_way_back(moves):
    puzzle, state, choices = after(moves, (1,))
    actions = [action for leg in puzzle.guide.route(frozenset({1}), state, Budget()) for action in leg.actions]
    state, choices, count = puzzle.run(actions, state, choices)
    assert (state.status, count, choices.final) == (WON, len(actions), {1})


def test_a_hero_who_is_small_again_is_told_at_once():
    puzzle, state, _ = after(f"{START} {TRUE} {LANE} R*90", (1,))
    assert "small again" in puzzle.guide.dead_end(state)
    assert puzzle.guide.dead_end(puzzle.rules.start()) is None


def test_the_wrong_pit_is_refuted_by_the_formula():
    puzzle, state, choices = after(f"{START} R*70", (1,))
    advice = advise(puzzle, state, choices, Budget(5))
    assert (advice.verdict, advice.refuted) == (Verdict.UNWINNABLE, True)


def test_a_dark_clause_keeps_only_the_literals_still_to_come():
    clauses = (1, 2), (-1, 2), (1, -2), (-1,)
    for moves, needed in (
        (f"{START} {TRUE}", [(1, 2), (2,), (1, -2), ()]),
        (f"{START} {TRUE} {LANE} {LANE}", [(1, 2), (2,), (1, -2), ()]),
        (f"{START} {FALSE} {LANE} {LANE} {TRUE}", [(2,), (-1, 2), (), (-1,)]),
    ):
        puzzle, state, _ = after(moves, *clauses)
        assert puzzle.guide.still_needed(state) == needed


@pytest.mark.parametrize("clauses", [[(1,)], pytest.param([(1, -2), (2,)], marks=pytest.mark.slow)])
def test_search_wins_a_small_formula_without_reading_it(clauses):
    puzzle = puzzle_of("palace", *clauses)
    finding = search(puzzle.rules, puzzle.rules.start(), Budget(120))
    state, choices, _ = puzzle.run(finding.actions, puzzle.rules.start(), Choices())
    assert state.status is WON
    assert puzzle.formula.satisfied_by(choices.final)


def test_search_that_runs_out_of_moves_proves_nothing():
    puzzle, state, _ = after(f"{START} {TRUE} {LANE} R*150 D", (1,))
    assert state.scene.room.number == 3
    assert search(puzzle.rules, state, Budget(120)).verdict is Verdict.UNKNOWN
