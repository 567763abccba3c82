"""Falling. Levels settle lowest first and each block goes straight to where it lands.

That ends as gravity in ticks would, since nothing overtakes anything in the air, and costs far less.
"""

from collections.abc import Iterable
from typing import NamedTuple

from game.modes.towers.blocks import Blocks
from game.modes.towers.pieces import HEAVY, LOOSE
from game.modes.towers.space import CROSS, HEADINGS, UP, pillar_of, z_of

_FALLING = bytes((LOOSE, HEAVY))


class Fall(NamedTuple):
    """A stack of blocks from `spot` upwards. Its lowest came to rest at `landing`, or they left the level."""

    spot: int
    codes: bytes
    landing: int | None

    def holds(self, spot: int) -> bool:
        return 0 <= spot - self.spot < len(self.codes)


def settle(blocks: Blocks, moved: Iterable[int], emptied: Iterable[int]) -> tuple[Blocks, tuple[Fall, ...]]:
    """Drop whatever is left without support, after blocks have come to some cells and gone from others."""
    waiting = {*moved, *_resting_on(blocks, emptied)}
    falls: list[Fall] = []
    grounds: dict[int, tuple[int, int | None]] = {}
    while waiting:
        z = min(map(z_of, waiting))
        lowest = [spot for spot in waiting if z_of(spot) == z]
        waiting.difference_update(lowest)
        # All landings of a level are found before any is made, or one block would catch its neighbour.
        if together := [_fall(blocks, spot, grounds) for spot in lowest if _is_falling(blocks, spot)]:
            landed = [(fall.landing, fall.codes) for fall in together if fall.landing is not None]
            blocks = blocks.written([(fall.spot, bytes(len(fall.codes))) for fall in together] + landed)
            for landing, _ in landed:
                del grounds[pillar_of(landing)]
            waiting.update(_resting_on(blocks, [fall.spot + len(fall.codes) - 1 for fall in together]))
            falls += together
    return blocks, tuple(falls)


def _resting_on(blocks: Blocks, spots: Iterable[int]) -> list[int]:
    at = blocks.at
    return [above for spot in spots for side in CROSS if at(above := spot + UP + side) >= LOOSE]


def _is_falling(blocks: Blocks, spot: int) -> bool:
    at, under = blocks.at, spot - UP
    return not at(under) and at(spot) >= LOOSE and not any(at(under + side) for side in HEADINGS.values())


def _fall(blocks: Blocks, spot: int, grounds: dict[int, tuple[int, int | None]]) -> Fall:
    """The block at `spot`, with as much of the stack on it as has nothing beside it."""
    stack = blocks.upwards(spot)
    rests = [stack.lstrip(_FALLING), *(blocks.upwards(spot + side).lstrip(b"\0") for side in HEADINGS.values())]
    count = max(len(stack) - max(map(len, rests)), 1)
    catches = [ground - side for side in CROSS if (ground := _ground(blocks, spot + side, grounds)) is not None]
    return Fall(spot, stack[:count], max(catches) + UP if catches else None)


def _ground(blocks: Blocks, spot: int, known: dict[int, tuple[int, int | None]]) -> int | None:
    """The first block under a cell. `known` has each pillar's last answer, so that no stretch is read twice."""
    asked, ground = known.get(pillar_of(spot), (None, None))
    ground = blocks.highest_under(spot, asked) or ground
    known[pillar_of(spot)] = spot, ground
    return ground
