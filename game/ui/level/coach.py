"""Watches a play from another thread: proves it lost, gives hints, and finds the way back to a sure win."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from game.budget import Budget
from game.play.advice import Advice, advise, last_winnable, solve_position, with_core
from game.play.hints import Hint, chores, graded_hints, stored_win
from game.play.mode import PLAYING, Verdict
from game.play.session import Session
from game.ui.task import Task

T = TypeVar("T")

_HINT_SECONDS = 12
_CHECK_EVERY = 0.3


class Coach:
    """An answer counts only if the play still stands where it was asked."""

    def __init__(self, session: Session) -> None:
        self._session, self._puzzle = session, session.puzzle
        self._known: Sequence[str] | None = None
        self._asked: tuple[Task[Any], Any, Callable[[Any], None]] | None = None
        self._check: tuple[Task[Advice | None], int, Any] | None = None
        self._checked: Any = None
        self._since_check = _CHECK_EVERY
        self._loss: tuple[Advice, int, Any] | None = None
        self._advice: tuple[Advice, Any] | None = None
        self._hints: list[Hint] = []
        self._grade = 0
        #: What it is working on, for the player to read.
        self.doing = ""

    @property
    def busy(self) -> bool:
        return bool(self._asked or self._check)

    @property
    def progress(self) -> str:
        return self._asked[0].progress if self._asked else ""

    @property
    def advice(self) -> Advice | None:
        """What is known of the present position."""
        if self._loss and self._passes_through(*self._loss[1:]):
            return self._loss[0]
        return self._advice[0] if self._advice and self._advice[1] is self._session.state else None

    @property
    def hint(self) -> Hint | None:
        """The last hint given here."""
        return self._hints[self._grade - 1] if self._grade and self.advice and self.advice.legs else None

    def _passes_through(self, position: int, state: Any) -> bool:
        """Whatever follows a lost position is lost."""
        session, key = self._session, self._puzzle.rules.key
        if not session.attempt_start <= position <= session.cursor:
            return False
        return session.state_at(position) is state or key(session.state_at(position)) == key(state)

    def update(self, seconds: float, watchful: bool) -> None:
        if self._asked:
            task, state, then = self._asked
            if state is not self._session.state:
                self.cancel()
            elif task.done:
                self._asked, self.doing = None, ""
                then(task.result())
        self._since_check += seconds
        if self._check and self._check[0].done:
            (check, position, state), self._check = self._check, None
            if loss := check.result():
                self._loss = loss, position, state
        elif watchful and not self._check and self._since_check >= _CHECK_EVERY:
            self._start_check()

    def _start_check(self) -> None:
        """Only the quick half of `advise`: a proof of a loss. A win is looked for when the player asks."""
        puzzle, state, choices = self._puzzle, self._session.state, self._session.choices
        known_lost = self.advice and self.advice.verdict is Verdict.UNWINNABLE
        if (
            (guide := puzzle.guide) is None
            or state is self._checked
            or known_lost
            or self._session.status is not PLAYING
        ):
            return

        def check(budget: Budget) -> Advice | None:
            found = solve_position(guide, state, choices, budget)
            if isinstance(found, Advice) and found.verdict is Verdict.UNWINNABLE:
                return with_core(found, puzzle, state, choices, budget)
            return None

        self._checked, self._since_check = state, -len(guide.formula.clauses) / 500
        self._check = Task(check, _HINT_SECONDS), self._session.cursor, state

    def cancel(self) -> None:
        if self._asked:
            self._asked[0].cancel()
        self._asked, self.doing = None, ""

    def close(self) -> None:
        self.cancel()
        if self._check:
            self._check[0].cancel()

    def _ask(self, doing: str, work: Callable[[Budget], T], then: Callable[[T], None]) -> None:
        self.cancel()
        self._asked, self.doing = (Task(work, _HINT_SECONDS), self._session.state, then), doing

    def _known_win(self) -> Sequence[str]:
        if self._known is None:
            self._known = stored_win(self._puzzle)
        return self._known

    def next_hint(self, then: Callable[[Hint], None]) -> None:
        """Each call in one position gives away more. If it is not winnable, `advice` says so instead."""
        if self.advice and self.advice.legs:
            self._grade = min(self._grade + 1, len(self._hints))
            then(self._hints[self._grade - 1])
            return
        session = self._session
        puzzle, state, choices, attempt = self._puzzle, session.state, session.choices, session.attempt

        def work(budget: Budget) -> Advice:
            advice = advise(puzzle, state, choices, budget, known=self._known_win())
            return with_core(advice, puzzle, state, choices, budget)

        def receive(advice: Advice) -> None:
            self._advice, self._grade = (advice, state), 0
            if advice.verdict is Verdict.UNWINNABLE:
                self._loss = advice, session.cursor, state
            elif advice.legs:
                # Later hints keep to this win, so that following them cannot go round in circles.
                self._known, self._hints = attempt + advice.actions, graded_hints(puzzle, choices, advice)
                self.next_hint(then)

        self._ask("Thinking", work, receive)

    def find_rescue(self, then: Callable[[int | None], None]) -> None:
        """`then` gets the last position from which a win is certain, which may be the present one."""
        puzzle, attempt, start = self._puzzle, self._session.attempt, self._session.attempt_start
        state, choices = self._session.state, self._session.choices

        def work(budget: Budget) -> int | None:
            known = self._known_win()
            if advise(puzzle, state, choices, budget.part(3), known=known).verdict is Verdict.WINNABLE:
                return start + len(attempt)
            kept = last_winnable(puzzle, attempt, budget, known=known)
            return None if kept is None else start + kept

        self._ask("Looking back for a sure win", work, then)

    def find_chores(self, then: Callable[[list[str]], None]) -> None:
        puzzle, state, choices = self._puzzle, self._session.state, self._session.choices
        self._ask("Finding the way", lambda budget: chores(puzzle, state, choices, budget), then)
