import base64
import json
import shutil
import struct
import zlib

import pytest

from game import InputError, MapError
from game.errors import Problem
from game.maps.grid import paint
from game.maps.level import Box, Piece
from game.maps.reader import maps_in, parse_map, read_map
from game.play.puzzle import make_puzzle
from tests.maps.samples import (
    ARROW,
    DOT,
    PLANT,
    SQUARE,
    TILES,
    TWO_CLICKS,
    UP_ARROW,
    D,
    H,
    V,
    layer,
    objects,
    saved,
    tmx,
)
from tests.support import SUITES, needs_suites, suite_table

SUITE = suite_table("tiled/expected.tsv")


def read(*layers, **options):
    return parse_map(tmx(*layers, **options).encode())


def only_object(attributes, inner=""):
    (placed,) = read(objects(f"<object {attributes}>{inner}</object>"), size=(9, 9)).pieces()
    return placed


def chunk_layer(column, row, gid, more='name="squares"'):
    chunk = f'<chunk x="{column}" y="{row}" width="2" height="1">0,{gid}</chunk>'
    return f'<layer {more}><data encoding="csv">{chunk}</data></layer>'


@pytest.fixture(scope="module")
def suite_folder(tmp_path_factory):
    return shutil.copytree(SUITES / "tiled", tmp_path_factory.mktemp("suite") / "関卡 é & co")


@needs_suites
@pytest.mark.parametrize("name", [row["file"] for row in SUITE if row["expect"] == "level"])
def test_one_level_saved_in_every_way(suite_folder, name):
    level = read_map(suite_folder / name)
    shown = [placed for each in level.layers if not each.hidden for placed in each.pieces()]
    marks = {"wall": "#", "floor": ".", "goal": "G", "": ">", "down": "v", "left": "<", "up": "^"}
    ground = {p.cell: marks.get(p.piece.kind) or marks[p.piece.text("facing")] for p in shown if not p.id}
    left, top = min(ground)
    rows = ["".join(ground.pop((left + x, top + y)) for x in range(6)) for y in range(4)]
    assert (rows, ground) == (["######", "#..>v#", "#G^<.#", "######"], {})
    assert [(p.piece.kind, p.cell, p.piece.get("lives")) for p in shown if p.id] == [("player", (left + 1, top + 1), 3)]
    assert level.properties["mode"] == "demo"


@needs_suites
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("bad-isometric.tmx", "the map is 'isometric', and only orthogonal maps can be played"),
        ("bad-missing-tileset.tmx", "the tileset 'gone.tsx': no such file or directory"),
        ("bad-short-data.tmx", "layer 'ground': the layer has 24 cells, and its data holds only 18"),
        ("bad-unknown-gid.tmx", "layer 'ground', cell 2,1: tile number 99 is in no tileset"),
    ],
)
def test_the_bad_maps_are_refused_with_the_cause(suite_folder, name, cause):
    with pytest.raises(MapError) as caught:
        read_map(suite_folder / name)
    assert str(caught.value) == f"{suite_folder / name}: {cause}"


@pytest.mark.parametrize(
    ("flags", "from_right", "from_up"),
    [
        (H, "left", "up"),
        (V, "right", "down"),
        (H | V, "left", "down"),
        (D, "down", "left"),
        (H | D, "down", "right"),
        (V | D, "up", "left"),
        (H | V | D, "up", "right"),
    ],
)
def test_a_turned_or_mirrored_tile_turns_its_facing(flags, from_right, from_up):
    level = read(layer(ARROW | flags, UP_ARROW | flags, UP_ARROW))
    assert [placed.piece.text("facing") for placed in level.pieces()] == [from_right, from_up, "up"]


@pytest.mark.parametrize(
    ("flags", "rotation", "facing", "cell"),
    [
        (0, 0, "up", (2, 1)),
        (0, 90, "right", (2, 2)),
        (0, 180, "down", (1, 2)),
        (0, -90, "left", (1, 1)),
        (V, 90, "left", (2, 2)),
    ],
)
def test_a_tile_object_turns_about_its_anchor(flags, rotation, facing, cell):
    placed = only_object(f'gid="{UP_ARROW | flags}" x="32" y="32" width="16" height="16" rotation="{rotation}"')
    assert (placed.piece.text("facing"), placed.cell) == (facing, cell)


