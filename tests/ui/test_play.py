"""Playing a level: history, camera, overlay, verdicts, hints, watching and the tour."""

import pygame
import pytest

from game.modes import MODE_NAMES
from game.paths import LEVELS
from game.play.mode import WON, Verdict
from game.ui.level.formula_panel import Part, standing
from tests.ui.harness import FORMULA, do, post

every_mode = pytest.mark.parametrize("mode", MODE_NAMES)


def test_undo_redo_and_a_restart_that_can_be_undone(ui):
    play = ui.open(FORMULA, "squares")
    do(play, "P2 P2")
    do(play, "X1")
    ui.key("z")
    assert play.session.attempt == ["P2", "P2"]
    ui.key("z")
    assert play.session.attempt == []
    ui.key("y", "y", "r")
    assert play.session.attempt == []
    ui.key("z")
    assert play.session.attempt == ["P2", "P2", "X1"]


def test_real_time_waits_for_a_key_rewinds_and_pauses_without_focus(ui):
    play = ui.open(FORMULA, "palace")
    ui.frames(10)
    assert play.session.cursor == 0
    ui.down("right")
    ui.frames(59)
    assert 58 <= play.session.cursor <= 62
    post(pygame.WINDOWFOCUSLOST)
    ui.frames(1)
    paused_at = play.session.cursor
    ui.frames(10)
    assert play.session.cursor == paused_at
    ui.down("z")
    ui.frames(5)
    assert play.session.cursor == paused_at - 12 - 5 * 2


def test_slower_real_time(ui):
    ui.app.change("game_speed", 50)
    play = ui.open(FORMULA, "palace")
    ui.down("right")
    ui.frames(59)
    assert 29 <= play.session.cursor <= 32


def test_the_camera_zooms_pans_and_comes_back(ui):
    camera = ui.open(FORMULA, "squares").stage.camera
    scale, centre = camera.scale, camera.centre.copy()
    ui.mouse(pygame.MOUSEMOTION, (400, 300))
    post(pygame.MOUSEWHEEL, y=2)
    ui.mouse(pygame.MOUSEBUTTONDOWN, (400, 300), button=3)
    ui.mouse(pygame.MOUSEMOTION, (100, 300))
    ui.until(lambda: not camera.moving)
    assert camera.scale > scale and camera.centre.x > centre.x + 1
    ui.key("f")
    ui.until(lambda: not camera.moving)
    assert (camera.scale, camera.centre) == (scale, centre)


@pytest.mark.parametrize(
    ("true", "expected"), [((), "open"), ((-1,), "open"), ((-1, -2), "satisfied"), ((-1, 2), "broken")]
)
def test_a_clause_is_open_satisfied_or_broken(true, expected):
    assert standing((1, -2), frozenset(true)) == expected


def test_the_overlay_follows_choices_and_undo_and_can_be_hidden(ui):
    play = ui.open(FORMULA, "squares")
    do(play, "P1 P1")
    assert "1 of 2 satisfied, 1 broken" in ui.texts()
    ui.key("z")
    assert "0 of 2 satisfied" in ui.texts()
    ui.key("tab")
    assert "CLAUSES" not in ui.texts()


def test_a_click_on_a_clause_flies_the_camera_to_it(ui):
    play = ui.open(" & ".join(f"(a | x{n})" for n in range(1, 9)), "squares")
    ui.press("8")
    ui.until(lambda: not play.stage.camera.moving)
    assert play.stage.bounds(play.parts[Part(8)][0]).collidepoint(play.stage.camera.centre)


def test_the_timeline_scrubs(ui):
    play = ui.open(FORMULA, "squares")
    do(play, "X1 " * 8)
    ui.frames(1)
    ui.click((640, 676))
    assert (play.session.cursor, len(play.session.actions)) == (4, 8)


