import pygame
import pytest

from game.ui.canvas import Canvas
from game.ui.view import Button, look_of
from tests.modes.rings.test_rules import bridge
from tests.modes.rings.worlds import after
from tests.support import puzzle_of, random_formula


def view_of(puzzle):
    return look_of("rings").view(puzzle)


def drawn(view, before, state, blend):
    surface = pygame.Surface((320, 200))
    view.draw(Canvas.showing(surface, view.shot(state).subject.center, 20), before, state, blend)
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("make", [bridge, lambda: puzzle_of("rings", (1,))])
@pytest.mark.parametrize("action", ["A", "Q", "E", "J1 E"])
def test_a_turn_granted_or_refused_pauses_the_game_and_is_seen_to_move(make, action):
    puzzle = make()
    *approach, last = ("L12 " * bool(puzzle.formula) + action).split()
    view, before = view_of(puzzle), after(puzzle, " ".join(approach))
    state = puzzle.rules.step(before, last)
    assert view.duration(before, state) > 0
    assert len({drawn(view, before, state, blend) for blend in (0.25, 0.6, 1)}) == 3


def test_a_run_and_a_fall_do_not_pause_the_game():
    puzzle = bridge()
    view, state, sounds = view_of(puzzle), after(puzzle, "A3 E1"), []
    for action in ["R"] * 16 + ["."] * 40:
        before, state = state, puzzle.rules.step(state, action)
        assert view.duration(before, state) == 0
        sounds += [effect.sound for effect in view.effects(before, action, state) if effect.sound]
    assert sounds == ["splash"]


def test_a_held_key_pulls_once():
    puzzle, pull = bridge(), frozenset({Button.SECONDARY})
    view = view_of(puzzle)
    assert [view.frame(pull, pressed, puzzle.rules.start()) for pressed in (pull, frozenset())] == ["A", "."]


def test_the_whole_tower_is_in_view_from_a_turnstile_and_not_from_a_vine():
    puzzle = puzzle_of("rings", *[(1,)] * 7)
    view = view_of(puzzle)
    whole = [view.shot(after(puzzle, script)).subject.contains(view.extent()) for script in ("L12", "L23 U1 L99")]
    assert whole == [True, False]


def test_a_tower_too_long_for_that_has_a_chart_that_follows_the_rings():
    puzzle = puzzle_of("rings", *random_formula(0, 3, 30).clauses)
    view, charts = view_of(puzzle), set()
    for script in ("L12", "L12 A2"):
        surface, state = pygame.Surface((400, 100)), after(puzzle, script)
        view.draw(Canvas.showing(surface, (puzzle.level.box.right + 5, -1), 20), state, state, 1)
        charts.add(pygame.image.tobytes(surface, "RGB"))
    assert len(charts) == 2
    assert view.caption(state) == "x3 is false"
