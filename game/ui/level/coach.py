"""Answers the player from another thread: hints, the way back to a sure win, and the way on to the next choice."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from game.budget import Budget
from game.play.advice import Advice, advise, last_winnable, with_core
from game.play.hints import Hint, chores, graded_hints, stored_win
from game.play.mode import PLAYING, Verdict
from game.play.session import Moment, Session
from game.ui.task import Task

T = TypeVar("T")

_THINKING_SECONDS = 12


class _Question(NamedTuple):
    doing: str
    task: Task[Any]
    moment: Moment
    then: Callable[[Any], None]


class _Answer(NamedTuple):
    moment: Moment
    advice: Advice
    hints: Sequence[Hint]
    #: The whole attempt that wins. Later hints keep to it, so that following them cannot go round in circles.
    win: Sequence[str]


class Coach:
    """An answer counts only if the play still stands where it was asked."""

    def __init__(self, session: Session) -> None:
        self._session, self._puzzle = session, session.puzzle
        self._question: _Question | None = None
        self._answer: _Answer | None = None
        self._grade = 0
        self._remark = session.moment, ""

    @property
    def doing(self) -> str:
        """What it is working on, for the player to read."""
        return f"{self._question.doing}… {self._question.task.progress}" if self._question else ""

    @property
    def advice(self) -> Advice | None:
        """What it has said of the present position. Whatever follows a lost position is lost."""
        if (answer := self._answer) is None:
            return None
        holds = self._session.passed_through if answer.advice.verdict is Verdict.UNWINNABLE else self._session.stands_at
        return answer.advice if holds(answer.moment) else None

    @property
    def hint(self) -> Hint | None:
        """The last hint given here."""
        return self._answer.hints[self._grade] if self._answer and self._answer.hints and self.advice else None

    @property
    def remark(self) -> str:
        """What came of the last question here, if it was not a hint."""
        moment, text = self._remark
        return text if self._session.stands_at(moment) else ""

    def say(self, text: str) -> None:
        self._remark = self._session.moment, text

    def update(self) -> None:
        question = self._question
        if question and not self._session.stands_at(question.moment):
            self.stop()
        elif question and question.task.done:
            self._question = None
            question.then(question.task.result())

    def stop(self) -> None:
        if self._question:
            self._question.task.cancel()
        self._question = None

    def next_hint(self, then: Callable[[Hint], None]) -> None:
        """Each call in one position gives away more. If it is not winnable, `advice` says so instead."""
        self.say("")
        if self._answer and self.hint:
            self._grade = min(self._grade + 1, len(self._answer.hints) - 1)
            then(self._answer.hints[self._grade])
            return
        session, puzzle = self._session, self._puzzle
        moment, state, choices, attempt = session.moment, session.state, session.choices, session.attempt

        def work(budget: Budget) -> _Answer:
            known = self._known_win()
            advice = with_core(advise(puzzle, state, choices, budget, known=known), puzzle, state, choices, budget)
            if not advice.legs:
                return _Answer(moment, advice, (), known)
            hints = graded_hints(puzzle, state, choices, advice)
            return _Answer(moment, advice, hints, attempt + advice.actions)

        def receive(answer: _Answer) -> None:
            self._answer, self._grade = answer, 0
            if answer.hints:
                then(answer.hints[0])

        if session.status is PLAYING:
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
        if self._session.status is PLAYING:
            self._ask("Finding the way", lambda budget: chores(puzzle, state, choices, budget), then)

    def _ask(self, doing: str, work: Callable[[Budget], T], then: Callable[[T], None]) -> None:
        """Asking again does not start again, or an impatient player would never get an answer."""
        asked = self._question
        if not (asked and asked.doing == doing and self._session.stands_at(asked.moment)):
            self.stop()
            # Replaying the win of a large formula takes seconds in itself.
            clauses = len(self._puzzle.guide.formula.clauses) if self._puzzle.guide else 0
            self._question = _Question(doing, Task(work, _THINKING_SECONDS + clauses / 30), self._session.moment, then)

    def _known_win(self) -> Sequence[str]:
        return self._answer.win if self._answer else stored_win(self._puzzle)
