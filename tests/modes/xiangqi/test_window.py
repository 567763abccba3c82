"""Wins in the real window, with real input events."""

import pytest
from pygame import Surface, Vector2

import game
from game.jobs import save_level
from game.modes.xiangqi.forced import forced_checks
from game.play.mode import Choices
from game.play.replay_file import read_replay
from game.ui.canvas import Canvas
from game.ui.level import formula_panel
from game.ui.level.camera import Camera
from game.ui.level.stage import Stage
from game.ui.scenes.level_scene import BOTTOM_BAR, STAGE_TOP
from game.ui.view import look_of
from tests.support import ROOT, level_of
from tests.window.driver import SIZE

PROBLEM = ROOT / "levels" / "xiangqi" / "05-a-fair-price.tmx"


def centres(action):
    return [[int(number) + 0.5 for number in cell.split(",")] for cell in action.split("-")]


def winning_actions(window):
    return read_replay(window.wait_for_win()[0]).actions(lambda action: True)


def test_an_ordinary_problem_is_won_with_the_mouse(screen, tmp_path):
    puzzle = game.load(PROBLEM)
    first, *others = actions = game.solve(puzzle).actions
    with screen.game("play", PROBLEM, data=tmp_path) as window:
        window.settle(1)
        window.drag(*(window.pixel_of(puzzle, *place) for place in centres(first)))
        for action in others:
            for place in centres(action):
                window.click(*window.pixel_of(puzzle, *place))
        assert winning_actions(window) == actions


def overview_pixels(puzzle):
    """Turns a world position into a pixel of the window while it shows the whole level."""
    view = look_of("xiangqi").view(puzzle)
    surface, camera = Surface((SIZE[0] - formula_panel.WIDTH, SIZE[1] - STAGE_TOP - BOTTOM_BAR)), Camera()
    camera.visit(Stage(view).extent)
    camera.frame(view.shot(puzzle.rules.start()), surface.size, *view.scales)
    camera.glide(0, at_once=True)
    canvas = Canvas.showing(surface, camera.centre, camera.scale)
    return lambda x, y: Vector2(canvas.point(x, y)) + Vector2(0, STAGE_TOP)


@pytest.mark.slow
def test_a_generated_level_is_won_with_the_mouse(screen, tmp_path):
    """In the overview the camera stands still. A click on the king plays the forced checks."""
    save_level(level_of("xiangqi", (1,)), tmp_path / "level.tmx")
    puzzle = game.load(tmp_path / "level.tmx")
    rules, actions, pixel = puzzle.rules, game.solve(puzzle).actions, overview_pixels(puzzle)
    with screen.game("play", tmp_path / "level.tmx", data=tmp_path / "data") as window:
        window.settle(1)
        window.key("m")
        window.settle(1.5)
        state, played = rules.start(), 0
        while played < len(actions):
            forced = forced_checks(rules, state)
            king = [number + 0.5 for number in rules.shape.cell(state.king)]
            for place in [king] if forced else centres(actions[played]):
                window.click(*pixel(*place))
            state, _, count = puzzle.run(forced or [actions[played]], state, Choices())
            played += count
        assert winning_actions(window) == actions
