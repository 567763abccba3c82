"""The move generator against published counts, an outside engine and brute force."""

import random
import re

import pytest

from game.modes.xiangqi.board import BLACK, RED, Board, LargeBoard, opponent
from game.modes.xiangqi.fen import rows_of_fen
from game.modes.xiangqi.moves import checkers, checks, legal_moves, perft, replies
from tests.modes.xiangqi.boards import board_of, random_rows, standard_places
from tests.support import suite_table

OPENING = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
ARMIES = "AAEEHHRRCCSSSaaeehhrrccsss"


def test_the_opening_position_has_its_known_counts():
    board = board_of(rows_of_fen(OPENING), standard=True)
    assert [perft(board, RED, depth) for depth in (1, 2, 3)] == [44, 1920, 79666]


@pytest.mark.parametrize("depth", [1, 2, 3, pytest.param(4, marks=pytest.mark.slow)])
@pytest.mark.parametrize("row", suite_table("xiangqi/perft.tsv"), ids=lambda row: row["fen"][:12])
def test_perft_matches_the_published_counts(row, depth):
    assert perft(board_of(rows_of_fen(row["fen"]), standard=True), RED, depth) == int(row[f"d{depth}"])


@pytest.mark.parametrize("count", [20, pytest.param(980, marks=pytest.mark.slow)])
def test_random_standard_positions_agree_with_pyffish(count):
    pyffish = pytest.importorskip("pyffish")
    chance = random.Random(count)
    while count:
        rows = random_rows(chance, 9, 10, "".join(chance.sample(ARMIES, chance.randint(3, 24))), standard_places)
        board, side = board_of(rows, standard=True), chance.choice((RED, BLACK))
        if checkers(board, side):
            continue
        count -= 1
        placement = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows))
        fen = f"{placement.translate(str.maketrans('EHSehs', 'BNPbnp'))} {'w' if side is RED else 'b'} - - 0 1"
        cells = (map(board.shape.cell, move) for move in legal_moves(board, side))
        ours = ["".join(f"{'abcdefghi'[x]}{10 - y}" for x, y in move) for move in cells]
        assert sorted(ours) == sorted(pyffish.legal_moves("xiangqi", fen, [])), fen


def spots_of(board, side):
    return [spot for spot, piece in enumerate(board.codes) if piece in side.pieces]


def plainly_in_check(board, side):
    """From the pieces' own moves, and the kings' column: no search outwards from the king."""
    top, bottom = sorted(board.kings.values())
    between = board.codes[top + board.shape.stride : bottom : board.shape.stride]
    if (bottom - top) % board.shape.stride == 0 and not between.strip(b"."):
        return True
    enemy = opponent(side)
    return any(board.kings[side.king] in board.targets(spot, enemy) for spot in spots_of(board, enemy))


def plain_moves(board, side):
    """Each legal move, and whether it checks."""
    found = {}
    for move in [(origin, target) for origin in spots_of(board, side) for target in board.targets(origin, side)]:
        board.play(move)
        if not plainly_in_check(board, side):
            found[move] = plainly_in_check(board, opponent(side))
        board.undo()
    return found


def reply_rank(board, move, side):
    king_moves, takes_checker = move[0] == board.kings[side.king], move[1] in checkers(board, opponent(side))
    (x, y), (to_x, to_y) = map(board.shape.cell, move)
    group = {(False, True): 1, (True, True): 2, (True, False): 3, (False, False): 4}[king_moves, takes_checker]
    return group, abs(to_x - x) + abs(to_y - y), y, x, to_y, to_x


@pytest.mark.parametrize("count", [50, pytest.param(1950, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("size", "kind"), [((9, 10), Board), ((6, 7), Board), ((7, 6), LargeBoard)])
def test_moves_checks_and_replies_equal_brute_force(size, kind, count):
    chance, standard = random.Random(count), size == (9, 10)
    while count:
        pieces = "".join(chance.choices(ARMIES + "CCcc", k=chance.randint(2, 18)))
        rows = random_rows(chance, *size, pieces, *[standard_places] * standard)
        board, side = board_of(rows, standard, kind), chance.choice((RED, BLACK))
        if plainly_in_check(board, opponent(side)):
            continue
        count -= 1
        plain, enemy = plain_moves(board, side), opponent(side)
        assert sorted(legal_moves(board, side)) == sorted(plain), rows
        assert checks(board, side) == sorted(move for move in plain if plain[move]), rows
        for check in checks(board, side):
            board.play(check)
            answers = sorted(plain_moves(board, enemy), key=lambda move: reply_rank(board, move, enemy))
            assert list(replies(board, enemy)) == answers, (rows, check)
            captures = [move for move in answers if board.codes[move[1]] in side.pieces]
            assert list(replies(board, enemy, captures_only=True)) == captures, (rows, check)
            board.undo()
