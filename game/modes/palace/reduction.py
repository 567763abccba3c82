"""A formula as a palace: a start room, a room for each variable, one for each clause, and an end room.

A variable's two pits each lead through a lane of every clause that holds that literal, where a switch opens
the clause's star. The hero then runs through every clause's fire, and must still be tall at the end.
docs/modes/palace.md has the pictures and the argument.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from game.logic.formula import Formula, distinct
from game.maps.grid import picture
from game.maps.level import Box, Cell, Level
from game.modes.palace.plot import Plot
from game.play.gadgets import Gadget, gadget_layer
from game.play.mode import Size

START = picture("""
    #OO#########
    #.....#....#
    #.....#....#
    #.....#....#
    #..M..#X#PP#
    #.......####
    #.......####
    ############
""")
VARIABLE = picture("""
    ###OO#OO###
    #.........#
    #.........#
    #.........#
    #..#####..#
    #..#####..#
    #..#####..#
    #..#####..#
    #PP#####PP#
""")
LANE = picture("""
    #OO###
    #.....
    #.....
    #..y..
    ####PP
""")
CHECK = picture("""
    #OO#S############
    #...Y..##########
    #......##@#@#####
    #...............#
    #...............#
    ##############PP#
""")
END = picture("""
    #OO#######
    #...#....#
    #...#....#
    #...#...F#
    #...#X####
    #.....####
    #.....####
    ##########
""")
LANE_WIDTH = len(LANE[0])
#: The row on which the hero lands in a variable's room, between its two pits.
PERCH_ROW = 4

_SHELF_WIDTH, _SHELF_HEIGHT = 80, 12
_WHEELS = (((9, 7), 1), ((11, 7), -1))


@lru_cache(16)
def _clause_room(lanes: int) -> tuple[str, ...]:
    width = max(LANE_WIDTH * lanes + 1, len(CHECK[0]))
    return tuple(row.ljust(width, "#") for row in (*(row * lanes for row in LANE), *CHECK))


class Layout:
    """Where each room lies. The start is room 0, variable v room v, then come the clauses and the end."""

    def __init__(self, formula: Formula) -> None:
        self.variables = len(formula.variables)
        self.clauses = [distinct(clause) for clause in formula.clauses]
        self.pictures = [START, *[VARIABLE] * self.variables, *(_clause_room(len(c)) for c in self.clauses), END]
        self.boxes: list[Box] = []
        left = top = 0
        for rows in self.pictures:
            if left and left + len(rows[0]) > _SHELF_WIDTH:
                left, top = 0, top + _SHELF_HEIGHT
            self.boxes.append(Box(left, top, len(rows[0]), len(rows)))
            left += len(rows[0]) + 1
        #: Each literal's lanes in the order that its pipes visit them, as (room, lane).
        self.chains: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        for room, clause in enumerate(self.clauses, self.variables + 1):
            for lane, literal in enumerate(clause):
                self.chains[literal].append((room, lane))

    @property
    def end(self) -> int:
        return len(self.boxes) - 1

    def cell(self, room: int, column: int, row: int) -> Cell:
        return self.boxes[room].left + column, self.boxes[room].top + row

    def entrance(self, room: int, value: bool = True) -> Cell:
        if room <= self.variables:
            return self.cell(room, 3 if value else 6, 0)
        return self.cell(room, 1, 0 if room == self.end else len(LANE))


def size(formula: Formula) -> Size:
    layout = Layout(formula)
    _, _, width, height = Box.around(layout.boxes)
    objects = 8 + 8 * layout.variables + 13 * len(layout.clauses) + 3 * sum(map(len, layout.clauses))
    return Size(width, height, width * height, objects)


def reduce(formula: Formula) -> Level:
    layout = Layout(formula)
    plot = Plot(*Box.around(layout.boxes)[2:])
    for box, rows in zip(layout.boxes, layout.pictures, strict=True):
        plot.room(box.corner, rows)
    plot.start((1, 0))
    plot.pipe((9, 4), layout.entrance(1))
    for variable in formula.variables:
        for literal in (variable, -variable):
            mouth = layout.cell(variable, _pit_column(literal), 8)
            for room, lane in layout.chains[literal]:
                plot.pipe(mouth, layout.cell(room, LANE_WIDTH * lane + 1, 0))
                mouth = layout.cell(room, LANE_WIDTH * lane + 4, 4)
            plot.pipe(mouth, layout.entrance(variable + 1, literal > 0))
    for room in range(layout.variables + 1, layout.end):
        plot.pipe(layout.cell(room, 14, 10), layout.entrance(room + 1))
        for pivot, spin in _WHEELS:
            plot.wheel(layout.cell(room, *pivot), balls=5, spin=spin)
    return plot.level(gadget_layer(_gadgets(layout)))


def _pit_column(literal: int) -> int:
    return 1 if literal > 0 else 8


def _gadgets(layout: Layout) -> Iterator[Gadget]:
    yield Gadget("start", layout.boxes[0])
    for variable in range(1, layout.variables + 1):
        yield Gadget("variable", layout.boxes[variable], variable=variable)
        for literal in (variable, -variable):
            yield Gadget("literal", Box(*layout.cell(variable, _pit_column(literal), PERCH_ROW), 2, 5), literal=literal)
    for number, clause in enumerate(layout.clauses, 1):
        room = layout.variables + number
        yield Gadget("clause", layout.boxes[room], clause=number)
        for lane, literal in enumerate(clause):
            box = Box(*layout.cell(room, LANE_WIDTH * lane + 1, 0), LANE_WIDTH - 1, len(LANE))
            yield Gadget("literal", box, literal=literal, clause=number)
    yield Gadget("end", layout.boxes[layout.end])
