"""The board from far away, one flat colour a cell, at a cost that does not grow with the number of squares."""

from collections.abc import Mapping, Sequence

from game.maps.grid import Grid
from game.maps.level import Box, Cell
from game.modes.squares.floor import FAR_COLOURS, floor_grid
from game.ui.canvas import Canvas
from game.ui.theme import NIGHT, Colour, mix
from game.ui.tile_field import FlatField

_FIRST_CODE = 128


class Overview:
    def __init__(self, used: Box, arrows: Grid, colours: Sequence[Colour], dots: Mapping[int, Cell]) -> None:
        """`colours` and `dots` go by the squares' numbers."""
        shades = list(dict.fromkeys(colours))
        codes = {colour: _FIRST_CODE + 2 * index for index, colour in enumerate(shades)}
        self._codes = [codes[colour] for colour in colours]
        palette = {chr(code): colour for colour, code in codes.items()}
        palette |= {chr(code + 1): mix(colour, NIGHT, 0.45) for colour, code in codes.items()}
        self._bare = floor_grid(used, arrows, ".")
        for square, cell in dots.items():
            self._bare.cells[self._bare.index(*cell)] = self._codes[square] + 1
        self._grid = Grid(self._bare.box, self._bare.cells.copy())
        self._field = FlatField(self._grid, FAR_COLOURS | palette)

    def clear(self, cell: Cell) -> None:
        self._write(cell, self._bare.at(*cell))

    def put(self, square: int, cell: Cell) -> None:
        self._write(cell, self._codes[square])

    def _write(self, cell: Cell, code: int) -> None:
        if self._grid.box.holds(*cell):
            self._grid.cells[self._grid.index(*cell)] = code

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(canvas)
