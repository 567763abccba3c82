"""Proves from another thread, unasked, that the play of a formula's level is lost."""

from functools import partial
from typing import Any

from game.budget import Budget
from game.logic.formula import Assignment
from game.play.advice import Advice, solve_position, with_core
from game.play.mode import PLAYING, Choices, Guide, Verdict
from game.play.session import Moment, Session
from game.ui.task import Task

_CHECK_SECONDS = 12
_CHECK_EVERY = 0.3


class Lookout:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._check: Task[Advice | None] | None = None
        self._checked: Moment | None = None
        self._found: Advice | None = None
        self._wait = 0.0
        #: The last solution found. While it fits the play, the solver is not needed.
        self._values: Assignment = frozenset()

    @property
    def busy(self) -> bool:
        return self._check is not None

    @property
    def loss(self) -> Advice | None:
        """Whatever follows a lost position is lost."""
        return self._found if self._checked and self._session.passed_through(self._checked) else None

    def update(self, seconds: float) -> None:
        session, guide = self._session, self._session.puzzle.guide
        if self._checked and not session.passed_through(self._checked):
            self.stop()
        if self._check and self._check.done:
            self._found, self._check = self._check.result(), None
        self._wait -= seconds
        settled = self._found or (self._checked and session.stands_at(self._checked))
        if guide and self._wait <= 0 and not (self._check or settled) and session.status is PLAYING:
            self._checked, self._wait = session.moment, _CHECK_EVERY
            self._check = Task(partial(self._prove_lost, guide, session.state, session.choices), _CHECK_SECONDS)

    def stop(self) -> None:
        """Drop the work in hand and what it has found."""
        if self._check:
            self._check.cancel()
        self._check = self._checked = self._found = None

    def _prove_lost(self, guide: Guide[Any], state: Any, choices: Choices, budget: Budget) -> Advice | None:
        values = self._values
        fitting = choices.final <= values and not any(map(values.isdisjoint, guide.still_needed(state)))
        if fitting and not guide.dead_end(state):
            return None
        found = solve_position(guide, state, choices, budget)
        if not isinstance(found, Advice):
            self._values = found
        elif found.verdict is Verdict.UNWINNABLE:
            return with_core(found, self._session.puzzle, state, choices, budget)
        return None
