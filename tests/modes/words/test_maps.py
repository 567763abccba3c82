"""What the rules take from a map, and what they refuse."""

from dataclasses import replace

import pytest

from game.errors import MapError
from game.maps.level import Box, ObjectLayer, Placed
from game.modes.words.pieces import starter, thing, word
from game.play.mode import PLAYING
from game.play.puzzle import make_puzzle
from tests.modes.words.boards import level_from, rules_in
from tests.support import painted, play

STARTER = starter().having(mode="words")


def problems(level):
    with pytest.raises(MapError) as caught:
        make_puzzle(level)
    return [str(problem) for problem in caught.value.problems]


def adding(*objects):
    return replace(STARTER, layers=[*STARTER.layers, ObjectLayer("extra", objects)])


def test_tiles_and_objects_in_any_order_give_one_level():
    objects = ObjectLayer("all", list(STARTER.pieces())[::-1])
    assert make_puzzle(replace(STARTER, layers=[objects])).digest == make_puzzle(STARTER).digest


def test_a_rectangle_fills_its_cells():
    tiles = painted(STARTER, "things", {(0, 8): thing("pond"), (1, 8): thing("pond")})
    assert make_puzzle(adding(Placed(thing("pond"), Box(0, 8, 2, 1)))).digest == make_puzzle(tiles).digest


@pytest.mark.parametrize(("noun", "text"), [("Owl", " oWL "), ("猫", "猫"), ("7", "7"), ("caf\u00e9", "CAFE\u0301")])
def test_any_noun_names_its_thing_however_it_is_written(noun, text):
    spelt = word("x").having(text=text)
    level = painted(painted(STARTER, "things", {(2, 4): thing(noun)}), "words", {(1, 1): spelt})
    start = make_puzzle(level).rules.start()
    assert start.board.place(start.cell) == (2, 4)
    assert len(rules_in(start)) == 3


def test_facing_counts_only_where_something_can_move():
    def digests(row):
        return {make_puzzle(level_from(["OWL IS YOU", f"owl snail:{way} {row}"])).digest for way in ("left", "up")}

    assert (len(digests("STOP")), len(digests("MOVE"))) == (1, 2)


def test_every_problem_is_reported_with_its_place():
    level = adding(
        Placed(thing("push"), Box(1, 2)), Placed(word("pot is push"), Box(2, 2)), Placed(thing("pot"), Box(11, 0))
    )
    assert problems(level) == [
        "layer 'extra', cell 1,2: a thing cannot be called 'PUSH', which has a meaning of its own in rules",
        "layer 'extra', cell 2,2: 'POT IS PUSH' is not one word; give each word a cell of its own",
        "layer 'extra', cell 11,0: this piece lies outside the map",
    ]


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (replace(STARTER, infinite=True), "cannot be infinite, because its edge blocks"),
        (adding(*[Placed(thing("pot"), Box(0, 2))] * 300), "row 2 has more than the limit of 256 pieces in one cell"),
        (level_from(["OWL IS YOU owl", ". " + "A+B " * 40]), "cell 1,1: this line needs more than the limit of 50,000"),
        (
            replace(adding(Placed(thing("owl"), Box(0, 9, 150, 150))), box=Box(0, 0, 200, 200)),
            "starts with more than the limit of 20,000 pieces at work",
        ),
    ],
    ids=["infinite", "tall stack", "readings", "crowd"],
)
def test_a_map_that_cannot_be_played_names_the_cause(level, cause):
    [problem] = problems(level)
    assert cause in problem


def test_with_nothing_that_is_you_turns_pass_and_the_level_is_in_doubt():
    puzzle = make_puzzle(painted(STARTER, "things", {(2, 4): None}))
    assert play(puzzle, "R W").status is PLAYING
    assert [str(doubt)[:14] for doubt in puzzle.rules.doubts] == ["nothing is YOU"]
