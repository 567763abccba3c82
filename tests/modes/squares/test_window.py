import game
from game.play.replay_file import read_replay
from tests.support import ROOT

LEVEL = ROOT / "levels" / "squares" / "02-a-friendly-shove.tmx"


def clicks_of(window):
    (win,) = window.wait_for_win()
    return " ".join(read_replay(win).actions(lambda action: True))


def test_a_level_is_won_by_dragging_and_clicking(screen, tmp_path):
    puzzle = game.load(LEVEL)
    with screen.game("play", LEVEL, data=tmp_path) as window:

        def cell(column, row):
            return window.pixel_of(puzzle, column + 0.5, row + 0.5)

        window.drag(cell(1, 2), cell(3, 2))
        window.click(*cell(3, 1))
        window.drag(cell(3, 3), cell(5, 3))
        window.click(*cell(3, 2))
        window.click(*cell(3, 4))
        assert clicks_of(window) == "red red blue red red blue blue"


def test_a_level_is_won_with_the_keys(screen, tmp_path):
    with screen.game("play", LEVEL, data=tmp_path) as window:
        window.key("Left", "Left", "space", "space", "Up", "space", "Down", "space", "space", "Left", gap=0.2)
        window.key("space", "space", gap=0.2)
        assert clicks_of(window) == "red red blue red red blue blue"
