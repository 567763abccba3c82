"""Small worlds for the tests of towers, as dicts from (column, row, z) to the legend's characters."""

from dataclasses import replace

from game.logic.dimacs import parse_dimacs
from game.maps.level import Box, Level, TileLayer
from game.modes.towers.pieces import LEGEND
from game.modes.towers.plan import Plan
from game.modes.towers.rules import TowersRules
from game.modes.towers.search import safe_moves
from game.modes.towers.space import cell_of, spot_of

CHARS = {piece.kind: char for char, piece in LEGEND.items()}


def world(picture):
    """A plan for each height from 0, side by side. A world with no exit gets one, far away."""
    cells = {
        (column, row, z): char
        for row, line in enumerate(picture.strip().splitlines())
        for z, plan in enumerate(line.split())
        for column, char in enumerate(plan)
        if char != "."
    }
    return cells if "E" in cells.values() else cells | {(20, 0, 0): "E"}


def level_from(cells, **properties):
    box = Box.around([Box(column, row) for column, row, _ in cells])
    layers = [
        TileLayer(f"z={z}", box, "".join(cells.get((*cell, z), ".") for cell in box.cells()), LEGEND)
        for z in sorted({z for _, _, z in cells})
    ]
    return Level(box, layers, {"mode": "towers", **properties}, infinite=True)


def rules_of(cells, **properties):
    return TowersRules(level_from(cells, **properties))


def cells_of(level):
    return {(*at.cell, int(at.layer[2:])): CHARS[at.piece.kind] for at in level.pieces(*CHARS)}


def plan_of(level):
    return Plan(parse_dimacs(level.properties["formula"]).compact)


def rebuilt(level, edits):
    """A formula's level with cells set, in the plan's coordinates."""
    plan = plan_of(level)
    cells = cells_of(level) | {(*plan.cell(x, y), z): char for (x, y, z), char in edits.items()}
    return replace(level_from(cells), properties=level.properties)


def after(rules, moves, state=None):
    state = state or rules.start()
    for move in moves:
        state = rules.step(state, move)
    return state


def blocks_in(state, cells):
    """The blocks of a state that began as `cells`."""
    places = {*cells, *map(cell_of, state.blocks.displaced())}
    return {place: ".#E12oH"[code] for place in places if (code := state.blocks.at(spot_of(*place)))}


def reachable(rules, start=None, allowed=lambda before, after: True):
    """Every position in which the climber can be alive, each by its quickest way."""
    queue = [start or rules.start()]
    seen = {queue[0].position}
    for state in queue:
        yield state
        for _, following in safe_moves(rules, state, rules.actions(state)):
            if following.position not in seen and allowed(state, following):
                seen.add(following.position)
                queue.append(following)
