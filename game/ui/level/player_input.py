"""Turns the player's keys and mouse into actions, through the mode's view."""

from collections.abc import Callable, Sequence

from game.play.mode import PLAYING
from game.ui.gui import Gui
from game.ui.level.playback import Playback
from game.ui.level.stage import Stage
from game.ui.view import Button, Pointer


class PlayerInput:
    def __init__(self, stage: Stage, playback: Playback) -> None:
        self._stage, self._view, self._playback, self._session = stage, stage.view, playback, playback.session
        #: Real time stands still until a button is pressed: at the start, and after any pause or rewind.
        self.running = False
        self._pressed: set[Button] = set()
        self._gesture_start: int | None = None

    def live_frames(self, gui: Gui) -> Callable[[], str] | None:
        """Real time: what gives this frame's actions, unless the game stands still."""
        pressed = {intent for intent in gui.input.pressed if isinstance(intent, Button)}
        held = gui.input.held_buttons
        if pressed:
            self._stage.camera.follow()
        started = self.running or (bool(pressed) and self._playback.finish())
        self.running = started and self._session.status is PLAYING
        self._pressed = self._pressed | pressed if self.running else set()

        def frame() -> str:
            action = self._view.frame(held, frozenset(self._pressed), self._session.state)
            self._pressed.clear()
            return action

        return frame if self.running else None

    def take_turns(self, gui: Gui) -> None:
        for button in Button:
            # A held key waits for a long run; a fresh press skips to its end.
            if button in gui.input.pressed or (button in gui.input and not self._playback.queued):
                self._stage.camera.follow()
                if self._can_act():
                    self._perform(self._view.press(button, gui.input.held_buttons, self._session.state))
        self._point(gui)

    def _can_act(self) -> bool:
        return self._playback.finish() and self._session.status is PLAYING

    def _point(self, gui: Gui) -> None:
        input, place, on_stage = gui.input, self._stage.world(gui), self._stage.under_mouse(gui)
        moved = input.moved != (0, 0)
        if input.click == "down" and on_stage:
            if self._can_act():
                self._gesture_start = self._session.cursor
                self._pointer(Pointer("down", *place))
        elif self._gesture_start is not None:
            # The button may also have been let go unseen: over a menu, or in another window.
            if moved and (input.dragging or input.click) and self._can_act():
                self._pointer(Pointer("drag", *place))
            if input.click == "up":
                self._pointer(Pointer("up", *place))
            if not input.dragging:
                self._gesture_start = None
        elif moved and on_stage and not input.panning:
            self._pointer(Pointer("hover", *place))

    def _pointer(self, pointer: Pointer) -> None:
        if self._session.status is PLAYING:
            joined = self._gesture_start not in (None, self._session.cursor) or self._playback.queued
            self._perform(self._view.point(pointer, self._session.state), joined)

    def _perform(self, actions: Sequence[str], joined: bool = False) -> None:
        if actions and self._playback.finish():
            self._playback.perform(actions, joined)
