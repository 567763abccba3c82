"""A level as plain data: what a Tiled file means, without how it was saved.

Cells are (column, row) in Tiled's coordinates, rows growing downwards.
"""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from game import limits
from game.errors import Problem

Value = str | int | float | bool
Cell = tuple[int, int]

FACINGS = {"right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}


class Box(NamedTuple):
    left: int
    top: int
    width: int = 1
    height: int = 1

    @classmethod
    def around(cls, boxes: Sequence["Box"]) -> "Box":
        """The least box that covers them all; empty boxes do not count."""
        edges = [(left, top, left + width, top + height) for left, top, width, height in boxes if width and height]
        if not edges:
            return cls(0, 0, 0, 0)
        lefts, tops, rights, bottoms = zip(*edges, strict=True)
        left, top = min(lefts), min(tops)
        return cls(left, top, max(rights) - left, max(bottoms) - top)

    @property
    def right(self) -> int:
        """The first column past the box."""
        return self.left + self.width

    @property
    def bottom(self) -> int:
        """The first row past the box."""
        return self.top + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def corner(self) -> Cell:
        return self.left, self.top

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.width and 0 <= row - self.top < self.height

    def within(self, other: "Box") -> "Box":
        """The part of this box that lies in the other."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right))


class Piece(NamedTuple):
    """What a tile or an object is: its Tiled class and its properties."""

    kind: str
    properties: tuple[tuple[str, Value], ...] = ()

    @classmethod
    def of(cls, kind: str, /, **properties: Value) -> "Piece":
        return cls(kind, tuple(sorted(properties.items())))

    def having(self, /, **properties: Value) -> "Piece":
        return Piece.of(self.kind, **{**dict(self.properties), **properties})

    def get(self, name: str) -> Value | None:
        for key, value in self.properties:
            if key == name:
                return value
        return None

    def text(self, name: str) -> str:
        """A text property; empty when absent."""
        value = self.get(name)
        return "" if value is None else str(value)

    def number(self, name: str) -> int:
        """An integer property or an object reference that the vocabulary has checked; 0 when absent."""
        return int(self.get(name) or 0)


class Placed(NamedTuple):
    """A piece at its place. A tile has the id 0 and covers one cell.

    `cell` is the cell under an object's centre. `tile` is the tile whose picture an object shows in Tiled.
    """

    piece: Piece
    box: Box
    id: int = 0
    name: str = ""
    tile: Piece | None = None
    layer: str = ""

    @property
    def cell(self) -> Cell:
        return self.box.left + self.box.width // 2, self.box.top + self.box.height // 2

    def problem(self, text: str) -> Problem:
        return Problem(text, self.layer, self.box.corner)


@dataclass(frozen=True)
class TileLayer:
    """One character a cell, row after row. A character that is not in the legend is an empty cell."""

    name: str
    box: Box
    cells: str
    legend: Mapping[str, Piece]
    hidden: bool = False

    @classmethod
    def of(cls, name: str, rows: Sequence[str], legend: Mapping[str, Piece], corner: Cell = (0, 0)) -> "TileLayer":
        width = max(map(len, rows), default=0)
        return cls(name, Box(*corner, width, len(rows)), "".join(r.ljust(width, "\0") for r in rows), legend)

    def cell_at(self, index: int) -> Cell:
        row, column = divmod(index, self.box.width)
        return self.box.left + column, self.box.top + row

    def pieces(self, kinds: Container[str] | None = None) -> Iterator[Placed]:
        found = self._find(char for char, piece in self.legend.items() if kinds is None or piece.kind in kinds)
        if kinds is not None:  # Rules ask by kind for the pieces that they keep one by one, as they do objects.
            matches = list(islice(found, limits.OBJECTS + 1))
            limits.require(len(matches), limits.OBJECTS, "separate pieces in a layer")
            found = iter(matches)
        for match in found:
            yield Placed(self.legend[match[0]], Box(*self.cell_at(match.start())), layer=self.name)

    def problems(self, faults: Mapping[str, str]) -> list[Problem]:
        """A problem at each cell whose character has a fault."""
        found = islice(self._find(faults), limits.PROBLEMS)
        return [Problem(faults[match[0]], self.name, self.cell_at(match.start())) for match in found]

    def _find(self, chars: Iterable[str]) -> Iterator[re.Match[str]]:
        wanted = "".join(chars)
        return re.finditer(f"[{re.escape(wanted)}]", self.cells) if wanted else iter(())


@dataclass(frozen=True)
class ObjectLayer:
    name: str
    objects: Sequence[Placed] = ()
    hidden: bool = False

    def pieces(self, kinds: Container[str] | None = None) -> Iterator[Placed]:
        for placed in self.objects:
            if kinds is None or placed.piece.kind in kinds:
                yield placed if placed.layer == self.name else placed._replace(layer=self.name)


Layer = TileLayer | ObjectLayer


def used_box(layers: Sequence[Layer]) -> Box:
    boxes = [layer.box for layer in layers if isinstance(layer, TileLayer)]
    boxes += [each.box for layer in layers if isinstance(layer, ObjectLayer) for each in layer.objects]
    return Box.around(boxes)


@dataclass(frozen=True)
class Level:
    """`box` is the map's size or, for an infinite map, the cells in use. Layers come lowest first."""

    box: Box
    layers: Sequence[Layer]
    properties: Mapping[str, Value] = field(default_factory=dict)
    infinite: bool = False

    def pieces(self, *kinds: str) -> Iterator[Placed]:
        """Tiles and objects of these kinds, or of all. For dense ground use `grid.paint`, which is faster."""
        for layer in self.layers:
            yield from layer.pieces(kinds or None)

    def having(self, /, **properties: Value) -> "Level":
        return replace(self, properties={**self.properties, **properties})
