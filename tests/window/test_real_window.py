"""The real window under Xvfb, from the home screen on. Each mode has its own test of its controls too."""

import signal
import subprocess
import sys

import pytest

import game
from game.budget import Budget
from game.cli import main
from game.jobs import save_level
from game.modes import MODE_NAMES
from game.modes.squares.rules import cell_of
from game.paths import LEVELS
from game.play.replay_file import read_replay
from tests.modes.palace.sketch import sketch
from tests.modes.palace.test_window import HALL, PORCH
from tests.support import ROOT, SUITES, needs_suites
from tests.window.driver import wait_until


def win_first_squares_level(window):
    """From the home screen, with the mouse."""
    path = min(LEVELS.glob("squares/*.tmx"))
    puzzle = game.load(path)
    window.click(230, 230)
    window.wait_for("page")
    window.click(120, 150)
    window.wait_for("level")
    state = puzzle.rules.start()
    for label in read_replay(path.with_suffix(".replay")).actions(puzzle.rules.is_action):
        column, row = cell_of(state.place(puzzle.rules.numbers[label])[0])
        window.click(*window.pixel_of(puzzle, column + 0.5, row + 0.5))
        state = puzzle.rules.step(state, label)
    return window.wait_for_win()


def test_from_the_home_screen_to_a_win_in_squares(screen, tmp_path):
    with screen.game(data=tmp_path) as window:
        [win] = win_first_squares_level(window)
        assert window.quit() == ""
    assert game.replay(min(LEVELS.glob("squares/*.tmx")), win).result == "won"


def test_from_the_home_screen_to_a_win_in_palace(screen, tmp_path):
    path = tmp_path / "levels" / "porch.tmx"
    save_level(sketch(PORCH, HALL, pipes=[((6, 4), (11, 0))]), path)
    with screen.game(data=tmp_path) as window:
        window.click(540, 670)
        window.key("Return")
        window.wait_for("level")
        window.down("Right", "Down")
        [win] = wait_until(lambda: window.hold("space", seconds=0.3) or window.settle(0.7) or window.wins())
        window.up("Right", "Down")
    assert game.replay(path, win).result == "won"


def test_a_lecturer_types_a_formula_goes_wrong_goes_back_and_wins(screen, tmp_path):
    with screen.game(data=tmp_path) as window:
        window.click(340, 670)
        window.click(300, 200)
        window.key("ctrl+a")
        window.type("(a | b) & ~a")
        window.click(330, 560)
        window.wait_for("level")
        window.key("Down", "Down", "Right")
        wait_until(lambda: window.saved_actions() == ["D", "D", "R"], what="the wrong choice")
        window.key("BackSpace")
        wait_until(lambda: window.saved_actions() == ["D", "D"], what="the way back")
        wait_until(lambda: window.key("h") or window.wins(), what="a win by hints")
    assert read_replay(window.wins()[0]).headers["formula"].startswith("c 1 = a\nc 2 = b\n")


@needs_suites
@pytest.mark.slow
@pytest.mark.parametrize("mode", MODE_NAMES)
def test_watching_a_real_formula_wins_and_prints_a_model(screen, tmp_path, mode):
    cnf = SUITES / "cnf" / "uf20-01.cnf"
    game.reduce(cnf, mode, tmp_path / "l.tmx")
    with screen.game("play", tmp_path / "l.tmx", "--watch", data=tmp_path) as window:
        window.key(*["Up"] * 12)
        result, model = window.process.stdout.readline(), window.process.stdout.readline()
    assert result.startswith("won after") and game.read_dimacs(cnf).satisfied_by(map(int, model.split()[1:]))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_game_that_is_told_to_end_saves_the_play(screen, tmp_path, stop):
    with screen.game("play", "--formula", "a", "--mode", "words", data=tmp_path) as window:
        window.key("Down")
        window.key("Escape")
        window.wait_for("dialog")
        window.process.send_signal(stop)
        window.process.wait(60)
    assert window.saved_actions() == ["D"]


@pytest.mark.parametrize(("content", "status", "cause"), [("1 x 0", 2, "line 1"), ("1 0 -1 0", 1, "has no solution")])
def test_a_file_with_nothing_to_watch_opens_no_window(tmp_path, content, status, cause):
    (tmp_path / "f.cnf").write_text(f"{content}\n")
    command = [sys.executable, "-m", "game", "play", tmp_path / "f.cnf", "--mode", "squares", "--watch"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode == status and cause in result.stderr.splitlines()[-1] and "Traceback" not in result.stderr


def test_a_solution_that_is_not_found_in_time_is_unknown(monkeypatch):
    monkeypatch.setattr("game.ui.launch.Budget", lambda seconds: Budget(0))
    assert main(["play", "--formula", "a", "--mode", "squares", "--watch"]) == 3
