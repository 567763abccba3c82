"""Input past a limit is refused with its cause, in a process whose memory and processor time are capped."""

import base64
import gzip
import json
import os
import re
import zlib

import pytest

import game
from game import limits
from game.logic.dimacs import format_dimacs
from game.modes import mode_named
from game.play.puzzle import excess
from tests.maps.samples import DOT, TWO_CLICKS, layer, objects, saved, tmx
from tests.support import random_formula
from tests.terminal import hardmode, hardmode_child

resource = pytest.importorskip("resource")


def capped(folder, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    return hardmode_child(*arguments, cwd=folder, preexec_fn=cap)


def gigabytes_of_zeros():
    """A zlib stream that unpacks to 4 GB, made from one repeated block."""
    packer, zeros = zlib.compressobj(9), bytes(1 << 20)
    first, again = (packer.compress(zeros) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return base64.b64encode(first + again * 4095).decode()


def packed_layer(side):
    data = f'<data encoding="base64" compression="zlib">{gigabytes_of_zeros()}</data>'
    return tmx(f'<layer name="a" width="{side}" height="{side}">{data}</layer>', size=(side, side))


def far_chunks(distance, layers):
    chunks = "".join(f'<chunk x="{at}" y="{at}" width="1" height="1">3</chunk>' for at in (0, distance))
    return tmx(f'<layer><data encoding="csv">{chunks}</data></layer>' * layers, more='infinite="1"')


def laughs():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]><map>&e10;</map>'


MAPS = {
    "a vast size": (lambda: tmx(size=(10**6, 10**6)), "limit of 128,000,000 cells"),
    "a vast length": (lambda: tmx(size=(10**7, 1)), "limit of 300,000 cells from the map's origin"),
    "gigabytes, declared": (lambda: packed_layer(32768), "limit of 128,000,000 cells"),
    "gigabytes, undeclared": (lambda: packed_layer(3), "the layer has 9 cells, and its data holds more"),
    "chunks far apart": (lambda: far_chunks(200_000, 1), "limit of 128,000,000 cells"),
    "many layers of far chunks": (lambda: far_chunks(10_000, 99), "limit of 128,000,000 cells"),
    "a vast object": (lambda: tmx(objects('<object type="arrow" width="1e9" height="1e9"/>')), "limit of 300,000"),
    "nested groups": (lambda: tmx("<group>" * 50_000 + "</group>" * 50_000), "limit of 100 levels of nesting"),
    "a million groups": (lambda: tmx("<group>" * 10**6 + "</group>" * 10**6), "limit of 100,000 layers and groups"),
    "nested JSON": (lambda: '{"layers":[' * 50_000 + "]}" * 50_000, "limit of 100 levels of nesting"),
    "XML entities": (laughs, "it declares XML entities"),
    "XML default attributes": (
        lambda: f'<!DOCTYPE map [<!ATTLIST a b CDATA "{"x" * 10**5}">]><map>{"<a/>" * 10**5}</map>',
        "it declares XML entities or attributes",
    ),
    "millions of tags": (lambda: tmx("<a/>" * 4_000_000), "limit of 4,000,000 XML tags"),
    "millions of JSON lists": (lambda: '{"a":[' + "[]," * 4_000_000 + "0]}", "limit of 4,000,000 JSON objects"),
    "too many objects": (lambda: tmx(objects("<object />" * 300_001)), "limit of 300,000 objects"),
    "too many tilesets": (lambda: tmx(tileset='<tileset firstgid="1"/>' * 1001), "limit of 1,000 tilesets"),
    "too many kinds of tile": (lambda: tmx(layer(*range(60_000))), "limit of 50,000 different tiles"),
    "a template of itself": (lambda: tmx(objects('<object template="self.tx"/>')), "is not itself a template"),
    "a tileset that is the map": (
        lambda: (
            json.dumps({"type": "map", "tilewidth": 1, "tileheight": 1, "infinite": True})[:-1]
            + ', "tilesets": [{"firstgid": 1, "source": "m.json"}]}'
        ),
        "the tileset 'm.json': this is not a Tiled tileset",
    ),
}


@pytest.mark.parametrize("case", MAPS)
def test_a_map(tmp_path, case):
    make, cause = MAPS[case]
    saved(tmp_path / "self.tx", '<template><object template="self.tx"/></template>')
    saved(tmp_path / "m.json", make())
    assert cause in capped(tmp_path, "solve", "m.json").refusal


def test_a_map_file_that_is_too_long_is_not_read(tmp_path):
    os.truncate(saved(tmp_path / "m.tmx", ""), 1 << 30)
    assert capped(tmp_path, "solve", "m.tmx").refusal == "m.tmx: more than the limit of 128,000,000 bytes"


def test_a_map_that_is_wrong_in_every_cell_gives_a_bounded_list(tmp_path):
    saved(tmp_path / "m.tmx", tmx(layer(*[99] * 250_000, height=500), size=(500, 500)))
    assert len(capped(tmp_path, "check", "m.tmx", "--json").json["maps"][0]["problems"]) == limits.PROBLEMS


def test_a_map_of_millions_of_pieces(tmp_path):
    cells = base64.b64encode(zlib.compress(DOT.to_bytes(4, "little") * 3000**2, 1)).decode()
    data = f'<layer width="3000" height="3000"><data encoding="base64" compression="zlib">{cells}</data></layer>'
    saved(tmp_path / "m.tmx", tmx(data, size=(3000, 3000)))
    assert "more than the limit of" in capped(tmp_path, "solve", "m.tmx").refusal


def test_a_small_map_does_not_build_the_huge_level_of_its_formula(tmp_path):
    formula = format_dimacs(random_formula(0, 1000, 7000, [3]))
    properties = f'<property name="mode" value="squares"/><property name="formula">{formula}</property>'
    saved(tmp_path / "m.tmx", tmx(TWO_CLICKS, properties=properties))
    assert capped(tmp_path, "solve", "m.tmx").out == "winnable in 2 clicks, the fewest possible\n"


FORMULAS = {
    "f.cnf": (lambda: b"1 " * 7_000_000, "limit of 200,000 literals and clauses"),
    "f.cnf.gz": (lambda: gzip.compress(b" " * (1 << 24)) * 256, "limit of 16,000,000 bytes"),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_file(tmp_path, name):
    make, cause = FORMULAS[name]
    saved(tmp_path / name, make())
    assert cause in capped(tmp_path, "reduce", name, "--mode", "squares", "-o", "l.tmx").refusal


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(" * 50_000 + "a", "limit of 100 levels of nesting"),
        ("|".join(f"a{n}&b{n}" for n in range(60)), "steps to multiply the formula out"),
        ("<->".join(f"a{n}" for n in range(60)), "steps to multiply the formula out"),
    ],
    ids=["nested", "exponential", "parity"],
)
def test_an_expression(tmp_path, text, cause):
    assert cause in capped(tmp_path, "reduce", "--formula", text, "--mode", "squares", "-o", "l.tmx").refusal


@pytest.mark.parametrize("mode", ["squares", "all"])
def test_a_formula_too_large_for_a_mode_names_those_that_take_it_and_writes_nothing(tmp_path, mode):
    saved(tmp_path / "f.cnf", format_dimacs(random_formula(0, 4000, 4000, [3])))
    refusal = capped(tmp_path, "reduce", "f.cnf", "--mode", mode, "-o", "l.tmx").refusal
    assert re.search("squares level would have .* cells, more than the limit of 128,000,000; it fits in words", refusal)
    assert [path.name for path in tmp_path.iterdir()] == ["f.cnf"]


@pytest.mark.parametrize("mode", game.MODE_NAMES)
def test_the_limits_lie_above_250_variables_with_1065_clauses(mode):
    assert excess(mode_named(mode).size(random_formula(0, 250, 1065, [3]).compact)) is None


@pytest.mark.parametrize("text", ["red*99999999999", "red*" + "9" * 9000, "red*19999999\n" * 9], ids=len)
def test_a_replay_with_an_enormous_count(tmp_path, text):
    saved(tmp_path / "m.tmx", tmx(TWO_CLICKS))
    saved(tmp_path / "m.replay", text)
    refusal = capped(tmp_path, "replay", "m.tmx", "m.replay").refusal
    assert refusal == "m.replay: more than the limit of 20,000,000 actions"


def test_a_replay_with_a_long_run_of_spaces(tmp_path):
    saved(tmp_path / "m.tmx", tmx(TWO_CLICKS))
    saved(tmp_path / "m.replay", "red" + " " * 10**6 + "red")
    assert capped(tmp_path, "replay", "m.tmx", "m.replay").out == "won after 2 clicks\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("diary.txt", "is not a local .tsx or .tsj or .json or .xml file"),
        ("diary.json", "this JSON is not laid out as a Tiled tileset"),
        ("pipe.tsx", "this is not a tileset file"),
        ("loop.tsx", "the tileset 'loop.tsx': too many levels of symbolic links"),
    ],
)
def test_a_map_can_name_only_tiled_files_and_shows_nothing_of_others(tmp_path, source, cause):
    saved(tmp_path / "diary.txt", "private")
    saved(tmp_path / "diary.json", '{"tiles": "private"}')
    os.mkfifo(tmp_path / "pipe.tsx")
    (tmp_path / "loop.tsx").symlink_to("loop.tsx")
    path = saved(tmp_path / "m.tmx", tmx(tileset=f'<tileset firstgid="1" source="{source}"/>'))
    assert hardmode("solve", path).refusal.endswith(cause)


def test_a_path_that_starts_like_a_network_share_is_not_opened(tmp_path):
    tileset = saved(tmp_path / "t.tsx", "<tileset/>")  # With a second leading slash, this is still the same file here.
    path = saved(tmp_path / "m.tmx", tmx(tileset=f'<tileset firstgid="1" source="/{tileset}"/>'))
    assert "is not a local" in hardmode("solve", path).refusal
