"""Each rule of towers on a small world."""

import pytest

from game.modes.towers.rules import CRUSHED, FELL, FLOODED
from game.modes.towers.space import LETTERS, cell_of
from game.play.mode import PLAYING, WON
from tests.modes.towers.worlds import after, blocks_in, rules_of, world

CORNERS = """
    ### ...
    #.# @..
"""


@pytest.mark.parametrize(
    ("picture", "moves", "place", "grip"),
    [
        pytest.param("## @.", "e", (1, 0, 1), None, id="walk"),
        pytest.param("#. @#", "e", (1, 0, 2), None, id="climb"),
        pytest.param(".# #. @.", "e", (1, 0, 1), None, id="descend"),
        pytest.param("#. @.", "e", (1, 0, 0), "w", id="hang"),
        pytest.param("#. @.", "ew", (0, 0, 1), None, id="climb-back"),
        pytest.param("## @.", "se", (1, 1, 0), "n", id="shimmy"),
        pytest.param("#. @.", "se", (1, 0, 0), "w", id="outer-corner"),
        pytest.param(CORNERS, "en", (1, 1, 0), "n", id="inner-corner"),
        pytest.param(CORNERS, "enee", (2, 1, 1), None, id="across"),
        pytest.param("... ##. @..\n.#. ... ...", "se", (1, 1, 1), None, id="onto-floor"),
        pytest.param(".# .. .. #. @.", "ex", (1, 0, 1), None, id="let-go"),
    ],
)
def test_moving(picture, moves, place, grip):
    state = after(rules_of(world(picture)), moves)
    assert (cell_of(state.spot), LETTERS.get(state.grip), state.time) == (place, grip, len(moves))
    assert state.status is PLAYING


@pytest.mark.parametrize(
    ("picture", "moves", "refused"),
    [
        pytest.param("## @# .#", "", "e", id="too-high"),
        pytest.param("## @# #.", "", "e", id="low-roof"),
        pytest.param("## @.", "", "xEWNS", id="nothing-to-do"),
        pytest.param("#### @oH.", "", "E", id="heavy-row"),
        pytest.param("#### @o#.", "", "E", id="fixed-row"),
        pytest.param("### H@.", "", "EW", id="heavy"),
        pytest.param("### o@#", "", "E", id="pull-into-wall"),
        pytest.param("## @o", "s", "sNESW", id="hanging"),
        pytest.param("## @#", "se", "n", id="occupied"),
    ],
)
def test_a_refused_move_takes_no_time(picture, moves, refused):
    rules = rules_of(world(picture))
    state = after(rules, moves)
    assert all(rules.step(state, move) is state for move in refused)


@pytest.mark.parametrize(
    ("picture", "moves", "result", "place"),
    [
        pytest.param("#### @oo.", "E", "#### ..oo", (0, 0, 1), id="push-row"),
        pytest.param("#### o@o.", "E", "#### o..o", (1, 0, 1), id="push-before-pull"),
        pytest.param("### o@.", "E", "### .o.", (2, 0, 1), id="pull"),
        pytest.param("##. o@.", "E", "##. .o.", (2, 0, 0), id="pull-into-hang"),
        pytest.param("##. @o.", "E", "##. ..o", (0, 0, 1), id="edge"),
        pytest.param("##.. @oo.", "E", "##.. ..o.", (0, 0, 1), id="off-the-edge"),
        pytest.param("....# .... ##.. @oo.", "E", "....# ...o ##.. ..o.", (0, 0, 3), id="caught-by-an-edge"),
        pytest.param("#### .o@. H... H...", "E", "#### H.o. H...", (3, 0, 1), id="stack-falls"),
        pytest.param("#### .o@. .H..", "E", "#### ..o. .H..", (3, 0, 1), id="held-by-the-pulled"),
        pytest.param("2# @.", "e", "1#", (1, 0, 1), id="wear"),
        pytest.param("2# @.", "ewe", ".#", (1, 0, 1), id="wear-through"),
        pytest.param("#1# @..", "e", "#1#", (1, 0, 1), id="arriving"),
        pytest.param("#1# @..", "seen", "#1#", (2, 0, 1), id="hanging"),
        pytest.param("1## @o.", "E", "1## ..o", (0, 0, 1), id="pushing-in-place"),
        pytest.param("#22# @oo.", "E", "#11# ..oo", (0, 0, 1), id="row-wears"),
        pytest.param("11# o@.", "E", "..# .o.", (2, 0, 1), id="both-wear"),
        pytest.param(".1# H@.", "e", "..#", (2, 0, 1), id="wear-before-gravity"),
    ],
)
def test_shoving_wear_and_gravity(picture, moves, result, place):
    cells = world(picture)
    state = after(rules_of(cells), moves)
    assert (blocks_in(state, cells), cell_of(state.spot)) == (world(result), place)


