"""The rules of the palace, one by one."""

import pytest

from game.modes.palace.fire import Bar, Fire
from game.modes.palace.rooms import Marks
from game.modes.palace.rules import BURNED, FELL
from game.modes.platformer.body import SMALL, STAND, TALL, Body
from game.play.mode import PLAYING, WON
from tests.modes.palace.sketch import sketched
from tests.support import play

#: The hero lands between the two `?`, which are two tiles over the floor.
UNDER = """
    #OO#####
    #......#
    #......#
    #...??.#
    #......#
    #......#
    ########
"""
TWO_ROOMS = (
    """
    #OO#####
    #......#
    #..S...#
    #.....Y#
    #...y.Y#
    #PP#####
    """,
    """
    ###OO###
    #......#
    #.....Y#
    #.....Y#
    ########
    """,
)


def under(tiles, height=SMALL, x=160):
    puzzle = sketched(UNDER.replace("??", tiles))
    return puzzle, puzzle.rules.start()._replace(body=Body(x, 192, STAND), height=height)


def test_the_hero_starts_small_in_the_air_under_the_start():
    assert sketched(UNDER).rules.start()[:4] == (Body(64, 60), SMALL, 0, 0)


def test_a_potion_makes_the_hero_tall_and_his_head_stays_put():
    puzzle, state = under("M.")
    assert play(puzzle, "J*3", state).height == SMALL
    assert play(puzzle, "J*4", state)[:2] == (Body(160, 184), TALL)


def test_a_potion_does_nothing_where_there_is_no_room_to_grow():
    puzzle = sketched("""
        #OO###
        #...M#
        #....#
        ######
    """)
    state = play(puzzle, ".*20 R*30 J*3 .*9")
    assert (state.body.x // 32, state.height) == (4, SMALL)


@pytest.mark.parametrize(
    ("height", "x", "broken"), [(SMALL, 160, set()), (TALL, 160, {(4, 3), (5, 3)}), (TALL, 150, {(4, 3)})]
)
def test_the_tall_hero_breaks_each_brick_over_his_head(height, x, broken):
    puzzle, state = under("XX", height, x)
    state = play(puzzle, "J*4 .*30", state)
    assert state.scene.marks.broken == broken
    assert (play(puzzle, "J*14", state).body.y < 128) == bool(broken)


@pytest.mark.parametrize(("height", "jump"), [(SMALL, "J*4"), (TALL, "J")])
def test_a_star_lasts_240_frames_and_never_runs_out(height, jump):
    puzzle, state = under(".S", height)
    state = play(puzzle, jump, state)
    assert [play(puzzle, f".*{wait}", state).shield for wait in (1, 239, 240, 241)] == [239, 1, 0, 0]
    assert play(puzzle, f".*100 {jump}", state).shield == 240


def test_a_ledge_holds_from_above_only():
    puzzle, state = under("==")
    assert play(puzzle, "J*14 .*30", state).body == Body(160, 96, STAND)


@pytest.mark.parametrize("switch", "ygrb")
def test_a_switch_opens_its_own_colour_for_good(switch):
    others = "YGRB".replace(switch.upper(), "")
    for other in others:
        puzzle = sketched(f"#OO######\n#...#####\n#.{switch}.{switch.upper()}.{other}.#\n#########")
        state = play(puzzle, ".*20 R*60")
        assert (state.body.x, state.scene.marks) == (182, Marks(switch))
        assert play(puzzle, "L*60 R*60", state).body.x == 182


def test_a_switch_reaches_only_its_own_room():
    puzzle = sketched(*TWO_ROOMS, pipes=[((1, 5), (12, 0))])
    state = play(puzzle, ".*30 R*60")
    assert state.body.x == 214
    state = play(puzzle, "L*52 .*3 D R*60", state)
    assert (state.scene.room.number, state.body.x) == (1, 182)


def test_a_pipe_ends_the_star_restarts_the_clock_and_keeps_the_height():
    puzzle = sketched(*TWO_ROOMS, pipes=[((1, 5), (12, 0))])
    state = play(puzzle, ".*30")._replace(height=TALL, shield=100)
    assert play(puzzle, "RDJ", state)[:4] == (Body(128, 88), TALL, 0, 0)


def test_a_pipe_takes_only_a_hero_whose_middle_stands_on_it():
    puzzle = sketched(*TWO_ROOMS, pipes=[((1, 5), (12, 0))])
    for body, room in ((Body(95, 160, STAND), 1), (Body(96, 160, STAND), 0), (Body(64, 159), 0)):
        assert play(puzzle, "D", puzzle.rules.start()._replace(body=body)).scene.room.number == room


def test_a_room_is_walled_at_its_sides_and_open_below():
    puzzle = sketched("OO..\n....\n....\n##..")
    assert play(puzzle, "L*40").body == Body(10, 96, STAND)
    fallen = play(puzzle, "R*99")
    assert (fallen.status, fallen.body.x) == (FELL, 118)


def test_the_flag_wins_at_a_touch_even_in_fire():
    puzzle = sketched("#OO###\n#....#\n#...F#\n######", bars=[((4, 2), 1, 0, 1)])
    start = puzzle.rules.start()._replace(body=Body(115, 96, STAND, 3), shield=2)
    assert play(puzzle, "R", start).status is PLAYING
    assert play(puzzle, "R", start._replace(body=Body(130, 96, STAND, 3), shield=0)).status is WON


def test_where_the_balls_of_a_bar_are():
    assert list(Bar(9, 7, 5, 0, 1).centres(20)) == [(304, 240), (313, 253), (322, 267), (331, 280), (340, 293)]
    assert list(Bar(9, 7, 3, 16, -1).centres(127)) == [(304, 240), (288, 237), (273, 234)]


@pytest.mark.parametrize(
    ("x", "y", "burns"),
    [
        (33, 60, True),
        (32, 60, False),
        (63, 60, True),
        (64, 60, False),
        (48, 43, True),
        (48, 42, False),
        (48, 81, True),
        (48, 82, False),
    ],
)
def test_how_near_a_ball_burns(x, y, burns):
    assert Fire([Bar(1, 1, 1, 0, 1)]).burns(x, y, SMALL, 0) == burns


def test_fire_shrinks_the_tall_spares_him_90_frames_and_then_ends_him():
    puzzle = sketched(UNDER, bars=[((4, 5), 1, 0, 1)])
    state = play(puzzle, ".", puzzle.rules.start()._replace(body=Body(144, 192, STAND), height=TALL))
    assert state[:3] == (Body(144, 192, STAND), SMALL, 90)
    assert [play(puzzle, f".*{wait}", state).status for wait in (89, 90)] == [PLAYING, BURNED]


def test_the_fire_of_another_room_does_not_burn():
    puzzle = sketched(*TWO_ROOMS, bars=[((9, 3), 30, 0, 1)])
    assert play(puzzle, ".*200").status is PLAYING


def test_actions_are_buttons_in_their_order_and_those_of_rings_do_nothing():
    puzzle = sketched(UNDER)
    assert [puzzle.rules.is_action(text) for text in (".", "LRUDJAQE", "JR", "", "R2")] == [True, True, *[False] * 3]
    assert play(puzzle, "RUAQE*40").body == play(puzzle, "R*40").body
