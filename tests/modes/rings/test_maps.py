from dataclasses import replace

import pytest

import game
from game.maps.level import Box, ObjectLayer, Piece, Placed, TileLayer
from game.modes.rings.pieces import GROUND, START
from game.play.puzzle import make_puzzle
from tests.modes.rings.worlds import after, level
from tests.support import SUITES, level_of, needs_suites, puzzle_of, without

YARD = ".....*\n..T...\n######"
RING = Box(3, 0, 2, 2)


def yard(start=(0, 1), rings=(RING,), turnstiles=None):
    return level(YARD, start, rings, {(2, 1): 1} if turnstiles is None else turnstiles)


def plus(base, *layers):
    return replace(base, layers=[*base.layers, *layers])


def problems(broken):
    with pytest.raises(game.MapError) as caught:
        make_puzzle(broken)
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("broken", "problem"),
    [
        (yard(rings=[RING, Box(4, 1, 2, 1)]), "layer 'objects', cell 4,1: two rings overlap here"),
        (yard(rings=[Box(4, 0, 3, 1)]), "layer 'objects', cell 4,0: this ring lies outside the map"),
        (yard(turnstiles={}), "layer 'front', cell 2,1: this turnstile tile needs a turnstile object"),
        (yard(turnstiles={(2, 1): 9}), "layer 'objects', cell 2,1: this turnstile's property `ring` does not"),
        (yard(start=(0, 0)), "layer 'objects', cell 0,0: the start must be a free cell on a floor"),
        (yard(start=(0, 2)), "layer 'objects', cell 0,2: the start must be a free cell on a floor"),
        (yard(start=(9, 1)), "layer 'objects', cell 9,1: the start lies outside the map"),
        (yard(rings=[Box(0, 2, 2, 1)]), "layer 'objects', cell 0,1: the start and the floor under it must be outside"),
        (
            plus(yard(), TileLayer.of("more", ["", ".S"], {"S": START})),
            "layer 'more', cell 1,1: this is another start",
        ),
        (plus(yard(), TileLayer.of("fornt", [".v"], GROUND)), "layer 'fornt', cell 1,0: this vine is on no face"),
        (without(yard(), lambda placed: placed.piece == START), "there is no start"),
    ],
)
def test_a_problem_is_named_with_its_place(broken, problem):
    (found,) = problems(broken)
    assert found.startswith(problem)


@pytest.mark.parametrize(
    ("odd", "doubt", "won"),
    [
        (yard(turnstiles={(2, 1): 1, (0, 1): 1}), "layer 'objects', cell 0,1: no face has a turnstile tile", False),
        (level("*.\n##", (0, 0)), "layer 'objects', cell 0,0: the start is on a cube", True),
        (without(yard(), lambda placed: placed.piece.kind == "cube"), "there is no cube to reach", False),
    ],
)
def test_an_odd_map_plays_and_is_in_doubt(odd, doubt, won):
    puzzle = make_puzzle(odd)
    assert [str(each)[: len(doubt)] for each in puzzle.rules.doubts] == [doubt]
    state = after(puzzle, "A1")
    assert (state.won, any(state.picture.turns)) == (won, False)


def test_faces_may_be_object_layers_with_their_turnstiles():
    *faces, objects = yard().layers
    layers = [ObjectLayer(face.name, list(face.pieces())) for face in faces]
    assert make_puzzle(replace(yard(), layers=[*layers, objects])).digest == make_puzzle(yard()).digest


def test_all_problems_are_reported_at_once():
    assert len(problems(yard((0, 0), [RING, RING], {}))) == 3


def test_ground_may_be_objects_on_one_face_or_on_all():
    vine, ledge = Placed(Piece("vine"), Box(0, 0, 2, 1)), Placed(Piece("ledge"), Box(2, 0))
    faces = make_puzzle(plus(yard(), ObjectLayer("Back", [vine]), ObjectLayer("more", [ledge]))).rules.tower.faces
    assert [bytes(face.cells[:3]) for face in faces] == [b"..=", b"..=", b"vv=", b"..="]


def test_hidden_faces_count():
    hidden = replace(yard(), layers=[replace(layer, hidden=True) for layer in yard().layers])
    assert make_puzzle(hidden).digest == make_puzzle(yard()).digest


def test_a_generated_level_keeps_its_guide_as_an_infinite_map():
    whole = level_of("rings", (1,))
    used = whole.box._replace(top=4, height=whole.box.height - 4)
    puzzle = make_puzzle(replace(whole, box=used, infinite=True))
    assert puzzle.guide is not None
    assert after(puzzle, "L23 U1 L115").won


@pytest.mark.parametrize(("variables", "gap"), [(1, 6), (5, 6), (6, 7), (10, 7), (20, 9)])
def test_the_gap_grows_with_the_height(variables, gap):
    assert [
        each.box.width for each in puzzle_of("rings", range(1, variables + 1)).gadgets if each.role == "clause"
    ] == [gap]


def test_the_layout_is_pinned():
    assert puzzle_of("rings", (1, -2, 3), (-1, 2), (-3,)).digest == "21677297782692ab88655fefc98a7be8"


@needs_suites
def test_the_outside_build_is_our_reduction():
    assert game.load(SUITES / "plays" / "rings.tmx").digest == puzzle_of("rings", (1, -2, 3), (-1, 2), (-3,)).digest
