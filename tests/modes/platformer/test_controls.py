"""The filter between a player's buttons and the recorded actions."""

import pytest

from game.modes.platformer.body import STAND, Body
from game.modes.platformer.buttons import JUMP, LEFT, RIGHT
from game.modes.platformer.controls import Controls
from game.ui.view import Button

NONE, SPACE = frozenset(), frozenset({Button.PRIMARY})
STANDING, FALLING = Body(0, 0, STAND), Body(0, 0, vy=9)


@pytest.mark.parametrize(("early", "action"), [(1, "J"), (5, "J"), (6, ".")])
def test_an_early_press_jumps_on_landing(early, action):
    controls = Controls()
    for frame in range(early):
        controls.action(NONE, NONE if frame else SPACE, FALLING)
    assert controls.action(NONE, NONE, STANDING) == action


def test_holding_jump_rises_but_does_not_hop():
    controls = Controls()
    assert controls.action(SPACE, SPACE, STANDING) == "J"
    assert controls.action(SPACE, NONE, FALLING) == "J"
    assert controls.action(SPACE, NONE, STANDING) == "."


def test_a_tap_shorter_than_a_frame_counts_and_a_turn_is_sent_once():
    controls, both = Controls(), frozenset({Button.DOWN, Button.TURN_LEFT})
    assert controls.action(NONE, both, STANDING) == "DQ"
    assert controls.action(both, NONE, STANDING) == "D"


def test_buttons_that_a_mode_does_not_read_are_left_out():
    everything = frozenset(Button)
    assert Controls(LEFT | RIGHT | JUMP).action(everything, everything, STANDING) == "LRJ"
