import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maps.level import Box, Level, ObjectLayer, Piece, Placed, TileLayer
from game.maps.reader import parse_map
from game.maps.vocabulary import Field, Vocabulary
from game.maps.writer import Tileset, format_map
from tests.properties import quick

VOCABULARY = Vocabulary({"pipe": {"to": Field("object")}}, "")
LEGEND = {"#": Piece.of("wall"), ">": Piece.of("arrow", facing="right"), "é": Piece.of("pipe", depth=2)}


def written(level):
    return format_map(level, Tileset.of("test", [], level), VOCABULARY)


def contents(level):
    return [(each.name, each.hidden, [placed._replace(id=0) for placed in each.pieces()]) for each in level.layers]


@pytest.mark.parametrize(
    "text",
    [
        "a < b & c",
        "\"]]> </map> '",
        "two\nlines",
        "\r\nDOS\r\n",
        "\n",
        "\ttab ",
        "&#10; &amp;\n",
        "象棋 ∧ 🎲",
        "<!ENTITY",
    ],
)
def test_text_stays_text_wherever_it_is_written(text):
    tile = Piece.of("sign", says=text)
    layers = [TileLayer.of(text, ["s"], {"s": tile}), ObjectLayer(text, [Placed(tile, Box(0, 0), name=text)])]
    level = Level(Box(0, 0), layers, {"title": text})
    back = parse_map(written(level))
    assert (back.properties, contents(back)) == ({"title": text}, contents(level))


def test_characters_that_xml_cannot_hold_are_marked():
    assert parse_map(written(Level(Box(0, 0), [], {"title": "a\0\x1b\ud800"}))).properties == {
        "title": "a\ufffd\ufffd\ufffd"
    }


def test_objects_keep_their_ids_and_links_and_new_ids_do_not_collide():
    pipes = [Placed(Piece.of("pipe", to=7), Box(0, 0)), Placed(Piece.of("pipe"), Box(1, 0), id=7)]
    document = written(Level(Box(0, 0, 2, 1), [ObjectLayer("o", pipes)]))
    assert [placed.id for placed in parse_map(document).pieces()] == [8, 7]
    assert b'<property name="to" type="object" value="7"/>' in document
    assert b'nextobjectid="9"' in document


_TEXT = st.text(st.characters(exclude_categories=("Cs", "Cc", "Cn"), include_characters="\n\r\t"), max_size=8)
_VALUES = _TEXT | st.integers(-(2**31), 2**31) | st.booleans() | st.floats(-1e6, 1e6)
_PROPERTIES = st.dictionaries(st.sampled_from(["title", "type", "width", "name", "kind", "a b"]), _VALUES, max_size=3)
_PLACES = st.integers(-9, 9)
_TILE_LAYERS = st.builds(
    TileLayer.of, _TEXT, st.lists(st.text("#>é.", max_size=5), max_size=4), st.just(LEGEND), st.tuples(_PLACES, _PLACES)
)
_OBJECTS = st.builds(
    lambda properties, box, name, tile: Placed(LEGEND["#"].having(**properties), box, 0, name, tile),
    _PROPERTIES,
    st.builds(Box, _PLACES, _PLACES, st.integers(1, 4), st.integers(1, 4)),
    _TEXT,
    st.sampled_from([None, LEGEND["#"]]),
)
_LAYERS = _TILE_LAYERS | st.builds(ObjectLayer, _TEXT, st.lists(_OBJECTS, max_size=3), st.booleans())
# The larger size is written compressed.
_SIZES = st.sampled_from([Box(0, 0, 5, 4), Box(0, 0, 100, 100)])


@quick
@given(st.builds(Level, _SIZES, st.lists(_LAYERS, max_size=3), _PROPERTIES, st.booleans()))
def test_what_is_written_reads_back_equal(level):
    back = parse_map(written(level))
    assert (contents(back), back.properties, back.infinite) == (contents(level), level.properties, level.infinite)
    assert level.infinite or back.box == level.box
