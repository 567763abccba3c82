"""The hero's body: integer physics, stepped sixty times a second.

The proofs of two modes rest on these numbers, so changing one means searching their gadgets again.
A body starts every step clear of solids and moves less than a tile, so only its leading edge is tested.
`>> 5` and `& 31` divide by `TILE`.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.modes.platformer.buttons import DOWN, JUMP, LEFT, RIGHT, UP

TILE = 32
HALF_WIDTH = 10
SMALL, TALL = 28, 56
RUN = 3
CLIMB = 2
# Vertical speeds are in half units a frame.
TAKE_OFF = 21
CUT = 8
MAX_FALL = 32
COYOTE = 5

AIR, STAND, CLING = range(3)
EMPTY, VINE, LEDGE, SOLID = range(4)


class Body(NamedTuple):
    """The box covers x - 10 .. x + 9 and y - height .. y - 1. `grace` counts down after walking off an edge."""

    x: int
    y: int
    mode: int = AIR
    vx: int = 0
    vy: int = 0
    grace: int = 0


# Twice as fast as calling `Body`.
_body: Callable[[tuple[int, int, int, int, int, int]], Body] = partial(tuple.__new__, Body)
_DIRECTION = (0, -1, 1, 0)


class Terrain(dict[int, bytes]):
    """`terrain[row][column]` is `EMPTY`, `VINE`, `LEDGE` or `SOLID`: walled left, right and above, open below.

    `kinds_in_row` gives the `width` cells of a row, and is asked once, when the body first comes near it.
    """

    def __init__(self, width: int, height: int, kinds_in_row: Callable[[int], bytes]) -> None:
        self.width, self.height = width, height
        self._kinds_in_row = kinds_in_row

    def __missing__(self, row: int) -> bytes:
        inside = 0 <= row < self.height
        kinds = self._kinds_in_row(row) if inside else bytes([SOLID if row < 0 else EMPTY]) * self.width
        # One extra cell is both walls: column `width` and column -1.
        walled = self[row] = bytes(kinds) + bytes([SOLID])
        return walled


def columns(x: int) -> range:
    return range((x - HALF_WIDTH) >> 5, ((x + HALF_WIDTH - 1) >> 5) + 1)


def rows(y: int, height: int = SMALL) -> range:
    return range((y - height) >> 5, ((y - 1) >> 5) + 1)


def hand(x: int, y: int, height: int = SMALL) -> tuple[int, int]:
    """The column and row of the box's centre, which is what grips."""
    return x >> 5, (y - height // 2) >> 5


def free(terrain: Terrain, x: int, y: int, height: int = SMALL) -> bool:
    left, right = (x - HALF_WIDTH) >> 5, (x + HALF_WIDTH - 1) >> 5
    for row in range((y - height) >> 5, ((y - 1) >> 5) + 1):
        cells = terrain[row]
        if cells[left] == SOLID or cells[right] == SOLID:
            return False
    return True


def on_floor(terrain: Terrain, x: int, y: int) -> bool:
    if y & 31:
        return False
    cells = terrain[y >> 5]
    return cells[(x - HALF_WIDTH) >> 5] >= LEDGE or cells[(x + HALF_WIDTH - 1) >> 5] >= LEDGE


def on_vine(terrain: Terrain, x: int, y: int, height: int = SMALL) -> bool:
    return terrain[(y - height // 2) >> 5][x >> 5] == VINE


def step(terrain: Terrain, body: Body, buttons: int, height: int = SMALL) -> tuple[Body, bool]:
    """One frame. Returns the new body and whether its head bumped."""
    x, y, mode, vx, vy, grace = body
    dx = _DIRECTION[buttons & (LEFT | RIGHT)]
    vertical = buttons & (UP | DOWN)
    if buttons & JUMP and (mode != AIR or grace):
        vy = 0 if mode == CLING and vertical == DOWN else -TAKE_OFF
        mode, grace = AIR, 0
    elif mode == CLING:
        return _climb(terrain, x, y, dx, _DIRECTION[vertical >> 2], height), False
    elif vertical == UP and vy >= 0 and on_vine(terrain, x, y, height):
        return _body((x, y, CLING, 0, 0, 0)), False

    if mode == AIR:
        vx = RUN * dx
    elif vx != RUN * dx:
        vx += 1 if vx < RUN * dx else -1
    if vx:
        edge = x + HALF_WIDTH - 1 if vx > 0 else x - HALF_WIDTH
        if (edge + vx) >> 5 == edge >> 5 or free(terrain, x + vx, y, height):
            x += vx
        else:
            x += 31 - (edge & 31) if vx > 0 else -(edge & 31)
            vx = 0

    if mode == STAND:
        return _body((x, y, STAND, vx, 0, 0) if on_floor(terrain, x, y) else (x, y, AIR, 0, 0, COYOTE)), False
    if vy < 0:
        if vy < -CUT and not buttons & JUMP:
            vy = -CUT
        rise, headroom = -vy >> 1, (y - height) & 31
        if rise > headroom and not free(terrain, x, y - rise, height):
            return _body((x, y - headroom, AIR, 0, 0, 0)), True
        y -= rise
    else:
        drop = -y & 31
        if drop <= vy >> 1 and on_floor(terrain, x, y + drop):
            return _body((x, y + drop, STAND, vx, 0, 0)), False
        y += vy >> 1
    return _body((x, y, AIR, 0, vy + 1 if vy < MAX_FALL else MAX_FALL, grace and grace - 1)), False


def _climb(terrain: Terrain, x: int, y: int, dx: int, dy: int, height: int) -> Body:
    """A climber stops at the edge of a vine, and stands on reaching a floor."""
    if dx:
        for distance in range(CLIMB, 0, -1):
            if on_vine(terrain, x + dx * distance, y, height) and free(terrain, x + dx * distance, y, height):
                x += dx * distance
                break
    if dy:
        for _ in range(CLIMB):
            if dy > 0 and on_floor(terrain, x, y):
                return _body((x, y, STAND, 0, 0, 0))
            if on_vine(terrain, x, y + dy, height) and free(terrain, x, y + dy, height):
                y += dy
    return _body((x, y, CLING, 0, 0, 0))
