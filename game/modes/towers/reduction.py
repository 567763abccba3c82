"""A formula as a tower to climb.

Each variable has two towers. The gap takes one block for each variable, and to get it the climber must pull
out the connector that holds up one of the two. Each clause is a storey that he can leave only with a prize
from a tower that still stands. docs/modes/towers.md has the pictures and the argument.
"""

from collections import defaultdict
from collections.abc import Iterator

from game.logic.formula import Formula, distinct
from game.maps.grid import Grid
from game.maps.level import Box, Level, TileLayer
from game.modes.towers.pieces import LEGEND
from game.modes.towers.plan import LEDGE_ROW, MOAT_ROW, PRIZE_ROW, SPINE_ROW, START_X, Plan, storey_z, tower_x
from game.play.gadgets import Gadget, gadget_layer
from game.play.mode import Size

#: Blocks written eastwards from (x, y, z).
Stroke = tuple[int, int, int, str]

#: One variable, by (y, z). A connector `o` hangs on its post's edge, a foot `H` on it, and a spine on the foot.
_VARIABLE = {
    (PRIZE_ROW, 2): "H..H.",
    (MOAT_ROW, 1): "o..o.",
    (-1, 1): "#..#.",
    (MOAT_ROW, 0): ".11..",
    (-1, 0): "####.",
}
_SHORTEST_SPINE_TOP = 5


def size(formula: Formula) -> Size:
    plan, clauses = Plan(formula), len(formula.clauses)
    width, height = plan.east - plan.west + 1, plan.north - plan.landing + 1
    cells = width * (4 * height + (SPINE_ROW - LEDGE_ROW + 1) * (5 * clauses + 2)) + 1
    return Size(width, height, cells, 1 + 3 * plan.count + clauses + sum(map(len, formula.clauses)))


def reduce(formula: Formula) -> Level:
    plan = Plan(formula)
    tops = {tower_x(sign * variable): _SHORTEST_SPINE_TOP for variable in formula.variables for sign in (1, -1)}
    for number, storey in enumerate(plan.storeys, 1):
        tops |= dict.fromkeys(storey.towers, storey_z(number) + 2)
    floors = defaultdict(list)
    for x, y, z, text in (*_base(plan), *_spines(tops), *_storeys(plan)):
        if blocks := text.strip("."):
            floors[z].append((Box(*plan.cell(x + text.index(blocks), y), len(blocks)), blocks))
    layers = [_layer(z, floors[z]) for z in sorted(floors)]
    box = Box(0, 0, *size(formula)[:2])
    gadgets = gadget_layer(_gadgets(formula, plan, tops))
    return Level(box, [*layers, gadgets], {"plane_start": plan.plane_start}, infinite=True)


def _layer(z: int, strokes: list[tuple[Box, str]]) -> TileLayer:
    grid = Grid.filled(Box.around([box for box, _ in strokes]))
    for box, text in strokes:
        grid.write(box.left, box.top, text)
    return grid.layer(f"z={z}", LEGEND)


def _base(plan: Plan) -> Iterator[Stroke]:
    for y in (-2, -3):
        yield 0, y, 0, "#" * (plan.platform_east + 1)
    yield START_X, -2, 1, "@"
    for (y, z), text in _VARIABLE.items():
        yield 0, y, z, text * plan.count
    for y in range(plan.pier_end, -3):
        yield plan.well, y, 0, "#"
    if plan.count >= 3:
        yield plan.well, plan.pier_end - 2, 3 - plan.count, "#"
    for step in range(3):
        yield plan.well + step, plan.landing, step, "#"
    for y in range(plan.landing + 1, LEDGE_ROW):
        yield plan.walkway, y, storey_z(0), "#"


def _spines(tops: dict[int, int]) -> Iterator[Stroke]:
    standing, z = bytearray(b"H..H." * (len(tops) // 2)), 3
    for x in sorted(tops, key=tops.__getitem__):
        text = standing.decode()
        yield from ((0, SPINE_ROW, height, text) for height in range(z, tops[x] + 1))
        standing[x], z = ord("."), tops[x] + 1


def _storeys(plan: Plan) -> Iterator[Stroke]:
    west = east = plan.walkway
    for number, storey in enumerate(plan.storeys, 1):
        door, z = storey.door, storey_z(number)
        yield _ledge(west, east, door, number - 1)
        yield door - 1, LEDGE_ROW, z - 4, "#.#"
        for step in range(3):
            yield door, LEDGE_ROW + step, z - 3 + step, "#"
        west, east = storey.west, storey.east
        for y in (-1, -2, -3):
            yield west, y, z, "#" * (east - west + 1)
        yield door, -1, z + 1, "o"
        for tower in storey.towers:
            yield tower, PRIZE_ROW, z + 2, "o"
    yield _ledge(west, east, plan.exit_x, len(plan.storeys))
    yield plan.exit_x, LEDGE_ROW, storey_z(len(plan.storeys)), "E"


def _ledge(west: int, east: int, next_door: int, number: int) -> Stroke:
    west, east = min(west, next_door - 1), max(east, next_door + 1)
    return west, LEDGE_ROW, storey_z(number), "#" * (east - west + 1)


def _gadgets(formula: Formula, plan: Plan, tops: dict[int, int]) -> Iterator[Gadget]:
    for variable in formula.variables:
        yield Gadget("variable", Box(*plan.cell(tower_x(variable), PRIZE_ROW), 4, 3), variable, z=0, z_top=2)
        for literal in (variable, -variable):
            x = tower_x(literal)
            yield Gadget("literal", Box(*plan.cell(x, SPINE_ROW), 1, 2), literal=literal, z=2, z_top=tops[x])
    gap = Box(*plan.cell(plan.well, plan.pier_end), 1, plan.pier_end - plan.landing + 1)
    yield Gadget("gap", gap, z=min(0, 3 - plan.count), z_top=0)
    for number, (clause, storey) in enumerate(zip(formula.clauses, plan.storeys, strict=True), 1):
        z, box = storey_z(number), Box(*plan.cell(storey.west, -1), storey.east - storey.west + 1, -LEDGE_ROW)
        yield Gadget("clause", box, clause=number, z=z, z_top=z + 1)
        for literal in distinct(clause):
            prize = Box(*plan.cell(tower_x(literal), PRIZE_ROW))
            yield Gadget("literal", prize, literal=literal, clause=number, z=z + 2, z_top=z + 2)
