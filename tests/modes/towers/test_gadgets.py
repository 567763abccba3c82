"""The steps of the argument for soundness, each by an exhaustive search of one gadget with no plane.

Every check runs on the real gadget, and on damaged ones that it must catch.
"""

import pytest

from game.modes.towers.pieces import HEAVY, LOOSE
from game.modes.towers.plan import SPINE_ROW, storey_z
from game.modes.towers.space import spot_of
from game.play.mode import WON
from tests.modes.towers.worlds import after, cells_of, plan_of, reachable, rules_of
from tests.support import level_of

TILES = (1, 0, 0), (2, 0, 0)


def excerpt(clauses, keep, edits):
    """The rules of a part of a formula's level, chosen and edited in the plan's coordinates."""
    level = level_of("towers", *clauses)
    plan = plan_of(level)
    cells = {cell: char for cell, char in cells_of(level).items() if keep(*plan.place(spot_of(*cell)))}
    cells |= {(*plan.cell(x, y), z): char for (x, y, z), char in edits.items()}
    return rules_of({cell: char for cell, char in cells.items() if char != "."}), plan


def base(edits):
    """One variable and its gap, with the exit on the far side."""
    return excerpt([(1, -1)], lambda x, y, z: z < 2 or y > 0, {(2, -8, 0): "E"} | edits)


def towers_left(plan, state):
    """Any block of a spine counts, wherever it has fallen to."""
    return tuple(any(state.blocks.at(plan.spot(x, SPINE_ROW, z)) == HEAVY for z in range(11)) for x in (0, 3))


def outcomes(edits):
    rules, plan = base(edits)
    return {towers_left(plan, state) for state in reachable(rules) if state.status is WON}


def test_past_the_gap_at_most_one_tower_is_left():
    assert outcomes({}) == {(True, False), (False, True), (False, False)}


@pytest.mark.parametrize(
    "edits",
    [{(2, -7, 0): "#"}, {(1, -6, 0): "#", (1, -7, 0): "#", (1, -8, 0): "#"}, {(0, 1, 0): "#"}],
    ids=["short gap", "rim", "caught tower"],
)
def test_damage_that_leaves_both_towers_is_caught(edits):
    assert (True, True) in outcomes(edits)


def yields_both_connectors(edits):
    rules, plan = base(edits)
    taken = (sum(plan.place(spot)[1] < 0 for spot in state.blocks.displaced()) for state in reachable(rules))
    return 2 in taken


def test_a_variable_yields_only_one_block():
    assert not yields_both_connectors({})


@pytest.mark.parametrize(
    "edits",
    [dict.fromkeys(TILES, "#"), {(0, -1, 1): ".", (3, -1, 1): "."}],
    ids=["solid tiles", "no posts"],
)
def test_damage_that_yields_both_blocks_is_caught(edits):
    assert yields_both_connectors(edits)


@pytest.mark.parametrize(
    ("damage", "can_fall"),
    [({}, False), ({(0, -1, 1): "."}, True), (dict.fromkeys(TILES, "2"), True)],
    ids=["sound", "no post", "durability 2"],
)
def test_after_the_pull_the_other_tower_cannot_be_dropped(damage, can_fall):
    """With a second block at hand, and the pier left out to keep the search small."""
    edits = {(9, -9, 0): "E", (0, -3, 1): "o"} | damage
    rules, plan = excerpt([(1, -1)], lambda x, y, z: y > 0 or (z < 2 and y > -4), edits)
    positions = reachable(rules, start=after(rules, "ennWs"))
    assert any(towers_left(plan, state) == (False, False) for state in positions) == can_fall


@pytest.mark.parametrize("count", [1, 2, 3, *(pytest.param(count, marks=pytest.mark.slow) for count in (4, 5))])
def test_the_gap_takes_exactly_one_block_for_each_variable(count):
    clauses = [range(1, count + 1)]
    plan = plan_of(level_of("towers", *clauses))
    x = plan.well
    places = [(x, -3), (x - 1, -3), (x + 1, -3), (x - 1, -2), (x + 1, -2)]
    for blocks in (count - 1, count):
        edits = {(x, plan.landing, 0): "E", (1, -2, 1): ".", (x, -1, 0): "#", (x, -2, 1): "@"}
        edits |= {(*place, 1): "o" for place in places[:blocks]}
        rules, _ = excerpt(clauses, lambda at_x, y, z: abs(at_x - x) < 2 and y < -1 and z < 1, edits)
        assert any(state.status is WON for state in reachable(rules)) == (blocks == count)


@pytest.mark.parametrize(
    ("clause", "floor", "edits", "passable"),
    [
        ((), -3, {}, False),
        ((), -2, {}, True),
        ((), -3, {(3, -5, 8): "#"}, True),
        pytest.param((1,), -3, {}, True, marks=pytest.mark.slow),
    ],
    ids=["no prize", "a higher floor", "narrow clause gap", "a prize"],
)
def test_a_storey_needs_a_prize_even_over_a_solid_floor(clause, floor, edits, passable):
    """The floor stands for any heap of blocks from below."""
    z = storey_z(1)
    solid = {(x, y, z + floor): "#" for x in range(-1, 7) for y in range(-8, -1)}
    edits = solid | {(1, -2, 1): ".", (2, -2, z + 1): "@"} | edits
    rules, plan = excerpt([clause], lambda x, y, height: height >= z or (height < 2 and y > -2) or y > 0, edits)
    assert rules.start().blocks.at(plan.spare(1)) == LOOSE
    assert any(state.status is WON for state in reachable(rules)) == passable
