"""A level's rooms, and the pipes between them. Cells and bodies inside a room count from its corner."""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from game.maps.level import Box, Cell
from game.modes.palace.fire import Bar, Fire
from game.modes.palace.pieces import SWITCHES
from game.modes.platformer.body import EMPTY, LEDGE, SOLID, Terrain


class Marks(NamedTuple):
    """What the hero has done to a room, for good: the switches pressed (sorted, as `gy`) and the bricks broken."""

    pressed: str = ""
    broken: frozenset[Cell] = frozenset()


UNTOUCHED = Marks()

_KINDS = bytes(EMPTY if chr(code) in f".F{SWITCHES}" else LEDGE if chr(code) == "=" else SOLID for code in range(256))
_TOUCHABLE = re.compile(f"[F{SWITCHES}]".encode())


@dataclass(frozen=True, eq=False)
class Plan:
    """A room's tiles and fire. Rooms that are alike share one, and with it their caches."""

    width: int
    height: int
    cells: bytes
    bars: tuple[Bar, ...]

    def at(self, column: int, row: int) -> str:
        inside = 0 <= column < self.width and 0 <= row < self.height
        return chr(self.cells[row * self.width + column]) if inside else "."

    def row(self, row: int, marks: Marks) -> bytearray:
        """A row without its broken bricks and opened blocks."""
        cells = bytearray(self.cells[row * self.width : (row + 1) * self.width])
        for column, broken_row in marks.broken:
            if broken_row == row:
                cells[column] = ord(".")
        return cells.translate(bytes.maketrans(marks.pressed.upper().encode(), b"." * len(marks.pressed)))

    def terrain(self, marks: Marks) -> Terrain:
        return Terrain(self.width, self.height, lambda row: bytes(self.row(row, marks).translate(_KINDS)))

    @cached_property
    def touchable(self) -> dict[Cell, str]:
        """The switches and flags."""
        found = _TOUCHABLE.finditer(self.cells)
        return {(match.start() % self.width, match.start() // self.width): match[0].decode() for match in found}

    @property
    def has_flag(self) -> bool:
        return b"F" in self.cells

    @cached_property
    def fire(self) -> Fire | None:
        return Fire(self.bars) if self.bars else None


class Outlet(NamedTuple):
    """The hero appears in `room` centred on `x`, head at `top`."""

    room: int
    x: int
    top: int


@dataclass(frozen=True)
class Room:
    """Rooms are numbered in reading order. `mouths` are its pipes, and `outlets` those that are in use."""

    number: int
    box: Box
    plan: Plan
    mouths: dict[Box, Outlet] = field(default_factory=dict)
    outlets: dict[Box, Outlet] = field(default_factory=dict)

    def pipe_at(self, column: int, row: int) -> Outlet | None:
        return next((outlet for mouth, outlet in self.mouths.items() if mouth.holds(column, row)), None)


class BoxIndex:
    """Disjoint boxes, found by a cell."""

    def __init__(self) -> None:
        self.boxes: list[Box] = []
        self._rows: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)

    def add(self, box: Box) -> bool:
        """Number the box, unless it overlaps one that is here."""
        span, rows = (box.left, box.right, len(self.boxes)), range(box.top, box.bottom)
        if any(self._reaching(box.left, box.right, row) is not None for row in rows):
            return False
        for row in rows:
            self._rows[row].insert(bisect(self._rows[row], span), span)
        self.boxes.append(box)
        return True

    def around(self, box: Box) -> int | None:
        """The number of the box that holds all of this one."""
        number = self._reaching(box.left, box.left + 1, box.top)
        return number if number is not None and self.boxes[number].holds(box.right - 1, box.bottom - 1) else None

    def _reaching(self, left: int, right: int, row: int) -> int | None:
        spans = self._rows[row]
        before = bisect(spans, (right,))
        return spans[before - 1][2] if before and spans[before - 1][1] > left else None
