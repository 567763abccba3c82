"""What stands still in a position, drawn from cached chunks and brought up to date at the cost of what changed."""

from collections.abc import Iterable, Set
from contextlib import suppress

from pygame import Surface

from game.errors import LimitError
from game.maps.grid import Grid
from game.modes.words.art import LIVELY, SHOWN, Sight, colour_of, unit_picture
from game.modes.words.garden import HEDGE, LAWN, hedge_tile, lawn_tile
from game.modes.words.grammar import read, spans_through
from game.modes.words.laws import Laws
from game.modes.words.state import State
from game.modes.words.units import EDGE, MOVE, STOP, TEXT, Stack, Unit, words_in
from game.play.persistent import PersistentMap
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.theme import PALETTE
from game.ui.tile_field import TileField

Sights = tuple[Sight, ...]

# A chunk is known by its cells' codes. So beyond lawn and hedge, a code holds a colour for the far view and
# the number of this look among all that the cell has had. The last number is for a cell drawn each frame.
_LAWN, _HEDGE, _FIRST_CODE = b".#@"
_LOOKS = 12
_COLOURS = list(PALETTE.values())
_FAR_COLOURS = {chr(_LAWN): LAWN, chr(_HEDGE): HEDGE} | {
    chr(_FIRST_CODE + number): _COLOURS[number // _LOOKS] for number in range(_LOOKS * len(_COLOURS))
}
_SOLID_HEDGE = (Sight("HEDGE", False, STOP),)
_LEAVES = (0, 1, 2, 0, 2, 1, 1, 0, 2, 3, 1, 2, 0)
_TALLEST_STACK = 4


def sight_of(unit: Unit, laws: Laws, lit: bool = False) -> Sight:
    traits, is_word = laws[unit.noun], unit.noun == TEXT
    shown = traits & (SHOWN | STOP if unit.noun == "HEDGE" else SHOWN)
    facing = unit.facing if traits & MOVE or unit.noun == "SNAIL" else "R"
    return Sight(unit.name, is_word, shown, lit and is_word, facing)


def depth(sight: Sight) -> tuple[bool, bool, bool]:
    """The order of drawing: ground cover first, then words, with what moves on top."""
    return bool(sight.traits & LIVELY), sight.is_word, sight.name not in ("FERN", "POND")


class Scenery:
    """`lively` holds the cells that the chunks leave bare, for the view to draw."""

    def __init__(self, start: State) -> None:
        board = self._board = start.board
        self._state = start._replace(changes=PersistentMap())
        self._busy: Set[int] = frozenset()
        self._looks: dict[int, list[Sights]] = {}
        self._first = {char: _sights(s, start.laws) for char, s in board.stacks.items() if s != (EDGE,)}
        self.lively: set[int] = set()
        self._lit: dict[int, set[int]] = {1: set(), board.stride: set()}
        codes = {ord(char): chr(_code(self._first[char], 0)) if char in self._first else "" for char in board.stacks}
        self._grid = Grid(board.box, bytearray(board.cells.translate(codes), "latin-1"))
        self._field = TileField(self._grid, self._tile, _FAR_COLOURS, LAWN)
        restless = (char for char, sights in self._first.items() if any(s.traits & LIVELY for s in sights))
        self._refresh([*self._relight(board.spans()), *(c for char in restless for c in board.cells_showing(char))])

    def is_lit(self, cell: int) -> bool:
        return any(cell in lit for lit in self._lit.values())

    def sights(self, cell: int) -> Sights:
        return _sights(self._state.ground(cell), self._state.laws, self.is_lit(cell))

    def follow(self, state: State, busy: Set[int]) -> None:
        """Show this position, but for the `busy` cells, into which something is moving."""
        old, self._state = self._state, state
        dirty = set(busy ^ self._busy)
        self._busy = busy
        if state.changes is not old.changes:
            changed = set(state.changes.differences(old.changes))
            worded = {cell for cell in changed if self._words_at(cell) != words_in(old.ground(cell))}
            for lit in self._lit.values():
                lit -= worded
            dirty |= changed
            dirty.update(self._relight(spans_through(worded, self._words_at, self._board.stride)))
        if state.laws is not old.laws:
            dirty.update(self._recast(old.laws))
        self._refresh(dirty)

    def _words_at(self, cell: int) -> tuple[str, ...]:
        return words_in(self._state.ground(cell))

    def _relight(self, spans: Iterable[range]) -> list[int]:
        cells: list[int] = []
        for span in spans:
            self._lit[span.step].difference_update(span)
            # After a jump in time, one span can join lines that were within the limit only one by one.
            with suppress(LimitError):
                self._lit[span.step].update(span[place] for place in read(tuple(map(self._words_at, span))).lit)
            cells += span
        return cells

    def _recast(self, old: Laws) -> list[int]:
        """The cells that may look different under new rules."""
        laws, board = self._state.laws, self._board
        subjects = {rule.subject if not rule.others else "" for rule in set(old.written()) ^ set(laws.written())}
        if not subjects:
            return []

        def affected(stack: Stack) -> bool:
            return any(("" in subjects or u.noun in subjects) and old[u.noun] != laws[u.noun] for u in stack)

        cells = [cell for char, stack in board.stacks.items() if affected(stack) for cell in board.cells_showing(char)]
        return cells + [cell for cell, stack in self._state.changes.items() if affected(stack)]

    def _refresh(self, cells: Iterable[int]) -> None:
        for cell in cells:
            sights = self.sights(cell)
            looks = self._looks.setdefault(cell, [self._first[self._board.cells[cell]]])
            still = cell not in self._busy and not any(sight.traits & LIVELY for sight in sights)
            if still and sights not in looks and len(looks) < _LOOKS - 1:
                looks.append(sights)
            if not sights or (still and sights in looks):
                self.lively.discard(cell)
                code = _code(sights, looks.index(sights) if sights else 0)
            else:
                self.lively.add(cell)
                code = _code(sights, _LOOKS - 1)
            self._grid.cells[self._grid.index(*self._board.place(cell))] = code

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(canvas)

    def _tile(self, column: int, row: int, size: int) -> Surface:
        at, pale = self._grid.at, (column + row) % 2 == 0
        code = at(column, row)
        if code == _HEDGE:
            around = at(column - 1, row), at(column + 1, row), at(column, row - 1), at(column, row + 1)
            joins = around[0] == _HEDGE, around[1] == _HEDGE, around[2] == _HEDGE, around[3] == _HEDGE
            return hedge_tile(size, joins, pale, _LEAVES[(column * column + 5 * row + column * row) % len(_LEAVES)])
        cell = self._board.cell(column, row)
        if code == _LAWN or cell in self.lively:
            return lawn_tile(size, pale)
        looks = self._looks.get(cell) or [self._first[self._board.cells[cell]]]
        return _still_tile(looks[(code - _FIRST_CODE) % _LOOKS], size, pale)


def _sights(stack: Stack, laws: Laws, lit: bool = False) -> Sights:
    """Lowest first. Of a tall stack only the top shows."""
    sights = dict.fromkeys(sight_of(unit, laws, lit) for unit in stack)
    return tuple(sorted(sights, key=depth))[-_TALLEST_STACK:]


def _code(sights: Sights, look: int) -> int:
    if not sights:
        return _LAWN
    if sights == _SOLID_HEDGE and look < _LOOKS - 1:
        return _HEDGE
    return _FIRST_CODE + _LOOKS * _COLOURS.index(colour_of(sights[-1].name)) + look


def places_in_cell(sights: Sights) -> list[tuple[Sight, float, float]]:
    """Each sight's offset and size in its cell. Stacked words are fanned out, so that all of them can be seen."""
    words = [sight for sight in sights if sight.is_word]
    if len(words) < 2:
        return [(sight, 0, 1) for sight in sights]
    return [(s, 0.4 * words.index(s) / (len(words) - 1), 0.6) if s.is_word else (s, 0, 1) for s in sights]


@cached_surface
def _still_tile(sights: Sights, size: int, pale: bool) -> Surface:
    tile = lawn_tile(size, pale).copy()
    for sight, offset, share in places_in_cell(sights):
        tile.blit(unit_picture(sight, round(size * share), None), (offset * size, offset * size))
    return tile
