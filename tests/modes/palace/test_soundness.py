"""Every way to leave each chamber of a formula's palace, and that the search which says so misses nothing."""

import random

import pytest

from game.modes.palace.rooms import Marks, Outlet
from game.modes.platformer.body import SMALL, TALL
from game.play.mode import PLAYING, WON
from game.play.persistent import PersistentMap
from game.play.puzzle import make_puzzle
from tests.modes.palace.chambers import Chamber, exit_taken, exits
from tests.modes.palace.contract import one_bar, paired_bars
from tests.support import level_of

LEVEL = level_of("palace", (1, -2, 3))
START, VARIABLE, END = Outlet(0, 64, 32), Outlet(2, 224, 32), Outlet(5, 64, 32)
LANES = [Outlet(4, x, 32) for x in (64, 256, 448)]
CHECK = Outlet(4, 64, 192)
FLAG = None


def arrival(rules, outlet, height, pressed=""):
    return rules.arrival(outlet, height, PersistentMap().changed({outlet.room: Marks(pressed)}))


def ways_out(level, outlet, height, pressed=""):
    rules = make_puzzle(level).rules
    found = exits(rules, arrival(rules, outlet, height, pressed))
    return {(taken.mouth, taken.height, taken.marks.pressed) for taken in found}


@pytest.mark.parametrize(
    ("outlet", "height", "pressed", "expected"),
    [
        (START, SMALL, "", {(0, TALL, "")}),
        (VARIABLE, TALL, "", {(0, TALL, ""), (1, TALL, "")}),
        (VARIABLE, SMALL, "", {(0, SMALL, ""), (1, SMALL, "")}),
        (LANES[0], TALL, "", {(0, TALL, "y")}),
        (LANES[1], TALL, "", {(1, TALL, "y")}),
        (LANES[2], TALL, "y", {(3, TALL, "y")}),
        (LANES[0], SMALL, "", {(0, SMALL, "y"), (0, SMALL, "")}),
        (CHECK, TALL, "y", {(2, TALL, "y"), (2, SMALL, "y")}),
        (CHECK, SMALL, "y", {(2, SMALL, "y")}),
        (CHECK, TALL, "", {(2, SMALL, "")}),
        (CHECK, SMALL, "", set()),
        (END, TALL, "", {(FLAG, TALL, "")}),
        (END, SMALL, "", set()),
    ],
)
def test_every_way_out_of_a_chamber(outlet, height, pressed, expected):
    assert ways_out(LEVEL, outlet, height, pressed) == expected


def test_paired_bars_stop_the_tall_hero_and_let_the_small_one_by():
    level = paired_bars(LEVEL)
    assert ways_out(level, CHECK, TALL) == {(2, SMALL, "")}
    assert ways_out(level, CHECK, SMALL) == {(2, SMALL, "")}


@pytest.mark.parametrize(
    ("level", "outlet", "height", "pressed"),
    [
        (LEVEL, START, SMALL, ""),
        (LEVEL, VARIABLE, TALL, ""),
        (LEVEL, LANES[1], SMALL, ""),
        (LEVEL, CHECK, TALL, "y"),
        (LEVEL, CHECK, SMALL, ""),
        (one_bar(LEVEL), CHECK, TALL, ""),
        (LEVEL, END, TALL, ""),
    ],
    ids=["start", "variable", "lane", "open check", "shut check", "one bar", "end"],
)
def test_random_play_never_leaves_what_the_search_reached(level, outlet, height, pressed):
    rules, chance = make_puzzle(level).rules, random.Random(1)
    first = arrival(rules, outlet, height, pressed)
    chamber, met = Chamber(rules, first), [first]
    for _ in range(1500):
        state, action = chance.choice(met[-40:] + met[::50]), chance.choice([".", "L", "R", "J", "LJ", "RJ", "R", "D"])
        for _ in range(chance.randint(1, 16)):
            state = rules.step(state, action)
            if state.status is WON or state.scene.trips:
                assert exit_taken(first.scene.room, state) in chamber.exits
            if state.status is not PLAYING or state.scene.trips:
                break
            assert chamber.holds(state), state[:4]
        else:
            met.append(state)
    assert len({state.body for state in met}) > 300
