"""Where everything is in a formula's level, and the moves that the construction has in mind.

The plan has its own coordinates: x grows eastwards, y northwards and z upwards. From north to south its rows
are the spines, the prizes, the moat, three of platform, the two of a clause's gap, and the ledge.
"""

from functools import cached_property
from typing import NamedTuple

from game.logic.formula import Clause, Formula
from game.modes.towers.rules import MOVES_A_LEVEL, State
from game.modes.towers.space import cell_of, spot_of

SPINE_ROW, PRIZE_ROW, MOAT_ROW, LEDGE_ROW = 2, 1, 0, -6
START_X = 1
#: The plane leaves time for this many times the slowest constructed solution, since people wander.
SLACK = 2
#: With the spare in the moat: pull the prize onto it, and bring both into the clause's gap.
_PRIZE_TO_LEDGE = "nnSSSnnSSSSSnnSsSssss"


def tower_x(literal: int) -> int:
    return 5 * (abs(literal) - 1) + (0 if literal > 0 else 3)


def tile_x(literal: int) -> int:
    """The tile from which the opposite tower's connector is pulled, so that this literal's tower stays."""
    return 5 * (abs(literal) - 1) + (2 if literal > 0 else 1)


def storey_z(clause: int) -> int:
    return 3 + 5 * clause


def along(start: int, end: int) -> str:
    """The moves from one x to another."""
    return "e" * (end - start) + "w" * (start - end)


class Storey(NamedTuple):
    """A clause's platform, from `west` to `east`. The stair arrives at `door`, where the spare block is."""

    towers: list[int]
    door: int
    west: int
    east: int

    @classmethod
    def of(cls, clause: Clause) -> "Storey":
        towers = sorted(set(map(tower_x, clause)))
        middle = towers[len(towers) // 2] if towers else 3
        door = middle + 1 if middle % 5 == 0 else middle - 1
        return cls(towers, door, min([door, *towers]) - 1, max([door, *towers]) + 1)

    def passage(self, start: int, tower: int) -> str:
        """From x = `start` on the ledge below, with the prize of one tower, to this storey's ledge."""
        onwards, back = "ew" if tower > self.door else "we"
        pulls = onwards.upper() * abs(tower - self.door)
        return f"{along(start, self.door)}nnn{onwards}nn{pulls}s{back}N{_PRIZE_TO_LEDGE}"


class Plan:
    """The pier runs south along x = `well` to `pier_end`. The gap lies between there and `landing`."""

    def __init__(self, formula: Formula) -> None:
        count = self.count = len(formula.variables)
        self.storeys = [Storey.of(clause) for clause in formula.clauses]
        self.well = 5 * (max(count - 1, 0) // 2) + 2
        self.landing = -7 - max(1, count - 7)
        self.pier_end = self.landing + 1 + min(count, 3)
        self.walkway = self.well + 2
        self.exit_x = self.storeys[-1].door if self.storeys else self.well
        self.platform_east = max(5 * count - 2, 3)
        self.west = min([0, *(storey.west for storey in self.storeys)])
        self.east = max([self.platform_east, self.walkway, *(storey.east for storey in self.storeys)])
        self.north = SPINE_ROW if count else -1 if self.storeys else -2

    def cell(self, x: int, y: int) -> tuple[int, int]:
        """In Tiled's coordinates."""
        return x - self.west, self.north - y

    def spot(self, x: int, y: int, z: int) -> int:
        return spot_of(*self.cell(x, y), z)

    def place(self, spot: int) -> tuple[int, int, int]:
        column, row, z = cell_of(spot)
        return column + self.west, self.north - row, z

    def spare(self, clause: int) -> int:
        return self.spot(self.storeys[clause - 1].door, -1, storey_z(clause) + 1)

    def tile(self, literal: int) -> int:
        return self.spot(tile_x(literal), MOAT_ROW, 0)

    def foot(self, literal: int) -> int:
        return self.spot(tower_x(literal), PRIZE_ROW, 2)

    def towers_left(self, state: State, variable: int) -> int:
        return sum(bool(state.blocks.at(self.foot(literal))) for literal in (variable, -variable))

    def next_storey(self, state: State) -> int:
        """The lowest clause whose ledge is still ahead of the climber."""
        _, y, z = self.place(state.foothold)
        number, height = divmod(z - storey_z(0), 5)
        return max(number + (y <= LEDGE_ROW or height >= 3), 1)

    def delivery(self, literal: int, last: bool) -> str:
        """After the pull: the connector into the gap, and unless it is the last, back to the platform."""
        tile, pier = tile_x(literal), -self.pier_end - 2
        moves = "seSS" if literal > 0 else "swSS"
        if tile == self.well:
            moves += "nn"
        else:
            onwards, back = "ew" if tile < self.well else "we"
            moves += f"{onwards}n{onwards.upper() * abs(self.well - tile)}n{back}"
        return moves + "S" + "sS" * pier + ("" if last else "sS" + "n" * pier)

    def crossing(self) -> str:
        """After the last delivery, or from the start if there is none: over the gap and up to the first ledge."""
        over = "s" * (self.pier_end + 1 - self.landing) if self.count else "e" + "s" * (-2 - self.landing)
        return over + "ee" + "n" * (LEDGE_ROW - self.landing)

    @cached_property
    def plane_start(self) -> int:
        """Low enough for the slowest choices, so that it tells nothing about a solution."""
        time = len(self.crossing())
        for variable in range(1, self.count + 1):
            start = START_X if variable == 1 else self.well
            time += max(
                abs(tile_x(literal) - start) + len("nnW") + len(self.delivery(literal, variable == self.count))
                for literal in (variable, -variable)
            )
        need, arrivals = SLACK * time // MOVES_A_LEVEL, {self.walkway: time}
        for number, storey in enumerate([*self.storeys, None]):
            door = storey.door if storey else self.exit_x
            latest = max(time + abs(x - door) for x, time in arrivals.items())
            need = max(need, SLACK * latest // MOVES_A_LEVEL - storey_z(number))
            if storey:
                arrivals = {tower: latest + len(storey.passage(door, tower)) for tower in storey.towers or [3]}
        return -need - 1
