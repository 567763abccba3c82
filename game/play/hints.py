"""Help for a player, from the gentlest nudge to the moves themselves, and the stretches that need no thought."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from game.budget import Budget
from game.errors import InputError
from game.logic.formula import Formula
from game.play.advice import Advice, advise
from game.play.mode import PLAYING, Choices, Verdict
from game.play.puzzle import Puzzle
from game.play.recordings import played_actions, replays_beside
from game.play.replay_file import read_replay
from game.play.session import Session

#: The most actions that a hint acts out, and the least frames that count as a move in real time.
MOVE_FRAMES = 90
_IDLE = "."


class Hint(NamedTuple):
    """It points at a clause or a literal, or it has `actions`, which are only shown unless `play` is set."""

    text: str
    clause: int = 0
    literal: int = 0
    actions: Sequence[str] = ()
    play: bool = False


class NoSolutionError(InputError):
    def __init__(self, verdict: Verdict, reason: str) -> None:
        super().__init__(f"There is no solution to watch. {reason or 'None was found in time, and none is ruled out.'}")
        self.verdict = verdict


def graded_hints(puzzle: Puzzle, state: Any, choices: Choices, advice: Advice) -> list[Hint]:
    """For a position that is still being played, and that `advice` wins. Each gives away more than the last.

    In real time, what is played for the player ends where the hero has a footing, not in the middle of a jump.
    """
    first = advice.legs[0].actions
    if puzzle.mode.real_time:
        stretch = _up_to_a_rest(puzzle, state, advice.actions, len(first) if puzzle.guide else MOVE_FRAMES)
        move = stretch[:MOVE_FRAMES] if puzzle.guide else stretch
    else:
        move = list(takewhile(first[0].__eq__, first[:MOVE_FRAMES]))
        stretch = first if puzzle.guide else move
    hints = []
    if puzzle.guide:
        formula = puzzle.guide.formula
        if literal := next((leg.literal for leg in advice.legs if leg.literal), 0):
            if number := _telling_clause(formula, choices, literal, advice):
                text = f"Think about clause {number}: {formula.clause_text(formula.clauses[number - 1])}."
                hints.append(Hint(text, clause=number))
            value = "true" if literal > 0 else "false"
            hints.append(Hint(f"Make {formula.name(abs(literal))} {value}.", literal=literal))
        elif number := next((leg.clause for leg in advice.legs if leg.clause), 0):
            hints.append(Hint(f"Your choices work. Clause {number} comes next.", clause=number))
    return [*hints, Hint("This is the next move.", actions=move), Hint("", actions=stretch, play=True)]


def _up_to_a_rest(puzzle: Puzzle, state: Any, actions: Sequence[str], least: int) -> Sequence[str]:
    for count, action in enumerate(actions, 1):
        state = puzzle.rules.step(state, action)
        if puzzle.rules.status(state) is not PLAYING or (count >= least and puzzle.mode.at_rest(state)):
            return actions[:count]
    return actions


def _telling_clause(formula: Formula, choices: Choices, literal: int, advice: Advice) -> int:
    """Of the open clauses that hold the literal, the one that the advised win has fewest other ways to serve."""
    values = advice.choices.literals if advice.choices else frozenset()
    candidates = [
        (len(values.intersection(clause)), len(clause), number)
        for number, clause in enumerate(formula.clauses, 1)
        if literal in clause and choices.final.isdisjoint(clause)
    ]
    return min(candidates)[2] if candidates else 0


def chores(puzzle: Puzzle, state: Any, choices: Choices, budget: Budget) -> list[str]:
    """The actions up to the next real choice. No solver is asked, so they give nothing away."""
    if puzzle.guide is None:
        return []
    route = puzzle.guide.route(puzzle.guide.formula.complete(choices.literals), state, budget)
    legs = takewhile(lambda leg: not (leg.literal or budget.spent()), route)
    actions = [action for leg in legs for action in leg.actions]
    return actions + _landing(puzzle, state, choices, actions) if actions and puzzle.mode.real_time else actions


def _landing(puzzle: Puzzle, state: Any, choices: Choices, actions: Sequence[str]) -> list[str]:
    """The idle frames that bring the hero to a footing after `actions`, if that is safe and chooses nothing."""
    state, choices, _ = puzzle.run(actions, state, choices)
    for frames in range(MOVE_FRAMES):
        if puzzle.mode.at_rest(state):
            return [_IDLE] * frames
        state, chosen, _ = puzzle.run([_IDLE], state, choices)
        if puzzle.rules.status(state) is not PLAYING or chosen.final != choices.final:
            break
    return []


def back_to_footing(session: Session, position: int) -> None:
    """Seek the last position up to this one in which the hero is not in the air."""
    session.seek(position)
    while session.cursor > session.attempt_start and not session.puzzle.mode.at_rest(session.state):
        session.seek(session.cursor - 1)


def back_to_last_choice(session: Session) -> None:
    made = [
        mark.position
        for earlier, mark in zip(session.marks, session.marks[1:], strict=False)
        if session.attempt_start < mark.position <= session.cursor and mark.choices[:2] != earlier.choices[:2]
    ]
    if made and session.puzzle.mode.real_time:
        back_to_footing(session, max(made[-1] - MOVE_FRAMES, session.attempt_start))
    elif made:
        session.seek(made[-1])
        session.undo()


def solution_session(puzzle: Puzzle, budget: Budget) -> Session:
    """A win to watch, wound back to its start."""
    advice = advise(puzzle, puzzle.rules.start(), Choices(), budget, known=stored_win(puzzle))
    if advice.verdict is not Verdict.WINNABLE:
        raise NoSolutionError(advice.verdict, advice.reason)
    budget.report("Replaying the solution")
    session = Session(puzzle, advice.actions)
    session.seek(0)
    return session


def stored_win(puzzle: Puzzle) -> list[str]:
    """The first replay beside the map that claims to win. `advise` checks it before anyone is told."""
    with suppress(OSError):
        for path in replays_beside(puzzle.path) if puzzle.path else ():
            with suppress(InputError):
                if (replay := read_replay(path)).headers.get("expect", "won") == "won":
                    return played_actions(replay, puzzle)
    return []
