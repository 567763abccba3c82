"""Searching the game itself, move by move: for a win, or for a walk that changes nothing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter

from game.budget import Budget
from game.modes.towers.rules import LET_GO, State, TowersRules
from game.modes.towers.space import HEADINGS, UP, cell_of, distance, z_of
from game.play.mode import WON, Finding, Outcome, Verdict
from game.play.search import best_first, polished

#: What the hasty search would pay, in moves, to be one level nearer to the exit.
_WORTH_OF_A_LEVEL = 12
#: How far below both of its ends a walk may go. Without a bound, one that fails would flood the whole tower.
_DEEPEST_DETOUR = 6
_WALKING = (*HEADINGS, LET_GO)
_position = attrgetter("position")


def search(rules: TowersRules, state: State, budget: Budget) -> Finding:
    return polished(any_win(rules, state, budget), partial(shortest_win, rules, state), budget)


def any_win(rules: TowersRules, state: State, budget: Budget) -> Finding:
    """Tries high ground first, but in the end everything."""
    if not rules.terrain.exits:
        return Finding(Verdict.UNWINNABLE)
    gaps = _gaps_to_exits(rules)
    return _win(rules, state, budget, lambda node: _WORTH_OF_A_LEVEL * gaps(node.foothold + UP)[2])


def shortest_win(rules: TowersRules, state: State, budget: Budget) -> Finding:
    # No move gains more than one cell along any axis, a fall aside.
    gaps = _gaps_to_exits(rules)
    finding = _win(rules, state, budget, lambda node: max(gaps(node.spot)))
    return finding._replace(shortest=finding.verdict is Verdict.WINNABLE)


def _gaps_to_exits(rules: TowersRules) -> Callable[[int], tuple[int, int, int]]:
    """The columns, rows and levels upwards from a spot to the box around all the places that win."""
    columns, rows, heights = zip(*map(cell_of, rules.terrain.exits), strict=True)
    west, east, north, south, lowest = min(columns), max(columns), min(rows), max(rows), min(heights) + 1

    def gaps(spot: int) -> tuple[int, int, int]:
        column, row, z = cell_of(spot)
        return max(west - column, column - east, 0), max(north - row, row - south, 0), max(lowest - z, 0)

    return gaps


def _win(rules: TowersRules, state: State, budget: Budget, estimate: Callable[[State], float]) -> Finding:
    def moves(node: State) -> Iterator[tuple[str, State]]:
        return safe_moves(rules, node, rules.actions(node))

    return best_first(state, moves, lambda node: node.status is WON, budget, key=_position, estimate=estimate)


def safe_moves(rules: TowersRules, state: State, actions: Iterable[str]) -> Iterator[tuple[str, State]]:
    """Those of the actions that are legal and do not kill."""
    for action in actions if state.status is not WON else ():
        after = rules.step(state, action)
        if after is not state and after.status.outcome is not Outcome.LOST:
            yield action, after


def walk(
    rules: TowersRules, state: State, target: int, budget: Budget, arrived: Callable[[State], bool] | None = None
) -> Sequence[str] | None:
    """A way to stand at `target`, or to have `arrived` near it, that wears no block but the one underfoot now."""
    lowest = min(z_of(state.spot), z_of(target)) - _DEEPEST_DETOUR

    def moves(node: State) -> Iterator[tuple[str, State]]:
        for action, after in safe_moves(rules, node, _WALKING):
            if z_of(after.spot) >= lowest and (node is state or not after.worn):
                yield action, after

    goal = arrived or (lambda node: node.spot == target and not node.grip)
    found = best_first(state, moves, goal, budget, key=_position, estimate=lambda node: distance(node.spot, target))
    return found.actions if found.verdict is Verdict.WINNABLE else None
