"""The losses that are certain in a formula's level, whatever the formula says.

They rest on the construction's own argument: blocks never rise, the gap takes one block of every variable,
and no block from below is high enough to help on a storey.
"""

from collections.abc import Sequence

from game.logic.formula import Formula
from game.modes.towers.plan import LEDGE_ROW, MOAT_ROW, PRIZE_ROW, SPINE_ROW, Plan, storey_z, tile_x
from game.modes.towers.rules import MOVES_A_LEVEL, State

Place = tuple[int, int, int]

#: Until the gap is crossed there is nothing higher to hold than the foot of a tower.
_HIGHEST_BEFORE_THE_GAP = 2


def certain_loss(formula: Formula, plan: Plan, state: State) -> str | None:
    unchosen = [variable for variable in formula.variables if plan.towers_left(state, variable) == 2]
    for variable in unchosen:
        if not _has_tiles(plan, state, variable):
            name = formula.name(variable)
            return f"A tile of {name} has crumbled, so its block cannot be pulled out, and the gap needs it."
    displaced = [plan.place(spot) for spot in state.blocks.displaced()]
    if _lacks_blocks_for_gap(plan, state, displaced):
        return "The gap needs one block from every variable, and one is lost."
    if unchosen and _is_too_late(plan, state, unchosen):
        return "It is too late: the flood will be here before the gap can be filled."
    return _storey_loss(plan, state, displaced)


def _has_tiles(plan: Plan, state: State, variable: int) -> bool:
    return all(state.blocks.at(plan.tile(literal)) for literal in (variable, -variable))


def _lacks_blocks_for_gap(plan: Plan, state: State, displaced: Sequence[Place]) -> bool:
    """Says no where anything could be left from an earlier crossing, or have been dropped from above."""
    _, y, z = plan.place(state.spot)
    if y < plan.pier_end or z > 2 or any(y <= plan.landing + 1 or z > 1 for _, y, z in displaced):
        return False
    to_come = sum(_has_tiles(plan, state, variable) for variable in range(1, plan.count + 1))
    return len(displaced) + to_come < plan.count and bool(state.blocks.at(plan.spare(1)))


def _is_too_late(plan: Plan, state: State, unchosen: Sequence[int]) -> bool:
    """Whether even the bare walk, to a tile of each of these variables and on to the gap's far side, is too long."""
    x = plan.place(state.spot)[0]
    west, east = tile_x(unchosen[0]), tile_x(-unchosen[-1])
    walk = min(max(x - west, 0) + max(east - min(x, west), 0), max(east - x, 0) + max(max(x, east) - west, 0))
    time = state.time + walk + MOAT_ROW - (plan.landing + 1)
    return plan.plane_start + time // MOVES_A_LEVEL >= _HIGHEST_BEFORE_THE_GAP


def _storey_loss(plan: Plan, state: State, displaced: Sequence[Place]) -> str | None:
    """The gap of a storey takes two blocks. From its platform, only those at its edge or on it can be moved."""
    number = plan.next_storey(state)
    if number > len(plan.storeys) or plan.place(state.foothold)[2] > storey_z(number):
        return None
    floor, towers = storey_z(number), plan.storeys[number - 1].towers
    blocks = [(y, z - floor) for _, y, z in displaced if floor - 3 < z <= floor + 5]
    blocks += [(-1, 1)] if state.blocks.at(plan.spare(number)) else []
    at_hand = sum(height == 1 and LEDGE_ROW + 2 <= y <= MOAT_ROW for y, height in blocks)
    heights = [height for _, height in blocks]
    # One dropped block is too low to climb from; two, one on the other, need not be.
    if not at_hand and (heights == [-2] or min(heights, default=1) >= 1):
        return f"Clause {number} has no block left within reach, and nothing to bridge with."
    prizes, spines = (
        any(state.blocks.at(plan.spot(x, row, floor + 2)) for x in towers) for row in (PRIZE_ROW, SPINE_ROW)
    )
    # With no tower standing the formula is the cause, and says so itself.
    if spines and not prizes and at_hand == 1 and blocks.count((PRIZE_ROW, 1)) == len(blocks) - 1:
        return f"Clause {number} has one block within reach and no prize left, and its gap needs two."
    return None
