"""Dense ground as one byte a cell: what reducers draw on, and what rules look cells up in."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import dedent

from game import limits
from game.errors import MapError, Problem
from game.maps.level import Box, Cell, Layer, Piece, TileLayer

EMPTY = ord(".")
_FILLED = re.compile(rb"[^.]+")


def picture(text: str) -> tuple[str, ...]:
    """The rows of an indented triple-quoted picture."""
    return tuple(dedent(text).strip("\n").splitlines())


@dataclass
class Grid:
    """ASCII codes, row after row; `.` is empty."""

    box: Box
    cells: bytearray

    @classmethod
    def filled(cls, box: Box, char: str = ".") -> "Grid":
        limits.require(box.width * box.height, limits.CELLS, "cells")
        return cls(box, bytearray(char.encode()) * (box.width * box.height))

    def index(self, column: int, row: int) -> int:
        return (row - self.box.top) * self.box.width + column - self.box.left

    def at(self, column: int, row: int) -> int:
        """The code in a cell; empty outside the box."""
        left, top, width, height = self.box
        if 0 <= column - left < width and 0 <= row - top < height:
            return self.cells[(row - top) * width + column - left]
        return EMPTY

    def write(self, column: int, row: int, text: str) -> None:
        """Write rightwards from a cell. The text must fit inside the box."""
        start = self.index(column, row)
        self.cells[start : start + len(text)] = text.encode()

    def write_down(self, column: int, row: int, text: str) -> None:
        start, width = self.index(column, row), self.box.width
        self.cells[start : start + len(text) * width : width] = text.encode()

    def stamp(self, column: int, row: int, rows: Sequence[str]) -> None:
        """Draw a picture by its top left cell; `?` leaves a cell as it is."""
        for down, text in enumerate(rows):
            for part in re.finditer(r"[^?]+", text):
                self.write(column + part.start(), row + down, part[0])

    def cropped(self) -> "Grid":
        """Only the rectangle that is in use."""
        box, cells = crop(self.box, self.cells.decode(), ".")
        return Grid(box, bytearray(cells.encode()))

    def layer(self, name: str, legend: Mapping[str, Piece]) -> TileLayer:
        return TileLayer(name, self.box, self.cells.decode(), legend)


def crop(box: Box, cells: str, empty: str) -> tuple[Box, str]:
    """The least rectangle of `cells` that holds everything but the `empty` character."""
    if not cells.strip(empty):
        return Box(0, 0, 0, 0), ""
    width = box.width
    top = (len(cells) - len(cells.lstrip(empty))) // width
    rows = [cells[start : start + width] for start in range(top * width, len(cells.rstrip(empty)), width)]
    left = min(width - len(row.lstrip(empty)) for row in rows)
    right = max(len(row.rstrip(empty)) for row in rows)
    return Box(box.left + left, box.top + top, right - left, len(rows)), "".join(r[left:right] for r in rows)


def paint(box: Box, layers: Iterable[Layer], code: Callable[[Piece], str], problems: list[Problem]) -> Grid:
    """Flatten tiles and objects into one grid. `code` gives a piece's character, or `.` to leave it out.

    An object fills its rectangle. A piece outside `box`, or on a different piece, is added to `problems`.
    """
    grid = Grid.filled(box)
    blank, covered = True, 0
    for layer in layers:
        if isinstance(layer, TileLayer):
            codes = _codes(layer, code)
            if blank and layer.box == box and codes:
                grid.cells[:] = codes
            else:
                for start in range(0, len(codes), layer.box.width or 1):
                    for run in _FILLED.finditer(codes, start, start + layer.box.width):
                        _lay(grid, layer.cell_at(run.start()), run[0], layer.name, problems)
            blank = blank and not codes
            continue
        for placed in layer.objects:
            if (char := code(placed.piece)) == ".":
                continue
            left, top, width, height = placed.box
            # Each row costs about as much as a few hundred cells.
            blank, covered = False, covered + (width + 256) * height
            limits.require(covered, 2 * limits.CELLS, "cells under objects")
            for row in range(top, top + height):
                if not _lay(grid, (left, row), char.encode() * width, layer.name, problems):
                    break
    return grid


class _Codes(dict[int, str]):
    def __missing__(self, key: int) -> str:
        return "."


def _codes(layer: TileLayer, code: Callable[[Piece], str]) -> bytes:
    """Nothing at all if the layer has no piece to paint."""
    table = _Codes({ord(char): code(piece) for char, piece in layer.legend.items()})
    return layer.cells.translate(table).encode() if set(table.values()) - {"."} else b""


def _lay(grid: Grid, cell: Cell, codes: bytes, layer: str, problems: list[Problem]) -> bool:
    """False if the run does not lie within the grid."""
    column, row = cell
    if len(problems) >= limits.PROBLEMS:
        raise MapError(problems)
    if not (grid.box.holds(column, row) and grid.box.holds(column + len(codes) - 1, row)):
        outside = (grid.box.right, row) if grid.box.holds(column, row) else cell
        problems.append(Problem("this piece lies outside the map", layer, outside))
        return False
    start = grid.index(column, row)
    under = grid.cells[start : start + len(codes)]
    if under != codes and under.strip(b"."):
        for offset, (old, new) in enumerate(zip(under, codes, strict=True)):
            if old not in (EMPTY, new):
                problems.append(Problem("two different pieces share this cell", layer, (column + offset, row)))
    grid.cells[start : start + len(codes)] = codes
    return True
