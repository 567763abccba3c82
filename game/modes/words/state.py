"""A position, as its difference from the board that the level starts with."""

from typing import NamedTuple

from game.modes.words.board import Board
from game.modes.words.laws import Laws
from game.modes.words.units import FLOAT, OPEN, SHUT, STOP, YOU, Stack, Unit
from game.play.mode import PLAYING, Status
from game.play.persistent import PersistentMap


class State(NamedTuple):
    """`awake` holds the cells where something can happen with no push from outside; a turn looks at no others.

    Mostly there is one YOU and all else is at rest. That unit is then lifted off the board as the `walker`,
    so that a walk changes nothing but `cell`. Its facing is dropped, as the next step sets it anew.
    """

    board: Board
    changes: PersistentMap[Stack]
    laws: Laws
    awake: tuple[int, ...] = ()
    walker: Unit | None = None
    cell: int = 0
    status: Status = PLAYING

    def ground(self, cell: int) -> Stack:
        """A cell's units, but for the walker."""
        stack = self.changes.get(cell)
        return self.board.stacks[self.board.cells[cell]] if stack is None else stack

    def stack(self, cell: int) -> Stack:
        if self.walker and cell == self.cell:
            return tuple(sorted((*self.ground(cell), self.walker)))
        return self.ground(cell)

    def obstacles(self, cell: int) -> int:
        """The traits in a cell that could make the walker's step into it more than a walk."""
        return self.laws.of_stack(self.ground(cell)) & ~FLOAT

    def stops_walker(self, obstacles: int) -> bool:
        return bool(obstacles & STOP and self.walker and not self.laws[self.walker.noun] & (OPEN | SHUT))

    def walked_to(self, cell: int) -> "State":
        return State(self.board, self.changes, self.laws, (), self.walker, cell)

    def active_cells(self) -> tuple[int, ...]:
        """With none, nothing will ever happen again."""
        return (self.cell,) if self.walker else self.awake

    def your_cells(self) -> list[int]:
        return [cell for cell in self.active_cells() if self.laws.of_stack(self.stack(cell)) & YOU]
