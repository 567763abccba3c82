import pytest

from game.errors import MapError
from game.maps.level import Box, Level, ObjectLayer, Placed
from game.modes.squares.pieces import ARROWS, dot, square
from game.modes.squares.rules import DOWN, LEFT, RIGHT, UP, cell_of
from game.play.mode import PLAYING, WON
from game.play.puzzle import make_puzzle
from tests.modes.squares.boards import board
from tests.support import play


def after(picture, clicks):
    """Each square's column, row and heading."""
    puzzle = board(picture)
    state = play(puzzle, clicks)
    places = {label: state.place(number) for label, number in puzzle.rules.numbers.items()}
    return {label: (*cell_of(spot), heading) for label, (spot, heading) in places.items()}


def test_a_click_moves_one_cell_and_the_board_has_no_edge():
    assert after("A< a", "A") == {"A": (-1, 0, LEFT)}
    assert after("A^ a", "A*1000") == {"A": (0, -1000, UP)}


def test_a_click_pushes_the_unbroken_line_whichever_way_its_squares_face():
    moved = {"A": (1, 0, RIGHT), "B": (2, 0, LEFT), "C": (3, 0, UP), "D": (4, 0, DOWN)}
    assert after("A> B< C^ . Dv a", "A") == moved


def test_an_arrow_turns_clicked_and_pushed_squares_but_not_the_click():
    assert after("A> B>+v ^ a", "A") == {"A": (1, 0, DOWN), "B": (2, 0, UP)}


def test_a_square_that_starts_on_an_arrow_keeps_its_own_facing():
    assert after("A>+v . a", "A") == {"A": (1, 0, RIGHT)}


def test_a_square_can_return_to_the_cell_that_it_left():
    assert after("A>+> < a", "A*5") == {"A": (1, 0, LEFT)}


def test_all_dots_must_be_covered_at_once_and_a_square_without_one_may_be_anywhere():
    puzzle = board("A> a . \n B> b Cv")
    assert [puzzle.rules.status(play(puzzle, clicks)) for clicks in ("A", "A*2 B", "C B A")] == [PLAYING, PLAYING, WON]


def test_the_same_position_has_one_key_however_it_was_reached():
    puzzle = board("A> . . a \n B> . . b")
    one, other, third = (puzzle.rules.key(play(puzzle, clicks)) for clicks in ("A B A", "A*2 B", "A B*2"))
    assert one == other != third


def problems_of(*pieces):
    layer = ObjectLayer("squares", [Placed(piece, Box(column, 0)) for piece, column in pieces])
    with pytest.raises(MapError) as caught:
        make_puzzle(Level(Box(0, 0, 9, 1), [layer], {"mode": "squares"}))
    return list(map(str, caught.value.problems))


def test_every_problem_of_a_map_is_reported_with_its_place():
    squares = [(square(label, "up"), column) for label, column in (("a", 0), ("a", 1), ("b", 0), ("c d", 2))]
    assert problems_of(*squares, (dot("a"), 3), (dot("b"), 3), (dot("e"), 4)) == [
        "layer 'squares', cell 1,0: a second square has the label 'a'",
        "layer 'squares', cell 0,0: two squares share this cell",
        "layer 'squares', cell 2,0: the label 'c d' may hold only letters, digits and _",
        "layer 'squares', cell 3,0: two dots share this cell",
        "layer 'squares', cell 4,0: the dot 'e' has no square with that label",
    ]


def test_a_map_needs_a_dot():
    assert problems_of() == ["there is no square"]


def test_a_level_with_no_dot_is_won_at_once_and_in_doubt():
    rules = board("A> .").rules
    assert (rules.status(rules.start()), list(map(str, rules.doubts))) == (WON, ["there is no dot, so nothing to do"])


def test_an_arrow_beyond_the_edge_of_the_map_turns_a_square():
    pieces = [Placed(square("a", "left"), Box(0, 0)), Placed(ARROWS[">"], Box(-1, 0)), Placed(dot("a"), Box(1, 0))]
    puzzle = make_puzzle(Level(Box(0, 0, 2, 1), [ObjectLayer("pieces", pieces)], {"mode": "squares"}))
    assert puzzle.rules.status(play(puzzle, "a*3")) is WON


def test_a_level_can_be_won_before_the_first_click():
    assert after("A>+a", "A") == {"A": (0, 0, RIGHT)}
