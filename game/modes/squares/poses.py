"""The board as search sees it: each square's pose, with all that follows from the pose worked out once."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from game.maps.level import Box
from game.modes.squares.rules import HEADINGS, SquaresRules, State, cell_of, progress

#: A set of cells is an integer of at most this many bits. Cells that share a bit only make search prune less.
_CELL_BITS = 4093
#: This far outside the level, cells share the bit of the nearest one that is closer.
_MARGIN = 4


@dataclass(slots=True, eq=False)
class Pose:
    """One square on one spot with one heading. There is one object for each, so it hashes by identity."""

    square: int
    spot: int
    heading: int
    ahead: int
    #: For the nth heading, every fourth bit from bit n: one for each cell that it has yet to go that way.
    need: int
    #: As sets of cells: its own, and that with the next.
    cell: int
    reach: int
    #: Its cell and all those onwards if no arrow would turn it; otherwise 0.
    ray: int
    #: Whether going straight on, or staying, would bring it home.
    aimed: bool
    #: The headings in which it is past every arrow.
    beyond: tuple[int, ...]
    #: Where a move in each heading takes it, filled in as search asks.
    moved: dict[int, "Pose"] = field(default_factory=dict, repr=False)


#: Every square's pose, in the order of their numbers.
Position = tuple[Pose, ...]
#: Who stands on each spot.
Occupants = Mapping[int, Pose]


def line_of(clicked: Pose, occupants: Occupants) -> list[Pose]:
    """The squares that a click moves."""
    line = [clicked]
    while pushed := occupants.get(line[-1].spot + clicked.heading):
        line.append(pushed)
    return line


def clicks_needed(position: Position) -> int:
    """A click moves squares one way by one cell, so the longest ways to go in the four headings add up."""
    need = 0
    for pose in position:
        need |= pose.need
    return need.bit_count()


class Poses:
    def __init__(self, rules: SquaresRules) -> None:
        self.rules = rules
        self._known: dict[tuple[int, int, int], Pose] = {}
        area = Box.around([rules.arrows.box, *(Box(*cell_of(spot)) for spot, _ in rules.starts)])
        self._area = Box(area.left - _MARGIN, area.top - _MARGIN, area.width + 2 * _MARGIN, area.height + 2 * _MARGIN)
        self._edges, self._last_arrows = _edges(self._area), _edges(rules.arrows.box)

    def position(self, state: State) -> Position:
        return tuple(self._pose(square, *state.place(square)) for square in range(len(self.rules.labels)))

    def move(self, pose: Pose, heading: int) -> Pose:
        if heading not in pose.moved:
            spot = pose.spot + heading
            pose.moved[heading] = self._pose(pose.square, spot, self.rules.arrow_at(spot) or pose.heading)
        return pose.moved[heading]

    def _cell(self, spot: int) -> int:
        """The set of this one cell."""
        (column, row), (left, top, width, height) = cell_of(spot), self._area
        column, row = min(max(column - left, 0), width - 1), min(max(row - top, 0), height - 1)
        return 1 << (row * width + column) % _CELL_BITS

    def _pose(self, square: int, spot: int, heading: int) -> Pose:
        key = square, spot, heading
        if key not in self._known:
            home, no_arrows = self.rules.homes[square], not self.rules.arrows.cells
            to_go = {way: 0 if home is None else max(progress(home, way) - progress(spot, way), 0) for way in HEADINGS}
            self._known[key] = Pose(
                *key,
                ahead=spot + heading,
                need=sum((1 << 4 * to_go[way]) // 15 << place for place, way in enumerate(HEADINGS)),
                cell=self._cell(spot),
                reach=self._cell(spot) | self._cell(spot + heading),
                ray=self._ray(spot, heading),
                aimed=sum(to_go.values()) == to_go[heading],
                beyond=tuple(way for way in HEADINGS if no_arrows or progress(spot, way) > self._last_arrows[way]),
            )
        return self._known[key]

    def _ray(self, spot: int, heading: int) -> int:
        cells = self._cell(spot)
        # From far outside the level, the way to its edge shares one bit and meets no arrow.
        skipped = max(-self._edges[-heading] - progress(spot, heading), 0)
        for distance in range(skipped + 1, self._edges[heading] - progress(spot, heading) + 1):
            if self.rules.arrow_at(spot + distance * heading) not in (None, heading):
                return 0
            cells |= self._cell(spot + distance * heading)
        return cells


def _edges(box: Box) -> dict[int, int]:
    """How far a box's cells reach in each heading."""
    return dict(zip(HEADINGS, (box.right - 1, box.bottom - 1, -box.left, -box.top), strict=True))
