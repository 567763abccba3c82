"""Can this position be won, and how? "Winnable" rests on a replayed win, "unwinnable" on a proof."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, takewhile
from typing import Any

from game.budget import Budget
from game.logic.formula import Assignment
from game.logic.solver import Core, find_core, satisfy
from game.play.mode import PLAYING, WON, Choices, Guide, Leg, Verdict
from game.play.puzzle import Puzzle

CORE_SECONDS = 2


@dataclass(frozen=True)
class Advice:
    """`legs` win from the position and end with `choices`. `reason` and `core` say why nothing can."""

    verdict: Verdict
    legs: Sequence[Leg] = ()
    choices: Choices | None = None
    shortest: bool = False
    mate_in: int | None = None
    reason: str = ""
    #: Whether the formula, with the choices made, is the cause. `with_core` then names the clauses.
    refuted: bool = False
    core: Core | None = None

    @property
    def actions(self) -> list[str]:
        return list(chain.from_iterable(leg.actions for leg in self.legs))


def advise(
    puzzle: Puzzle, state: Any, choices: Choices, budget: Budget, *, search: bool = False, known: Sequence[str] = ()
) -> Advice:
    """By the formula, where it can be trusted and `search` is off; then by a `known` win; then by search."""
    status = puzzle.rules.status(state)
    if status is WON:
        return Advice(Verdict.WINNABLE, choices=choices, shortest=True)
    if status is not PLAYING:
        return Advice(Verdict.UNWINNABLE, reason=status.reason)
    if puzzle.guide and not search:
        values = solve_position(puzzle.guide, state, choices, budget)
        if isinstance(values, Advice):
            return values
        legs = takewhile(lambda _: not budget.spent(), puzzle.guide.route(values, state, budget))
        if advice := _replayed(puzzle, legs, state, choices):
            return advice
    if known and (advice := _replayed(puzzle, [Leg(_rest_of(known, puzzle, state))], state, choices)):
        return advice
    finding = puzzle.mode.search(puzzle.rules, state, budget)
    if finding.verdict is Verdict.UNWINNABLE:
        return Advice(Verdict.UNWINNABLE, reason="Every way on has been searched, and none wins.")
    if finding.verdict is Verdict.WINNABLE and (advice := _replayed(puzzle, [Leg(finding.actions)], state, choices)):
        return replace(advice, shortest=finding.shortest, mate_in=finding.mate_in)
    return Advice(Verdict.UNKNOWN)


def solve_position(guide: Guide[Any], state: Any, choices: Choices, budget: Budget) -> Advice | Assignment:
    """Values that the position has not ruled out, or the advice that it is lost (or unknown, if time runs out)."""
    if reason := guide.dead_end(state):
        return Advice(Verdict.UNWINNABLE, reason=reason)
    needed = guide.still_needed(state)
    answer = satisfy(needed, budget, choices.final, choices.tentative)
    if answer.satisfiable is None:
        return Advice(Verdict.UNKNOWN)
    if answer.satisfiable:
        return guide.formula.complete(answer.model)
    untouched = not choices.final and list(map(set, needed)) == list(map(set, guide.formula.clauses))
    reason = "The formula has no solution." if untouched else "The play so far leaves the formula no solution."
    return Advice(Verdict.UNWINNABLE, reason=reason, refuted=True)


def _replayed(puzzle: Puzzle, legs: Iterable[Leg], state: Any, choices: Choices) -> Advice | None:
    """The legs as advice, cut at the win, if the rules agree that they win."""
    played = []
    for leg in legs:
        state, choices, count = puzzle.run(leg.actions, state, choices)
        if count:
            played.append(leg._replace(actions=leg.actions[:count]))
    return Advice(Verdict.WINNABLE, played, choices) if puzzle.rules.status(state) is WON else None


def _rest_of(win: Sequence[str], puzzle: Puzzle, state: Any) -> Sequence[str]:
    """What follows the last time that a win passes through `state`; nothing if it never does."""
    rules = puzzle.rules
    wanted, passing, found = rules.key(state), rules.start(), len(win)
    for position, action in enumerate(win):
        if rules.status(passing) is not PLAYING:
            break
        if rules.key(passing) == wanted:
            found = position
        passing = rules.step(passing, action)
    return win[found:]


def with_core(advice: Advice, puzzle: Puzzle, state: Any, choices: Choices, budget: Budget) -> Advice:
    """The verdict comes first; this takes a bounded time after it to name the clauses at fault."""
    if not (advice.refuted and puzzle.guide):
        return advice
    core = find_core(puzzle.guide.still_needed(state), budget.part(CORE_SECONDS), choices.final)
    return replace(advice, core=core)


def last_winnable(
    puzzle: Puzzle, actions: Sequence[str], budget: Budget, *, search: bool = False, known: Sequence[str] = ()
) -> int | None:
    """The most actions to keep, short of all, for which a win is found; None if not even the start has one.

    Every position before a winnable one is winnable, so this bisects.
    """
    state, choices = puzzle.rules.start(), Choices()
    best, low, high = None, 0, len(actions) - 1
    while low <= high and not budget.spent():
        middle = (low + high) // 2 if best is not None else 0
        reached, chosen, _ = puzzle.run(actions[best or 0 : middle], state, choices)
        share = budget.part(budget.seconds_left() / (2 if best is None else 4))
        if advise(puzzle, reached, chosen, share, search=search, known=known).verdict is Verdict.WINNABLE:
            best, low, state, choices = middle, middle + 1, reached, chosen
        elif best is None:
            break
        else:
            high = middle - 1
    return best
