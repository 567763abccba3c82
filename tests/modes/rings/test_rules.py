import pytest

from game.maps.level import Box
from game.modes.platformer.body import AIR, CLING, STAND, Body
from game.modes.platformer.buttons import ACTIONS, PULL, TURN_LEFT, TURN_RIGHT
from tests.modes.rings.worlds import after, world
from tests.support import puzzle_of

FLOORS = """
    .... .... .... ....
    .... .... .... ....
    #### #### #### ####
"""
BRIDGE = """
    ...... ...... ...... ......
    .T.... ...... .T.... ......
    ##..## ##==## ###### ##vv##
"""


def bridge():
    return world(BRIDGE, (1, 1), [Box(2, 2, 2, 1)], {(1, 1): 1})


def test_the_body_starts_standing_in_the_middle_of_its_cell():
    assert world(FLOORS, (2, 1)).rules.start().body == Body(80, 64, STAND)


@pytest.mark.parametrize(("script", "camera"), [("E1", 1), ("Q1", 3), ("E2", 2), ("E4", 0), ("QE1", 3), ("AE1", 0)])
def test_the_first_held_request_turns_the_camera_by_a_quarter(script, camera):
    assert after(world(FLOORS, (2, 1)), script).picture.camera == camera


def test_a_granted_turn_uses_up_the_frame_and_keeps_the_speed():
    assert after(world(FLOORS, (2, 1)), "R3 RJE1").body == Body(86, 64, STAND, 3)


@pytest.mark.parametrize(
    ("right", "script", "granted"),
    [
        (("...", ".=."), "E1", True),
        (("...", "#.#"), "E1", False),
        ((".#.", "###"), "E1", False),
        (("...", "..#"), "R4 E1", True),
        (("..#", "###"), "R4 E1", False),
        (("...", "###"), "J1 E1", False),
        ((".v.", "..."), "U1 E1", True),
        (("...", "###"), "U1 E1", False),
        ((".v#", "..."), "U1 R4 E1", False),
    ],
)
def test_a_turn_needs_a_hold_and_room_in_both_views(right, script, granted):
    state = after(world(f"... ...\n.v. {right[0]}\n### {right[1]}", (1, 1)), script)
    assert (state.picture.camera, state.refused) == ((1, 0) if granted else (0, TURN_RIGHT))


def test_a_refused_turn_still_steps_the_body_and_is_forgotten():
    puzzle = world("...\n...\n###", (1, 1))
    state = after(puzzle, "JQ1")
    assert (state.body.mode, state.refused) == (AIR, TURN_LEFT)
    assert puzzle.rules.key(state) == puzzle.rules.key(after(puzzle, "J1"))
    assert after(puzzle, ".1", state).refused == 0


@pytest.mark.parametrize(
    ("script", "row"),
    [(".1", b"##..##"), ("A1", b"##==##"), ("A2", b"######"), ("A4", b"##..##"), ("A2 E1", b"##vv##")],
)
def test_a_ring_shows_the_face_of_the_camera_plus_its_turns(script, row):
    assert after(bridge(), script).picture.row(2) == row


@pytest.mark.parametrize(("script", "turns"), [("E1 A1", 0), ("E2 A1", 1), ("L8 A1", 0), ("J1 A1", 0)])
def test_a_pull_needs_a_turnstile_showing_at_a_standing_hand(script, turns):
    state = after(bridge(), script)
    assert (state.picture.turns, state.refused) == (bytes([turns]), 0)


def test_a_ring_cannot_be_turned_from_under_the_hero():
    state = after(world("....\n..T.\n####", (1, 1), [Box(2, 2, 2, 1)], {(2, 1): 1}), "R12 A1")
    assert (state.picture.turns, state.refused) == (b"\0", PULL)


def test_a_fall_resets_the_hero_and_the_camera_and_not_the_rings():
    puzzle = bridge()
    state = after(puzzle, "A3 E1 R16")
    assert (state.picture.camera, state.body.mode) == (1, AIR)
    state = after(puzzle, ".20", state)
    assert (state.body, state.picture.camera, state.picture.turns) == (Body(48, 64, STAND), 0, b"\3")


def test_the_box_wins_on_touching_a_cube_that_shows():
    puzzle = world("..* ...\n### ###", (0, 0))
    assert [after(puzzle, script).won for script in ("R13", "R14", "E1 R20", "E1 R20 Q1")] == [False, True, False, True]


def test_the_worked_level_is_won_on_frame_418():
    state = after(puzzle_of("rings", (1, -2, 3), (-1, 2), (-3,)), "L12 A2 L32 U1 L112 U16 L112 U16 L115")
    assert (state.won, state.body) == (True, Body(73, 160, CLING))


@pytest.mark.parametrize("script", [".1", "R3", "J1", "J1 .12", "A3 R14", "A3 R16 .4", "A3 R16 U12"])
def test_the_listed_actions_reach_all_that_any_buttons_do(script):
    puzzle = bridge()
    rules, state = puzzle.rules, after(puzzle, script)
    listed, every = ({rules.key(rules.step(state, each)) for each in some} for some in (rules.actions(state), ACTIONS))
    assert listed == every
