"""What a click on a cell asks for."""

from game.modes.words.motion import motion_between
from game.modes.words.rules import WordsRules
from game.modes.words.state import State
from game.modes.words.units import WAIT, YOU
from game.modes.words.walking import Walks
from game.play.mode import WON


def steps_towards(rules: WordsRules, state: State, target: int) -> list[str]:
    """A click next to YOU is that step, whatever comes of it. A click further off never does harm."""
    board = state.board
    yours = state.your_cells()
    if not yours or target in yours:
        return [WAIT]
    for action, step in board.steps.items():
        if target - step in yours:
            return [action]
    return _walk(rules, state, target) if state.walker else _one_step(rules, state, yours, target)


def _walk(rules: WordsRules, state: State, target: int) -> list[str]:
    """Up to the target if something is there, and onto it if it is clear or wins."""
    if state.stops_walker(state.obstacles(target)):
        return []
    walks = Walks(state)
    for cell, action, is_walk in walks.flood():
        if cell + state.board.steps[action] == target:
            enters = is_walk or rules.step(state.walked_to(cell), action).status is WON
            return walks.way_to(cell) + [action] * enters
    return []


def _one_step(rules: WordsRules, state: State, yours: list[int], target: int) -> list[str]:
    """While several things move, each turn counts: take the one step that brings the nearest YOU closer."""
    board = state.board

    def distance(cell: int) -> int:
        return sum((here - there) ** 2 for here, there in zip(board.place(cell), board.place(target), strict=True))

    nearest = min(yours, key=distance)
    for action in sorted(board.steps, key=lambda action: distance(nearest + board.steps[action])):
        if distance(nearest + board.steps[action]) < distance(nearest):
            after = rules.step(state, action)
            motion = motion_between(state, after)
            if motion and any(state.laws[body.unit.noun] & YOU for body in motion.movers):
                lost = any(after.laws[body.unit.noun] & YOU for body in motion.casualties)
                if after.status is WON or (after.laws is state.laws and not lost):
                    return [action]
    return []
