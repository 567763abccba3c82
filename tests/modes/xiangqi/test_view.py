"""Playing by mouse and by buttons, and what the view shows."""

import pygame
from pygame import FRect

import game
from game.modes.xiangqi.marks import strikes
from game.modes.xiangqi.view import XiangqiView
from game.ui.canvas import Canvas
from game.ui.view import Button, Pointer
from tests.modes.xiangqi.boards import open_puzzle
from tests.support import play, puzzle_of

LADDER = "..k..\nR....\n....R\n.....\nK...."


def click(view, state, column, row):
    return [a for kind in ("down", "up") for a in view.point(Pointer(kind, column + 0.5, row + 0.5), state)]


def presses(view, state, *buttons):
    return [action for button in buttons for action in view.press(button, frozenset(), state)]


def drawn(view, state, centre=(2.5, 2.5)):
    canvas = Canvas.showing(pygame.Surface((480, 480)), centre, 30)
    view.draw(canvas, state, state, 1)
    return pygame.image.tobytes(canvas.surface, "RGB")


def ladder():
    puzzle = open_puzzle(LADDER)
    return XiangqiView(puzzle), puzzle.rules.start()


def test_two_clicks_play_any_legal_move_and_no_other():
    view, state = ladder()
    assert click(view, state, 4, 2) + click(view, state, 3, 3) == []
    assert click(view, state, 4, 2) + click(view, state, 4, 3) == ["4,2-4,3"]


def test_a_drag_plays_a_move():
    view, state = ladder()
    path = [("down", 4.5, 2.5), ("drag", 4.5, 1.2), ("drag", 4.4, 0.6), ("up", 4.4, 0.6)]
    assert [action for pointer in path for action in view.point(Pointer(*pointer), state)] == ["4,2-4,0"]


def test_one_click_on_a_mark_plays_its_check():
    view, state = ladder()
    assert click(view, state, 4, 0) == ["4,2-4,0"]


def test_the_cursor_picks_up_and_puts_down():
    view, state = ladder()
    buttons = Button.RIGHT, Button.RIGHT, Button.DOWN, Button.DOWN, Button.PRIMARY, Button.DOWN, Button.PRIMARY
    assert presses(view, state, *buttons) == ["4,2-4,3"]


def test_one_button_goes_through_the_checks_with_the_safe_ones_first():
    offered = [presses(*ladder(), *[Button.TURN_LEFT] * count, Button.PRIMARY) for count in range(1, 6)]
    assert offered == [["0,1-0,0"], ["4,2-4,0"], ["4,2-2,2"], ["0,1-2,1"], ["0,1-0,0"]]


def test_a_button_or_a_click_on_the_king_plays_the_forced_checks():
    puzzle = puzzle_of("xiangqi", (1,))
    view, state = XiangqiView(puzzle), puzzle.rules.start()
    assert presses(view, state, Button.SECONDARY) == click(view, state, 14, 4) == ["14,0-14,2", "15,2-13,2"]


def test_the_symbols_switch_and_are_remembered():
    view, state = ladder()
    chinese = drawn(view, state)
    presses(view, state, Button.TURN_RIGHT)
    assert view.preferences == {"western": True}
    later, _ = ladder()
    later.preferences = {"western": True}
    assert drawn(later, state) == drawn(view, state) != chinese


def test_a_check_is_shown_with_its_screen_and_leaves_the_position_alone():
    puzzle = puzzle_of("xiangqi", (1,))
    state = play(puzzle, "14,0-14,2")
    (strike,) = strikes(puzzle.rules, state)
    assert [puzzle.rules.shape.cell(spot) for spot in (strike.attacker, strike.way, strike.king)] == [
        (14, 2),
        (14, 3),
        (14, 4),
    ]
    assert puzzle.rules.board(state).codes == puzzle.rules.codes(state)


def test_the_camera_holds_the_king_and_the_checking_piece():
    puzzle = puzzle_of("xiangqi", (1, -2, 3), (-1, 2), (-3,))
    view, state = XiangqiView(puzzle), puzzle.rules.start()
    for action in game.solve(puzzle).actions:
        state = puzzle.rules.step(state, action)
        cells = map(puzzle.rules.shape.cell, (state.king, state.turn[0][1]))
        assert all(view.shot(state).subject.contains(FRect(cell, (1, 1))) for cell in cells)


def test_a_check_off_the_screen_is_clicked_at_its_edge():
    puzzle = puzzle_of("xiangqi", (1,))
    actions = game.solve(puzzle).actions
    view, state = XiangqiView(puzzle), play(puzzle, " ".join(actions[: actions.index("8,11-8,10")]))
    drawn(view, state, centre=(20.5, 10.5))
    assert click(view, state, 12.8, 10) == ["8,11-8,10"]


def test_the_player_is_told_when_no_check_is_left():
    puzzle = open_puzzle("..k..\n.....\n.....\n.....\nK....")
    assert XiangqiView(puzzle).caption(puzzle.rules.start()) == "No check is left: undo"
