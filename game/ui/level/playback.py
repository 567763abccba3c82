"""Moves a session on at the pace of its animations. Animation never delays input: new input ends it."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from game.play.mode import PLAYING
from game.play.replay_file import RESTART
from game.play.session import Session
from game.ui.view import STEP_SECONDS, Effect, View

FRAME = 1 / 60
#: A long run of actions is hurried so as to take about this many seconds.
_RUN_SECONDS = 2.5
_WORK_PER_FRAME = 0.006
#: A longer queue than this would hold up a frame if it were played at once.
_MOST_AT_ONCE = 500
_RUSH = 1e6


class Playback:
    def __init__(self, session: Session, view: View[Any]) -> None:
        self.session, self.view = session, view
        self.before = session.state
        #: Whether it plays on through the session's recorded future, and how fast that or real time goes.
        self.rolling = False
        self.speed = 1.0
        self.effects: list[Effect] = []
        self._queue: deque[str] = deque()
        self._joined = False
        self._hurry, self._linger = 1.0, 0.0
        self._elapsed = self._duration = 0.0

    @property
    def blend(self) -> float:
        return min(self._elapsed / self._duration, 1) if self._duration else 1

    @property
    def queued(self) -> bool:
        return bool(self._queue)

    @property
    def moving(self) -> bool:
        return self.rolling or self.queued or self.blend < 1

    def perform(self, actions: Sequence[str], joined: bool = False) -> None:
        """Play these as one gesture, or `joined` to the last, in place of any that are still queued."""
        self.stop()
        self._queue.extend(actions)
        self._joined = joined
        brisk = 2 if len(actions) > 2 and not self.session.puzzle.mode.real_time else 1
        self._hurry = max(len(actions) * _usual_duration(self.session) / _RUN_SECONDS, brisk)
        self._elapsed = self._duration = 0

    def roll(self, speed: float, delay: float = 0, linger: float = 0) -> None:
        """Play the recorded future, `delay` seconds from now, and count as moving `linger` seconds past its end."""
        self._rest()
        self.rolling, self.speed, self._duration, self._linger = True, speed, delay * speed, linger * speed

    def leisurely(self, seconds: float) -> float:
        """A speed at which each action of the session can be followed, or the least that ends within `seconds`."""
        actions = len(self.session.actions)
        return max(actions * _usual_duration(self.session) / seconds, 1 if self.session.puzzle.mode.real_time else 0.35)

    def finish(self) -> bool:
        """Play at once whatever is queued. If that is too much, rush through it over the next frames and say False."""
        if len(self._queue) > _MOST_AT_ONCE:
            self._hurry = _RUSH
        elif self._queue:
            while self._queue:
                self._joined |= self.session.do(self._queue.popleft(), self._joined)
            self._rest()
        return not self._queue

    def stop(self) -> None:
        self._queue.clear()
        self.rolling = False

    def jump(self, move: Callable[[], None]) -> None:
        """Undo, seek or restart. One step either way slides; anything longer cuts."""
        self.stop()
        before, position = self.session.state, self.session.cursor
        move()
        self._rest()
        if abs(self.session.cursor - position) == 1 and not self.session.puzzle.mode.real_time:
            self.before, self._duration = before, 0.08

    def update(self, seconds: float, live: Callable[[], str] | None = None) -> None:
        """`live` gives the player's next frame, in real time."""
        self._elapsed += seconds * (self._hurry if self._queue else self.speed)
        deadline = time.perf_counter() + _WORK_PER_FRAME
        while self._elapsed >= self._duration:
            spare, hurried = self._elapsed - self._duration, self.queued
            if not self._advance(live):
                self._elapsed = self._duration
                return
            # The end of a hurried run is not carried into what follows it.
            self._elapsed = min(spare, self._duration) if hurried and not self._queue else spare
            if time.perf_counter() > deadline and not live:
                self._elapsed = min(spare, self._duration)
                return

    def _rest(self) -> None:
        self.before, self._elapsed, self._duration = self.session.state, 0, 0

    def _advance(self, live: Callable[[], str] | None) -> bool:
        session, before = self.session, self.session.state
        if self._queue and session.status is PLAYING:
            action = self._queue.popleft()
            self._joined |= session.do(action, self._joined)
        elif self.rolling and session.cursor < len(session.actions):
            action = session.actions[session.cursor]
            session.seek(session.cursor + 1)
        elif live and session.status is PLAYING:
            action = live()
            session.do(action)
        elif self._linger:
            self.before, self._duration, self._linger = before, self._linger, 0
            return True
        else:
            self.stop()
            return False
        if action == RESTART:
            self._rest()
            return True
        self.before, self._duration = before, max(self.view.duration(before, session.state), FRAME)
        if len(self.effects) < 16:
            self.effects += self.view.effects(before, action, session.state)
        return True


def _usual_duration(session: Session) -> float:
    return FRAME if session.puzzle.mode.real_time else STEP_SECONDS
