"""The designed levels of towers: each needs its idea, and its par is its shortest win."""

import pytest

import game
from game.budget import Budget
from game.modes.towers.pieces import CRACKED_1, HEAVY
from game.modes.towers.rules import FLOODED
from game.modes.towers.search import shortest_win
from game.modes.towers.space import UP
from game.play.mode import WON
from game.play.replay_file import read_replay
from tests.modes.towers.worlds import after, reachable
from tests.support import ROOT

MAPS = {int(path.name[:2]): path for path in (ROOT / "levels" / "towers").glob("*.tmx") if int(path.name[:2]) <= 10}


def shoving(before, after):
    return bool(after.shoved)


def resting_on_an_edge(before, after):
    return any(not after.blocks.at(spot + after.heading - UP) for spot in after.shoved)


def pulling_into_a_hang(before, after):
    return bool(after.shoved and after.grip)


def turning_a_corner(before, after):
    return bool(before.grip and after.grip and before.grip != after.grip)


def letting_go(before, after):
    return bool(before.grip) and before.spot - after.spot in range(1, 10)


def dropping_iron(before, after):
    return any(HEAVY in fall.codes for fall in after.falls)


def breaking_a_block(before, after):
    return any(not after.blocks.at(tile) for tile in after.worn)


def pulling_over_cracks(before, after):
    return bool(after.shoved) and after.spot != before.spot and before.blocks.at(before.foothold) == CRACKED_1


@pytest.mark.parametrize(
    ("number", "idea"),
    [
        (1, shoving),
        (2, resting_on_an_edge),
        (3, pulling_into_a_hang),
        (4, turning_a_corner),
        (4, letting_go),
        (5, dropping_iron),
        (6, breaking_a_block),
        (7, breaking_a_block),
        (8, pulling_over_cracks),
        (8, turning_a_corner),
        (9, dropping_iron),
        (9, resting_on_an_edge),
        (10, dropping_iron),
        (10, resting_on_an_edge),
    ],
)
def test_a_level_cannot_be_won_without_its_idea(number, idea):
    positions = reachable(game.load(MAPS[number]).rules, allowed=lambda *move: not idea(*move))
    assert not any(state.status is WON for state in positions)


def test_the_long_stair_cannot_be_won_by_dawdling():
    rules = game.load(MAPS[7]).rules
    win = read_replay(MAPS[7].with_suffix(".replay")).actions(rules.is_action)
    assert after(rules, ["n", "s", *win]).status is WON
    assert after(rules, ["n", "s", "n", "s", *win][:9]).status is FLOODED


@pytest.mark.parametrize("number", range(1, 11))
def test_par_is_the_shortest_win(number):
    puzzle = game.load(MAPS[number])
    found = shortest_win(puzzle.rules, puzzle.rules.start(), Budget(120))
    assert (found.shortest, len(found.actions)) == (True, puzzle.level.properties["par"])
