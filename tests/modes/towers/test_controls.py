"""Buttons and the mouse as the view turns them into moves, and how the view stages a move."""

import pygame
import pytest

from game.modes.towers.projection import project
from game.modes.towers.view import TowersView
from game.play.puzzle import make_puzzle
from game.ui.canvas import Canvas
from game.ui.view import Button, Pointer
from tests.modes.towers.worlds import after, level_from, world
from tests.support import puzzle_of


def view_of(picture):
    puzzle = make_puzzle(level_from(world(picture)))
    return TowersView(puzzle), puzzle.rules


def top_of(column, row, z):
    return project(column + 0.5, row + 0.5, z + 1)


def mouse(view, state, start, *path):
    events = [Pointer("down", *start), *(Pointer("drag", *point) for point in path), Pointer("up", *[start, *path][-1])]
    return "".join(action for event in events for action in view.point(event, state))


@pytest.mark.parametrize(
    ("picture", "moves", "actions"),
    [
        ("##### @o...", "", ["E"]),
        ("##### @o...", "E", ["e", "E"]),
        ("##### o@.o.", "", ["E"]),
        ("##### @..o.", "", ["E"]),
        ("1#### @.o..", "", ["E"]),
        ("##### @.o..", "s", ["e"]),
    ],
    ids=["push", "follow", "a pull comes first", "too far", "not off a tile", "hanging"],
)
def test_a_held_shove_follows_its_block(picture, moves, actions):
    view, rules = view_of(picture)
    assert view.press(Button.RIGHT, frozenset({Button.GRIP}), after(rules, moves)) == actions


def test_a_click_walks_round_cracked_blocks_but_may_end_on_one():
    view, rules = view_of("#1# @..\n### ...")
    assert mouse(view, rules.start(), top_of(2, 0, 0)) == "seen"
    assert mouse(view, rules.start(), top_of(1, 0, 0)) == "e"
    assert mouse(view, rules.start(), top_of(20, 0, 0)) == ""
    assert mouse(view, rules.start(), (9, 9)) == ""


def test_a_dragged_crate_is_pushed_or_pulled():
    view, rules = view_of("###### .@.o..")
    assert mouse(view, rules.start(), top_of(3, 0, 1), top_of(5, 0, 1)) == "eEeE"
    assert mouse(view, rules.start(), top_of(3, 0, 1), top_of(1, 0, 1)) == "eWW"


def test_the_climber_is_dragged_into_a_hang_and_clicked_to_let_go():
    view, rules = view_of(".# .. #. @.")
    assert mouse(view, rules.start(), project(0.5, 0.6, 3.5), project(1.5, 0.6, 3.5)) == "e"
    assert mouse(view, after(rules, "e"), project(1.5, 0.6, 2.5)) == "x"


def test_a_collapse_takes_longer_and_is_seen_and_heard():
    puzzle = puzzle_of("towers", (1,), (-1,))
    view, before = TowersView(puzzle), after(puzzle.rules, "enn")
    fallen = puzzle.rules.step(before, "W")
    assert [effect.sound for effect in view.effects(before, "W", fallen)] == ["push", "break", "collapse"]
    assert view.duration(before, fallen) > 1 > 0.2 > view.duration(after(puzzle.rules, "en"), before)
    frames = set()
    for blend in (0.05, 0.3, 0.6, 1):
        surface = pygame.Surface((400, 300))
        view.draw(Canvas.showing(surface, view.shot(fallen).subject.center, 30), before, fallen, blend)
        frames.add(pygame.image.tobytes(surface, "RGB"))
    assert len(frames) == 4


def test_the_side_panel_loses_a_fallen_prize_and_gets_it_back_on_undo():
    puzzle = puzzle_of("towers", (-1,))
    view, counts = TowersView(puzzle), []
    for moves in ("enn", "ennW", "enn"):
        surface = pygame.Surface((170, 560))
        view.draw_aside(surface, after(puzzle.rules, moves), 1)
        counts.append(pygame.mask.from_threshold(surface, (88, 158, 250), (1, 1, 1)).count())
    assert counts[0] == counts[2] > counts[1] == 0