def test_a_corner_is_no_support():
    cells = world("##.. @oo.\n..#. ....")
    assert blocks_in(after(rules_of(cells), "E"), cells) == world("##.. ..o.\n..#. ....")


def test_blocks_of_one_level_fall_together():
    """Had the western block landed first, its edge would have caught the other."""
    cells = world("#.... ..... ..... ..1#. ..@.. .....") | {(1, 0, 4): "H", (0, 0, 5): "H", (1, 0, 5): "H"}
    blocks = blocks_in(after(rules_of(cells), "e"), cells)
    assert sorted(place for place, char in blocks.items() if char == "H") == [(0, 0, 2), (1, 0, 1), (1, 0, 2)]


@pytest.mark.parametrize(
    ("picture", "moves", "status"),
    [
        pytest.param("#E @.", "e", WON, id="exit"),
        pytest.param("#E @.", "se", PLAYING, id="hanging-on-the-exit"),
        pytest.param(".E .. #. @.", "ex", WON, id="falling-on-the-exit"),
        pytest.param("#. @.", "ex", FELL, id="let-go"),
        pytest.param("1. @.", "e", FELL, id="grip-crumbles"),
        pytest.param("#### .@o. ..H. .H..", "E", PLAYING, id="held-up"),
        pytest.param("#### .@o. .H..", "E", CRUSHED, id="crushed"),
        pytest.param(".#. ... 1.. @.. ...", "e", PLAYING, id="soft-landing"),
    ],
)
def test_endings(picture, moves, status):
    assert after(rules_of(world(picture)), moves).status is status


def test_the_plane_rises_every_nine_moves_and_takes_the_foothold():
    rules = rules_of(world("##. @.#"), plane_start=-1)
    assert [rules.moves_left(after(rules, moves)) for moves in ("", "s", "ee")] == [9, 8, 16]
    assert after(rules, "ewewewewxxxx").status is PLAYING
    assert after(rules, "ewewewewe").status is FLOODED
    assert after(rules, "ewewewews").status is FLOODED
    assert after(rules, "eweweween").status is PLAYING


def test_the_exit_comes_before_the_plane():
    assert after(rules_of(world("E## .@."), plane_start=-1), "eweweweww").status is WON


def test_time_is_part_of_the_key_only_with_a_plane():
    for properties, same in (({}, True), ({"plane_start": -5}, False)):
        rules = rules_of(world("## @."), **properties)
        assert (rules.key(after(rules, "ew")) == rules.key(rules.start())) == same


def test_a_tower_of_thousands_lands_whole():
    cells = {(column, 0, 3): "#" for column in (2, 3, 4)} | {(2, 0, 4): "o", (3, 0, 4): "@", (9, 0, 0): "E"}
    cells |= {(0, 0, -70): "#", (1, 0, 5): "H"} | {(0, 0, z): "H" for z in range(6, 3006)}
    blocks = blocks_in(after(rules_of(cells), "E"), cells)
    assert sorted(z for (column, _, z), char in blocks.items() if (column, char) == (0, "H")) == list(range(5, 3005))
    del cells[2, 0, 3]
    blocks = blocks_in(after(rules_of(cells), "E"), cells)
    assert sorted(z for (column, _, z), char in blocks.items() if (column, char) == (0, "H")) == list(range(-68, 2932))
