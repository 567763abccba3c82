"""A level's blocks as they are at the start, read from its layers and checked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from game import limits
from game.errors import MapError, Problem
from game.maps.grid import Grid, paint
from game.maps.level import Box, Cell, Layer, Level, Placed, TileLayer
from game.modes.towers.pieces import CODES, LAYER_NAME, LEGEND, LOOSE
from game.modes.towers.space import spot_of
from game.play.landmarks import cells_with, only_start

_CHARS = {piece.kind: char for char, piece in LEGEND.items()}
_IS_BLOCK = bytes(code > 0 for code in range(256))
_CAN_FALL = bytes(code >= LOOSE for code in range(256))


class Terrain:
    """`floors` has the used rectangle of each height that holds anything, lowest first."""

    def __init__(self, level: Level) -> None:
        problems: list[Problem] = []
        stacks = _by_height(level, problems)
        self._names = {z: layers[0].name for z, layers in stacks.items()}
        painted = ((z, _painted(stacks[z], problems)) for z in sorted(stacks))
        self.floors = {z: grid for z, grid in painted if grid.cells}
        start = self._find_start(problems)
        problems += islice(self._unsupported(), limits.PROBLEMS)
        if problems or start is None:
            raise MapError(problems)
        self.start, self.exits = start, [spot_of(*cell, z) for cell, z in self._find(b"E")]
        self.lowest, self.highest = min(self.floors), max(self.floors)
        self.box = Box.around([grid.box for grid in self.floors.values()])
        limits.require(self.box.width * (self.highest - self.lowest + 1), limits.CELLS, "cells seen from the front")

    def line(self, z: int, row: int, left: int, width: int) -> bytes:
        """The codes of `width` cells, eastwards from `left`."""
        grid = self.floors.get(z)
        if grid is None:
            return bytes(width)
        own_left, top, own_width, height = grid.box
        first, last = max(left, own_left), min(left + width, own_left + own_width)
        if first >= last or not 0 <= row - top < height:
            return bytes(width)
        offset = (row - top) * own_width - own_left
        codes = grid.cells[offset + first : offset + last].translate(CODES)
        return (bytes(first - left) + codes).ljust(width, b"\0")

    def _find(self, char: bytes) -> Iterator[tuple[Cell, int]]:
        return ((cell, z) for z, grid in self.floors.items() for cell in cells_with(grid, char))

    def _find_start(self, problems: list[Problem]) -> int | None:
        found = islice(self._find(b"@"), limits.PROBLEMS)
        heights = {Placed(LEGEND["@"], Box(*cell), layer=self._names[z]): z for cell, z in found}
        if not (start := only_start(heights, problems)):
            return None
        (column, row), z = start.cell, heights[start]
        if not any(self.line(z - 1, row, column, 1)):
            problems.append(start.problem("the start is not on top of a block"))
        return spot_of(column, row, z)

    def _unsupported(self) -> Iterator[Problem]:
        """A whole row at a time: each cell is one byte of a long integer."""
        for z, grid in self.floors.items():
            left, width = grid.box.left - 1, grid.box.width + 2
            for row in range(grid.box.top, grid.box.bottom):
                falling = self.line(z, row, left, width).translate(_CAN_FALL)
                if 1 not in falling:
                    continue
                north, under, south = (
                    int.from_bytes(self.line(z - 1, row + side, left, width).translate(_IS_BLOCK))
                    for side in (-1, 0, 1)
                )
                if floating := int.from_bytes(falling) & ~(north | south | under | under << 8 | under >> 8):
                    for match in re.finditer(b"\1", floating.to_bytes(width)):
                        text = "this block would fall: there is no block under it, or under a cell beside it"
                        yield Problem(text, self._names[z], (left + match.start(), row))


def _by_height(level: Level, problems: list[Problem]) -> dict[int, list[Layer]]:
    stacks: dict[int, list[Layer]] = defaultdict(list)
    for layer in level.layers:
        name = re.fullmatch(LAYER_NAME, layer.name.strip(), re.IGNORECASE)
        if name and abs(int(name[1])) <= limits.MAP_SIDE:
            stacks[int(name[1])].append(layer)
        elif stray := next(layer.pieces(), None):
            far = f"a height must be within {limits.MAP_SIDE:,} of 0"
            problems.append(stray.problem(far if name else "a layer with pieces needs its height as its name, as z=0"))
    return stacks


def _painted(layers: list[Layer], problems: list[Problem]) -> Grid:
    boxes = [layer.box for layer in layers if isinstance(layer, TileLayer)]
    boxes += [placed.box for layer in layers if not isinstance(layer, TileLayer) for placed in layer.objects]
    return paint(Box.around(boxes), layers, lambda piece: _CHARS[piece.kind], problems).cropped()
