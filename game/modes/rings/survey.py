"""Which perches lead to which. A *perch* is one run of floor, or one joined vine, in one picture.

The hero can get from any place on a perch to any other, so a perch is one node. The survey errs only in his
favour: where it finds no way to a cube, there is none.
"""

from collections.abc import Container, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from game import limits
from game.budget import Budget
from game.maps.level import FACINGS, Box, Cell
from game.modes.platformer import body as physics
from game.modes.platformer.body import CLING, STAND, TILE, Body
from game.modes.platformer.buttons import PULL, TURN_LEFT, TURN_RIGHT
from game.modes.rings.flight import Reach, reach
from game.modes.rings.rules import Picture, RingsRules, State, standing_in
from game.play.search import flood

_ROWS_OF_A_JUMP = 5
# Larger scenes would take too much memory, at a kilobit a cell in each of a dozen planes.
_MOST_CELLS = 100_000
# A perch weighs as much as this many plain states.
_PERCH_WEIGHT = 10


class Perch(NamedTuple):
    camera: int
    turns: bytes
    mode: int
    cells: frozenset[Cell]


class Hop(NamedTuple):
    """A way to a perch or, with None, to a cube: by a flight to one of `cells`, or by a `request` made in one."""

    to: Perch | None
    cells: Sequence[Cell]
    request: int = 0


class UnfinishedError(Exception):
    """The budget or a limit ran out, so nothing is known."""


