"""The generated board, its route, its forced checks and what its guide claims."""

import math
import random

import pytest

import game
from game.budget import Budget
from game.logic.formula import Formula
from game.logic.solver import satisfy
from game.modes.xiangqi.board import BLACK, RED
from game.modes.xiangqi.forced import forced_checks
from game.modes.xiangqi.mate import all_replies
from game.modes.xiangqi.moves import checks, legal_moves, replies
from game.modes.xiangqi.reduction import size
from game.modes.xiangqi.rules import MATED
from game.modes.xiangqi.search import survey
from game.play.advice import advise
from game.play.mode import PLAYING, WON, Choices, Verdict
from tests.support import SUITES, models, needs_suites, play, puzzle_of, random_formula

WORKED = (1, 2), (-1,)
#: The worked level's win. `*` stands for the forced checks.
WORKED_WIN = (
    "* 18,8-20,8 * 14,8-12,8 * 2,2-4,2 * 18,7-18,12 * 14,7-14,18 * 18,12-18,22 2,21-2,23 "
    "14,18-14,24 * 2,34-2,32 * 18,22-18,29 * 30,34-28,34 * 8,19-8,18 * 8,14-8,12 *"
)


def expanded(puzzle, text):
    state, actions = puzzle.rules.start(), []
    for word in text.split():
        run = forced_checks(puzzle.rules, state) if word == "*" else [word]
        state, actions = puzzle.run(run, state, Choices())[0], actions + run
    return actions


def advice_after(puzzle, text):
    state, choices, _ = puzzle.run(expanded(puzzle, text), puzzle.rules.start(), Choices())
    return advise(puzzle, state, choices, Budget(60))


def states_of_the_win(puzzle):
    state = puzzle.rules.start()
    for action in game.solve(puzzle).actions:
        yield state, action
        state = puzzle.rules.step(state, action)


def test_the_released_layout_is_pinned():
    assert puzzle_of("xiangqi", *WORKED).digest == "1cd41376f91f428fe42c423ee0b0126f"


@needs_suites
def test_the_layout_is_that_of_the_outside_build():
    assert puzzle_of("xiangqi", (1, -2, 3), (-1, 2), (-3,)).digest == game.load(SUITES / "plays/xiangqi.tmx").digest


@pytest.mark.parametrize(("variables", "clauses", "expected"), [(3, 4, (44, 68)), (20, 91, (180, 1006))])
def test_sizes_follow_the_formula(variables, clauses, expected):
    formula = Formula.of(*([1 + (3 * number + i) % variables for i in range(3)] for number in range(clauses)))
    assert size(formula)[:2] == expected


def test_forced_checks_stop_at_each_choice_of_the_worked_level():
    puzzle = puzzle_of("xiangqi", *WORKED)
    actions = expanded(puzzle, WORKED_WIN)
    state, choices, count = puzzle.run(actions, puzzle.rules.start(), Choices())
    assert (state.status, count, choices.final) == (WON, 99, {-1, 2})
    assert actions == game.solve(puzzle).actions
    assert expanded(puzzle, "*") == expanded(puzzle, "* *") == ["22,0-22,2", "23,2-21,2"]


@pytest.mark.parametrize("seed", range(3))
def test_black_has_exactly_one_reply_all_the_way(seed):
    formula = random_formula(seed, 6, 8, (2, 3, 4))
    assert models(formula)
    puzzle, counts = puzzle_of("xiangqi", *formula.clauses), []
    for state, action in states_of_the_win(puzzle):
        move = puzzle.rules.step(state, action).turn[0][:2]
        board = puzzle.rules.board(state)
        board.play(move)
        counts.append(len(list(replies(board, BLACK))))
    assert counts == [1] * (len(counts) - 1) + [0]


def test_no_wall_can_move_at_the_start():
    rules = puzzle_of("xiangqi", *WORKED).rules
    board = rules.board(rules.start())
    walkers = {rules.shape.cell(spot) for spot, _ in legal_moves(board, BLACK) if chr(board.codes[spot]) in "eh"}
    assert walkers and all(column > 31 and row < 5 for column, row in walkers)


@pytest.mark.slow
def test_every_quiet_move_along_the_worked_win_meets_mate():
    puzzle = puzzle_of("xiangqi", *WORKED)
    rules, quiet = puzzle.rules, 0
    for state, _ in states_of_the_win(puzzle):
        for move in set(legal_moves(rules.board(state), RED)) - set(checks(rules.board(state), RED)):
            quiet += 1
            assert rules.step(state, rules.action_of(move)).status is MATED
    assert quiet == 21_065


def test_a_missed_key_is_a_certain_loss():
    advice = advice_after(puzzle_of("xiangqi", *WORKED), "* 18,8-20,8 * 14,8-12,8 * 2,2-4,2 * 0,10-0,12")
    assert advice.reason == "The cannon of x2 has missed a key, and cannot reach the bottom."


def test_spending_the_last_useful_cannon_breaks_the_clause():
    advice = advice_after(puzzle_of("xiangqi", *WORKED), WORKED_WIN.replace("8,14-8,12 *", "34,12-32,12"))
    assert (advice.verdict, advice.refuted) == (Verdict.UNWINNABLE, True)


def test_running_out_of_checks_is_a_certain_loss_while_play_goes_on():
    puzzle = puzzle_of("xiangqi", ())
    state = puzzle.rules.start()
    while moves := checks(puzzle.rules.board(state), RED):
        state = play(puzzle, puzzle.rules.action_of(moves[-1]), state)
    assert (state.status, puzzle.guide.dead_end(state)) == (PLAYING, "Red has no check left.")


@pytest.mark.parametrize(
    "clauses",
    [
        [(1,)],
        [(-1,), (1, -1)],
        *(
            pytest.param(clauses, marks=pytest.mark.slow)
            for clauses in (WORKED, [(1, 2, -1), (2, 1)], [(1, 1), (-2, 1, 2), (-2, -2)])
        ),
    ],
    ids=str,
)
def test_the_guide_agrees_with_a_survey_after_random_checks(clauses):
    """What it calls lost has no mate, and from every other position that has one, its route wins."""
    puzzle, chance = puzzle_of("xiangqi", *clauses), random.Random(0)
    rules, guide, actions, seen = puzzle.rules, puzzle.guide, game.solve(puzzle).actions, set()
    for _ in range(15 * len(guide.formula.variables) ** 3):
        state, choices, _ = puzzle.run(actions[: chance.randrange(len(actions))], rules.start(), Choices())
        for _ in range(chance.randint(1, 25)):
            if state.status is PLAYING and (moves := checks(rules.board(state), RED)):
                state, choices, _ = puzzle.run([rules.action_of(chance.choice(moves))], state, choices)
        if state.status is not PLAYING:
            continue
        mates = survey(rules, state, all_replies).advance(Budget()) < math.inf
        answer = satisfy(guide.still_needed(state), Budget(), choices.final)
        hopeful = bool(answer.satisfiable) and not guide.dead_end(state)
        legs = list(guide.route(guide.formula.complete(answer.model), state, Budget())) if hopeful else []
        end, _, _ = puzzle.run([action for leg in legs for action in leg.actions], state, choices)
        assert (end.status is WON) == mates
        seen.add(mates)
    assert seen == {True, False}
