"""Our maps after the real Tiled has had them."""

import json
from pathlib import Path

import pytest

import game
from game.maps.level import Piece
from game.modes import mode_named
from tests.terminal import hardmode
from tests.tiled import needs_tiled, run_tiled

pytestmark = [needs_tiled, pytest.mark.parametrize("mode", game.MODE_NAMES)]

FORMULA = game.parse_dimacs("c 3 a < b & 雨\np cnf 40 3\n3 -7 40 0\n-3 7 0\n-40 0\n")


@pytest.mark.parametrize("generated", [True, False], ids=["generated", "starter"])
def test_a_map_saved_again_replays_to_the_same_win(tmp_path, mode, generated):
    path, replay = tmp_path / "é" / "ours.tmx", tmp_path / "win.replay"
    if generated:
        game.reduce(FORMULA, mode, path)
    else:
        game.new(mode, path)
    solved = game.solve(path, replay)
    assert (solved.result, solved.model is not None) == ("winnable", generated)
    for kind, name in (("tmx", "again.tmx"), ("json", "again.tmj")):
        run_tiled(tmp_path / "home", "--export-map", kind, path, path.with_name(name))
        again = game.load(path.with_name(name))
        assert (again.digest, again.formula) == (game.load(path).digest, FORMULA if generated else None)
        assert game.replay(again, replay) == game.Replayed("won", solved.length, solved.model, None)


#: Brush strokes that spoil a starter's solution and leave another: layer, cell, and a piece or None to erase.
#: Every tile is painted mirrored, which turns those that have a facing.
STROKES = {
    "squares": [
        ("squares", (8, 0), Piece.of("square", label="green", facing="right")),
        ("dots", (6, 0), Piece.of("dot", label="green")),
    ],
    "words": [("things", (5, row), Piece.of("thing", noun="hedge", facing="right")) for row in (1, 2, 6)],
    "rings": [("right", (14, 2), None), ("right", (15, 1), Piece("cube")), ("front", (2, 7), Piece("solid"))],
    "towers": [("z=2", (5, 1), Piece("fixed")), ("z=2", (4, 1), Piece("exit"))],
    "xiangqi": [("pieces", (1, 5), None), ("pieces", (0, 6), Piece.of("rook", side="red"))],
    "palace": [("tiles", (26, 6), None), ("tiles", (27, 4), Piece("flag")), ("tiles", (3, 6), Piece("solid"))],
}

DESIGNER = """
tiled.assetOpened.connect(map => {
    if (!map.isTileMap) return;
    for (const [name, [column, row], number] of STROKES) {
        const layer = Array.from({length: map.layerCount}, (_, at) => map.layerAt(at)).find(l => l.name === name);
        const edit = layer.edit();
        edit.setTile(column, row, number === null ? null : map.tilesets[0].tile(number), Tile.FlippedHorizontally);
        edit.apply();
    }
    map.setProperty("title", "Mine < yours\\n& more");
    Qt.callLater(() => { tiled.trigger("Save"); tiled.trigger("Quit"); });
});
"""


@pytest.mark.slow
def test_a_designer_edits_a_starter_in_tiled_then_checks_and_solves_it(tmp_path, monkeypatch, mode):
    monkeypatch.chdir(tmp_path)
    project = hardmode("new", mode, "-o", "levels/mine.tmx", "--json").json["project"]
    path = Path("levels/mine.tmx")
    assert hardmode("solve", path, "-o", "levels/mine.replay").status == 0
    enums = path.read_text("utf-8").count("propertytype=")

    palette = mode_named(mode).palette
    strokes = [(layer, cell, piece and palette.index(piece)) for layer, cell, piece in STROKES[mode]]
    script = DESIGNER.replace("STROKES", json.dumps(strokes))
    run_tiled(tmp_path / "home", "--new-instance", tmp_path / project, script=script)

    assert game.load(path).title == "Mine < yours\n& more"
    # Tiled drops the name of an enum that its project does not have.
    assert path.read_text("utf-8").count("propertytype=") == enums
    assert "mine.replay: expected won, but the level is" in hardmode("check", "levels").out
    assert hardmode("solve", path, "-o", "levels/mine.replay").status == 0
    assert hardmode("check", "levels") == (0, f"{path}: ok, with 1 replay\n1 map, 0 problems\n", "")
