"""Words in the real window."""

import game
from game.logic.formula import Formula
from tests.support import ROOT


def test_a_formula_level_is_won_with_keys_and_a_click(screen, tmp_path):
    game.reduce(Formula.of((1,)), "words", tmp_path / "level.tmx")
    puzzle = game.load(tmp_path / "level.tmx")
    with screen.game("play", puzzle.path, data=tmp_path / "data") as window:
        window.key("Down", "Down", "Right")
        window.settle()
        window.click(*window.pixel_of(puzzle, 8.5, 5.5))
        [win] = window.wait_for_win()
    assert game.replay(puzzle, win).model == [1]


def test_a_designed_level_is_won_with_the_mouse_alone(screen, tmp_path):
    puzzle = game.load(ROOT / "levels" / "words" / "02-loose-talk.tmx")
    with screen.game("play", puzzle.path, data=tmp_path) as window:
        for column, row in ((2, 4), (2, 3), (10, 4)):
            window.click(*window.pixel_of(puzzle, column + 0.5, row + 0.5))
            window.settle()
        [win] = window.wait_for_win()
    assert game.replay(puzzle, win).result == "won"
