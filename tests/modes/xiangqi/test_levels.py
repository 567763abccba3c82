"""The designed levels: their pars are exact, and each lesson needs its idea."""

import pytest

import game
from game.budget import Budget
from game.modes.xiangqi.board import BLACK, RED
from game.modes.xiangqi.forced import is_safe
from game.modes.xiangqi.moves import checkers, checks, legal_moves
from game.play.mode import PLAYING, WON, Verdict
from game.play.puzzle import make_puzzle
from game.play.search import best_first
from tests.support import ROOT, painted

DESIGNED = sorted((ROOT / "levels" / "xiangqi").glob("*.tmx"))[:10]


def level(number):
    return game.load(DESIGNED[number - 1])


@pytest.mark.parametrize("number", range(1, 11))
def test_par_is_the_shortest_win_against_the_best_defence(number):
    puzzle = level(number)
    solved = game.solve(puzzle)
    assert solved.shortest
    assert solved.length == solved.mate_in == puzzle.level.properties["par"]


def verdict_without(puzzle, idea):
    """Searches every play in which no check uses the idea."""
    rules = puzzle.rules

    def moves(state):
        board = rules.board(state)
        allowed = [move for move in checks(board, RED) if not idea(board, move)] if state.status is PLAYING else []
        return [([action], rules.step(state, action)) for action in map(rules.action_of, allowed)]

    return best_first(rules.start(), moves, lambda state: state.status is WON, Budget(60), key=rules.key).verdict


def checking(board, move):
    """The spot and code of each piece that checks after a move."""
    board.play(move)
    found = [(spot, board.codes[spot]) for spot in checkers(board, RED)]
    board.undo()
    return found


def a_cannon_checks(board, move):
    return any(piece == RED.cannon for _, piece in checking(board, move))


def a_leg_is_cleared(board, move):
    return any(piece == RED.horse and spot != move[1] for spot, piece in checking(board, move))


def a_sacrifice(board, move):
    return not is_safe(board, move)


def a_double_check(board, move):
    return len(checking(board, move)) > 1


def a_wall_is_taken(board, move):
    return board.codes[move[1]] in (BLACK.elephant, BLACK.horse)


@pytest.mark.parametrize(
    ("number", "idea"),
    [
        (2, a_cannon_checks),
        (3, a_leg_is_cleared),
        (5, a_sacrifice),
        (6, a_double_check),
        (7, a_wall_is_taken),
        (7, a_sacrifice),
    ],
)
def test_a_lesson_cannot_be_won_without_its_idea(number, idea):
    assert verdict_without(level(number), idea) is Verdict.UNWINNABLE


def test_the_search_for_a_way_round_can_find_one():
    assert verdict_without(level(1), a_sacrifice) is Verdict.WINNABLE


@pytest.mark.parametrize("rook", [(0, 2), (7, 4)])
def test_the_ladder_needs_both_rooks(rook):
    assert game.solve(make_puzzle(painted(level(1).level, "pieces", {rook: None}))).result == "unwinnable"


def test_face_to_face_needs_the_red_king_on_its_column():
    original = level(4).level
    (king,) = (placed for placed in original.pieces("king") if placed.piece.text("side") == "red")
    aside = painted(original, "pieces", {king.cell: None, (3, 7): king.piece})
    assert game.solve(make_puzzle(aside)).result == "unwinnable"


@pytest.mark.parametrize("number", [7, 9])
def test_no_piece_that_looks_like_wall_can_move_at_the_start(number):
    rules = level(number).rules
    board = rules.board(rules.start())
    movers = {chr(board.codes[origin]) for origin, _ in legal_moves(board, BLACK)}
    assert "k" in movers and not movers & {"e", "h"}
