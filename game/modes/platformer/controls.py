"""From a player's buttons to one frame's action. Replays record what comes out, so they bypass this."""

from game.modes.platformer import buttons
from game.modes.platformer.body import AIR, Body
from game.ui.view import Button

BUFFER = 6

_DIRECTIONS = {
    Button.LEFT: buttons.LEFT,
    Button.RIGHT: buttons.RIGHT,
    Button.UP: buttons.UP,
    Button.DOWN: buttons.DOWN,
}
_ONCE_A_PRESS = {
    Button.SECONDARY: buttons.PULL,
    Button.TURN_LEFT: buttons.TURN_LEFT,
    Button.TURN_RIGHT: buttons.TURN_RIGHT,
}


class Controls:
    """A jump pressed up to five frames early happens on landing, and holding the key does not hop.

    `read` is the set of buttons that the mode's rules read; others stay out of its replays.
    """

    def __init__(self, read: int = 0xFF) -> None:
        self._read = read
        self._waiting = 0

    def action(self, held: frozenset[Button], pressed: frozenset[Button], body: Body) -> str:
        down = sum(_DIRECTIONS.get(button, 0) for button in held | pressed)
        down |= sum(_ONCE_A_PRESS.get(button, 0) for button in pressed)
        if Button.PRIMARY in pressed:
            self._waiting = BUFFER
        if body.mode == AIR and not body.grace:
            jumping, self._waiting = Button.PRIMARY in held, max(self._waiting - 1, 0)
        else:
            jumping, self._waiting = self._waiting > 0, 0
        return buttons.ACTIONS[(down | buttons.JUMP * jumping) & self._read]
