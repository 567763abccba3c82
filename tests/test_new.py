import json
from xml.etree import ElementTree

import pytest

import game
from game.modes import mode_named
from tests.maps.samples import saved
from tests.terminal import hardmode

FEN_MODES = [name for name in game.MODE_NAMES if mode_named(name).from_fen]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def types_in(path):
    return {each["name"]: each for each in json.loads(path.read_text("utf-8"))["propertyTypes"]}


@pytest.mark.parametrize("mode", game.MODE_NAMES)
def test_a_starter_checks_and_has_its_picture_and_its_project(tmp_path, mode):
    path = tmp_path / "my levels" / "é.tmx"
    started = game.new(mode, path)
    assert game.check(path).problems == []
    root = ElementTree.parse(path).getroot()
    assert path.with_name(root.find("tileset/image").get("source")).read_bytes().startswith(b"\x89PNG")
    types = types_in(tmp_path / started.project)
    assert {name for name, each in types.items() if each["type"] == "class"} == set(mode_named(mode).vocabulary.kinds)
    for item in root.iterfind(".//property[@propertytype]"):
        assert item.get("value") in types[item.get("propertytype")]["values"]


def test_the_project_has_the_games_defaults_and_choices(tmp_path):
    ran = hardmode("new", "squares", "-o", "a.tmx", "--json")
    assert ran.json == {"mode": "squares", "path": "a.tmx", "width": 9, "height": 7, "project": "squares.tiled-project"}
    types = types_in(tmp_path / "squares.tiled-project")
    assert types["facing choices"]["values"] == ["right", "down", "left", "up"]
    assert types["square"]["members"] == [
        {"name": "facing", "type": "string", "value": "right", "propertyType": "facing choices"},
        {"name": "label", "type": "string", "value": ""},
    ]


def test_a_map_is_never_overwritten(tmp_path):
    saved(tmp_path / "a.tmx", "a week's work")
    assert "exists already" in hardmode("new", "squares", "-o", "a.tmx").refusal
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.tmx", "a week's work")]


def test_a_designers_project_is_added_to_and_loses_nothing(tmp_path):
    own = {"id": 7, "name": "dot", "type": "class", "members": [], "color": "#ff0000"}
    path = saved(tmp_path / "squares.tiled-project", json.dumps({"commands": ["雨"], "propertyTypes": [own]}))
    game.new("squares", "a.tmx")
    project = json.loads(path.read_text("utf-8"))
    assert (project["commands"], project["propertyTypes"][0]) == (["雨"], own)
    added = [(each["id"], each["name"]) for each in project["propertyTypes"][1:]]
    assert added == [(8, "facing choices"), (9, "square"), (10, "arrow")]


def test_a_second_map_leaves_the_project_and_a_repainted_picture_alone(tmp_path):
    game.new("squares", "a.tmx")
    project = tmp_path / "squares.tiled-project"
    compact = json.dumps(json.loads(project.read_text("utf-8")))
    saved(project, compact)
    picture = saved(next(tmp_path.glob("*.png")), "repainted")
    game.new("squares", "b.tmx")
    assert (project.read_text("utf-8"), picture.read_text()) == (compact, "repainted")


@pytest.mark.parametrize("content", ["", "<<<<<<< HEAD\n{}", "[]", '{"propertyTypes": [1]}', '{"propertyTypes": {}}'])
def test_a_project_that_cannot_be_read_stops_everything(tmp_path, content):
    saved(tmp_path / "squares.tiled-project", content)
    assert "squares.tiled-project: this is not a Tiled project" in hardmode("new", "squares", "-o", "a.tmx").refusal
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


def test_fen_is_refused_in_a_mode_without_it():
    assert hardmode("new", "squares", "-o", "a.tmx", "--fen", "9").refusal == "--fen: squares has no FEN notation"


@pytest.mark.parametrize("mode", FEN_MODES)
def test_a_position_from_fen(tmp_path, mode):
    assert hardmode("new", mode, "-o", "a.tmx", "--fen", "4k4/9").refusal.startswith("--fen: ")
    assert not list(tmp_path.iterdir())
    assert hardmode("new", mode, "-o", "a.tmx", "--fen", "4k4/R8/8R/9/9/9/9/9/9/3K5 w").status == 0
    pieces = {
        placed.cell: (placed.piece.text("side"), placed.piece.kind) for placed in game.load("a.tmx").level.pieces()
    }
    assert pieces == {
        (4, 0): ("black", "king"),
        (0, 1): ("red", "rook"),
        (8, 2): ("red", "rook"),
        (3, 9): ("red", "king"),
    }
