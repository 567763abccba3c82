"""Everywhere that one jump or fall can lead, for all starting places and all steering at once.

A *plane* is a set of places for the hand, as an integer with one bit for each unit of a small scene, so one
shift moves them all. It lets the hero steer by any amount up to `RUN`, which only helps him: what a plane
does not reach, no play reaches. The tests hold it against the body's own step.
"""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.budget import Budget
from game.maps.level import Cell
from game.modes.platformer.body import COYOTE, CUT, HALF_WIDTH, MAX_FALL, RUN, SMALL, TAKE_OFF, TILE

_FULL, _BLANK = b"\xff" * (TILE // 8), bytes(TILE // 8)
_HALF_HEIGHT = SMALL // 2


class Reach(NamedTuple):
    """The cells in which a flight can end, standing or clinging, and a cube that it can touch."""

    floors: Collection[Cell]
    vines: Collection[Cell]
    cubes: Collection[Cell]
    water: bool


class _Scene:
    """Rows of tile codes, walled left, right and above, with two empty rows below."""

    def __init__(self, rows: Sequence[bytes]) -> None:
        self._rows = rows
        self.line = TILE * len(rows[0])
        self.free = self.plane(lambda column, row: True) & ~self.touching(self.of(b"#"))
        self.feet = self.plane(lambda column, row: row + 1 < len(rows) and rows[row + 1][column] in b"#=", level=True)
        self.floor = self.beside(self.feet) & self.free
        self.vine = self.of(b"v") & self.free
        self.airborne = self.free & ~self.floor
        self.under_roof = self.free & ~(self.free << self.line)

    def plane(self, chosen: Callable[[int, int], bool], level: bool = False) -> int:
        """Whole cells or, if `level`, just the height in them of a standing hero's hand."""
        parts = []
        for row, codes in enumerate(self._rows):
            line = b"".join(_FULL if chosen(column, row) else _BLANK for column in range(len(codes)))
            above, below = bytes(len(line) * (TILE - _HALF_HEIGHT)), bytes(len(line) * (_HALF_HEIGHT - 1))
            parts.append(above + line + below if level else line * TILE)
        return int.from_bytes(b"".join(parts), "little")

    def of(self, code: bytes) -> int:
        return self.plane(lambda column, row: self._rows[row][column] in code)

    def beside(self, plane: int) -> int:
        """The places from which the box is in line with some part of the plane."""
        return _smear(plane, 1, 2 * HALF_WIDTH) >> HALF_WIDTH - 1

    def touching(self, plane: int) -> int:
        return _smear(self.beside(plane), self.line, SMALL) >> self.line * (_HALF_HEIGHT - 1)

    def spanned(self, plane: int) -> int:
        """The width of the box at each place of the plane."""
        return _smear(plane, 1, 2 * HALF_WIDTH) >> HALF_WIDTH

    def covered(self, plane: int) -> int:
        return _smear(self.spanned(plane), self.line, SMALL) >> self.line * _HALF_HEIGHT

    def cells(self, plane: int) -> list[Cell]:
        width, height = len(self._rows[0]), len(self._rows)
        # Smearing downwards gathers each row of cells in its last line.
        lines = memoryview(_smear(plane, self.line, TILE).to_bytes(self.line // 8 * TILE * (height + 1), "little"))
        words = lines.cast("I")
        return [(x, y) for y in range(height) for x in range(width) if words[(TILE * (y + 1) - 1) * width + x]]

    def steered(self, plane: int) -> int:
        for _ in range(RUN):
            plane |= (plane << 1 | plane >> 1) & self.free
        return plane


def _smear(plane: int, step: int, count: int) -> int:
    """The plane and its copies moved on by one step, two steps and so on: `count` in all."""
    done = 1
    while done < count:
        more = min(done, count - done)
        plane |= plane << step * more
        done += more
    return plane


class _Flight:
    def __init__(self, scene: _Scene, resting: int) -> None:
        self._scene = scene
        #: Every place held at the end of a frame, those where a vine could be grabbed, and those of landings.
        self.passed = self.sinking = resting
        self.landed = resting & scene.floor

    def fall(self, plane: int, speed: int) -> int:
        """One frame. Returns what is still in the air."""
        scene = self._scene
        self.sinking |= plane
        plane = scene.steered(plane)
        for _ in range(speed // 2):
            self.landed |= plane & scene.floor
            plane = (plane & scene.airborne) << scene.line
        self.landed |= plane & scene.floor
        self.passed |= plane
        return plane & scene.airborne

    def walk_off(self, standing: int) -> int:
        """Fall for as long as a jump is still allowed. Returns the places from which it can start."""
        plane = late = self._scene.steered(standing) & self._scene.airborne
        self.passed |= plane
        for speed in range(COYOTE - 1):
            plane = self.fall(plane, speed)
            late |= plane
        return late

    def rise(self, plane: int) -> int:
        """Jumps of every height. Returns the places where they stop rising."""
        scene = self._scene
        cut = bumped = 0
        for speed in range(TAKE_OFF, 0, -1):
            if CUT < speed < TAKE_OFF:
                cut |= plane
            plane = scene.steered(plane | cut if speed == CUT else plane)
            for _ in range(speed // 2):
                bumped |= plane & scene.under_roof
                plane = plane >> scene.line & scene.free
            self.passed |= plane
        self.passed |= bumped
        return plane | bumped


def reach(rows: Sequence[bytes], perch: Collection[Cell], standing: bool, budget: Budget) -> Reach | None:
    """From anywhere on the cells of `perch`. None if the budget ran out."""
    scene = _Scene(rows)
    held = scene.plane(lambda column, row: (column, row) in perch, level=standing)
    resting = (scene.beside(held) if standing else held) & scene.free
    flight = _Flight(scene, resting)
    if standing:
        plane = scene.steered(resting) & scene.airborne | flight.rise(resting | flight.walk_off(resting))
    else:
        plane = resting | flight.rise(resting)
    speed = 0
    while plane:
        if budget.spent():
            return None
        plane = flight.fall(plane, speed)
        speed = min(speed + 1, MAX_FALL)
    passed = (flight.passed | flight.landed) & scene.free
    return Reach(
        scene.cells(scene.spanned(flight.landed) & scene.feet),
        scene.cells(flight.sinking & scene.vine),
        scene.cells(scene.covered(passed) & scene.of(b"*")),
        passed >> scene.line * TILE * (len(rows) - 1) > 0,
    )