def test_an_objects_properties_override_its_tiles_whatever_their_letter_case():
    typed = '<properties><property name="Label " value="a"/><property name="FACING" value="up"/></properties>'
    assert only_object(f'gid="{SQUARE | V}" x="0" y="16"', typed).piece == Piece.of("square", label="a", facing="up")


@pytest.mark.parametrize(
    ("attributes", "box"),
    [
        ('x="17" y="30"', Box(1, 1)),
        ('x="14" y="19" width="15" height="17"', Box(1, 1)),
        ('x="15" y="33" width="49" height="31"', Box(1, 2, 3, 2)),
        ('x="64" y="0" width="48" height="16" rotation="90"', Box(3, 0, 1, 3)),
        ('x="-1.6e+01" y="0" width="16" height="16"', Box(-1, 0)),
    ],
)
def test_a_rectangle_covers_the_nearest_whole_cells(attributes, box):
    assert only_object(f'type="dot" {attributes}').box == box


def test_notes_and_tiles_without_a_class_are_decoration_wherever_they_lie():
    notes = objects(
        '<object x="1e9" y="0" width="900" height="40"><text>try "square" here</text></object>',
        f'<object gid="{PLANT}" x="0" y="16"/>',
        '<object x="0" y="0"><polyline points="0,0 9,9"/></object>',
    )
    assert [placed.piece.kind for placed in read(layer(PLANT, PLANT | H, DOT), notes).pieces()] == ["dot"]


def test_a_polygon_with_a_class_is_refused_and_not_read_as_its_first_point():
    with pytest.raises(MapError, match="layer 'things', cell 1,0: a polygon cannot be a piece"):
        only_object('type="dot" x="16" y="0"', '<polygon points="0,0 64,0 64,64"/>')


def test_every_tile_that_is_in_no_tileset_is_reported():
    with pytest.raises(MapError) as caught:
        read(layer(9, DOT, 70000 | H), objects('<object gid="9" x="16" y="16"/>'))
    assert caught.value.problems == [
        Problem("tile number 9 is in no tileset", "squares", (0, 0)),
        Problem("tile number 70000 is in no tileset", "squares", (2, 0)),
        Problem("this object's tile is in no tileset", "things", (1, 0)),
    ]


@pytest.mark.parametrize("encoding", ["csv", "zlib"])
def test_many_kinds_of_tile_over_many_slices_of_data(encoding):
    first, kinds, count = 0xD700, 400, 70_000
    gids = [first + index % kinds | (H if index > 66_000 else 0) for index in range(count)]
    tiles = "".join(f'<tile id="{number}" type="k{number}"/>' for number in range(kinds))
    packed = base64.b64encode(zlib.compress(struct.pack(f"<{count}I", *gids))).decode()
    data = f'<layer width="700" height="100"><data encoding="base64" compression="zlib">{packed}</data></layer>'
    tileset = f'<tileset firstgid="{first}">{tiles}</tileset>'
    (cells,) = read(layer(*gids, height=100) if encoding == "csv" else data, size=(700, 100), tileset=tileset).layers
    assert [cells.legend[char].kind for char in cells.cells] == [f"k{index % kinds}" for index in range(count)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('encoding="csv">1,2,0,0', "the layer has 3 cells, and its data holds more"),
        ('encoding="csv">', "the layer has 3 cells, and its data holds only 0"),
        ('encoding="csv">1,,2', "the tile data is damaged"),
        ('encoding="csv">1,-1,2', "'-1' is no tile number"),
        ('encoding="base64">AAAAAAA=', "the tile data is damaged"),
        ('encoding="base64" compression="zlib">AAAA', "the tile data is damaged"),
        ('encoding="base64" compression="zstd">AAAAAAAA', "the tile data is damaged"),
        ('encoding="base64" compression="lz4">AAAA', "unknown compression 'lz4'"),
        ('encoding="hex">00', "unknown encoding 'hex'"),
    ],
)
def test_bad_tile_data(data, cause):
    with pytest.raises(MapError) as caught:
        read(f'<layer name="a" width="3" height="1"><data {data}</data></layer>')
    assert str(caught.value) == f"layer 'a': {cause}"


