"""An assignment's moves from the start of its board: one check for each cell of the channel."""

from collections.abc import Iterator

from game.logic.formula import Assignment
from game.maps.level import Cell
from game.modes.xiangqi.layout import CANNON_ROW, LAST_ROW, LEFT, LIFT_COLUMN, ROOK_ROW, TOP, Layout, lane, shaft

Plan = tuple[Cell, Cell]


class _Runner:
    """A piece that moves again and again."""

    def __init__(self, column: int, row: int) -> None:
        self.cell = column, row

    def to(self, column: int, row: int) -> Plan:
        origin, self.cell = self.cell, (column, row)
        return origin, self.cell


class _Pair:
    """The two cannons that drive the king along a channel."""

    def __init__(self, rear: Cell, front: Cell) -> None:
        self.rear, self.front = _Runner(*rear), _Runner(*front)

    def leap(self, column: int, row: int) -> Plan:
        self.rear, self.front = self.front, self.rear
        return self.front.to(column, row)


def planned_checks(layout: Layout, values: Assignment) -> list[Plan]:
    """In step with `layout.channel()`. At a clause that `values` leave false, the tester is captured."""
    lanes = {lane(literal): _Runner(lane(literal), CANNON_ROW) for literal in values}
    return [*_top(layout, lanes), *_left(layout, lanes), *_bottom(layout, lanes), *_right(layout, values)]


def _top(layout: Layout, free: dict[int, _Runner]) -> Iterator[Plan]:
    pair = _Pair((layout.start, 0), (layout.start + 1, 2))
    for column in range(layout.start, LEFT, -1):
        if column % 8 == 4:
            yield (column - 2 if column - 2 in free else column + 2, ROOK_ROW), (column, ROOK_ROW)
        else:
            yield pair.leap(column, 2)


def _left(layout: Layout, free: dict[int, _Runner]) -> Iterator[Plan]:
    pair, slider = _Pair((2, 0), (0, 5)), _Runner(0, layout.bottom - 3)
    for row in range(TOP, layout.bottom):
        if row < 6:
            yield pair.leap(2, row)
        elif row % 2:
            yield pair.front.to(2, row)
        elif row in layout.keys and (column := lane(layout.keys[row])) in free:
            yield free[column].to(column, row)
        else:
            yield slider.to(0, row)


def _bottom(layout: Layout, free: dict[int, _Runner]) -> Iterator[Plan]:
    bottom, track = layout.bottom, layout.bottom + 2
    pair = _Pair((0, track), (5, bottom + 4))
    for column in range(LEFT, layout.right):
        if not lane(1) <= column <= layout.start + 2 or column % 4 == 1:
            yield pair.leap(column, track)
        elif column in free:
            yield free[column].to(column, bottom - 3)
        elif column % 4 == 2:
            yield (shaft(column // 8), bottom + 5), (column, bottom + 5)
        elif column % 4 == 3:
            yield pair.front.to(column, track)
        else:
            pair.rear = _Runner(column, bottom + 4)
            yield pair.leap(column, track)


def _right(layout: Layout, values: Assignment) -> Iterator[Plan]:
    right, outer, track = layout.right, layout.outer, layout.right + 2
    pair = _Pair((track, layout.bottom + 4), (right + 4, layout.bottom - 1))
    lift, tests = _Runner(LIFT_COLUMN, layout.parking - 1), {clause.test for clause in layout.clauses}
    for row in range(layout.bottom, LAST_ROW - 1, -1):
        if row > layout.parking - 2 or not layout.clauses:
            yield pair.leap(track, row)
        elif row % 2:
            yield pair.front.to(track, row)
        elif row in tests:
            yield (outer, row - 1), (outer, row)
        elif row in layout.keys and layout.keys[row] not in values:
            yield (outer, row), (right + (3 if row % 4 else 4), row)
        else:
            yield lift.to(LIFT_COLUMN, row)


def sacrifices(layout: Layout) -> dict[Cell, Plan]:
    """At each corner, the check that comes before the planned one and opens the way for it."""
    right, bottom = layout.right, layout.bottom
    return {
        (LEFT, TOP): ((2, 2), (LEFT, 2)),
        (LEFT, bottom): ((2, bottom + 2), (2, bottom)),
        (right, bottom): ((right + 2, bottom + 2), (right, bottom + 2)),
    }
