"""What the palace's view shows and sounds."""

import pygame

from game.budget import Budget
from game.modes.palace.view import PalaceView
from game.play.mode import Choices
from game.ui.canvas import Canvas
from game.ui.theme import NIGHT, YELLOW
from tests.support import puzzle_of

PUZZLE = puzzle_of("palace", (1,))
LEGS = list(PUZZLE.guide.route(frozenset({1}), PUZZLE.rules.start(), Budget()))


def after_legs(count):
    return PUZZLE.run((action for leg in LEGS[:count] for action in leg.actions), PUZZLE.rules.start(), Choices())[0]


def drawn(view, state, scale, zooming=False):
    canvas = Canvas(pygame.Surface((60 * scale, 14 * scale)), scale, (0, 0), zooming=zooming)
    view.draw(canvas, state, state, 1)
    return canvas.surface


def test_a_lit_clause_shows_from_afar_and_goes_dark_on_undo():
    view = PalaceView(PUZZLE)
    for state, colour, count in ((after_legs(4), YELLOW, 1), (after_legs(1), NIGHT, 0)):
        assert drawn(view, state, 2).get_at((2 * 28, 2 * 8))[:3] == colour
        assert view.caption(state) == f"{count} of 1 clauses lit"


def test_the_picture_is_sharp_again_once_a_zoom_ends():
    view, state = PalaceView(PUZZLE), after_legs(3)
    frames = (10, False), (12, True), (12, False)
    _, zooming, settled = (pygame.image.tobytes(drawn(view, state, *frame), "RGB") for frame in frames)
    assert zooming != settled == pygame.image.tobytes(drawn(PalaceView(PUZZLE), state, 12), "RGB")


def test_a_win_sounds_its_events_in_order_and_only_pipes_pause_it():
    view, state, sounds, pauses = PalaceView(PUZZLE), PUZZLE.rules.start(), [], 0
    for action in (action for leg in LEGS for action in leg.actions):
        before, state = state, PUZZLE.rules.step(state, action)
        sounds += [effect.sound for effect in view.effects(before, action, state)]
        pauses += view.duration(before, state) > 0
    events = [sound for sound in sounds if sound not in (None, "jump", "land", "bump")]
    assert events == ["power", "break", "pipe", "pipe", "switch", "pipe", "power", "pipe", "break"]
    assert pauses == 4
