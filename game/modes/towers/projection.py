"""The oblique view from the south. A cube shows its top, south and west faces, so the arrows match the screen."""

from pygame import FRect

from game.maps.level import Box
from game.ui.canvas import Point

#: How far a row southwards goes right and down in the world, and how far a level goes up.
SKEW, DEPTH, RISE = 8 / 32, 22 / 32, 24 / 32
CUBE_SIZE = 1 + SKEW, DEPTH + RISE
#: Added to a `paint_order`, this puts a picture in front of all the cubes.
OVER_ALL = 1 << 70


def project(column: float, row: float, z: float) -> Point:
    return column + SKEW * row, DEPTH * row - RISE * z


def unproject(point: Point, z: float) -> Point:
    """The column and row that are seen at a world position, at a given height."""
    row = (point[1] + RISE * z) / DEPTH
    return point[0] - SKEW * row, row


def outline(box: Box, z: int, z_top: int) -> FRect:
    """Around all the cubes of a box, from one level to another."""
    (left, top), (right, bottom) = project(box.left, box.top, z_top + 1), project(box.right, box.bottom, z)
    return FRect(left, top, right - left, bottom - top)


def paint_order(column: int, row: int, z: int) -> int:
    """Rises with z, then southwards, then westwards. It is even, which leaves room for what lies on a cube."""
    return 2 * ((z << 44) + (row << 22) - column)
