"""Fire bars: rows of balls that turn about a pivot, a step every four frames."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.modes.platformer.body import HALF_WIDTH, TILE

ANGLES = 32
FRAMES_A_STEP = 4
PERIOD = ANGLES * FRAMES_A_STEP
BALL_RADIUS = 6
BALL_SPACING = 16
WHEEL_ANGLES = (0, 8, 16, 24)

_QUARTER = (0, 50, 98, 142, 181, 213, 237, 251)
_HALF = (*_QUARTER, 256, *_QUARTER[:0:-1])
_SINE = (*_HALF, *(-value for value in _HALF))
_REACH = HALF_WIDTH + BALL_RADIUS

Ball = tuple[int, int]


class Bar(NamedTuple):
    """The angle 0 points right and 8 down; the spin 1 is clockwise."""

    column: int
    row: int
    balls: int
    angle: int
    spin: int

    def centres(self, clock: int) -> Iterator[Ball]:
        angle = (self.angle + self.spin * (clock // FRAMES_A_STEP)) % ANGLES
        across, down = _SINE[(angle + 8) % ANGLES], _SINE[angle]
        x, y = TILE * self.column + TILE // 2, TILE * self.row + TILE // 2
        return ((x + (ball * across + 8) // 16, y + (ball * down + 8) // 16) for ball in range(self.balls))


class Fire:
    """All the bars of a room, with each step's balls sorted by the columns that they can reach."""

    def __init__(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self._steps: list[dict[int, set[Ball]] | None] = [None] * ANGLES

    def burns(self, x: int, y: int, height: int, clock: int) -> bool:
        by_column = self._steps[clock // FRAMES_A_STEP] or self._sort(clock)
        for ball_x, ball_y in by_column.get(x // TILE, ()):
            if -_REACH < x - ball_x < _REACH and y - height - BALL_RADIUS < ball_y < y + BALL_RADIUS:
                return True
        return False

    def _sort(self, clock: int) -> dict[int, set[Ball]]:
        by_column: dict[int, set[Ball]] = {}
        for bar in self.bars:
            for x, y in bar.centres(clock):
                for edge in (x - _REACH + 1, x + _REACH - 1):
                    by_column.setdefault(edge // TILE, set()).add((x, y))
        self._steps[clock // FRAMES_A_STEP] = by_column
        return by_column
