"""The part of the board that one turn works on, with its rules kept up to date."""

from collections.abc import Iterator

from game import limits
from game.modes.words.grammar import rules_of, spans_through
from game.modes.words.state import State
from game.modes.words.units import (
    CHANGING,
    DEFEAT,
    HOT,
    MELT,
    MOVE,
    OPEN,
    SHUT,
    SINK,
    TEXT,
    WIN,
    YOU,
    Stack,
    Unit,
    words_in,
)
from game.play.mode import Status

# These matter only to a unit that moves or is YOU, and such a unit is on the stage already.
_PASSIVE_TARGETS = frozenset(("STOP", "PUSH", "WIN", "DEFEAT"))


class Body:
    """A unit for the length of a turn. `origin` is the cell where it began."""

    __slots__ = ("cell", "facing", "gone", "origin", "unit")

    def __init__(self, unit: Unit, cell: int) -> None:
        self.unit = unit
        self.facing = unit.facing
        self.cell = self.origin = cell
        self.gone = False


class Stage:
    """`cells` holds those that have been opened. Every cell where something can happen is among them."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.laws = state.laws
        self.cells: dict[int, list[Body]] = {}
        self._words_last_read: dict[int, tuple[str, ...]] = {}
        self._population = 0
        for cell in state.active_cells():
            self.open(cell)

    def open(self, cell: int) -> list[Body]:
        bodies = self.cells.get(cell)
        if bodies is None:
            bodies = self.cells[cell] = [Body(unit, cell) for unit in self.state.stack(cell)]
            self._count(len(bodies))
        return bodies

    def _count(self, newcomers: int) -> None:
        self._population += newcomers
        limits.require(self._population, limits.PIECES_IN_A_TURN, "pieces at work in one turn")

    def having(self, traits: int) -> list[Body]:
        laws = self.laws
        return [body for bodies in self.cells.values() for body in bodies if laws[body.unit.noun] & traits]

    def create(self, unit: Unit, cell: int) -> None:
        self._count(1)
        self.put(Body(unit, cell), cell)

    def put(self, body: Body, cell: int) -> None:
        bodies = self._edit(cell, body)
        bodies.append(body)
        body.cell = cell
        limits.require(len(bodies), limits.PIECES_IN_A_CELL, "pieces in one cell")

    def take(self, body: Body) -> None:
        self._edit(body.cell, body).remove(body)

    def _edit(self, cell: int, body: Body) -> list[Body]:
        if body.unit.noun == TEXT and cell not in self._words_last_read:
            self._words_last_read[cell] = self._words_at(cell)
        return self.open(cell)

    def _words_at(self, cell: int) -> tuple[str, ...]:
        bodies = self.cells.get(cell)
        return words_in(self.state.ground(cell) if bodies is None else [body.unit for body in bodies])

    def read_rules(self) -> None:
        """Reads only the lines in which a word has come or gone."""
        if not (last_read := self._words_last_read):
            return
        self._words_last_read = {}
        old_lines, new_lines = [], []
        for span in spans_through(last_read, self._words_at, self.state.board.stride):
            line = tuple(map(self._words_at, span))
            new_lines.append(line)
            old_lines.append(tuple(map(last_read.get, span, line)))
        removed, added = rules_of(old_lines), rules_of(new_lines)
        if removed != added:
            self.laws = self.laws.amended(removed, added)
            if any(rule.target not in _PASSIVE_TARGETS for rule in removed + added):
                self.wake()

    def wake(self) -> None:
        """Open every cell that the rules have stirred."""
        for cell in self._restless_cells():
            self.open(cell)

    def _restless_cells(self) -> Iterator[int]:
        board, changes = self.state.board, self.state.changes
        for char, stack in board.stacks.items():
            if self._is_restless(stack):
                yield from board.cells_showing(char)
        yield from (cell for cell, stack in changes.items() if self._is_restless(stack))

    def _is_restless(self, stack: Stack) -> bool:
        traits = self.laws.of_stack(stack)
        return bool(traits & (YOU | MOVE | CHANGING)) or _clashes(traits, len(stack))

    def result(self, status: Status) -> State:
        """The state that the stage now shows: the very one that it began with, if nothing has changed."""
        state = self.state
        stacks = {cell: self._stack(bodies) for cell, bodies in self.cells.items()}
        awake = sorted([cell for cell, stack in stacks.items() if stack and self._is_restless(stack)])
        walker, place = None, 0
        if len(awake) == 1 and (lone := self._lone_walker(stacks[awake[0]])):
            walker, place = Unit(lone.kind, "R", lone.noun), awake.pop()
            stacks[place] = tuple([unit for unit in stacks[place] if unit is not lone])
        edits = {
            cell: None if stack == state.board.stack(cell) else stack
            for cell, stack in stacks.items()
            if stack != state.ground(cell)
        }
        if not edits and (tuple(awake), walker, place, status) == state[3:]:
            return state
        return State(state.board, state.changes.changed(edits), self.laws, tuple(awake), walker, place, status)

    def _stack(self, bodies: list[Body]) -> Stack:
        heeds = self.state.board.heeds_facing
        units = [Unit(b.unit.kind, b.facing if heeds(b.unit) else "R", b.unit.noun) for b in bodies]
        return tuple(sorted(units))

    def _lone_walker(self, stack: Stack) -> Unit | None:
        traits = self.laws.of_stack(stack)
        if traits & (MOVE | CHANGING | SINK | DEFEAT | WIN) or _clashes(traits, len(stack)):
            return None
        yours = [unit for unit in stack if self.laws[unit.noun] & YOU]
        return yours[0] if len(yours) == 1 else None


def _clashes(traits: int, units: int) -> bool:
    """Whether a cell with these traits may destroy something that is not YOU."""
    return bool((traits & SINK and units > 1) or (traits & MELT and traits & HOT) or (traits & SHUT and traits & OPEN))
