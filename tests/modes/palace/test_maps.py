"""What the palace makes of a designer's map, and the layout of a formula's."""

from dataclasses import replace

import pytest

import game
from game.errors import MapError
from game.maps.level import Box, ObjectLayer, Piece, Placed
from game.maps.reader import parse_map
from game.modes.palace.fire import Bar
from game.modes.palace.rooms import Outlet
from game.play.mode import WON
from game.play.puzzle import level_document, make_puzzle
from tests.modes.palace.sketch import sketch
from tests.support import SUITES, level_of, needs_suites, painted, play, puzzle_of, random_formula, without

HALL = sketch("#OO#####\n#......#\n#......#\n#...@.F#\n#PP#####", pipes=[((1, 4), (4, 0))])


def having(level, *objects):
    return replace(level, layers=[*level.layers, ObjectLayer("more", objects)])


def problems(level):
    with pytest.raises(MapError) as refusal:
        make_puzzle(level)
    return [str(problem) for problem in refusal.value.problems]


@pytest.mark.parametrize(
    ("piece", "box", "text"),
    [
        (Piece("room"), Box(7, 2, 2, 2), "this room overlaps another"),
        (Piece("room"), Box(8, 0, 2, 2), "this room reaches outside the map"),
        (Piece("bar"), Box(8, 1), "this bar lies in no room"),
        (Piece("outlet"), Box(7, 0, 2), "this outlet lies in no room"),
        (Piece("start"), Box(5, 0, 2), "this is another start, and a level has only one"),
        (Piece("pipe"), Box(5, 4), "this pipe leads nowhere: set its property `to` to an outlet"),
        (Piece.of("pipe", to=77), Box(5, 4), "this pipe leads nowhere: set its property `to` to an outlet"),
        (Piece.of("pipe", to=1), Box(2, 4, 2), "this pipe overlaps another"),
        (Piece.of("pipe", to=1), Box(7, 3, 1, 2), "a pipe's mouth is one row high"),
        (Piece.of("bar", balls=0), Box(4, 3), "in this bar, `balls` is 0, outside 1 to 64"),
        (Piece("brick"), Box(0, 1), "two different pieces share this cell"),
    ],
)
def test_a_problem_is_named_with_its_layer_and_cell(piece, box, text):
    assert problems(having(HALL, Placed(piece, box))) == [f"layer 'more', cell {box.left},{box.top}: {text}"]


def test_an_odd_map_plays_and_is_in_doubt():
    def doubts(level):
        return list(map(str, make_puzzle(level).rules.doubts))

    assert doubts(HALL) == []
    flagless = without(HALL, lambda placed: placed.piece.kind == "flag")
    assert (doubts(flagless), game.solve(make_puzzle(flagless)).result) == (["no room has a flag"], "unwinnable")
    assert doubts(having(HALL, Placed(Piece.of("pipe", to=1), Box(6, 3)))) == [
        "layer 'more', cell 6,3: nobody can stand on this pipe: a switch or a flag is under it"
    ]


def test_a_bar_that_is_a_tile_object_is_as_solid_as_its_tile():
    bar = Piece.of("bar", balls=1, angle=0, spin=0)
    levels = painted(HALL, "tiles", {(3, 1): bar}), having(HALL, Placed(bar, Box(3, 1), tile=bar))
    assert [play(make_puzzle(level), "R*8").body.x for level in (*levels, HALL)] == [86, 86, 88]


def test_all_problems_come_at_once():
    level = painted(without(HALL, lambda placed: placed.piece.kind == "start"), "tiles", {(4, 2): Piece("block_red")})
    assert problems(having(level, Placed(Piece("wheel"), Box(8, 1)))) == [
        "layer 'more', cell 8,1: this wheel lies in no room",
        "layer 'objects', cell 4,0: the tall hero needs two free cells under this outlet",
        "there is no start",
    ]


@pytest.mark.parametrize("as_rectangles", [(), ("solid", "flag", "pivot")])
def test_ground_may_be_tile_objects_or_rectangles(as_rectangles):
    tiles = HALL.layers[0].pieces()
    objects = [placed._replace(tile=None if placed.piece.kind in as_rectangles else placed.piece) for placed in tiles]
    level = replace(HALL, layers=[ObjectLayer("ground", objects), HALL.layers[1]])
    assert make_puzzle(parse_map(level_document(level)[0])).digest == make_puzzle(HALL).digest


def test_on_the_layer_of_tiles_even_pipes_and_outlets_may_be_rectangles():
    level = replace(HALL, layers=[ObjectLayer("tiles", list(HALL.layers[0].pieces())), HALL.layers[1]])
    assert make_puzzle(parse_map(level_document(level)[0])).digest == make_puzzle(HALL).digest


def test_a_start_and_a_wheel_can_be_painted():
    level = without(HALL, lambda placed: placed.piece.kind == "start")
    rules = make_puzzle(painted(level, "tiles", {(1, 0): Piece("start"), (4, 3): Piece.of("wheel", spin=-1)})).rules
    assert rules.start().scene.outlet == Outlet(0, 48, 32)
    assert rules.rooms[0].plan.bars == tuple(Bar(4, 3, 5, angle, -1) for angle in (0, 8, 16, 24))


def test_a_pipe_drawn_over_air_is_solid():
    puzzle = make_puzzle(painted(HALL, "tiles", {(1, 4): None, (2, 4): None}))
    assert play(puzzle, ".*40 D").body.x == 160


def test_the_worked_level_and_its_win():
    puzzle = puzzle_of("palace", (1, -2), (2,))
    assert [room.box.corner for room in puzzle.rules.rooms] == [(0, 0), (13, 0), (25, 0), (37, 0), (55, 0), (0, 12)]
    check = "R*26 .*4 J*12 R*108 D"
    start = ".*28 R*16 J*4 R*50 J*2 .*6 RJ*20 R*10 D"
    state = play(puzzle, f"{start} L*72 D R*22 D L*72 D R*22 D {check} {check} R*42 J*2 .*6 RJ*20 R*16")
    assert (state.status, state.body[:2], state.clock) == (WON, (248, 128), 86)


def test_twenty_variables_and_91_clauses_take_79_by_323_tiles():
    clauses = [(1 + n % 20, -(1 + (n + 1) % 20), 1 + (n + 2) % 20) for n in range(91)]
    assert level_of("palace", *clauses).box == Box(0, 0, 79, 323)


def test_a_clause_wider_than_a_shelf_gets_its_own():
    level = level_of("palace", range(1, 16), *random_formula(0, 3, 2).clauses)
    assert Box(0, 36, 91, 11) in [placed.box for placed in level.pieces("room")]


def test_the_released_layout_keeps_its_digest():
    assert puzzle_of("palace", (1, -2, 3), (-1, 2), (-3,)).digest == "5dd4f90a3d7f5e80f47e3f5294dfdbd4"


@needs_suites
def test_the_outside_build_of_a_formula_is_our_reduction_of_it():
    assert game.load(SUITES / "plays" / "palace.tmx").digest == puzzle_of("palace", (1, -2, 3), (-1, 2), (-3,)).digest
