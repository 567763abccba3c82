"""One play of one puzzle, with its whole history. Undo, redo, rewind and watching all move its cursor."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import repeat
from typing import Any, NamedTuple

from game.play.mode import PLAYING, WON, Choices, Status
from game.play.puzzle import Puzzle
from game.play.replay_file import RESTART

_CHECKPOINT_EVERY = 64
_RECENT_STATES = 2048


class Mark(NamedTuple):
    """The choices as they stand after `position` actions."""

    position: int
    choices: Choices


class Moment(NamedTuple):
    """A position in the history as it stood after the future had been dropped `cuts` times."""

    position: int
    cuts: int


class Session:
    """A *position* is a number of actions. A *gesture* is the run of actions that one undo takes back."""

    def __init__(self, puzzle: Puzzle, actions: Iterable[str] = (), start: tuple[Any, Choices] | None = None) -> None:
        """Starts after `actions`. Those that follow a win or a loss, up to the next restart, are dropped.

        `start` puts position 0 somewhere in the middle of a play, for a demonstration.
        """
        self.puzzle = puzzle
        self.actions: list[str] = []
        self.cursor = 0
        self.state, choices = start or (puzzle.rules.start(), Choices())
        self.marks = [Mark(0, choices)]
        #: The shortest attempt that has won, even if it has been undone since.
        self.best_win: list[str] | None = None
        #: For each action, whether it goes on with the gesture of the one before.
        self.joined = bytearray()
        self._restarts = [0]
        self._cuts: list[int] = []
        self._checkpoints = [self.state]
        self._recent: dict[int, Any] = {}
        self.extend(actions, repeat(False))

    @property
    def status(self) -> Status:
        return self.puzzle.rules.status(self.state)

    @property
    def choices(self) -> Choices:
        return self.choices_at(self.cursor)

    @property
    def attempt_start(self) -> int:
        """The position of the last restart."""
        return self._restarts[bisect_right(self._restarts, self.cursor) - 1]

    @property
    def attempt(self) -> list[str]:
        """The actions from the last restart to the cursor: a replay of the present state."""
        return self.actions[self.attempt_start : self.cursor]

    @property
    def finished(self) -> bool:
        """Won, with nothing to redo."""
        return self.cursor == len(self.actions) and self.status is WON

    @property
    def moment(self) -> Moment:
        return Moment(self.cursor, len(self._cuts))

    def passed_through(self, moment: Moment) -> bool:
        """Whether the present attempt came by that moment, or stands at it."""
        kept = min([self.cursor, *self._cuts[moment.cuts :]])
        return self.attempt_start <= moment.position <= kept

    def stands_at(self, moment: Moment) -> bool:
        return self.cursor == moment.position and self.passed_through(moment)

    def extend(self, actions: Iterable[str], joined: Iterable[int]) -> None:
        for action, is_joined in zip(actions, joined, strict=False):
            if action == RESTART or self.status is PLAYING:
                self._append(action, self._after(self.state, action), bool(is_joined))

    def do(self, action: str, joined: bool = False) -> bool:
        """Play an action in place of any that were undone. A refused one is not recorded, and returns False."""
        if self.status is not PLAYING:
            return False
        after = self._after(self.state, action)
        if after is self.state:
            return False
        self._append(action, after, joined)
        return True

    def restart(self) -> None:
        if self.cursor > self.attempt_start:
            self._append(RESTART, self._checkpoints[0], joined=False)

    def undo(self) -> None:
        self.seek(self.joined.rfind(0, 0, self.cursor))

    def redo(self) -> None:
        following = self.joined.find(0, self.cursor + 1)
        self.seek(len(self.actions) if following < 0 else following)

    def seek(self, position: int) -> None:
        self.cursor = min(max(position, 0), len(self.actions))
        self.state = self.state_at(self.cursor)

    def choices_at(self, position: int) -> Choices:
        return self.marks[bisect_right(self.marks, position, key=lambda mark: mark.position) - 1].choices

    def state_at(self, position: int) -> Any:
        known = position
        while known % _CHECKPOINT_EVERY and known not in self._recent:
            known -= 1
        state = self._recent[known] if known % _CHECKPOINT_EVERY else self._checkpoints[known // _CHECKPOINT_EVERY]
        for index in range(known, position):
            state = self._after(state, self.actions[index])
            self._remember(index + 1, state)
        return state

    def _after(self, state: Any, action: str) -> Any:
        return self._checkpoints[0] if action == RESTART else self.puzzle.rules.step(state, action)

    def _remember(self, position: int, state: Any) -> None:
        if len(self._recent) >= _RECENT_STATES:
            self._recent.clear()
        self._recent[position] = state

    def _append(self, action: str, after: Any, joined: bool) -> None:
        if self.cursor < len(self.actions):
            self._drop_future()
        so_far = choices = self.marks[-1].choices
        self.cursor += 1
        if action == RESTART:
            self._restarts.append(self.cursor)
            choices = self.marks[0].choices
        elif self.puzzle.guide:
            choices = self.puzzle.guide.observe(so_far, self.state, after)
        if choices is not so_far:
            self.marks.append(Mark(self.cursor, choices))
        self.actions.append(action)
        self.joined.append(joined)
        self.state = after
        self._remember(self.cursor, after)
        if self.cursor % _CHECKPOINT_EVERY == 0:
            self._checkpoints.append(after)
        if self.status is WON:
            self.best_win = min(self.attempt, self.best_win or self.attempt, key=len)

    def _drop_future(self) -> None:
        self._cuts.append(self.cursor)
        del self.actions[self.cursor :]
        del self.joined[self.cursor :]
        del self._checkpoints[self.cursor // _CHECKPOINT_EVERY + 1 :]
        del self._restarts[bisect_right(self._restarts, self.cursor) :]
        del self.marks[bisect_right(self.marks, self.cursor, key=lambda mark: mark.position) :]
        self._recent = {position: state for position, state in self._recent.items() if position <= self.cursor}
