import random
from importlib import import_module
from itertools import accumulate

import pytest

from game.budget import Budget
from game.modes.squares.poses import Poses
from game.modes.squares.pruning import Pruning
from game.play.mode import WON, Choices, Verdict
from tests.modes.squares.boards import board, outside_levels, outside_puzzle, random_board
from tests.support import needs_suites, play


def found(puzzle, seconds=60, state=None):
    state = state or puzzle.rules.start()
    finding = puzzle.mode.search(puzzle.rules, state, Budget(seconds))
    if finding.verdict is Verdict.WINNABLE:
        assert puzzle.rules.status(puzzle.run(finding.actions, state, Choices())[0]) is WON
    return finding


def fewest_clicks(rules, most):
    """Breadth first through the rules themselves, with no pruning. None if `most` clicks cannot win."""
    layer, seen = [rules.start()], set()
    for clicks in range(most + 1):
        if any(rules.status(state) is WON for state in layer):
            return clicks
        following = (rules.step(state, label) for state in layer for label in rules.labels if clicks < most)
        fresh = {tuple(map(state.place, range(len(rules.labels)))): state for state in following}
        layer = [state for places, state in fresh.items() if places not in seen]
        seen.update(fresh)
    return None


@pytest.mark.parametrize(
    "seeds", [range(12), pytest.param(range(12, 250), marks=pytest.mark.slow)], ids=["few", "many"]
)
@pytest.mark.parametrize(
    ("depth", "shape"),
    [
        (24, {"side": 4, "squares": 2, "arrows": 5}),
        (14, {"side": 4, "squares": 3, "arrows": 4}),
        (14, {"side": 4, "squares": 3, "arrows": 1, "dotless": 2}),
        (9, {"side": 3, "squares": 4, "arrows": 2, "dotless": 1}),
        (9, {"side": 3, "squares": 4, "arrows": 0}),
        (9, {"side": 3, "squares": 4, "arrows": 3, "signs": "<v"}),
    ],
    ids=["two", "three", "dotless", "four", "no arrows", "one way"],
)
def test_pruned_search_agrees_with_unpruned_search(seeds, depth, shape):
    lengths = set()
    for seed in seeds:
        puzzle = random_board(seed, **shape)
        fewest = fewest_clicks(puzzle.rules, depth)
        finding = found(puzzle, 0.02 if fewest is None else 60)
        if fewest is None:
            assert finding.verdict is not Verdict.WINNABLE or len(finding.actions) > depth, seed
        else:
            assert (len(finding.actions), finding.shortest) == (fewest, True), seed
        lengths.add(fewest)
    assert len(lengths) > 2


def test_no_square_is_called_stranded_on_the_way_to_a_win():
    """The dots are put where a long random play ends, so every position of that play can be won."""
    for seed in range(600):
        chance = random.Random(seed)
        rules = random_board(2 * seed, 3, chance.randint(2, 4), chance.randint(0, 4)).rules
        states = list(accumulate(chance.choices(rules.labels, k=20), rules.step, initial=rules.start()))
        rules.homes = [states[-1].place(square)[0] for square in range(len(rules.labels))]
        poses = Poses(rules)
        assert not any(Pruning(poses).is_stranded(poses.position(state)) for state in states), seed


@needs_suites
@pytest.mark.parametrize("level", outside_levels(), ids=lambda level: level["id"])
def test_each_outside_level_is_solved_in_its_fewest_clicks(level):
    puzzle = outside_puzzle(level)
    assert puzzle.rules.status(play(puzzle, level["solution"])) is WON
    finding = found(puzzle)
    assert (len(finding.actions), finding.shortest) == (level["optimal"], True)


@pytest.mark.parametrize(
    "picture",
    ["a A>", "a < A> \n . B^ .", "a > < A> \n B< C> . .", "A> . . \n . . a \n B^ . b"],
    ids=["no way back", "nobody to push the fetcher", "nobody to line them up", "paths that lead nowhere"],
)
def test_a_loss_on_the_endless_board_is_proved(picture):
    assert found(board(picture), 5).verdict is Verdict.UNWINNABLE


def test_a_square_is_fetched_from_past_every_arrow():
    assert found(board(". . . Av \n . . . . \n C> B<+a . .")).actions == list("CACCABB")


def test_a_win_found_in_haste_is_not_called_the_shortest(monkeypatch):
    monkeypatch.setattr(import_module("game.modes.squares.search"), "_EXACT_SHARE", 0)
    assert found(board("A> . a"))[:3] == (Verdict.WINNABLE, ["A", "A"], False)


def test_search_without_time_knows_nothing():
    assert found(board("A> . a"), 0).verdict is Verdict.UNKNOWN
