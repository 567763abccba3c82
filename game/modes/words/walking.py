"""Where the walker can go without changing anything."""

from collections.abc import Iterator

from game.modes.words.state import State


class Walks:
    """A breadth-first flood from the walker, over cells that do nothing to it."""

    def __init__(self, state: State) -> None:
        self._state = state
        #: Each cell reached so far, with the step that entered it.
        self.reached = {state.cell: ""}

    def flood(self) -> Iterator[tuple[int, str, bool]]:
        """Nearest first, each step to a new cell or into an obstacle: where from, which way, and if it is a walk."""
        state, reached, steps = self._state, self.reached, self._state.board.steps.items()
        queue = [state.cell]
        # The walker may start on something that it cannot simply walk back onto.
        awkward = state.cell if state.obstacles(state.cell) else None
        for cell in queue:
            for action, step in steps:
                ahead = cell + step
                if ahead in reached and ahead != awkward:
                    continue
                if not (obstacles := state.obstacles(ahead)):
                    reached[ahead] = action
                    queue.append(ahead)
                    yield cell, action, True
                elif not state.stops_walker(obstacles):
                    yield cell, action, False

    def way_to(self, cell: int) -> list[str]:
        way = []
        while action := self.reached[cell]:
            way.append(action)
            cell -= self._state.board.steps[action]
        return way[::-1]
