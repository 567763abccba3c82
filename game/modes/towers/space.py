"""A *spot* is a cell (column, row, z) as one integer, so that a step in any direction is an addition.

Columns and rows are Tiled's, with rows growing southwards. z is in the lowest bits, so the cells of one
pillar are consecutive.
"""

_BITS = 21
_MASK = (1 << _BITS) - 1
_BIAS = 1 << _BITS - 1

UP, SOUTH, EAST = 1, 1 << _BITS, 1 << 2 * _BITS
HEADINGS = {"n": -SOUTH, "e": EAST, "s": SOUTH, "w": -EAST}
LETTERS = {heading: letter for letter, heading in HEADINGS.items()}
#: A cell and its four neighbours. A block rests on any of these one level down.
CROSS = (0, *HEADINGS.values())


def spot_of(column: int, row: int, z: int) -> int:
    return (column + _BIAS) * EAST + (row + _BIAS) * SOUTH + z + _BIAS


def cell_of(spot: int) -> tuple[int, int, int]:
    return (spot >> 2 * _BITS) - _BIAS, (spot >> _BITS & _MASK) - _BIAS, (spot & _MASK) - _BIAS


def z_of(spot: int) -> int:
    return (spot & _MASK) - _BIAS


def pillar_of(spot: int) -> int:
    """Equal for cells that lie over one another."""
    return spot >> _BITS


def distance(spot: int, other: int) -> int:
    (column, row, z), (other_column, other_row, other_z) = cell_of(spot), cell_of(other)
    return abs(column - other_column) + abs(row - other_row) + abs(z - other_z)
