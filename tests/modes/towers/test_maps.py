"""Towers as Tiled maps: what is accepted, what is refused, and what the real Tiled makes of ours."""

import os
import shutil
import subprocess
from dataclasses import replace

import pytest

import game
from game.logic.formula import Formula
from game.maps.level import Box, ObjectLayer, Piece, Placed
from game.play.puzzle import level_document, make_puzzle
from tests.modes.towers.worlds import level_from, world
from tests.support import play


def problems(level):
    with pytest.raises(game.MapError) as caught:
        make_puzzle(level)
    return [str(problem) for problem in caught.value.problems]


def test_every_problem_is_named_with_its_layer_and_cell():
    falling = "this block would fall: there is no block under it, or under a cell beside it"
    assert problems(level_from(world("#.... ..@.o @...H"))) == [
        "layer 'z=2', cell 0,0: this is another start, and a level has only one",
        "layer 'z=1', cell 2,0: the start is not on top of a block",
        f"layer 'z=1', cell 4,0: {falling}",
    ]
    assert problems(level_from({(0, 0, 0): "H"})) == [
        "there is no start",
        f"layer 'z=0', cell 0,0: {falling}",
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("roof", "a layer with pieces needs its height as its name, as z=0"),
        ("z=999999999", "a height must be within 300,000 of 0"),
        ("z=0", "two different pieces share this cell"),
    ],
)
def test_a_layer_needs_a_height_and_room(name, text):
    level = level_from(world("#E @."))
    extra = ObjectLayer(name, [Placed(Piece("cracked1"), Box(0, 0))])
    assert problems(replace(level, layers=[*level.layers, extra])) == [f"layer {name!r}, cell 0,0: {text}"]


def test_a_level_with_no_exit_plays_is_in_doubt_and_cannot_be_won():
    puzzle = make_puzzle(level_from({(0, 0, 0): "#", (1, 0, 0): "#", (0, 0, 1): "@"}))
    assert (play(puzzle, "e").time, list(map(str, puzzle.rules.doubts))) == (1, ["there is no exit"])
    assert game.solve(puzzle).result == "unwinnable"


def test_check_fails_a_doubt_unless_replays_show_that_the_map_is_meant(tmp_path):
    (tmp_path / "a.tmx").write_bytes(level_document(level_from({(0, 0, 0): "#", (0, 0, 1): "@"}))[0])

    def checked(replay):
        if replay:
            (tmp_path / "a.replay").write_text(replay)
        (result,) = game.check(tmp_path).maps
        return result.problems[:1], result.notes

    assert checked("") == checked("e x") == (["there is no exit"], [])
    assert checked("expect: lost\ne x") == ([], ["there is no exit"])


def test_a_start_under_the_flood_is_judged_after_the_first_move():
    puzzle = make_puzzle(level_from(world("### .@#"), plane_start=0))
    assert list(map(str, puzzle.rules.doubts)) == ["the start is under the flood"]
    assert [play(puzzle, move).status.outcome for move in "ew"] == ["playing", "lost"]


def test_a_level_too_vast_to_show_is_refused():
    level = level_from(world("#E @."))
    far = ObjectLayer("z=200000", [Placed(Piece("fixed"), Box(200_000, 0))])
    with pytest.raises(game.LimitError, match="cells seen from the front"):
        make_puzzle(replace(level, layers=[*level.layers, far]))


def test_objects_hidden_layers_and_loose_spelling_make_the_same_level():
    tiles = level_from(world("###E @o.."))
    layers = [
        ObjectLayer(" Z = +1", [Placed(Piece("start"), Box(0, 0)), Placed(Piece("Loose"), Box(1, 0))], hidden=True),
        ObjectLayer("z=0", [Placed(Piece("fixed"), Box(0, 0, 3, 1))]),
        ObjectLayer("z=00", [Placed(Piece("exit"), Box(3, 0))]),
        ObjectLayer("notes"),
    ]
    assert make_puzzle(replace(tiles, layers=layers)).digest == make_puzzle(tiles).digest
    assert make_puzzle(tiles.having(plane_start=-3)).digest != make_puzzle(tiles).digest


@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize(("kind", "suffix"), [("tmx", "tmx"), ("json", "tmj")])
def test_the_real_tiled_saves_the_chunked_map_again_with_its_guide(kind, suffix, tmp_path):
    formula = Formula.of(*((variable, -(variable % 6 + 1)) for variable in (1, 2, 3, 4, 5, 6, 1, 2)))
    ours, theirs = tmp_path / "ours.tmx", tmp_path / f"theirs.{suffix}"
    game.reduce(formula, "towers", ours)
    assert ours.read_text("utf-8").count("<chunk ") == ours.read_text("utf-8").count("<layer ") == 47
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path)}
    subprocess.run(["tiled", "--export-map", kind, ours, theirs], env=environment, check=True, capture_output=True)
    saved = game.load(theirs)
    assert saved.guide is not None
    assert (saved.digest, saved.gadgets) == (game.load(ours).digest, game.load(ours).gadgets)
    assert formula.satisfied_by(game.solve(saved).model)
