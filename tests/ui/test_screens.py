"""Menus, the workshop, files that are dropped or reloaded, settings, and saved progress as a player meets it."""

import os
import random

import pygame
import pytest

import game
from game.modes import MODE_NAMES
from game.paths import LEVELS
from game.play.mode import WON
from game.play.replay_file import read_replay
from game.store.shelves import own_levels
from game.ui import launch
from game.ui.scenes.browser import Browser
from tests.ui.harness import FORMULA, PAD, do, post


def first_level(mode):
    return min(LEVELS.glob(f"{mode}/*.tmx"))


def win(ui):
    play = ui.scene
    play.playback.perform(read_replay(play.puzzle.path.with_suffix(".replay")).actions(play.puzzle.rules.is_action))
    ui.until(lambda: ui.scene_name == "Victory")


def typed(ui, text):
    ui.key("a", mod=pygame.KMOD_CTRL)
    ui.type(text)
    ui.frames(2)
    ui.until(lambda: not ui.scene.busy)


def test_a_pad_reaches_a_level_its_menu_and_the_way_back(ui):
    ui.pad("right", "a")
    assert ui.scene.name == "words"
    ui.pad("a")
    ui.settle()
    assert ui.scene.puzzle.path == first_level("words")
    ui.pad("start", "right", "a", "b")
    assert ui.scene_name == "Home"


@pytest.mark.parametrize(
    ("labels", "scene"),
    [
        (["Finale"], "CampaignShelf"),
        (["My levels"], "OwnShelf"),
        (["Open a file"], "Browser"),
        (["squares", "Rules"], "RulesPage"),
        (["Settings", "Keys and pad buttons…"], "BindingsPage"),
        (["Workshop", "Random…"], "RandomFormula"),
        (["Workshop", "Export…"], "Menu"),
    ],
)
def test_a_pad_alone_reaches_a_screen_and_leaves_it(ui, labels, scene):
    for label in labels:
        ui.pad_to(label)
    assert ui.scene_name == scene
    ui.pad(*["b"] * len(labels))
    assert ui.scene_name == "Home"


def test_a_pad_alone_tours_watches_and_wins_a_workshop_formula(ui):
    for label in ("Workshop", "squares"):
        ui.pad_to(label)
    for label, scene in (("Tour the proof", "Tour"), ("Watch the solution", "Watch")):
        ui.pad("start")
        ui.pad_to(label)
        assert ui.scene_name == scene
        ui.pad("b")
    ui.until(lambda: ui.pad("y") or ui.settle() or ui.scene_name == "Victory")
    ui.pad("a")
    assert ui.scene_name == "Workshop"


def test_a_huge_pasted_text_and_odd_names_stay_text(ui):
    ui.press("Workshop")
    typed(ui, "a | " * 50_000 + "\0\U0001f600")
    assert ui.scene.error
    typed(ui, "W" * 3000 + " & ~é")
    ui.press("Squares")
    assert ui.scene.puzzle.formula.names == {1: "W" * 3000, 2: "é"}


def test_a_stick_is_a_direction_with_a_dead_zone(ui):
    for value, focus in ((9000, "squares"), (30000, "words"), (25000, "words"), (0, "words"), (30000, "rings")):
        post(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTX, value=value, instance_id=0)
        ui.frames(1)
        assert ui.scene.focus.key == focus


def test_a_win_leads_to_the_next_level_and_is_remembered(start):
    ui = start()
    ui.open(first_level("squares"))
    win(ui)
    ui.press("Next level")
    assert ui.scene.puzzle.path.name.startswith("02-")
    ui.quit()
    assert "1/16" in start().texts()


@pytest.mark.parametrize("from_file", [True, False])
def test_continue_resumes_the_play_with_its_undo_history(start, from_file, tmp_path):
    ui = start()
    game.reduce(game.parse_expression(FORMULA), "squares", tmp_path / "é 1.tmx")
    play = ui.open(tmp_path / "é 1.tmx") if from_file else ui.open(FORMULA, "squares")
    for gesture in ("X1", "P2", "P2"):
        do(play, gesture)
    ui.key("z")
    ui.quit()
    ui = start()
    ui.press("Continue")
    assert (ui.scene.session.cursor, ui.scene.session.actions) == (2, ["X1", "P2", "P2"])
    assert ui.scene.puzzle.formula.names == {1: "a", 2: "b"}


