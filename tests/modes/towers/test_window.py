"""Towers in the real window, with real input events."""

import game
from game.modes.towers.projection import project
from tests.support import ROOT

LEVELS = ROOT / "levels" / "towers"
ARROWS = {"n": "Up", "e": "Right", "s": "Down", "w": "Left"}


def recorded_win(window, level):
    return game.replay(level, window.wait_for_win()[0])


def test_the_keys_pull_hang_and_climb_to_a_win(screen, tmp_path):
    level = LEVELS / "03-out-on-a-limb.tmx"
    keys = [ARROWS[move] if move.islower() else f"shift+{ARROWS[move.lower()]}" for move in "wwwwSenwneeeSwnWenww"]
    with screen.game("play", level, data=tmp_path) as window:
        window.key(*keys)
        won = recorded_win(window, level)
    assert (won.result, won.length) == ("won", 20)


def test_the_mouse_alone_drags_a_crate_and_walks_to_a_win(screen, tmp_path):
    level = LEVELS / "01-a-leg-up.tmx"
    puzzle = game.load(level)
    with screen.game("play", level, data=tmp_path) as window:
        crate, wall, goal = (
            window.pixel_of(puzzle, *project(column + 0.5, row + 0.5, z + 1))
            for column, row, z in ((3, 3, 1), (3, 1, 1), (7, 0, 4))
        )
        window.drag(crate, wall)
        window.settle(1)
        window.click(*goal)
        won = recorded_win(window, level)
    assert (won.result, won.length) == ("won", 13)