def test_a_named_layer_counts_when_hidden_and_any_other_is_a_draft():
    draft = f'<group visible="0">{layer(0, ARROW, 0, name="ideas")}</group>'
    puzzle = make_puzzle(read(layer(SQUARE, 0, DOT, name="Squares", more='visible="0"'), draft))
    assert ([placed.piece.kind for placed in puzzle.level.pieces()], puzzle.drafts) == (["square", "dot"], ("ideas",))


def test_a_draft_does_not_move_the_edge_of_an_infinite_map():
    layers = chunk_layer(-4, -2, SQUARE), chunk_layer(0, -2, DOT), chunk_layer(64, 64, ARROW, 'name="x" visible="0"')
    assert make_puzzle(read(*layers, more='infinite="1"')).level.box == Box(-3, -2, 5, 1)


def test_an_infinite_map_whose_data_has_no_chunks_keeps_its_tiles():
    assert [placed.cell for placed in read(TWO_CLICKS, more='infinite="1"').pieces()] == [(0, 0), (2, 0)]


def test_a_tile_moved_off_the_map_is_reported_at_its_cell():
    level, problems = read(TWO_CLICKS, layer(0, ARROW, ARROW, name="arrows", more='offsetx="16"')), []
    paint(level.box, level.layers, lambda piece: ">" if piece.kind == "arrow" else ".", problems)
    assert problems == [Problem("this piece lies outside the map", "arrows", (3, 0))]


def test_a_template_in_another_folder_gives_what_its_instance_does_not(tmp_path):
    saved(tmp_path / "art" / "t.tsx", f'<tileset name="t" tilecount="5">{TILES}</tileset>')
    inherited = '<properties><property name="label" value="a"/><property name="facing" value="up"/></properties>'
    template = f'<template><tileset firstgid="1" source="../t.tsx"/><object gid="1">{inherited}</object></template>'
    saved(tmp_path / "art" / "parts" / "s.tx", template)
    own = '<properties><property name="label" value="b"/></properties>'
    instances = (f'<object template="../art/parts/s.tx" x="0" y="16">{inner}</object>' for inner in (own, ""))
    text = tmx(objects(*instances), tileset='<tileset firstgid="7" source="../art/t.tsx"/>')
    pieces = [placed.piece for placed in read_map(saved(tmp_path / "maps" / "m.tmx", text)).pieces()]
    assert pieces == [Piece.of("square", label=label, facing="up") for label in "ba"]


def test_json_text_holds_only_what_a_tmx_map_can():
    fields = {"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}
    document = json.dumps({**fields, "properties": [{"name": "title", "type": "string", "value": "a\0\ud800b"}]})
    assert parse_map(document.encode()).properties == {"title": "a\ufffd\ufffdb"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "this is not a Tiled map: it is neither XML nor JSON"),
        ("<tileset/>", "this is not a Tiled map"),
        ('{"type": "tileset"}', "this is not a Tiled map"),
        ("<map>\n<layer>\n</map>", "line 3: broken XML (mismatched tag)"),
        ('{\n"width": 3,', "line 2: broken JSON"),
        ('{"layers": [3]}', "this JSON is not laid out as a Tiled map"),
        ("<map/>", "a <map> needs a number for `tilewidth`"),
        (tmx(size=(0, 1)), "the map and its tiles need a size of at least 1"),
        (tmx(size=("nan", 1)), "a <map> has an impossible `width`"),
        (tmx(properties='<property name="par" type="int" value="x"/>'), "the property 'par' is 'x', which is no int"),
    ],
)
def test_a_file_that_is_no_map(tmp_path, content, cause):
    with pytest.raises(InputError) as caught:
        read_map(saved(tmp_path / "m.tmx", content))
    assert str(caught.value).startswith(f"{tmp_path / 'm.tmx'}: {cause}")


def test_a_folders_maps_are_told_from_its_other_files(tmp_path):
    for name in ("b.tmx", "A.TMJ", "deep/c.tmx", ".hidden/d.tmx", "._b.tmx", "t.tsx", "folder.tmx/notes.txt"):
        saved(tmp_path / name, "")
    saved(tmp_path / "map.json", '{"type": "map"}')
    saved(tmp_path / "tiles.json", '{"type": "tileset"}')
    found = [path.relative_to(tmp_path).as_posix() for path in maps_in(tmp_path)]
    assert found == ["A.TMJ", "b.tmx", "deep/c.tmx", "map.json"]