def test_endless_play_goes_on_after_a_win(ui):
    ui.press("Squares")
    ui.press("Gentle")
    number = int(ui.scene.puzzle.title.split()[-1])
    ui.scene.playback.perform(game.solve(ui.scene.puzzle).actions)
    ui.until(lambda: ui.scene_name == "Victory")
    ui.press("Next level")
    assert ui.scene.puzzle.title == f"Gentle no. {number + 1}"


def test_the_workshop_shows_errors_as_you_type_then_plays_and_switches_game(ui):
    ui.press("Workshop")
    typed(ui, "(rain ∨ wet) ∧")
    assert "column 15: expected a variable, not the end" in ui.texts()
    ui.type(" ¬rain")
    ui.until(lambda: "2 variables, 2 clauses. It has a solution" in ui.words())
    assert "10 × 10" in ui.texts()
    ui.press("Squares")
    ui.key("escape")
    ui.press("Same formula, another game")
    ui.press("Palace")
    assert (ui.scene.puzzle.mode.name, ui.scene.puzzle.formula.names) == ("palace", {1: "rain", 2: "wet"})


def test_the_workshop_takes_dimacs_presets_and_random_formulas(ui):
    ui.press("Workshop")
    typed(ui, "p cnf 1 2\n1 0\n-1 0\n")
    assert "It has no solution" in ui.words()
    ui.press("Examples…")
    ui.key("return")
    ui.until(lambda: ui.scene.reading.formula.clauses != ((1,), (-1,)))
    ui.press("Random…")
    ui.press("Make it")
    ui.until(lambda: "4 variables, 10 clauses. It has a solution" in ui.words())


def test_an_exported_map_appears_in_my_levels(ui, user_folder):
    ui.press("Workshop")
    for item in ("Words map", "Words picture"):
        ui.press("Export…")
        ui.press(item)
    assert pygame.image.load(user_folder / "levels" / "words-1.png").width > 100
    ui.key("escape")
    ui.press("My levels")
    ui.key("return")
    ui.settle()
    assert ui.scene.puzzle.guide is not None


def test_the_browser_opens_a_formula_in_the_workshop(ui, tmp_path, monkeypatch):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "ü.cnf").write_text("p cnf 9 1\n9 0\n")
    monkeypatch.chdir(tmp_path)
    ui.app.push(Browser(ui.app))
    ui.press("sub")
    ui.pad("down", "down", "a")
    ui.until(lambda: getattr(ui.scene, "reading", None))
    assert ui.scene.reading.formula.clauses == ((9,),)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bad.cnf", "p cnf 2 1\n1 two 0\n", "line 2"),
        ("bad.tmx", "<map><layer", "broken XML"),
        ("bad.replay", f"map: {first_level('squares')}\nR*3 J", "is not an action of this level"),
    ],
)
def test_a_bad_dropped_file_gives_one_sentence_and_leaves_the_play_alone(ui, tmp_path, name, content, cause):
    play = ui.open(FORMULA, "squares")
    (tmp_path / name).write_text(content)
    ui.drop(tmp_path / name)
    assert name in ui.scene.text and cause in ui.scene.text
    ui.key("return")
    assert ui.scene is play


def test_a_saved_map_reloads_and_a_broken_save_keeps_the_last_good_level(ui, tmp_path, user_folder):
    path = tmp_path / "level.tmx"
    game.reduce(game.parse_expression(FORMULA), "squares", path)
    ui.drop(path)
    play = ui.scene
    do(play, "X1 P2")
    game.reduce(game.parse_expression("a & a"), "squares", path)
    ui.until(lambda: len(play.puzzle.formula.variables) == 1)
    assert play.session.attempt == ["X1"]
    path.write_text(path.read_text().replace('id="10" type="square" gid', 'id="10" type="sqare" gid'))
    os.utime(path, (1, 1))
    ui.until(lambda: "cell 4,0" in ui.words())
    assert "sqare" in ui.words() and play.session.attempt == ["X1"]
    ui.quit()
    assert sorted(each.read_text().splitlines()[-1] for each in user_folder.glob("saves/*")) == ["X1", "X1 P2"]


