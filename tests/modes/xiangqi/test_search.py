"""The solvers against classical problems and a plain fixpoint."""

import math
import random

import pytest

import game
from game.budget import Budget
from game.modes.xiangqi.board import BLACK, RED
from game.modes.xiangqi.mate import MateSearch, all_replies
from game.modes.xiangqi.moves import checkers, checks, replies
from game.modes.xiangqi.search import search
from game.modes.xiangqi.survey import FootprintMemory, Memory, Survey
from game.play.mode import Verdict
from tests.modes.xiangqi.boards import board_of, fen_puzzle, open_puzzle, random_rows
from tests.support import SUITES, needs_suites, puzzle_of, suite_table


def action_of_iccs(move):
    return "-".join(f"{'abcdefghi'.index(file)},{9 - int(rank)}" for file, rank in (move[:2], move[2:]))


def classical_problems():
    for row in suite_table("xiangqi/mates.tsv"):
        yield pytest.param(row, id=row["number"], marks=pytest.mark.slow if int(row["mate_in"]) > 6 else ())


@pytest.mark.parametrize("row", list(classical_problems()))
def test_a_classical_problem_is_solved_with_its_mate_in(row):
    puzzle = fen_puzzle(row["fen"])
    solved = game.solve(puzzle)
    assert (solved.result, solved.mate_in) == ("winnable", int(row["mate_in"]))
    assert solved.length <= solved.mate_in
    if solved.mate_in <= 5:
        assert (solved.length, solved.shortest) == (solved.mate_in, True)
        assert solved.actions[0] in map(action_of_iccs, row["keys"].split(","))


def length_by_fixpoint(board, most_positions=120):
    """Builds the whole graph of checks and replies, then iterates. None if the graph is too large."""
    start, graph = board.key(), {}
    waiting = [start]
    while waiting:
        if len(graph) > most_positions:
            return None
        if (position := waiting.pop()) in graph:
            continue
        here = type(board)(board.shape, bytearray(position))
        graph[position] = []
        for check in checks(here, RED):
            here.play(check)
            graph[position].append(after := [])
            for reply in list(replies(here, BLACK)):
                here.play(reply)
                after.append(here.key())
                here.undo()
            here.undo()
            waiting += after
    lengths, earlier = dict.fromkeys(graph, math.inf), None
    while lengths != earlier:
        earlier = dict(lengths)
        for position, options in graph.items():
            lengths[position] = 1 + min(
                (max(map(lengths.get, after), default=0) for after in options), default=math.inf
            )
    return lengths[start]


@pytest.mark.parametrize("count", [30, pytest.param(600, marks=pytest.mark.slow)])
def test_the_solvers_equal_a_plain_fixpoint_on_random_boards(count):
    chance, lengths = random.Random(count), []
    while len(lengths) < count:
        rows = random_rows(chance, 4, 5, "".join(chance.choices("RCCHEASrcheas", k=chance.randint(2, 12))))
        if checkers(board_of(rows), RED) or (length := length_by_fixpoint(board_of(rows))) is None:
            continue
        if length == math.inf and 2 * lengths.count(length) > count:
            continue
        lengths.append(length)
        for memory in (Memory, FootprintMemory):
            assert Survey(memory(board_of(rows)), all_replies).advance(Budget()) == length, rows
        assert min(MateSearch().least_checks(board_of(rows), 8, Budget()), 9) == min(length, 9), rows
    assert {1, 2, math.inf} <= set(lengths)


def test_perpetual_check_is_proved_to_be_no_win():
    assert game.solve(open_puzzle("k...\n....\n.R..\n....\n...K")).result == "unwinnable"


def test_a_win_that_rests_on_a_blunder_has_no_mate_in():
    rows = "..C..\n..k..\n.K...\nR.H.."
    careless, careful = game.solve(open_puzzle(rows)), game.solve(open_puzzle(rows, defence=4))
    assert (careless.result, careless.length, careless.shortest, careless.mate_in) == ("winnable", 2, True, None)
    assert careful.result == "unwinnable"


def test_a_spent_budget_gives_no_verdict():
    rules = puzzle_of("xiangqi", (1, 2), (-1,)).rules
    assert search(rules, rules.start(), Budget(0)).verdict is Verdict.UNKNOWN


def test_search_gives_mate_in_on_a_generated_board_and_the_formula_does_not():
    puzzle = puzzle_of("xiangqi", (1,))
    searched = game.solve(puzzle, search=True)
    assert (searched.length, searched.shortest, searched.mate_in, searched.model) == (59, True, 59, [1])
    assert game.solve(puzzle).mate_in is None


@needs_suites
@pytest.mark.slow
def test_the_outside_board_is_won_with_no_formula():
    solved = game.solve(SUITES / "plays" / "xiangqi.tmx", time=300)
    assert (solved.length, solved.mate_in) == (143, 143)
