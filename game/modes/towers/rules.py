"""The rules of towers. The climber stands on a block, or hangs from the one beside him: his *grip*."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from game.errors import Problem
from game.maps.level import Level
from game.modes.towers.blocks import Blocks, Segments
from game.modes.towers.gravity import Fall, settle
from game.modes.towers.pieces import AIR, CRACKED_1, CRACKED_2, EXIT, LOOSE
from game.modes.towers.space import HEADINGS, SOUTH, UP, pillar_of, z_of
from game.modes.towers.terrain import Terrain
from game.play.mode import PLAYING, WON, Outcome, Status
from game.play.persistent import PersistentMap

LET_GO = "x"
SHOVES = {letter.upper(): heading for letter, heading in HEADINGS.items()}
MOVES_A_LEVEL = 9

FELL = Status(Outcome.LOST, "You fell off the tower.")
CRUSHED = Status(Outcome.LOST, "A falling block crushed you.")
FLOODED = Status(Outcome.LOST, "The flood caught you.")

_STANDING, _HANGING = (*HEADINGS, *SHOVES), (*HEADINGS, LET_GO)
_WORN = {CRACKED_1: bytes([AIR]), CRACKED_2: bytes([CRACKED_1])}
_AIR, _LOOSE = bytes([AIR]), bytes([LOOSE])


class State(NamedTuple):
    """The fields from `heading` on say what the last move did. `shoved` has the cells that blocks left."""

    blocks: Blocks
    spot: int
    grip: int
    time: int
    status: Status
    heading: int = SOUTH
    shoved: tuple[int, ...] = ()
    worn: tuple[int, ...] = ()
    falls: tuple[Fall, ...] = ()

    @property
    def foothold(self) -> int:
        """The block that he stands on or holds."""
        return self.spot + (self.grip or -UP)

    @property
    def position(self) -> Hashable:
        """All but the time. Of two ways to one position the quicker is the better, as the plane only kills."""
        return self[:3]


class TowersRules:
    def __init__(self, level: Level) -> None:
        self.terrain = Terrain(level)
        plane_start = level.properties.get("plane_start")
        self.plane_start = None if plane_start is None else int(plane_start)
        blocks, spot = Blocks(Segments(self.terrain), PersistentMap()), self.terrain.start
        status = self._status(blocks, spot, 0, 0)
        # The plane kills only after a move, which may be a climb out of it.
        self._start = State(blocks, spot, 0, 0, PLAYING if status is FLOODED else status)
        doubts = {"there is no exit": not self.terrain.exits, "the start is under the flood": status is FLOODED}
        self.doubts: Sequence[Problem] = [Problem(text) for text, holds in doubts.items() if holds]

    def start(self) -> State:
        return self._start

    def step(self, state: State, action: str) -> State:
        blocks, spot, grip = state[:3]
        if heading := HEADINGS.get(action):
            place = _shimmy(blocks.at, spot, grip, heading) if grip else _stride(blocks.at, spot, heading)
            if place is None:
                return state
            if not grip and blocks.at(spot - UP) in _WORN:
                return self._upheaval(state, heading, place, ())
            time = state.time + 1
            return State(blocks, *place, time, self._status(blocks, *place, time), heading)
        if action == LET_GO:
            return self._upheaval(state, grip, (spot, 0), ()) if grip else state
        return state if grip else self._shove(state, SHOVES[action])

    def _shove(self, state: State, heading: int) -> State:
        at, spot = state.blocks.at, state.spot
        end = spot + heading
        while (code := at(end)) == LOOSE:
            end += heading
        if code:
            return state
        if end != spot + heading:
            return self._upheaval(state, heading, (spot, 0), tuple(range(spot + heading, end, heading)))
        if at(spot - heading) == LOOSE:
            return self._upheaval(state, heading, _advance(at, spot, heading), (spot - heading,))
        return state

    def _upheaval(self, state: State, heading: int, place: tuple[int, int], shoved: tuple[int, ...]) -> State:
        """A move after which something may fall: the shove, then wear, then gravity."""
        blocks, (spot, grip) = state.blocks, place
        movers = shoved if spot == state.spot else (state.spot, *shoved)
        worn = tuple([mover - UP for mover in movers if blocks.at(mover - UP) in _WORN])
        runs = [(tile, _WORN[blocks.at(tile)]) for tile in worn]
        if shoved:
            runs += (shoved[0], _AIR), (shoved[-1] + heading, _LOOSE)
        falls: tuple[Fall, ...] = ()
        if runs:
            blocks = blocks.written(runs)
            grip = grip if grip and blocks.at(spot + grip) else 0
            blocks, falls = settle(blocks, [left + heading for left in shoved[-1:]], worn + shoved[:1])
        death = None
        if not grip or any(fall.holds(spot + grip) for fall in falls):
            grip, (spot, death) = 0, _drop(blocks, spot, falls)
        time = state.time + 1
        status = death or self._status(blocks, spot, grip, time)
        return State(blocks, spot, grip, time, status, heading, shoved, worn, falls)

    def _status(self, blocks: Blocks, spot: int, grip: int, time: int) -> Status:
        if not grip and blocks.at(spot - UP) == EXIT:
            return WON
        if self.plane_start is not None and z_of(spot) - (not grip) <= self.plane_start + time // MOVES_A_LEVEL:
            return FLOODED
        return PLAYING

    def moves_left(self, state: State) -> int | None:
        """How many moves from now the plane reaches the climber's present foothold."""
        if self.plane_start is None:
            return None
        return (z_of(state.foothold) - self.plane_start) * MOVES_A_LEVEL - state.time

    def status(self, state: State) -> Status:
        return state.status

    def is_action(self, text: str) -> bool:
        return text in _STANDING or text == LET_GO

    def actions(self, state: State) -> Iterable[str]:
        return _HANGING if state.grip else _STANDING

    def key(self, state: State) -> Hashable:
        return state.position, state.status, 0 if self.plane_start is None else state.time

    def essence(self) -> Sequence[object]:
        floors = self.terrain.floors
        shape = [(z, *grid.box) for z, grid in floors.items()]
        return self.plane_start, shape, *(grid.cells for grid in floors.values())


