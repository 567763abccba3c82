import pytest

from game.errors import Problem
from game.maps.grid import paint
from game.maps.level import Box, Level, ObjectLayer, Piece, Placed, TileLayer
from game.maps.vocabulary import FACING, Field, Vocabulary

VOCABULARY = Vocabulary(
    {"door": {"facing": FACING, "to": Field("object"), "cost": Field("int", optional=True, least=0, most=9)}},
    "ground",
    {"lives": Field("int", default=3)},
)


def applied(piece, **properties):
    problems = []
    level = VOCABULARY.apply(
        Level(Box(0, 0, 2, 1), [TileLayer.of("ground", ["pp"], {"p": piece})], properties), problems
    )
    return level, problems


def test_values_get_one_spelling_and_their_defaults():
    level, problems = applied(Piece.of(" Door", facing=" UP ", to="4", cost=2.0, remark="mine"), author="me")
    assert (next(level.pieces()).piece, problems) == (Piece.of("door", facing="up", to=4, cost=2), [])
    assert level.properties == {"author": "me", "lives": 3}
    assert next(applied(Piece.of("door", to=1, facing=" "))[0].pieces()).piece == Piece.of("door", to=1, facing="right")


@pytest.mark.parametrize(
    ("piece", "text"),
    [
        (Piece.of("dor"), "unknown class 'dor'; the nearest known one is 'door'"),
        (Piece.of("door", to=0), "in this door, the property `to` is missing"),
        (Piece.of("door", to=1, facing="north"), "in this door, `facing` is 'north', not one of right, down, left, up"),
        (Piece.of("door", to=1, cost=10), "in this door, `cost` is 10, outside 0 to 9"),
        (Piece.of("door", to=1, cost=1.5), "in this door, `cost` is '1.5', not a whole number"),
        (Piece.of("door", to=True), "in this door, `to` is 'True', not a whole number"),
    ],
)
def test_a_piece_that_does_not_fit_is_left_out_and_reported_at_each_cell(piece, text):
    level, problems = applied(piece)
    assert (list(level.pieces()), problems) == ([], [Problem(text, "ground", (0, 0)), Problem(text, "ground", (1, 0))])


def test_painting_flattens_tiles_and_rectangles_and_reports_clashes():
    legend, problems = {"a": Piece("a"), "b": Piece("b")}, []
    layers = [
        TileLayer.of("low", ["a..", "..."], legend),
        TileLayer.of("high", ["a..", ".b."], legend),
        ObjectLayer("over", [Placed(Piece("a"), Box(1, 0, 2, 2)), Placed(Piece("a"), Box(0, 2, 1, 50))]),
    ]
    assert paint(Box(0, 0, 3, 2), layers, lambda piece: piece.kind, problems).cells == b"aaa.aa"
    assert problems == [
        Problem("two different pieces share this cell", "over", (1, 1)),
        Problem("this piece lies outside the map", "over", (0, 2)),
    ]