def test_one_key_records_the_play_as_a_test_beside_the_map(ui, tmp_path):
    path = tmp_path / "level.tmx"
    game.reduce(game.parse_expression(FORMULA), "squares", path)
    play = ui.open(path)
    do(play, "X1")
    ui.key("f5")
    ui.key("z")
    play.playback.perform(game.solve(path).actions)
    ui.until(lambda: ui.scene_name == "Victory")
    ui.key("f5")
    assert play.session.status is WON
    assert [game.replay(path, tmp_path / name).result for name in ("level.replay", "level.2.replay")] == [
        "playing",
        "won",
    ]


def test_settings_and_rebound_keys_last(start):
    ui = start()
    ui.press("Settings")
    ui.press("Text size")
    ui.press("Keys and pad buttons…")
    ui.press("Undo")
    ui.key("r")
    ui.quit()
    ui = start()
    assert ui.app.settings.text_size == 115
    play = ui.open(FORMULA, "squares")
    do(play, "X1")
    do(play, "X1")
    ui.key("r")
    assert play.session.attempt == ["X1"]
    ui.key("z")
    assert play.session.actions == ["X1", "!restart"]


def test_an_unexpected_error_saves_the_play_and_names_its_log(ui, user_folder):
    do(ui.open(FORMULA, "squares"), "X1")
    try:
        raise ZeroDivisionError("a fault of ours")
    except ZeroDivisionError:
        launch.recover(ui.app)
    assert str(user_folder / "hardmode.log") in ui.scene.text
    assert "a fault of ours" in (user_folder / "hardmode.log").read_text()
    ui.key("return")
    ui.press("Continue")
    assert ui.scene.session.attempt == ["X1"]


KEYS = [*"xqezyrhnpmft=-", *["left", "right", "up", "down"] * 2, "space", "tab", "return", "backspace", "f1", "f2"]


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 8))])
def test_random_events_crash_nothing(start, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(Browser, "_enter", _kept_inside(tmp_path, Browser._enter))
    chance, ui, met = random.Random(seed), start((800, 450)), set()
    for number in range(1500):
        if not ui.app.scenes:
            ui = start((800, 450))
        mode = MODE_NAMES[number // 250]
        if number % 250 == 0:
            ui.app.close_down_to(1)
        elif number % 250 == 90:
            ui.open(FORMULA, mode)
        elif number % 250 == 190:
            ui.open(chance.choice(sorted(LEVELS.glob(f"{mode}/*.tmx"))))
        _post_random_event(chance)
        ui.frames(1)
        met |= {ui.scene_name} if ui.app.scenes else set()
    assert len(met) >= 6


def _kept_inside(root, enter):
    return lambda browser, folder: enter(browser, folder if folder.is_relative_to(root) else root)


def _post_random_event(chance):
    position, roll = (chance.randrange(800), chance.randrange(450)), chance.random()
    if roll < 0.5:
        key = pygame.key.key_code(chance.choice([*KEYS, "escape", "left shift"]))
        for kind in chance.choice([(pygame.KEYDOWN, pygame.KEYUP)] * 5 + [(pygame.KEYDOWN,), (pygame.KEYUP,)]):
            post(kind, key=key, mod=0)
    elif roll < 0.65:
        post(pygame.MOUSEMOTION, pos=position)
    elif roll < 0.8:
        button = chance.choice((1, 1, 1, 3))
        post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
        post(pygame.MOUSEBUTTONUP, pos=position, button=button)
    elif roll < 0.85:
        post(pygame.MOUSEWHEEL, y=chance.choice((-4, -1, 1, 4)))
    elif roll < 0.9:
        post(pygame.TEXTINPUT, text=chance.choice("ab|&~() 0\x00é¬"))
    else:
        button = chance.choice(list(PAD.values()))
        post(pygame.CONTROLLERBUTTONDOWN, button=button, instance_id=0)
        post(pygame.CONTROLLERBUTTONUP, button=button, instance_id=0)


def test_my_levels_lists_the_maps_that_check_finds(user_folder):
    assert own_levels() == []
    (user_folder / "levels").mkdir()
    for name, text in {"a.tmx": "", "b.json": '{"type": "map"}', "other.json": "{}", "._a.tmx": ""}.items():
        (user_folder / "levels" / name).write_text(text)
    assert [entry.path.name for entry in own_levels()] == ["a.tmx", "b.json"]
