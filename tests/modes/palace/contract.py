from dataclasses import replace

from game.maps.level import Box, ObjectLayer, Piece, Placed
from game.modes.palace.pieces import LEGEND
from tests.modes.contract import Contract, Damage
from tests.modes.palace.chambers import winnable
from tests.support import painted, random_formula, without

CONTRADICTION = [(1,), (-1,)]
ALL_EIGHT = [(a, b, c) for a in (1, -1) for b in (2, -2) for c in (3, -3)]


def rooms(level, role):
    return [placed.box for placed in level.pieces("gadget") if placed.piece.text("role") == role]


def removing(unwanted):
    return lambda level: without(level, unwanted)


def drawing(role, cells):
    """Sets tiles, by their characters, in every room of a role."""

    def apply(level):
        boxes = rooms(level, role)
        pieces = {(b.left + x, b.top + y): LEGEND.get(char) for b in boxes for (x, y), char in cells.items()}
        return painted(level, "tiles", pieces)

    return apply


def adding(level, objects):
    return replace(level, layers=[*level.layers, ObjectLayer("more", objects)])


def one_bar(level):
    return without(level, lambda at: at.piece.kind == "bar" and at.piece != Piece.of("bar", balls=5, angle=0, spin=1))


def paired_bars(level):
    """A ceiling bar over a floor bar, in place of the wheels."""
    bars = [
        Placed(Piece.of("bar", balls=5, angle=angle, spin=1), Box(room.left + 9, room.top + row))
        for room in rooms(level, "clause")
        for row, angle in ((7, 0), (10, 0))
    ]
    return adding(without(level, lambda at: at.piece.kind == "bar"), bars)


def two_way_pipes(level):
    """Each pipe gains a twin that leads back to it, from the floor under its outlet."""
    outlets = {placed.id: placed.box for placed in level.pieces("outlet") if placed.id}
    solid = {placed.cell for placed in level.pieces("solid", "pipe", "outlet")}
    objects = []
    for number, pipe in enumerate((placed for placed in level.pieces("pipe") if placed.piece.number("to")), 1000):
        (left, top, _, _), (column, row, _, _) = outlets[pipe.piece.number("to")], pipe.box
        floor = next(below for below in range(top + 1, top + 9) if (left, below) in solid)
        taken = any(placed.box.corner == (left, floor) for placed in objects)
        ceiling = next(above for above in range(row - 1, -1, -1) if (column, above) in solid)
        objects.append(Placed(Piece("outlet"), Box(column, ceiling, 2), number))
        objects.append(Placed(Piece.of("pipe", to=number), Box(left + taken, floor)))
    return adding(level, objects)


CONTRACT = Contract(
    winnable=winnable,
    quick=[[], [(1,)], CONTRADICTION, [(1,), (-2,), (1,)], [(1,), (2,), (-2,)]],
    slow=[
        [()],
        [(1, -1)],
        [(1, 1), (-1, -1)],
        [(1, -2), (2,)],
        ALL_EIGHT[1:],
        ALL_EIGHT,
        *(random_formula(seed, 1 + seed % 5, 1 + seed % 12, (1, 2, 3, 4)).clauses for seed in range(120)),
    ],
    losing=[[(1,)], [(1, 2), (-1,)]],
    losses=["no solution", "small again"],
    damages=[
        Damage("one bar", CONTRADICTION, one_bar),
        Damage("no end brick", CONTRADICTION, removing(lambda at: at.piece.kind == "brick" and at.cell[0] > 12)),
        Damage("a late mushroom", CONTRADICTION, drawing("end", {(3, 4): "M"})),
        Damage("no yellow block", CONTRADICTION, removing(lambda at: at.piece.kind == "block_yellow")),
        Damage("two-way pipes", CONTRADICTION, two_way_pipes),
        Damage(
            "a door between lanes",
            [(1,), (1, -1), (-1,)],
            drawing("clause", {(6, 2): ".", (6, 3): "."}),
        ),
    ],
)