def test_a_wrong_choice_is_called_lost_with_its_clause_and_one_key_goes_back(ui):
    play = ui.open(FORMULA, "squares")
    do(play, "P2 P2 P1 P1 X1")
    ui.until(lambda: play.advice)
    assert "Lost." in ui.words() and "Clause 2 cannot be served" in ui.words()
    ui.key("backspace")
    ui.settle()
    assert play.session.attempt == ["P2", "P2"] and "Lost." not in ui.words()
    assert "From here a win is certain." in ui.texts()
    do(play, "P1")
    assert "From here a win is certain." not in ui.texts()


def test_a_loss_does_not_outlive_the_moves_that_caused_it(ui):
    play = ui.open(FORMULA, "squares")
    do(play, "X2")
    do(play, "P1")
    ui.until(lambda: play.advice)
    ui.key("z", "z")
    do(play, "X1")
    ui.key("r")
    ui.frames(40)
    ui.settle()
    assert play.advice is None


def test_verdicts_can_be_turned_off(ui):
    ui.app.change("verdicts", False)
    do(ui.open(FORMULA, "squares"), "P1")
    ui.frames(40)
    assert "Lost." not in ui.words()


@every_mode
def test_an_unsatisfiable_formula_is_announced_before_play(ui, mode):
    play = ui.open("b & a & ~a", mode)
    ui.until(lambda: play.advice)
    assert "The formula has no solution. Clauses 2, 3" in ui.words()


def test_hints_give_away_more_each_time(ui):
    play = ui.open(FORMULA, "squares")
    for expected in ("Think about clause 2: ¬a.", "Make a false.", "This is the next move."):
        ui.key("h")
        ui.settle()
        assert expected in ui.words() and play.session.cursor == 0
    ui.key("h")
    ui.settle()
    assert play.session.choices.final == {-1}


@every_mode
def test_following_the_hints_wins_and_shows_the_assignment(ui, mode):
    play = ui.open(FORMULA, mode)
    for _ in range(200):
        if play.session.status is not WON:
            ui.key("h")
            play.playback.finish()
            ui.settle()
    ui.until(lambda: ui.scene_name == "Victory")
    assert ui.scene.values == {-1, 2}


@every_mode
def test_one_key_runs_on_to_a_choice_and_never_makes_one(ui, mode):
    play = ui.open("(a | b) & (~a | ~b)", mode)
    ui.key("n")
    ui.settle()
    assert not play.session.choices.final and play.session.status is not WON
    assert play.session.cursor > 0 or mode in ("squares", "words", "towers"), "these begin with a choice"


def test_one_key_goes_back_to_the_last_choice(ui):
    play = ui.open(FORMULA, "squares")
    for gesture in ("X1", "P2 P2", "X2", "C1"):
        do(play, gesture)
    ui.key("p")
    assert play.session.attempt == ["X1"]


def test_watching_pauses_steps_speeds_up_and_is_not_the_players_win(ui, user_folder, capsys):
    watch = ui.open(FORMULA, "squares", watch=True, announce=True)
    ui.key("space", "right", "right", "left")
    ui.frames(30)
    assert watch.session.cursor == 1
    ui.key("up", "up", "up", "up", "space")
    ui.until(lambda: ui.scene_name == "Victory")
    ui.quit()
    assert capsys.readouterr().out == "won after 44 clicks\nmodel: -1 2\n"
    assert not (user_folder / "solved").exists()


@every_mode
@pytest.mark.parametrize("formula", ["(a | b) & (~a | ~b)", "a & ~a", "()", "true"])
def test_the_tour_runs_to_its_end(ui, mode, formula):
    ui.open(formula, mode)
    ui.key("t")
    ui.settle()
    slides = ui.scene.slides
    assert ui.scene.look.source in slides[0].text
    if "b" in formula:
        captions = " ".join(slide.demonstration.caption for slide in slides if slide.demonstration)
        assert "the way is open" in captions and "the way ends here" in captions
    ui.key(*["right"] * len(slides))
    assert ui.scene_name == "Play"


def test_a_designed_level_is_judged_only_when_asked(ui):
    play = ui.open(min(LEVELS.glob("squares/*.tmx")))
    ui.frames(30)
    assert play.advice is None
    ui.key("h")
    ui.settle()
    assert play.advice.verdict is Verdict.WINNABLE
