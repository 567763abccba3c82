"""A click moves a square one cell the way it faces, pushing the line ahead. Arrows turn what lands on them.

The board has no edge. A *spot* is a cell as one integer, so that a move is an addition.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from game.errors import MapError, Problem, quoted
from game.maps.grid import Grid, paint
from game.maps.level import FACINGS, Box, Cell, Level, Placed, TileLayer
from game.modes.squares.pieces import ARROWS
from game.play.mode import PLAYING, WON, Status
from game.play.persistent import PersistentMap

# Wider than the longest replay can carry a square, so spots never wrap round.
STRIDE = 1 << 27
RIGHT, DOWN, LEFT, UP = HEADINGS = 1, STRIDE, -1, -STRIDE
HEADING_OF = dict(zip(FACINGS, HEADINGS, strict=True))
_HEADING_OF_CODE = {ord(char): HEADING_OF[piece.text("facing")] for char, piece in ARROWS.items()}


def spot_of(column: int, row: int) -> int:
    return row * STRIDE + column + STRIDE // 2


def cell_of(spot: int) -> Cell:
    return spot % STRIDE - STRIDE // 2, spot // STRIDE


def progress(spot: int, heading: int) -> int:
    """A spot's coordinate along a heading."""
    column, row = cell_of(spot)
    return column * heading if heading in (RIGHT, LEFT) else row * heading // STRIDE


class State(NamedTuple):
    """Squares are numbered in the order of their labels. `strays` counts those that are not on their dots.

    Most clicks repeat the last and push nothing. So the square last clicked, `active`, is kept in `spot` and
    `heading`, and its entries in the two maps are out of date until `settled` writes them back.
    """

    places: PersistentMap[tuple[int, int]]
    occupants: PersistentMap[int]
    active: int
    spot: int
    heading: int
    strays: int

    def place(self, square: int) -> tuple[int, int]:
        """A square's spot and heading."""
        return (square != self.active and self.places.get(square)) or (self.spot, self.heading)

    def occupant(self, spot: int) -> int | None:
        if spot == self.spot:
            return self.active
        square = self.occupants.get(spot)
        return None if square == self.active else square

    def settled(self) -> tuple[PersistentMap[tuple[int, int]], PersistentMap[int]]:
        written = self.places.get(self.active)
        if written is None or written == (self.spot, self.heading):
            return self.places, self.occupants
        return (
            self.places.changed({self.active: (self.spot, self.heading)}),
            self.occupants.changed({written[0]: None, self.spot: self.active}),
        )


class SquaresRules:
    def __init__(self, level: Level) -> None:
        problems: list[Problem] = []
        self.arrows = _arrows(level, problems)
        squares, dots = _by_label(level, "square", problems), _by_label(level, "dot", problems)
        problems += [
            placed.problem(f"the dot {quoted(label)} has no square with that label")
            for label, placed in dots.items()
            if label not in squares
        ]
        if not (squares or problems):
            problems.append(Problem("there is no square"))
        if problems:
            raise MapError(problems)
        self.doubts: Sequence[Problem] = [] if dots else [Problem("there is no dot, so nothing to do")]
        self.labels = sorted(squares)
        self.numbers = {label: number for number, label in enumerate(self.labels)}
        self.homes = [spot_of(*dots[label].cell) if label in dots else None for label in self.labels]
        self.starts = [
            (spot_of(*squares[label].cell), HEADING_OF[squares[label].piece.text("facing")]) for label in self.labels
        ]

    def start(self) -> State:
        spots = [spot for spot, _ in self.starts]
        return State(
            PersistentMap[tuple[int, int]]().changed(dict(enumerate(self.starts))),
            PersistentMap[int]().changed({spot: square for square, spot in enumerate(spots)}),
            0,
            *self.starts[0],
            sum(home not in (None, spot) for home, spot in zip(self.homes, spots, strict=True)),
        )

    def arrow_at(self, spot: int) -> int | None:
        return _HEADING_OF_CODE.get(self.arrows.at(spot % STRIDE - STRIDE // 2, spot // STRIDE))

    def step(self, state: State, action: str) -> State:
        square = self.numbers[action]
        places, occupants, active, spot, heading, strays = state
        if square != active:
            spot, heading = state.place(square)
            places, occupants = state.settled()
        ahead = spot + heading
        if occupants.get(ahead) not in (None, square):
            return self._push(State(places, occupants, square, spot, heading, strays))
        home = self.homes[square]
        strays += (spot == home) - (ahead == home)
        return State(places, occupants, square, ahead, self.arrow_at(ahead) or heading, strays)

    def _push(self, state: State) -> State:
        places, occupants = state.settled()
        spot, heading, strays = state.spot, state.heading, state.strays
        moved: dict[int, tuple[int, int]] = {}
        entered: dict[int, int | None] = {spot: None}
        while (square := occupants.get(spot)) is not None:
            home, ahead = self.homes[square], spot + heading
            strays += (spot == home) - (ahead == home)
            moved[square] = ahead, self.arrow_at(ahead) or state.place(square)[1]
            entered[ahead] = square
            spot = ahead
        return State(places.changed(moved), occupants.changed(entered), state.active, *moved[state.active], strays)

    def status(self, state: State) -> Status:
        return PLAYING if state.strays else WON

    def is_action(self, text: str) -> bool:
        return text in self.numbers

    def actions(self, state: State) -> Iterable[str]:
        return self.labels

    def key(self, state: State) -> Hashable:
        return state.settled()[0]

    def essence(self) -> Sequence[object]:
        return self.labels, self.starts, self.homes, tuple(self.arrows.box), self.arrows.cells


def _arrows(level: Level, problems: list[Problem]) -> Grid:
    """The map's edge is no wall, so an arrow beyond it counts too."""
    boxes = [level.box]
    for layer in level.layers:
        boxes += [layer.box] if isinstance(layer, TileLayer) else [placed.box for placed in layer.pieces({"arrow"})]
    codes = {piece: char for char, piece in ARROWS.items()}
    return paint(Box.around(boxes), level.layers, lambda piece: codes.get(piece, "."), problems).cropped()


def _by_label(level: Level, kind: str, problems: list[Problem]) -> dict[str, Placed]:
    found: dict[str, Placed] = {}
    taken: set[Cell] = set()
    for placed in level.pieces(kind):
        label = placed.piece.text("label")
        if not re.fullmatch(r"\w+", label):
            problems.append(placed.problem(f"the label {quoted(label)} may hold only letters, digits and _"))
        elif label in found:
            problems.append(placed.problem(f"a second {kind} has the label {quoted(label)}"))
        elif placed.cell in taken:
            problems.append(placed.problem(f"two {kind}s share this cell"))
        found.setdefault(label, placed)
        taken.add(placed.cell)
    return found
