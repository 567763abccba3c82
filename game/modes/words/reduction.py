"""A formula as a hedge maze: a chain of rooms, one for each clause, with one lane for each literal.

A lane leads over its literal's token, and is passed only by pushing the opposite literal's noun into
"... IS DEFEAT". docs/modes/words.md has the pictures and the argument.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.logic.formula import Formula, distinct
from game.maps.grid import Grid, picture
from game.maps.level import Box, Cell, Layer, Level, ObjectLayer, Piece, Placed, TileLayer
from game.modes.words.pieces import thing, word
from game.play.gadgets import Gadget, gadget_layer
from game.play.mode import Size

# Going down. The token stands in the top gap and the noun over the bottom one; I and D are IS and DEFEAT.
LANE = picture("""
    .####
    ...ID
    #.###
""")
LANE_PITCH = 6
ROOM_HEIGHT = 4
BASE_RULES = "OIY#NIW#HIS"

_THINGS = {"#": thing("hedge"), "o": thing("owl"), "n": thing("nest")}
_WORDS = {text[0]: word(text) for text in ("OWL", "IS", "YOU", "NEST", "WIN", "HEDGE", "STOP", "DEFEAT")}
# Later variables are placed as objects, so that the tileset stays a picture that Tiled can open.
_TILED_VARIABLES = 500


def token_noun(literal: int) -> str:
    return f"t{literal}" if literal > 0 else f"f{-literal}"


class Lane(NamedTuple):
    """It opens off a hall at (`column`, `hall`), and runs down if `way` is 1 and up if it is -1."""

    clause: int
    literal: int
    column: int
    hall: int
    way: int

    @property
    def token(self) -> Cell:
        return self.column, self.hall + self.way

    @property
    def noun(self) -> Cell:
        return self.column + 1, self.hall + 2 * self.way


class Room(NamedTuple):
    """A clause's place: its left wall, the row of its entry hall, and the way that its lanes run."""

    left: int
    hall: int
    way: int

    @property
    def top(self) -> int:
        """The first of its lanes' three rows."""
        return self.hall + 2 * self.way - 1


class Layout:
    """The rooms run down one column and up the next, folded to suit a 16:9 screen."""

    def __init__(self, formula: Formula) -> None:
        self.clauses = [distinct(clause) for clause in formula.clauses]
        count = len(self.clauses)
        self.pitch = LANE_PITCH * max([2, *map(len, self.clauses)])
        self.rooms_deep = min(range(1, count + 1), key=self._screen_needed, default=0)
        self.box = Box(0, 0, *self._size(self.rooms_deep))
        self.rooms = [self._room(index) for index in range(count)]
        last = self.rooms[-1] if count else Room(0, 1, 0)
        self.nest = last.left + self.pitch - 4, last.hall + ROOM_HEIGHT * last.way

    def _size(self, rooms_deep: int) -> tuple[int, int]:
        columns = -(-len(self.clauses) // rooms_deep) if rooms_deep else 1
        return self.pitch * columns + 1, ROOM_HEIGHT * rooms_deep + 4

    def _screen_needed(self, rooms_deep: int) -> int:
        width, height = self._size(rooms_deep)
        return max(9 * width, 16 * height)

    def _room(self, index: int) -> Room:
        column, depth = divmod(index, self.rooms_deep)
        if column % 2:
            return Room(column * self.pitch, 1 + ROOM_HEIGHT * (self.rooms_deep - depth), -1)
        return Room(column * self.pitch, 1 + ROOM_HEIGHT * depth, 1)

    def lanes(self, clause: int) -> list[Lane]:
        left, hall, way = self.rooms[clause - 1]
        literals = enumerate(self.clauses[clause - 1])
        return [Lane(clause, literal, left + 1 + LANE_PITCH * place, hall, way) for place, literal in literals]

    def all_lanes(self) -> Iterator[Lane]:
        for clause in range(1, len(self.clauses) + 1):
            yield from self.lanes(clause)


def size(formula: Formula) -> Size:
    layout = Layout(formula)
    _, _, width, height = layout.box
    lanes = sum(1 + 2 * (abs(literal) > _TILED_VARIABLES) for clause in layout.clauses for literal in clause)
    return Size(width, height, 2 * width * height, len(layout.clauses) + lanes + 2)


def reduce(formula: Formula) -> Level:
    layout = Layout(formula)
    maze, lanes = _maze(layout), list(layout.all_lanes())
    tiled = [lane for lane in lanes if abs(lane.literal) <= _TILED_VARIABLES]
    layers: list[Layer] = [
        _layer("things", maze, _THINGS, {lane.token: token_noun(lane.literal) for lane in tiled}),
        _layer("words", maze, _WORDS, {lane.noun: token_noun(-lane.literal) for lane in tiled}),
    ]
    if objects := [each for lane in lanes if abs(lane.literal) > _TILED_VARIABLES for each in _objects(lane)]:
        layers.append(ObjectLayer("tokens", objects))
    return Level(layout.box, [*layers, gadget_layer(_gadgets(layout, lanes))])


def _maze(layout: Layout) -> Grid:
    """All but the tokens and their nouns."""
    maze, hall = Grid.filled(layout.box, "#"), "." * (layout.pitch - 4)
    maze.write(1, 1, hall)
    for index, room in enumerate(layout.rooms):
        if index and index % layout.rooms_deep == 0:
            maze.write(room.left - 3, room.hall, "...." + hall)
        maze.write(room.left + 1, room.hall + ROOM_HEIGHT * room.way, hall)
        for down, row in enumerate(LANE[:: room.way]):
            maze.write(room.left + 1, room.top + down, f"{row}#" * len(layout.clauses[index]))
    maze.write(1, 1, "o")
    maze.write(*layout.nest, "n")
    maze.write(1, layout.box.height - 1, BASE_RULES)
    return maze


def _layer(name: str, maze: Grid, legend: dict[str, Piece], nouns: dict[Cell, str]) -> TileLayer:
    """The maze's pieces of one class, and the named ones at their cells."""
    chars = {noun: chr(128 + number) for number, noun in enumerate(sorted(set(nouns.values())))}
    cells = list(maze.cells.decode())
    for cell, noun in nouns.items():
        cells[maze.index(*cell)] = chars[noun]
    named = {char: thing(noun) if name == "things" else word(noun) for noun, char in chars.items()}
    return TileLayer(name, maze.box, "".join(cells), legend | named)


def _objects(lane: Lane) -> Iterator[Placed]:
    yield Placed(thing(token_noun(lane.literal)), Box(*lane.token))
    yield Placed(word(token_noun(-lane.literal)), Box(*lane.noun))


def _gadgets(layout: Layout, lanes: list[Lane]) -> Iterator[Gadget]:
    yield Gadget("rules", Box(1, layout.box.height - 1, len(BASE_RULES), 1))
    yield Gadget("goal", Box(*layout.nest))
    for number, (room, clause) in enumerate(zip(layout.rooms, layout.clauses, strict=True), 1):
        yield Gadget("clause", Box(room.left + 1, room.top, LANE_PITCH * max(len(clause), 1) - 1, 3), clause=number)
    for lane in lanes:
        box = Box(lane.column, layout.rooms[lane.clause - 1].top, LANE_PITCH - 1, 3)
        yield Gadget("literal", box, abs(lane.literal), lane.literal, lane.clause)
