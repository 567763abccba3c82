"""A* for the shortest win, and where that takes too long a greedier search for any. It knows only the board."""

from collections.abc import Sequence

from game.budget import Budget
from game.modes.squares.poses import Poses, Position, clicks_needed, line_of
from game.modes.squares.pruning import Pruning
from game.modes.squares.rules import SquaresRules, State
from game.play.mode import Finding, Verdict
from game.play.search import best_first

#: The share of the time that goes to finding a shortest win, and how far the estimate is trusted after that.
_EXACT_SHARE, _GREED = 0.7, 5


def search(rules: SquaresRules, state: State, budget: Budget) -> Finding:
    poses = Poses(rules)
    pruning, start = Pruning(poses), poses.position(state)
    if pruning.is_stranded(start):
        return Finding(Verdict.UNWINNABLE)
    clicks = [(label,) for label in rules.labels]

    def moves(position: Position) -> list[tuple[Sequence[str], Position]]:
        occupants = {pose.spot: pose for pose in position}
        found: list[tuple[Sequence[str], Position]] = []
        for clicked in pruning.clicks(position, occupants):
            following, heading = list(position), clicked.heading
            for pose in line_of(clicked, occupants) if clicked.ahead in occupants else (clicked,):
                following[pose.square] = pose.moved.get(heading) or poses.move(pose, heading)
            found.append((clicks[clicked.square], tuple(following)))
        return found

    def is_won(position: Position) -> bool:
        return not clicks_needed(position)

    exact = best_first(start, moves, is_won, budget.part(budget.seconds_left() * _EXACT_SHARE), estimate=clicks_needed)
    if exact.verdict is not Verdict.UNKNOWN:
        return exact._replace(shortest=exact.verdict is Verdict.WINNABLE)
    return best_first(start, moves, is_won, budget, estimate=lambda position: _GREED * clicks_needed(position))
