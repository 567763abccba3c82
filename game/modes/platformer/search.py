"""Search in strides: each move holds one set of buttons for a few frames, as a player would.

Strides and a coarse `key` skip positions, so finding no way proves nothing.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from game.budget import Budget
from game.modes.platformer.body import AIR, CLING, CUT, Body
from game.play.mode import PLAYING, WON, Finding, Rules, S, Verdict
from game.play.search import best_first

#: An action, and the most frames to hold it for.
Hold = tuple[str, int]


def held_search(
    rules: Rules[S],
    start: S,
    budget: Budget,
    *,
    holds: Callable[[S], Iterable[Hold]],
    key: Callable[[S], Hashable],
    is_goal: Callable[[S], bool] | None = None,
    estimate: Callable[[S], float] = lambda state: 0,
    interrupts: Callable[[S, S], bool] | None = None,
) -> Finding:
    """The way to a goal (a win, by default), ending on the frame that reaches it: `WINNABLE` or `UNKNOWN`.

    States with equal `key` count as one. `estimate` is in frames. A hold ends early once
    `interrupts(state at its start, state now)`, as on landing.
    """
    step, status = rules.step, rules.status
    reached = is_goal or (lambda state: status(state) is WON)

    def moves(origin: S) -> Iterator[tuple[Sequence[str], S]]:
        for action, most in holds(origin):
            state, count = origin, 0
            while count < most:
                state, count = step(state, action), count + 1
                if status(state) is not PLAYING or (is_goal and is_goal(state)):
                    break
                if interrupts and interrupts(origin, state):
                    break
            if status(state) is PLAYING or reached(state):
                yield (action,) * count, state

    def identity(state: S) -> Hashable:
        # A goal must not be taken for a near miss that has the same key.
        return None if reached(state) else key(state)

    finding = best_first(start, moves, reached, budget, key=identity, estimate=estimate)
    return finding if finding.verdict is Verdict.WINNABLE else Finding(Verdict.UNKNOWN)


def steering(body: Body) -> Sequence[str]:
    """The actions of L, R and J that differ for this body, with U and D for a climber. Grabbing is the mode's."""
    if body.mode == CLING:
        return _CLIMBING
    return _JUMPING if body.mode != AIR or body.grace or body.vy < -CUT else _FALLING


_FALLING = (".", "L", "R")
_JUMPING = (*_FALLING, "J", "LJ", "RJ")
_CLIMBING = (*_JUMPING, "U", "D", "LU", "RU", "LD", "RD", "DJ", "LDJ", "RDJ")


def coarse(body: Body, grain: int) -> tuple[int, int, int, int]:
    """A body for a search's `key`: its place to within `grain` units, its mode and roughly its rise or fall."""
    return body.x // grain, body.y // grain, body.mode, body.vy * 2 // grain
