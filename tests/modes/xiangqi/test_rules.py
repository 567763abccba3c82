"""A turn of xiangqi, Black's reply, and what makes a map or a FEN unplayable."""

from dataclasses import replace

import pytest

import game
from game.maps.grid import picture
from game.maps.level import Box, ObjectLayer, Piece, Placed
from game.modes.xiangqi.board import RED
from game.modes.xiangqi.fen import from_fen
from game.modes.xiangqi.moves import legal_targets
from game.modes.xiangqi.pieces import level_of_rows, starter
from game.modes.xiangqi.rules import MATED, NO_CHECK
from game.play.mode import PLAYING, WON
from game.play.puzzle import make_puzzle
from tests.modes.xiangqi.boards import board_of, fen_puzzle, last_turn, open_puzzle
from tests.support import play, puzzle_of, without


def targets(rows, cell, standard=False):
    board = board_of(rows, standard)
    return sorted(map(board.shape.cell, legal_targets(board, board.shape.spot(*cell), RED)))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("K.... ..S.. s.R.. ..h.. ....k", [(0, 2), (1, 2), (2, 3), (3, 2), (4, 2)]),
        ("K.h.. ..S.. s.Ch. ..h.. ..S.k", [(1, 2), (2, 0)]),
        ("K.... ..S.. ..Hs. ..... ....k", [(0, 1), (0, 3), (1, 4), (3, 4)]),
        (".K... ...S. ..E.. ..... s..k.", [(0, 0), (0, 4), (4, 4)]),
        ("K.... ...S. ..A.. ..... ....k", [(1, 1), (1, 3), (3, 3)]),
        ("K.... ..... ..S.. ..... ....k", [(1, 2), (2, 1), (3, 2)]),
        ("...k. ..... ..K.. ..... .....", [(1, 2), (2, 1), (2, 3)]),
        ("..k.. ..... ..H.. ..... ..K..", []),
    ],
    ids=["rook", "cannon", "horse", "elephant", "advisor", "soldier", "king", "pinned by the kings"],
)
def test_a_piece_in_the_middle_of_an_open_board(rows, expected):
    assert targets(rows.split(), (2, 2)) == expected


def test_the_river_and_the_palace_limit_a_standard_board():
    rows = ["....k....", *["........."] * 3, "S........", "..E...S..", ".........", "...A.K...", *["........."] * 2]
    assert targets(rows, (0, 4), True) == [(0, 3), (1, 4)]
    assert targets(rows, (6, 5), True) == [(6, 4)]
    assert targets(rows, (2, 5), True) == [(0, 7), (4, 7)]
    assert targets(rows, (3, 7), True) == [(4, 8)]
    assert targets(rows, (5, 7), True) == [(5, 8)]


LADDER = """
    ..k..
    R....
    ....R
    .....
    K....
"""


def test_mate_wins_and_a_quiet_move_loses():
    puzzle = open_puzzle(LADDER)
    assert play(puzzle, "4,2-4,0").status is WON
    assert play(puzzle, "4,2-2,2").status is PLAYING
    assert play(puzzle, "4,2-4,3").status is NO_CHECK


@pytest.mark.parametrize("action", ["4,2-3,1", "1,1-2,1", "2,0-1,0", "0,1-0,4", "0,1-0,1"])
def test_an_illegal_move_changes_nothing(action):
    rules = open_puzzle(LADDER).rules
    assert rules.step(rules.start(), action) is rules.start()


def test_a_check_that_exposes_the_red_king_is_refused_and_leaves_no_trace():
    puzzle = open_puzzle("r..k.\n.....\nR....\n.....\nK...R")
    assert play(puzzle, "0,2-3,2") is puzzle.rules.start()
    assert last_turn(puzzle, play(puzzle, "0,2-3,2 0,2-0,0")) == ["0,2-0,0", "3,0-3,1"]


@pytest.mark.parametrize("text", ["5,0-0,0", "0,0-0,5", "1,1", "1,1>2,2", "-1,0-0,0", "*", "١,١-1,1"])
def test_only_moves_on_the_board_are_actions(text):
    assert not open_puzzle(LADDER).rules.is_action(text)


def test_a_quiet_move_on_a_generated_board_meets_the_mate_in_the_cage():
    puzzle = puzzle_of("xiangqi", (1, 2), (-1,))
    state = play(puzzle, "10,8-11,8")
    assert (state.status, last_turn(puzzle, state)) == (MATED, ["10,8-11,8", "34,3-33,1"])


def test_perpetual_check_neither_wins_nor_ends_the_play():
    puzzle = open_puzzle("k..\n...\n.R.\n...\n..K")
    again = play(puzzle, "1,2-0,2 0,2-1,2")
    assert (again.status, puzzle.rules.key(again)) == (PLAYING, puzzle.rules.key(puzzle.rules.start()))


