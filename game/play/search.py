"""Best-first search over any moves. A move is a run of actions, such as a walk or a held button."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from heapq import heappop, heappush
from typing import TypeVar

from game import limits
from game.budget import Budget
from game.play.mode import Finding, Verdict

Node = TypeVar("Node")

_POLISH_SECONDS = 3

_Trail = tuple[Sequence[str], "_Trail"] | None


def best_first(
    start: Node,
    moves: Callable[[Node], Iterable[tuple[Sequence[str], Node]]],
    is_goal: Callable[[Node], bool],
    budget: Budget,
    *,
    key: Callable[[Node], Hashable] | None = None,
    estimate: Callable[[Node], float] = lambda node: 0,
) -> Finding:
    """A*, where a move costs its number of actions.

    `UNWINNABLE` means that these moves reach no goal: pass it on only if they lose nothing. Likewise
    `shortest` is left false for the caller to set, if its estimate never overstates and its moves are complete.
    """
    costs: dict[Hashable, int] = {key(start) if key else start: 0}
    # Among equal totals the deepest node goes first, which reaches a goal sooner.
    frontier: list[tuple[float, int, int, Node, _Trail]] = [(0, 0, 0, start, None)]
    pushed = expanded = 0
    while frontier:
        _, depth, _, node, trail = heappop(frontier)
        if -depth > costs[key(node) if key else node]:
            continue
        if is_goal(node):
            return Finding(Verdict.WINNABLE, _actions(trail))
        expanded += 1
        if budget.spent() or len(costs) > limits.SEARCH_STATES:
            return Finding(Verdict.UNKNOWN)
        if expanded % 256 == 0:
            budget.report(f"{len(costs):,} positions searched")
        for actions, following in moves(node):
            cost = len(actions) - depth
            identity = key(following) if key else following
            if cost < costs.get(identity, cost + 1):
                costs[identity] = cost
                pushed += 1
                heappush(frontier, (cost + estimate(following), -cost, pushed, following, (actions, trail)))
    return Finding(Verdict.UNWINNABLE)


def flood(start: Node, neighbours: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """All that can be reached, nearest first."""
    reached, seen = [start], {start}
    for node in reached:
        for other in neighbours(node):
            if other not in seen:
                seen.add(other)
                reached.append(other)
    return reached


def polished(hasty: Finding, shortest_win: Callable[[Budget], Finding], budget: Budget) -> Finding:
    """Once any win is in hand, a little time goes to the shortest."""
    if hasty.verdict is not Verdict.WINNABLE:
        return hasty
    best = shortest_win(budget.part(min(_POLISH_SECONDS, budget.seconds_left() / 4)))
    return best if best.shortest else hasty


def _actions(trail: _Trail) -> list[str]:
    runs = []
    while trail:
        run, trail = trail
        runs.append(run)
    return [action for run in reversed(runs) for action in run]
