import json

import pytest

import game
from tests.maps.samples import ARROW, DOT, SQUARE, TILES, TWO_CLICKS, layer, objects, saved, tmx
from tests.support import SUITES, needs_suites
from tests.terminal import hardmode


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def checked(tmp_path, text, **replays):
    for name, replay in replays.items():
        saved(tmp_path / f"a.{name}.replay", replay)
    (result,) = game.check(saved(tmp_path / "a.tmx", text)).maps
    return result


def test_a_good_folder_passes(tmp_path):
    saved(tmp_path / "a.tmx", tmx(TWO_CLICKS))
    saved(tmp_path / "a.replay", "red*2")
    assert hardmode("check", ".", "a.tmx") == (0, "a.tmx: ok, with 1 replay\n1 map, 0 problems\n", "")
    assert game.check(tmp_path)


def test_every_problem_of_every_map_is_listed_with_its_place(tmp_path):
    strays = objects('<object type="sqare" x="16" y="0"/>', '<object type="dot" x="32" y="0"/>')
    saved(tmp_path / "a.tmx", tmx(layer(DOT, 0, 0), strays))
    saved(tmp_path / "b.tmx", "<map")
    saved(tmp_path / "c.tmx", tmx(TWO_CLICKS))
    ran = hardmode("check", ".", "--json")
    problems = [
        "layer 'things', cell 1,0: unknown class 'sqare'; the nearest known one is 'square'",
        "layer 'things', cell 2,0: in this dot, the property `label` is missing",
        "layer 'squares', cell 0,0: the dot 'red' has no square with that label",
    ]
    assert (ran.status, ran.err) == (1, "")
    assert [(each["path"], each["ok"], each["problems"]) for each in ran.json["maps"]] == [
        ("a.tmx", False, problems),
        ("b.tmx", False, ["line 1: broken XML (unclosed token)"]),
        ("c.tmx", True, []),
    ]
    assert not game.check(".")
    assert game.check("b.tmx").problems == ["b.tmx: line 1: broken XML (unclosed token)"]


def test_a_level_won_before_the_first_move(tmp_path):
    result = checked(tmp_path, tmx(layer(SQUARE, 0, 0), layer(DOT, 0, 0, name="dots")))
    assert result.problems == ["the level is won before the first move"]


def test_replays_are_held_to_what_they_expect(tmp_path):
    replays = {
        "a": "red*2",
        "b": "Expect: Playing\nred",
        "c": "red",
        "d": "expect: lost\nred*2",
        "e": "expect: win\nred*2",
        "f": "\nblue",
    }
    result = checked(tmp_path, tmx(TWO_CLICKS), **replays)
    assert result.replays == 6
    assert result.problems == [
        "a.c.replay: expected won, but the level is playing after 1 click",
        "a.d.replay: expected lost, but the level is won after 2 clicks",
        "a.e.replay: `expect` is 'win', not one of playing, won, lost",
        "a.f.replay: line 2: 'blue' is not an action of this level",
    ]


def test_a_draft_is_mentioned_and_fails_nothing(tmp_path):
    result = checked(tmp_path, tmx(TWO_CLICKS, layer(0, ARROW, SQUARE, name="ideas", more='visible="0"')))
    assert (result.ok, result.notes) == (True, ["the hidden layer 'ideas' is a draft, and is left out"])
    assert "a.tmx: note: the hidden layer 'ideas' is a draft" in hardmode("check", "a.tmx").out


def test_an_object_left_outside_a_resized_map_is_mentioned(tmp_path):
    result = checked(tmp_path, tmx(layer(SQUARE, 0, 0), objects(f'<object gid="{DOT}" x="80" y="16"/>')))
    assert (result.ok, result.notes) == (
        True,
        ["layer 'things', cell 5,0: this dot lies outside the map, and still counts"],
    )


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("p cnf 1 1\n1 0", "the level is not the one that it reduces to"),
        ("p cnf 1 1\n~1 0", "it cannot be read (line 2: expected a literal such as 3 or -3, not '~1')"),
    ],
)
def test_a_formula_that_is_not_the_levels_is_mentioned(tmp_path, formula, why):
    properties = f'<property name="Mode" value="Squares"/><property name="formula">{formula}</property>'
    result = checked(tmp_path, tmx(TWO_CLICKS, properties=properties))
    assert (result.ok, result.notes) == (True, [f"the `formula` property is ignored, as {why}"])


@pytest.mark.parametrize(
    ("properties", "problem"),
    [
        ("", "the property `mode` is missing"),
        ('<property name="mode" value="chess"/>', "`mode` is 'chess', not one of squares"),
        ('<property name="format" type="int" value="2"/>', "`format` is 2, and this release of the game reads up to 1"),
    ],
)
def test_the_maps_own_properties(tmp_path, properties, problem):
    (found,) = checked(tmp_path, tmx(TWO_CLICKS, properties=properties)).problems
    assert found.startswith(f"in the map's properties, {problem}")


def test_a_map_saved_as_json_whose_classes_and_enums_come_from_the_project(tmp_path):
    saved(tmp_path / "t.json", json.dumps({"type": "tileset", "tiles": [{"id": 0, "class": "square"}]}))
    label = {"name": "label", "type": "string", "propertytype": "colours", "value": "red"}
    look = {"name": "look", "type": "class", "propertytype": "style", "value": {"glow": True}}
    placed = [
        {"gid": 1, "x": 0, "y": 8, "type": "", "properties": [label, look]},
        {"class": "dot", "x": 9, "y": 1, "point": True, "properties": [label]},
        {"x": 0, "y": 0, "type": "", "text": {"text": "too easy?"}},
    ]
    document = {"type": "map", "class": "level", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8}
    document |= {
        "properties": [{"name": "mode", "value": "squares"}],
        "tilesets": [{"firstgid": 1, "source": "t.json"}],
    }
    saved(tmp_path / "a.json", json.dumps({**document, "layers": [{"type": "objectgroup", "objects": placed}]}))
    saved(tmp_path / "a.replay", "red")
    assert hardmode("check", ".").out == "a.json: ok, with 1 replay\n1 map, 0 problems\n"


def test_a_path_that_leads_to_no_map_cannot_pass(tmp_path):
    saved(tmp_path / "empty" / "t.tsx", f"<tileset>{TILES}</tileset>")
    assert hardmode("check", "empty").refusal == "empty: there is no map in this folder"
    assert hardmode("check", "gone").refusal == "gone: no such file or directory"


@needs_suites
@pytest.mark.parametrize("mode", game.MODE_NAMES)
def test_the_outside_plays_hold(mode):
    (result,) = game.check(SUITES / "plays" / f"{mode}.tmx").maps
    assert (result.problems, result.replays) == ([], 2)