@pytest.mark.parametrize(
    ("rows", "check", "reply"),
    [
        ("..k.. R...r ..... K....", "0,1-2,1", "4,1-2,1"),
        ("..k.. R.... ..... K....", "0,1-2,1", "2,0-2,1"),
        ("..k.. ....r R.... K....", "0,2-2,2", "2,0-1,0"),
        (".aka. ....r R.... K....", "0,2-2,2", "1,0-2,1"),
    ],
    ids=["a piece captures", "the king captures", "the king steps aside", "the shortest block"],
)
def test_black_replies_in_the_order_of_its_rule(rows, check, reply):
    puzzle = open_puzzle(rows.replace(" ", "\n"))
    assert last_turn(puzzle, play(puzzle, check)) == [check, reply]


@pytest.mark.parametrize(("defence", "reply"), [(0, "0,1-0,0"), (1, "0,1-0,2")])
def test_defence_takes_the_reply_that_puts_off_mate(defence, reply):
    puzzle = open_puzzle("....R\nk....\n...KS\n..R..", defence=defence)
    assert last_turn(puzzle, play(puzzle, "4,0-4,1")) == ["4,0-4,1", reply]


def test_defence_defaults_by_board_and_is_part_of_the_digest():
    fen = "3ak4/9/9/9/9/1R5R1/9/9/9/5K3 w"
    assert (fen_puzzle(fen).rules.defence, open_puzzle(LADDER).rules.defence) == (4, 0)
    assert fen_puzzle(fen).digest == fen_puzzle(fen, defence=4).digest != fen_puzzle(fen, defence=3).digest


def problems_of(level):
    with pytest.raises(game.MapError) as caught:
        make_puzzle(level.having(mode="xiangqi"))
    return [str(problem) for problem in caught.value.problems]


def test_every_misplaced_piece_is_reported_at_once():
    rows = ["a...k....", *["........."] * 2, "..E......", *["........."] * 5, "K...K...."]
    assert problems_of(level_of_rows(rows, "standard")) == [
        "layer 'pieces', cell 4,9: this red king is a second one, and a side has one king",
        "layer 'pieces', cell 0,9: this red king stands outside its palace",
        "layer 'pieces', cell 2,3: this red elephant stands outside its own half",
        "layer 'pieces', cell 0,0: this black advisor stands outside its palace",
    ]


@pytest.mark.parametrize(
    ("rows", "board", "expected"),
    [
        ("R.. ...", "open", ["there is no red king", "there is no black king"]),
        ("R.k K..", "open", ["layer 'pieces', cell 0,0: this red rook attacks the black king before the first move"]),
        ("k.. K..", "open", ["layer 'pieces', cell 0,1: this red king faces the black king before the first move"]),
        ("k.. ..K", "standard", ["a standard board is 9 x 10, not 3 x 2; or set `board` to open"]),
    ],
)
def test_a_position_that_cannot_start_is_refused(rows, board, expected):
    assert problems_of(level_of_rows(rows.split(), board)) == expected


def test_an_infinite_map_is_refused():
    assert "needs an edge" in problems_of(replace(starter(), infinite=True))[0]


def test_objects_and_looks_mean_what_plain_tiles_do():
    level = level_of_rows(picture("k%&\n..*\n.KR"), "open").having(mode="xiangqi")
    rook = ObjectLayer("more", [Placed(Piece.of("rook", side="Red"), Box(2, 2))])
    moved = without(level, lambda placed: placed.piece.kind == "rook")
    assert make_puzzle(replace(moved, layers=[*moved.layers, rook])).digest == open_puzzle("keh\n..e\n.KR").digest


def test_a_fen_in_either_spelling_gives_the_board():
    assert (
        fen_puzzle("2b1k4/9/9/9/9/9/p8/1N7/9/3K5 w - - 0 1").digest == fen_puzzle("2e1k4/9/9/9/9/9/p8/1H7/9/3K5").digest
    )
    assert from_fen(" 3ak4/9/9/9/9/1R5R1/9/9/9/5K3 r\n") == starter()


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "this one has 1"),
        ("4k4/9/9/9/9/9/9/9/3K5 w", "this one has 9"),
        ("4k4/9/8/9/9/9/9/9/9/3K5 w", "row 3 of the FEN has 8 points"),
        ("4k4/9/9/9/9/4Q4/9/9/9/3K5 w", "has 'Q'"),
        ("4k4/9/9/9/9/9/9/9/9/3K5 b", "Red moves first"),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "cell 4,9: this red king faces"),
    ],
)
def test_a_bad_fen_names_its_fault(fen, cause):
    with pytest.raises(game.InputError, match=cause):
        from_fen(fen)
