"""Building a level from pictures of rooms."""

from collections.abc import Sequence
from functools import cache

from game.maps.grid import Grid, picture
from game.maps.level import Box, Cell, Layer, Level, ObjectLayer, Piece, Placed
from game.modes.palace.fire import WHEEL_ANGLES
from game.modes.palace.pieces import LEGEND

_ROOM, _START, _OUTLET = Piece("room"), Piece("start"), Piece("outlet")


class Plot:
    """Cells are the map's. Pipes and outlets are two cells wide, and named by the left one."""

    def __init__(self, width: int, height: int) -> None:
        self._grid = Grid.filled(Box(0, 0, width, height))
        self._objects: list[Placed] = []
        self._outlet_ids: dict[Cell, int] = {}

    def room(self, corner: Cell, rows: Sequence[str]) -> None:
        self._grid.stamp(*corner, rows)
        self._objects.append(Placed(_ROOM, Box(*corner, len(rows[0]), len(rows))))

    def start(self, cell: Cell) -> None:
        self._objects.append(Placed(_START, Box(*cell, 2)))

    def pipe(self, mouth: Cell, outlet: Cell) -> None:
        target = self._outlet_ids.setdefault(outlet, len(self._outlet_ids) + 1)
        self._objects.append(Placed(Piece.of("pipe", to=target), Box(*mouth, 2)))

    def bar(self, pivot: Cell, balls: int, angle: int, spin: int) -> None:
        self._objects.append(Placed(_bar(balls, angle, spin), Box(*pivot)))

    def wheel(self, pivot: Cell, balls: int, spin: int) -> None:
        for angle in WHEEL_ANGLES:
            self.bar(pivot, balls, angle, spin)

    def level(self, *more: Layer) -> Level:
        outlets = [Placed(_OUTLET, Box(*cell, 2), number) for cell, number in self._outlet_ids.items()]
        objects = ObjectLayer("objects", self._objects + outlets)
        return Level(self._grid.box, [self._grid.layer("tiles", LEGEND), objects, *more])


@cache
def _bar(balls: int, angle: int, spin: int) -> Piece:
    return Piece.of("bar", balls=balls, angle=angle, spin=spin)


def starter() -> Level:
    hall = """
        #OO###########
        #.........Y..#
        #.........Y..#
        #......y..Y..#
        #.....===.Y..#
        #.........Y..#
        #.........Y..#
        ###########PP#
    """
    throne_room = """
        #OO###########
        #............#
        #............#
        #......@.....#
        #............#
        #............#
        #..........F.#
        ##############
    """
    plot = Plot(29, 8)
    plot.room((0, 0), picture(hall))
    plot.room((15, 0), picture(throne_room))
    plot.start((1, 0))
    plot.pipe((11, 7), (16, 0))
    plot.bar((22, 3), balls=7, angle=0, spin=1)
    return plot.level()
