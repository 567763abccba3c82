"""What must hold when one thing breaks into another: a menu, a reload, another file, an impatient key."""

import shutil
import threading

import pygame
import pytest

import game
from game.store.progress import level_key
from game.ui.level import coach, lookout
from tests.ui.harness import FORMULA, PAD, do, post


@pytest.mark.parametrize("key", ["z", "r"])
def test_a_win_that_is_taken_back_at_once_still_counts(ui, key):
    play = ui.open(FORMULA, "squares")
    *all_but_one, last = game.solve(play.puzzle).actions
    do(play, " ".join(all_but_one))
    play.playback.perform([last])
    ui.key(key)
    ui.app.pop()
    assert ui.app.progress.best(level_key(play.puzzle)) == 44


def test_a_save_opened_by_its_path_keeps_the_play_that_it_replaces(ui, tmp_path, user_folder):
    play = ui.open(FORMULA, "squares")
    do(play, "X1")
    play.save()
    ui.app.progress.flush()
    copy = shutil.copy(ui.app.progress.latest_save, tmp_path / "copy.replay")
    do(play, "P2")
    ui.drop(copy)
    do(ui.scene, "X2")
    ui.quit()
    assert sorted(path.read_text().splitlines()[-1] for path in user_folder.glob("saves/*")) == ["X1 P2", "X1 X2"]


def test_a_levels_own_save_opened_by_its_path_is_simply_resumed(start, user_folder):
    ui = start()
    do(ui.open(FORMULA, "squares"), "X1")
    ui.quit()
    ui = start()
    ui.drop(ui.app.progress.latest_save)
    do(ui.scene, "X2")
    ui.quit()
    assert [path.read_text().splitlines()[-1] for path in user_folder.glob("saves/*")] == ["X1 X2"]


def test_a_formula_with_no_solution_is_still_lost_after_a_restart(ui):
    play = ui.open("a & ~a", "squares")
    ui.until(lambda: play.advice)
    do(play, "X1")
    ui.key("r")
    ui.until(lambda: "The formula has no solution." in ui.words(), seconds=20)


def test_turning_verdicts_off_takes_back_the_one_that_is_shown(ui):
    ui.open("a & ~a", "squares")
    ui.until(lambda: "Lost." in ui.words())
    ui.app.change("verdicts", False)
    ui.frames(1)
    assert "Lost." not in ui.words()


def test_the_solver_is_left_alone_while_its_last_solution_fits(ui, monkeypatch):
    play = ui.open(FORMULA, "squares")
    monkeypatch.setattr(lookout, "solve_position", None)
    do(play, "P2")
    ui.frames(25)
    ui.settle()
    assert play.advice is None


def test_asking_again_does_not_restart_the_thinking_and_leaving_stops_it(ui, monkeypatch):
    budgets, ended, real = [], threading.Event(), coach.advise

    def slow(puzzle, state, choices, budget, **options):
        budgets.append(budget)
        ended.wait(30)
        return real(puzzle, state, choices, budget, **options)

    monkeypatch.setattr(coach, "advise", slow)
    ui.open(FORMULA, "squares")
    ui.key("h", "h", "h")
    ui.until(lambda: budgets)
    assert [budget.spent() for budget in budgets] == [False]
    ui.app.pop()
    ended.set()
    assert budgets[0].spent()


def test_a_key_rushes_through_a_very_long_run_over_several_frames(ui):
    play = ui.open(FORMULA, "squares")
    play.playback.perform(["X1"] * 20_000)
    ui.down("right")
    assert play.playback.queued
    ui.up("right")
    ui.settle()
    assert play.session.actions == ["X1"] * 20_000


def test_a_key_does_not_cut_a_real_time_run_short(ui):
    play = ui.open(FORMULA, "palace")
    play.playback.perform(["."] * 100)
    ui.key("left")
    assert play.session.actions[:100] == ["."] * 100


def test_real_time_says_what_to_press_and_stands_still_after_a_message(ui, tmp_path):
    play = ui.open(FORMULA, "palace")
    assert {"Start with", "run", "jump"} <= set(ui.texts())
    ui.key("right")
    assert "Start with" not in ui.texts()
    ui.drop(tmp_path / "missing.tmx")
    ui.key("return")
    position = play.session.cursor
    assert "Go on with" in ui.texts() and play.session.cursor == position


def test_the_pad_button_that_closes_the_menu_does_not_rewind(ui):
    play = ui.open(FORMULA, "palace")
    do(play, ". " * 50)
    ui.pad("start")
    post(pygame.CONTROLLERBUTTONDOWN, button=PAD["b"], instance_id=0)
    ui.frames(20)
    assert (ui.scene, play.session.cursor) == (play, 50)


def test_a_drag_that_ends_over_the_menu_does_not_keep_hold_of_the_timeline(ui):
    play = ui.open(FORMULA, "palace")
    ui.mouse(pygame.MOUSEBUTTONDOWN, (640, 676))
    ui.key("escape")
    ui.mouse(pygame.MOUSEBUTTONUP, (640, 676))
    ui.key("escape")
    ui.down("right")
    ui.frames(10)
    assert play.session.cursor >= 10


def test_a_click_that_is_let_go_over_another_button_does_nothing(ui):
    texts = ui.texts()
    ui.mouse(pygame.MOUSEBUTTONDOWN, texts["Settings"])
    ui.mouse(pygame.MOUSEBUTTONUP, texts["Workshop"])
    assert ui.scene_name == "Home"


def test_a_key_shown_in_the_menu_works_there(ui):
    play = ui.open(FORMULA, "squares")
    do(play, "X1")
    ui.key("escape", "r")
    assert (ui.scene, play.session.attempt) == (play, [])


def test_typing_goes_to_the_formula_wherever_the_mouse_is_and_outlives_the_workshop(ui):
    ui.press("Workshop")
    ui.mouse(pygame.MOUSEMOTION, ui.texts()["Palace"])
    ui.keystrokes(" & (d | s)")
    ui.key("escape")
    ui.press("Workshop")
    assert ui.scene.field.text == "(a | b) & (~a | c) & (~b | ~c) & (d | s)"


def test_letter_keys_work_on_a_cyrillic_keyboard(ui):
    play = ui.open(FORMULA, "squares")
    do(play, "X1")
    post(pygame.KEYDOWN, key=ord("я"), scancode=pygame.KSCAN_Z, mod=0)
    ui.frames(1)
    assert play.session.cursor == 0


def test_a_map_that_is_saved_as_another_game_shows_that_games_controls(ui, tmp_path):
    path = tmp_path / "level.tmx"
    game.reduce(game.parse_expression(FORMULA), "squares", path)
    ui.open(path)
    game.reduce(game.parse_expression(FORMULA), "words", path)
    ui.until(lambda: "step and push" in ui.texts(), seconds=20)


def test_a_dialog_lies_over_the_whole_screen_below_and_over_no_earlier_dialog(ui):
    ui.open(FORMULA, "squares")
    ui.key("escape")
    first = pygame.image.tobytes(ui.app.backdrop, "RGB")
    ui.press("Same formula, another game")
    assert pygame.image.tobytes(ui.app.backdrop, "RGB") == first
