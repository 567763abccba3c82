"""A formula as a board on which Red can mate by checks exactly when the formula is satisfiable.

In the pictures `#` is wall, and `?` leaves a point as it is. docs/modes/xiangqi.md says what each part forces.
"""

from collections.abc import Iterator

from game.logic.formula import Formula
from game.maps.grid import Grid, picture
from game.maps.level import Box, Level
from game.modes.xiangqi.layout import (
    CANNON_ROW,
    FIRST_KEY_ROW,
    LAST_ROW,
    LEFT,
    LIFT_COLUMN,
    TOP,
    ClauseRows,
    Layout,
    lane,
)
from game.modes.xiangqi.pieces import KEY, LAYER, LEGEND, wall, walled
from game.play.gadgets import Gadget, gadget_layer
from game.play.mode import Size

START = "C?", "??", "?C", "??", "k?"
# Black mates here as soon as it has a free move.
CAGE = "rhK", "..h", "h.r", "?h?"
# The top left turn; the other two are this one, rotated.
TURN = picture("""
    ??C?r??
    ????r??
    ??C????
    ??.????
    ???????
    C?????E
""")
VARIABLE = picture("""
    ??c??
    ??c??
    ??.??
    ?????
    ?????
    ??.??
    ??.??
    C?.?C
    R...R
""")
BOTTOM = picture("""
    .???.???
    ????????
    ????????
    .???.???
    ????????
    .???.???
    .?C?.?C?
    ??C?????
""")
REST = "....#####"
TESTER = "##.#.###R"
TEST = "c#......."
GAP = "##.#####."
SHALLOW = "....###.C"
DEEP = "....#.##C"
GUARD = "##.#####r"


def size(formula: Formula) -> Size:
    layout = Layout(formula)
    gadgets = 4 * len(layout.variables) + len(layout.clauses) + sum(map(len, formula.clauses)) + 5
    return Size(layout.width, layout.height, layout.width * layout.height, gadgets)


def reduce(formula: Formula) -> Level:
    layout = Layout(formula)
    width, height = layout.width, layout.height
    cells = bytearray((wall(0, 0, width) + wall(0, 1, width)).encode()) * (height // 2)
    grid = Grid(Box(0, 0, width, height), cells)
    _dig_channel(grid, layout)
    _place_turns(grid, layout)
    _place_slider_and_lift(grid, layout)
    for variable in layout.variables:
        _place_variable(grid, layout, variable)
    for clause in layout.clauses:
        _place_clause(grid, layout, clause)
    _place_keys(grid, layout)
    return Level(grid.box, [grid.layer(LAYER, LEGEND), gadget_layer(_gadgets(layout))], {"board": "open"})


def _clear_row(grid: Grid, row: int, first: int, last: int) -> None:
    grid.write(first, row, "." * (last - first + 1))


def _clear_column(grid: Grid, column: int, first: int, last: int) -> None:
    grid.write_down(column, first, "." * (last - first + 1))


def _dig_channel(grid: Grid, layout: Layout) -> None:
    _clear_row(grid, TOP, LEFT, layout.start)
    _clear_column(grid, LEFT, TOP, layout.bottom)
    _clear_row(grid, layout.bottom, LEFT, layout.right)
    _clear_column(grid, layout.right, LAST_ROW, layout.bottom)
    grid.write(layout.right, LAST_ROW - 1, "c")
    grid.stamp(layout.start, 0, START)
    grid.stamp(layout.width - 3, 0, CAGE)


def _place_turns(grid: Grid, layout: Layout) -> None:
    for down, text in enumerate(TURN, -TOP):
        for across, char in enumerate(text, -LEFT):
            if char != "?":
                grid.write(LEFT + across, TOP + down, char)
                grid.write(LEFT + down, layout.bottom - across, char)
                grid.write(layout.right - across, layout.bottom - down, char)


def _place_slider_and_lift(grid: Grid, layout: Layout) -> None:
    _clear_column(grid, 0, 6, layout.bottom - 2)
    grid.write(0, layout.bottom - 3, "C")
    notch = walled(1, 6, ".#.")
    for row in range(6, layout.bottom - 1, 2):
        grid.write(1, row, notch)
    _clear_column(grid, LIFT_COLUMN, FIRST_KEY_ROW, layout.parking - 2)
    grid.write(LIFT_COLUMN, layout.parking - 1, "R")


def _place_variable(grid: Grid, layout: Layout, variable: int) -> None:
    grid.stamp(lane(variable), 0, VARIABLE)
    grid.stamp(lane(variable), layout.bottom - 2, BOTTOM)
    for literal in (variable, -variable):
        _clear_column(grid, lane(literal), FIRST_KEY_ROW, layout.bottom - 4)


def _place_clause(grid: Grid, layout: Layout, clause: ClauseRows) -> None:
    strips = {clause.first + 1: TESTER, clause.test: TEST, clause.guard: GUARD}
    if clause.number > 1:
        _clear_row(grid, clause.first, LIFT_COLUMN, layout.right)
        strips[clause.first] = REST
    for row, _ in clause.uses:
        strips |= {row - 1: GAP, row: SHALLOW if row % 4 else DEEP}
    for row, strip in strips.items():
        grid.write(layout.right - 2, row, walled(layout.right - 2, row, strip))


def _place_keys(grid: Grid, layout: Layout) -> None:
    for row, literal in layout.keys.items():
        column = lane(literal)
        _clear_row(grid, row, 6, layout.right if row < layout.parking else column)
        grid.write_down(column, row, KEY + wall(column, row + 1))


def _gadgets(layout: Layout) -> Iterator[Gadget]:
    right, bottom = layout.right, layout.bottom
    yield Gadget("corridor", Box(layout.start - 1, 0, 3, 6))
    yield Gadget("cage", Box(layout.width - 3, 0, 3, 4))
    for corner in ((0, 0), (0, bottom - 2), (right - 2, bottom - 2)):
        yield Gadget("turn", Box(*corner, 7, 7))
    for variable in layout.variables:
        yield Gadget("variable", Box(lane(variable), 0, 5, len(VARIABLE)), variable=variable)
        for literal in (variable, -variable):
            yield Gadget("literal", Box(lane(literal), CANNON_ROW, 1, bottom - CANNON_ROW - 2), literal=literal)
        yield Gadget("bottom", Box(lane(variable), bottom - 3, 5, 9), variable=variable)
    for clause in layout.clauses:
        yield Gadget("clause", Box(right - 2, clause.first + 1, 9, clause.guard - clause.first), clause=clause.number)
        for row, literal in clause.uses:
            yield Gadget("literal", Box(6, row, layout.outer - 5, 1), literal=literal, clause=clause.number)
