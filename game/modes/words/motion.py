"""What moved between two positions, found by playing the turn again."""

from contextlib import suppress
from typing import NamedTuple

from game.errors import LimitError
from game.modes.words.rules import ACTIONS
from game.modes.words.stage import Body
from game.modes.words.state import State
from game.modes.words.turn import Turn


class Motion(NamedTuple):
    """`arrivals` holds the bodies that end in each cell into which something has moved."""

    action: str
    arrivals: dict[int, list[Body]]
    casualties: list[Body]

    @property
    def movers(self) -> list[Body]:
        bodies = [*(body for bodies in self.arrivals.values() for body in bodies), *self.casualties]
        return [body for body in bodies if body.origin != body.cell]


def motion_between(before: State, after: State) -> Motion | None:
    """None unless one turn leads from one to the other."""
    for action in ACTIONS:
        with suppress(LimitError):
            turn = Turn(before, action)
            if (turn.after.cell, turn.after.changes) == (after.cell, after.changes):
                cells = turn.stage.cells.items()
                arrivals = {cell: bodies for cell, bodies in cells if any(body.origin != cell for body in bodies)}
                return Motion(action, arrivals, turn.casualties)
    return None