class Survey:
    def __init__(self, rules: RingsRules, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        self._flights: dict[tuple[tuple[bytes, ...], frozenset[Cell], int], Reach] = {}
        self._hops: dict[Perch, list[Hop]] = {}
        self._shapes: dict[frozenset[Cell], frozenset[Cell]] = {}
        self._known: dict[tuple[Picture, int], dict[Cell, Perch]] = {}

    def way(self, start: Perch, avoided: Container[tuple[Perch, Perch | None]] = ()) -> list[Hop] | None:
        """The hops from a perch to a cube, or None if there is no way but by the `avoided` hops."""
        order = count()
        came_by: dict[Perch | None, tuple[Perch, Hop] | None] = {start: None}
        frontier = [(0, next(order), start)]
        while frontier:
            cost, _, perch = heappop(frontier)
            if self._budget.spent() or len(came_by) * _PERCH_WEIGHT > limits.SEARCH_STATES:
                raise UnfinishedError
            self._budget.report(f"{len(came_by):,} floors and vines searched")
            for hop in self.hops_from(perch):
                if hop.to not in came_by and (perch, hop.to) not in avoided:
                    came_by[hop.to] = perch, hop
                    if hop.to is None:
                        return _hops_to_cube(came_by)
                    heappush(frontier, (cost + (3 if hop.request else 1), next(order), hop.to))
        return None

    def hops_from(self, perch: Perch) -> Sequence[Hop]:
        if perch not in self._hops:
            self._hops[perch] = [*self._flying(perch), *self._turning(perch)]
        return self._hops[perch]

    def perch_of(self, state: State) -> Perch | None:
        """None in the air."""
        (x, y, mode, *_), picture = state.body, state.picture
        if mode == STAND:
            cells = ((column, y // TILE - 1) for column in physics.columns(x))
            return self._perch(picture, STAND, next(cell for cell in cells if _holds(picture, STAND, cell)))
        return self._perch(picture, CLING, physics.hand(x, y)) if mode == CLING else None

    def _perch(self, picture: Picture, mode: int, cell: Cell) -> Perch:
        known = self._known.setdefault((picture, mode), {})
        if cell not in known:
            steps = [(-1, 0), (1, 0)] if mode == STAND else list(FACINGS.values())

            def joined(cell: Cell) -> Iterator[Cell]:
                beside = ((cell[0] + across, cell[1] + down) for across, down in steps)
                return (near for near in beside if _holds(picture, mode, near))

            found = frozenset(flood(cell, joined))
            shape = self._shapes.setdefault(found, found)
            known |= dict.fromkeys(found, Perch(picture.camera, picture.turns, mode, shape))
        return known[cell]

    def _turning(self, perch: Perch) -> Iterator[Hop]:
        rules, picture = self._rules, self._rules.picture(perch.camera, perch.turns)
        places: dict[tuple[Perch | None, int], list[Cell]] = {}
        for body in _stances(picture, perch):
            for request in (TURN_RIGHT, TURN_LEFT, PULL):
                if asked := rules.would_turn(State(body, picture), request):
                    key = self.perch_of(State(body, asked)), request
                    places.setdefault(key, []).append(physics.hand(body.x, body.y))
        return (Hop(to, cells, request) for (to, request), cells in places.items())

    def _flying(self, perch: Perch) -> Iterator[Hop]:
        picture = self._rules.picture(perch.camera, perch.turns)
        box = _airspace(picture.tower.box, perch)
        found = self._reach(picture, box, perch)

        def outside(cell: Cell) -> Cell:
            return cell[0] + box.left - 1, cell[1] + box.top - 1

        if found.cubes:
            yield Hop(None, list(map(outside, found.cubes)))
        places: dict[Perch, list[Cell]] = {}
        for mode, cells in ((STAND, found.floors), (CLING, found.vines)):
            for cell in map(outside, cells):
                places.setdefault(self._perch(picture, mode, cell), []).append(cell)
        yield from (Hop(to, cells) for to, cells in places.items())
        if found.water:
            bottom = picture.tower.box.height - 1
            holes = [(x, bottom + 2) for x in range(box.left, box.right) if not _holds(picture, STAND, (x, bottom - 1))]
            yield Hop(self.perch_of(self._rules.ashore(perch.turns)), holes)

    def _reach(self, picture: Picture, box: Box, perch: Perch) -> Reach:
        """Pictures that agree near a perch share its flight."""
        if box.width * box.height > _MOST_CELLS:
            raise UnfinishedError
        inner = [picture.row(row, box.left, box.right).replace(b"T", b".") for row in range(box.top, box.bottom)]
        rows = tuple(b"#" + row + b"#" for row in (b"#" * box.width, *inner, *[b"." * box.width] * 2))
        cells = frozenset((column - box.left + 1, row - box.top + 1) for column, row in perch.cells)
        key = rows, cells, perch.mode
        if key not in self._flights:
            if (found := reach(rows, cells, perch.mode == STAND, self._budget)) is None:
                raise UnfinishedError
            self._flights[key] = found
        return self._flights[key]


def _hops_to_cube(came_by: dict[Perch | None, tuple[Perch, Hop] | None]) -> list[Hop]:
    hops, last = [], came_by[None]
    while last:
        hops.append(last[1])
        last = came_by[last[0]]
    return hops[::-1]


def _holds(picture: Picture, mode: int, cell: Cell) -> bool:
    (column, row), terrain = cell, picture.terrain
    if mode == CLING:
        return terrain[row][column] == physics.VINE
    return terrain[row][column] != physics.SOLID and terrain[row + 1][column] >= physics.LEDGE


def _stances(picture: Picture, perch: Perch) -> Iterator[Body]:
    """One body for each way of covering cells that a turn could tell apart."""
    for column, row in sorted(perch.cells):
        x, y, *_ = standing_in(column, row)
        if perch.mode == CLING:
            yield Body(x, y, CLING)
        else:
            edges = TILE * column - 1, TILE * column, x, TILE * (column + 1) - 1, TILE * (column + 1)
            yield from (Body(edge, y, STAND) for edge in edges if physics.free(picture.terrain, edge, y))


def _airspace(level: Box, perch: Perch) -> Box:
    """The cells that a flight from the perch could come near: a fall gains 6 units sideways for each row."""
    around = Box.around([Box(*cell) for cell in perch.cells])
    margin = 7 + (level.bottom - around.top + 2) * 6 // TILE
    top = around.top - _ROWS_OF_A_JUMP
    return Box(around.left - margin, top, around.width + 2 * margin, level.bottom - top).within(level)
