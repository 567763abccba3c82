"""Whatever the readers are given, they return a result or raise our own error."""

import json
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import MODE_NAMES, Formula, InputError, parse_dimacs, parse_expression
from game.files import decode
from game.logic.dimacs import format_dimacs
from game.maps.level import Piece
from game.maps.reader import parse_map
from game.modes import mode_named
from game.play.mode import Outcome
from game.play.puzzle import level_document, make_puzzle
from game.play.replay_file import format_replay, parse_replay
from tests.properties import quick
from tests.support import painted

ODD_TEXTS = ["", "0", "1", "-1", "2", "33", "1e9", "nan", "0.5", "x", "é\n", "4294967295", "true", "zlib", "base64"]


def bytes_from(*words):
    """Mostly the format's own words, so that reading gets past the first line."""
    pieces = st.sampled_from([word.encode() for word in (*words, " ", "\n", "\r")]) | st.binary(max_size=2)
    return st.lists(pieces, max_size=30).map(b"".join)


@quick
@given(bytes_from("p cnf 2 2\n", "c ", "c 1 = ", "%", "1 ", "-2 ", "0", "0\n", "-", "x", "p "))
def test_dimacs(data):
    with suppress(InputError):
        formula = parse_dimacs(decode(data))
        assert all(literal for clause in formula.clauses for literal in clause)


@quick
@given(st.lists(st.lists(st.integers(-(10**9), 10**9).filter(bool), max_size=4), max_size=5), st.integers(0, 9))
def test_written_dimacs_reads_back_equal(clauses, declared):
    plain = Formula.of(*clauses)
    formula = Formula(plain.clauses, dict.fromkeys(plain.variables[:1], "3 clauses"), declared)
    back = parse_dimacs(format_dimacs(formula))
    assert (back, back.variable_count, back.warnings) == (formula, formula.variable_count, ())


@quick
@given(bytes_from("a", "x1", "2", "(", ")", "~", "&", "|", "->", "<->", "true", "⊥", "'", "(a|b)"))
def test_expressions(data):
    with suppress(InputError):
        formula = parse_expression(decode(data))
        assert set(formula.names) <= set(formula.variables)


@quick
@given(bytes_from("format: 1\n", "cursor:", "map:", '"', "\\", "R", "*", "3", "#", ":", "!restart"))
def test_replays(data):
    with suppress(InputError):
        replay = parse_replay(decode(data))
        actions = replay.actions(bool)[:1000]
        assert parse_replay(format_replay(actions, {})).actions(bool) == actions


def assert_plays_or_is_refused(document):
    with suppress(InputError):
        rules = make_puzzle(parse_map(document)).rules
        assert rules.status(rules.start()).outcome in tuple(Outcome)


@quick
@given(bytes_from("<map ", 'tilewidth="1" tileheight="1" infinite="1"', ">", "</map>", "<layer/>", "{", "}", '"a":1'))
def test_maps_from_any_bytes(data):
    assert_plays_or_is_refused(data)


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_damaged_starters(mode):
    document, _ = level_document(mode_named(mode).starter().having(mode=mode))

    @quick
    @given(st.randoms(use_true_random=True))
    def damage(chance):
        root = ElementTree.fromstring(document)
        outside_tileset = [root, *(each for part in root if part.tag != "tileset" for each in part.iter())]
        for element in chance.choices(chance.choice([outside_tileset, list(root.iter())]), k=2):
            element.set(chance.choice([*element.attrib, "offsetx", "gid", "rotation"]), chance.choice(ODD_TEXTS))
        assert_plays_or_is_refused(ElementTree.tostring(root))

    damage()


_KEYS = ["type", "layers", "data", "chunks", "objects", "tiles", "properties", "name", "value", "gid", "id", "x"]
_KEYS += ["width", "height", "firstgid"]
_JSON = st.recursive(
    st.sampled_from([None, True, 0, 1, -1, 1e99, 10**30, "tilelayer", "objectgroup", "group", "int", "\ud800"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=4),
    max_leaves=8,
)


@quick
@given(
    st.sampled_from(["layers", "tilesets", "properties"]), st.dictionaries(st.sampled_from(_KEYS), _JSON, max_size=5)
)
def test_json_maps_of_any_shape(key, fields):
    document = {"width": 1, "height": 1, "tilewidth": 1, "tileheight": 1, key: [{"type": "tilelayer", **fields}]}
    assert_plays_or_is_refused(json.dumps(document).encode())


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_a_gadget_painted_as_a_tile_does_not_reach_the_rules(mode):
    level = mode_named(mode).starter().having(mode=mode)
    marked = painted(level, level.layers[0].name, {level.layers[0].box.corner: Piece("gadget")})
    erased = painted(level, level.layers[0].name, {level.layers[0].box.corner: None})
    assert make_puzzle(marked).digest == make_puzzle(erased).digest