def _stride(at: Callable[[int], int], spot: int, heading: int) -> tuple[int, int] | None:
    """The spot and grip after a standing move."""
    return _climb(at, spot, heading) if at(spot + heading) else _advance(at, spot, heading)


def _climb(at: Callable[[int], int], spot: int, heading: int) -> tuple[int, int] | None:
    return None if at(spot + UP) or at(spot + heading + UP) else (spot + heading + UP, 0)


def _advance(at: Callable[[int], int], spot: int, heading: int) -> tuple[int, int]:
    lower = spot + heading - UP
    return (spot + heading, 0) if at(lower) else _hang(at, lower, -heading)


def _hang(at: Callable[[int], int], spot: int, grip: int) -> tuple[int, int]:
    return spot, 0 if at(spot - UP) else grip


def _shimmy(at: Callable[[int], int], spot: int, grip: int, heading: int) -> tuple[int, int] | None:
    """The spot and grip after a hanging move."""
    if heading == grip:
        return _climb(at, spot, heading)
    if heading == -grip:
        return None
    if at(spot + heading):
        return spot, heading
    if at(spot + heading + grip):
        return _hang(at, spot + heading, grip)
    return _hang(at, spot + heading + grip, -heading)


def _drop(blocks: Blocks, spot: int, falls: Sequence[Fall]) -> tuple[int, Status | None]:
    """Where a climber with no grip ends up. He falls ahead of the blocks that were over him."""
    if not falls and blocks.at(spot - UP):
        return spot, None
    overhead = [
        fall.landing for fall in falls if fall.landing and fall.spot > spot and pillar_of(fall.spot) == pillar_of(spot)
    ]
    ground = blocks.highest_under(min([spot, *overhead]))
    if ground is None:
        return spot, FELL
    return ground + UP, CRUSHED if ground + UP in overhead else None
