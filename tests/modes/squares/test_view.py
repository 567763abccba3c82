import pygame
import pytest

from game.modes.squares.art import colour_of, mark_of
from game.modes.squares.view import SquaresView
from game.play.puzzle import make_puzzle
from game.ui.canvas import Canvas
from game.ui.view import Button, Pointer
from tests.modes.squares.boards import board
from tests.support import level_of, play, puzzle_of


class Player:
    def __init__(self, puzzle):
        self.puzzle, self.view, self.state = puzzle, SquaresView(puzzle), puzzle.rules.start()

    def _play(self, clicks):
        self.state = play(self.puzzle, " ".join(clicks), self.state) if clicks else self.state
        return " ".join(clicks)

    def point(self, kind, column, row):
        return self._play(self.view.point(Pointer(kind, column + 0.5, row + 0.5), self.state))

    def press(self, *buttons):
        return "".join(self._play(self.view.press(button, frozenset(), self.state)) for button in buttons)

    def shot(self):
        return self.view.shot(self.state)


def test_a_dragged_square_follows_the_pointer_round_a_corner_and_no_further():
    player = Player(board("A> . v . \n . . . . \n . . . . \n . . a ."))
    assert player.point("down", 0, 0) == "A"
    assert player.point("drag", 3, 0) == "A"
    assert player.point("drag", 2, 2) == "A A"
    assert player.point("drag", 2, 0) == ""


def test_a_trembling_click_is_one_click_even_if_the_square_turns_back():
    player = Player(board("A> < a"))
    assert [player.point(kind, 0, 0) for kind in ("down", "drag", "up")] == ["A", "", ""]


def test_a_click_ahead_of_the_last_square_sends_it_there():
    player = Player(board("A> . . . a \n . . . . ."))
    assert player.point("down", 3, 0) == ""
    player.point("down", 0, 0)
    player.point("up", 0, 0)
    assert player.point("down", 3, 1) == ""
    assert player.point("down", 3, 0) == "A A"


def test_the_camera_ignores_a_hovering_pointer_and_waits_for_a_drag_to_end():
    player = Player(puzzle_of("squares", (1, 2), (-1,)))
    still = player.shot()
    player.point("hover", 9, 6)
    assert player.shot() == still
    player.point("down", 9, 6)
    player.point("drag", 6, 6)
    assert player.shot() == still
    player.point("up", 6, 6)
    assert player.shot().subject.center == (6.5, 6.5)


def test_the_keys_pick_a_square_before_they_move_one_and_pass_over_blockers():
    player = Player(puzzle_of("squares", (1,)))
    assert player.press(Button.PRIMARY) == ""
    assert player.press(Button.RIGHT, Button.PRIMARY) == "P1"
    assert player.press(Button.DOWN, Button.PRIMARY) == "C1"
    assert player.press(Button.TURN_LEFT, Button.PRIMARY) == "B2"


def test_tiled_shows_a_generated_level_in_the_games_colours():
    level = level_of("squares", tuple(range(1, 20)))
    for placed in level.pieces("square", "dot"):
        own, tile = placed.piece.text("label"), placed.tile.text("label")
        assert (colour_of(tile), mark_of(tile)) == (colour_of(own), own[0])
    assert len({placed.tile for placed in make_puzzle(level).level.pieces("square")}) <= 19


@pytest.mark.parametrize("scale", [6, 48])
def test_the_picture_follows_a_move_and_its_undoing(scale):
    puzzle = board("A> . . a")
    view, surface = SquaresView(puzzle), pygame.Surface((400, 200))
    canvas = Canvas.showing(surface, (2, 0.5), scale)
    for clicks, column in (("A*2", 2), ("A", 1)):
        state = play(puzzle, clicks)
        view.draw(canvas, state, state, 1)
        covered = [surface.get_at(canvas.point(x + 0.2, 0.7))[:3] == colour_of("A") for x in range(3)]
        assert covered == [x == column for x in range(3)]
