"""A formula as a board on which everything points left or down.

Variable i owns two columns, and its square X drops down one of them. Clause j owns three rows. Its square C
must change from the upper row to the lower, and only an X in the column of one of its literals can push it
there without turning it. docs/modes/squares.md has the pictures and the argument.
"""

from collections.abc import Iterator

from game.logic.formula import Formula, distinct
from game.maps.grid import Grid
from game.maps.level import Box, Cell, Level, ObjectLayer, Placed
from game.modes.squares.pieces import ARROWS, dot, square
from game.play.gadgets import Gadget, gadget_layer
from game.play.mode import Size

_VARIABLE_COLOURS = 8


def column_of(literal: int) -> int:
    return 4 * literal - 2 if literal > 0 else -4 * literal


def upper_row(clause: int) -> int:
    return 4 * clause - 2


def variable_count(formula: Formula) -> int:
    """A formula with no variable gets one, so that there is a board."""
    return max(len(formula.variables), 1)


def bottom_row(formula: Formula) -> int:
    return max(4 * len(formula.clauses) + 1, 2)


def size(formula: Formula) -> Size:
    variables, clauses = variable_count(formula), len(formula.clauses)
    width, height = 4 * variables + 2, bottom_row(formula) + 1
    return Size(width, height, width * height, 9 * variables + 5 * clauses + 3 * sum(map(len, formula.clauses)))


def reduce(formula: Formula) -> Level:
    box = Box(0, 0, *size(formula)[:2])
    squares, dots = [], []
    for label, start, facing, home in _squares(formula):
        tile = _tile_label(label)
        squares.append(Placed(square(label, facing), Box(*start), tile=square(tile, facing)))
        dots.append(Placed(dot(label), Box(*home), tile=dot(tile)))
    return Level(
        box,
        [
            _arrows(formula, box).layer("arrows", ARROWS),
            ObjectLayer("dots", dots),
            ObjectLayer("squares", squares),
            gadget_layer(_gadgets(formula, box)),
        ],
    )


def _tile_label(label: str) -> str:
    """One tile in Tiled serves all the squares of a family and colour: X_2 shows X2, X10 and so on."""
    family, number = label[0], int(label[1:])
    return f"{family}_{(number - 1) % _VARIABLE_COLOURS + 1 if family in 'XP' else 1}"


def _squares(formula: Formula) -> Iterator[tuple[str, Cell, str, Cell]]:
    """Each square's label, start, facing and dot."""
    variables = variable_count(formula)
    blockers = []
    for variable in range(1, variables + 1):
        true, false = column_of(variable), column_of(-variable)
        yield f"X{variable}", (false, 0), "down", (true, bottom_row(formula))
        yield f"P{variable}", (false + 1, 0), "left", (true + 1, 0)
        blockers.append((true + 1, 1))
    for number, clause in enumerate(formula.clauses, 1):
        upper = upper_row(number)
        yield f"C{number}", (4 * variables + 1, upper), "left", (0, upper + 2)
        yield f"D{number}", (1, upper + 2), "down", (0, upper + 3)
        blockers += sorted((column_of(literal) - 1, upper + 1) for literal in distinct(clause))
    for number, cell in enumerate(blockers, 1):
        yield f"B{number}", cell, "down", cell


def _arrows(formula: Formula, box: Box) -> Grid:
    variables = variable_count(formula)
    grid = Grid.filled(box)
    for number, clause in enumerate(formula.clauses, 1):
        upper = upper_row(number)
        grid.write(0, upper, "v" + "..<." * variables)
        grid.write(1, upper + 1, ".v.v" * variables)
        grid.write(1, upper + 2, "..<." * variables)
        for literal in clause:
            grid.write(column_of(literal), upper + 1, ".")
    grid.write(1, bottom_row(formula), "...<" * variables)
    return grid


def _gadgets(formula: Formula, box: Box) -> Iterator[Gadget]:
    for variable in formula.variables:
        yield Gadget("variable", Box(column_of(variable), 0, 4, 2), variable=variable)
        for literal in (variable, -variable):
            yield Gadget("literal", Box(column_of(literal), 0, 1, box.height), literal=literal)
    for number, clause in enumerate(formula.clauses, 1):
        yield Gadget("clause", Box(0, upper_row(number), box.width, 3), clause=number)
        for literal in distinct(clause):
            yield Gadget("literal", Box(column_of(literal), upper_row(number), 1, 3), literal=literal, clause=number)
