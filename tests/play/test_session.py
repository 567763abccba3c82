import random

import pytest

from game.maps.reader import parse_map
from game.play.mode import PLAYING, WON, Choices
from game.play.puzzle import make_puzzle
from game.play.session import Session
from tests.maps.samples import TWO_CLICKS, tmx
from tests.support import puzzle_of


@pytest.fixture
def puzzle():
    return puzzle_of("squares", (1, 2), (-1, 2))


def test_one_undo_takes_back_a_whole_gesture_and_redo_returns_it(puzzle):
    session = Session(puzzle)
    for action, joined in [("P1", False), ("X1", False), ("X1", True), ("X1", True)]:
        session.do(action, joined)
    cursors = []
    for move in (session.undo,) * 3 + (session.redo,) * 3:
        move()
        cursors.append(session.cursor)
    assert cursors == [1, 0, 0, 1, 4, 4]


def test_a_new_action_replaces_those_that_were_undone(puzzle):
    session = Session(puzzle, ["X1", "X1", "X2"])
    session.seek(1)
    session.do("P2")
    assert session.actions == ["X1", "P2"]


def test_a_restart_can_be_undone_and_does_not_pile_up(puzzle):
    session = Session(puzzle, ["X1", "X1"])
    chosen = session.choices
    session.restart()
    session.restart()
    assert (session.actions, session.attempt, session.choices) == (["X1", "X1", "!restart"], [], Choices())
    session.undo()
    assert (session.attempt, session.choices) == (["X1", "X1"], chosen)
    assert chosen.literals == {-1}


def test_nothing_follows_a_win_but_a_restart():
    short = make_puzzle(parse_map(tmx(TWO_CLICKS).encode()))
    session = Session(short, ["red", "red", "red", "!restart", "red"])
    assert (session.actions, session.status) == (["red", "red", "!restart", "red"], PLAYING)
    assert (session.do("red"), session.status, session.do("red")) == (True, WON, False)


@pytest.mark.parametrize("seed", range(3))
def test_any_wandering_through_history_equals_straight_play(puzzle, seed, monkeypatch):
    monkeypatch.setattr("game.play.session._RECENT_STATES", 16)
    chance, rules, session = random.Random(seed), puzzle.rules, Session(puzzle)
    moves = [
        lambda: [session.do(chance.choice(rules.labels), chance.random() < 0.5) for _ in range(chance.randrange(70))],
        lambda: session.seek(chance.randint(-5, len(session.actions) + 5)),
        session.undo,
        session.redo,
        session.restart,
    ]
    for move in chance.choices(moves, [4, 2, 2, 2, 1], k=120):
        move()
        state, choices, _ = puzzle.run(session.attempt, rules.start(), Choices())
        assert (rules.key(session.state), session.choices) == (rules.key(state), choices)
    assert Session(puzzle, session.actions).actions == session.actions
