"""The designed levels: comfortable to play, and not to be won without their ideas."""

from dataclasses import replace

import pytest

import game
from game.budget import Budget
from game.maps.level import ObjectLayer, Piece
from game.modes.palace.search import search
from game.play.mode import Verdict
from game.play.puzzle import make_puzzle
from game.play.replay_file import read_replay
from tests.modes.palace.chambers import winning_exits
from tests.modes.platformer.comfort import unforgiven
from tests.support import ROOT, painted, without

FOLDER = ROOT / "levels" / "palace"
DESIGNED = range(1, 11)


def path_of(number):
    (path,) = FOLDER.glob(f"{number:02}-*.tmx")
    return path


def lacking(*kinds):
    return lambda level: without(level, lambda placed: placed.piece.kind in kinds)


def turning(kind, into):
    """Tiles of one class become another, as a potion becomes plain stone."""

    def apply(level):
        return painted(level, "tiles", {placed.cell: Piece(into) for placed in level.layers[0].pieces([kind])})

    return apply


def no_links(level):
    return without(level, lambda placed: placed.piece.number("to"))


def wheels_for_bars(level):
    wheels = [placed._replace(piece=Piece.of("wheel", spin=1)) for placed in level.pieces("bar")]
    return replace(level, layers=[*level.layers, ObjectLayer("wheels", wheels)])


def pressed_at_once(colour):
    return lacking(f"block_{colour}")


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize("number", DESIGNED)
def test_the_recorded_win_survives_any_press_three_frames_early_or_late(number):
    puzzle = game.load(path_of(number))
    actions = read_replay(path_of(number).with_suffix(".replay")).actions(puzzle.rules.is_action)
    assert unforgiven(puzzle, actions) == []


@pytest.mark.parametrize(
    ("number", "idea", "change"),
    [
        (1, "ledges", lacking("ledge")),
        (2, "pipes", no_links),
        *((3, f"the {colour} switch", lacking(f"switch_{colour}")) for colour in ("yellow", "green", "red")),
        (4, "the potion", turning("mushroom_block", "solid")),
        (4, "breaking bricks", turning("brick", "solid")),
        (5, "the gap behind a bar", wheels_for_bars),
        (6, "the stars", turning("star_block", "solid")),
        (7, "being burned", lacking("bar")),
        *(slow(8, f"standing on {colour}", pressed_at_once(colour)) for colour in ("yellow", "green", "blue")),
        slow(9, "the star", turning("star_block", "solid")),
        slow(9, "the potion", turning("mushroom_block", "solid")),
        slow(9, "the way on foot", turning("block_yellow", "solid")),
        slow(10, "the potion", turning("mushroom_block", "solid")),
        *(slow(10, f"the {colour} trial", lacking(f"switch_{colour}")) for colour in ("green", "red", "blue")),
    ],
    ids=lambda value: "" if callable(value) else str(value),
)
def test_no_inputs_win_a_level_without_its_idea(number, idea, change):
    assert winning_exits(make_puzzle(change(game.load(path_of(number)).level)).rules) is None


@pytest.mark.slow
@pytest.mark.parametrize("number", DESIGNED)
def test_search_wins_the_level(number):
    rules = game.load(path_of(number)).rules
    assert search(rules, rules.start(), Budget(200)).verdict is Verdict.WINNABLE


@pytest.mark.parametrize("number", [1, 2, slow(3), slow(4), slow(5), slow(6), slow(8)])
def test_the_search_over_all_inputs_does_find_wins(number):
    assert winning_exits(game.load(path_of(number)).rules)
