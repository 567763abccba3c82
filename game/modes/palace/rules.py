"""One frame of play in the palace."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from game.errors import Problem
from game.maps.level import Level
from game.modes.palace.fire import PERIOD, Fire
from game.modes.palace.rooms import UNTOUCHED, Marks, Outlet, Plan, Room
from game.modes.palace.survey import Survey
from game.modes.platformer.body import HALF_WIDTH, SMALL, STAND, TALL, TILE, Body, Terrain, columns, free, rows
from game.modes.platformer.body import step as move
from game.modes.platformer.buttons import BUTTONS, DOWN
from game.modes.platformer.search import steering
from game.play.mode import PLAYING, WON, Outcome, Status
from game.play.persistent import PersistentMap

STAR_FRAMES = 240
MERCY_FRAMES = 90

FELL = Status(Outcome.LOST, "You fell out of the palace.")
BURNED = Status(Outcome.LOST, "The fire caught you while you were small.")


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    """The part of a state that seldom changes: the present room as it now stands, and what all rooms remember.

    `outlet` and `trips`, the count of pipes taken, tell how the hero came here; play does not depend on them.
    """

    room: Room
    marks: Marks
    history: PersistentMap[Marks]
    outlet: Outlet
    trips: int
    terrain: Terrain
    #: The columns that hold a flag or a switch that is still up.
    live_columns: frozenset[int]
    fire: Fire | None

    def marks_of(self, room: int) -> Marks:
        return self.history.get(room) or UNTOUCHED


class State(NamedTuple):
    """`shield` is the frames for which fire does no harm; `starred` says why, for drawing only."""

    body: Body
    height: int
    shield: int
    clock: int
    scene: Scene
    starred: bool = False
    status: Status = PLAYING


# Twice as fast as calling `State`.
_state: Callable[[tuple[Body, int, int, int, Scene, bool, Status]], State] = partial(tuple.__new__, State)


class PalaceRules:
    def __init__(self, level: Level) -> None:
        survey = Survey(level)
        self.rooms = survey.rooms
        self.doubts: Sequence[Problem] = survey.doubts
        self._start = survey.start

    def start(self) -> State:
        return self.arrival(self._start, SMALL, PersistentMap())

    def arrival(self, outlet: Outlet, height: int, history: PersistentMap[Marks], trips: int = 0) -> State:
        scene = _scene(self.rooms[outlet.room], history, outlet, trips)
        return State(Body(outlet.x, outlet.top + height), height, 0, 0, scene)

    def step(self, state: State, action: str) -> State:
        body, height, shield, clock, scene, starred, _ = state
        buttons = BUTTONS[action]
        if buttons & DOWN and (outlet := pipe_under(state)):
            return self.arrival(outlet, height, scene.history, scene.trips + 1)
        body, bumped = move(scene.terrain, body, buttons, height)
        state = _state((body, height, shield and shield - 1, (clock + 1) % PERIOD, scene, starred, PLAYING))
        if bumped:
            state = _bump(state)
        x, live = body[0], scene.live_columns
        if live and ((x - HALF_WIDTH) // TILE in live or (x + HALF_WIDTH - 1) // TILE in live):
            state = _touch(state)
            if state.status is WON:
                return state
        if body[1] - height >= TILE * scene.terrain.height:
            return state._replace(status=FELL)
        if scene.fire and not state.shield and scene.fire.burns(x, state.body.y, state.height, state.clock):
            return _burn(state)
        return state

    def status(self, state: State) -> Status:
        return state.status

    def is_action(self, text: str) -> bool:
        return text in BUTTONS

    def actions(self, state: State) -> Iterable[str]:
        return (*steering(state.body), "D") if pipe_under(state) else steering(state.body)

    def key(self, state: State) -> Hashable:
        return *state[:4], state.scene.room.number, state.scene.history, state.status

    def essence(self) -> Sequence[object]:
        plans = list(dict.fromkeys(room.plan for room in self.rooms))
        numbers = {plan: number for number, plan in enumerate(plans)}
        pipes = sorted((room.number, *mouth, *outlet) for room in self.rooms for mouth, outlet in room.mouths.items())
        return (
            tuple(self._start),
            [(*room.box, numbers[room.plan]) for room in self.rooms],
            b"".join(plan.cells for plan in plans),
            [[tuple(bar) for bar in plan.bars] for plan in plans],
            pipes,
        )


def pipe_under(state: State) -> Outlet | None:
    """Where the pipe that the hero stands on leads."""
    body = state.body
    return state.scene.room.pipe_at(body.x // TILE, body.y // TILE) if body.mode == STAND else None


def _scene(room: Room, history: PersistentMap[Marks], outlet: Outlet, trips: int) -> Scene:
    marks = history.get(room.number) or UNTOUCHED
    return Scene(room, marks, history, outlet, trips, *_standing(room.plan, marks), room.plan.fire)


@lru_cache(1024)
def _standing(plan: Plan, marks: Marks) -> tuple[Terrain, frozenset[int]]:
    live = frozenset(column for (column, _), char in plan.touchable.items() if char not in marks.pressed)
    return plan.terrain(marks), live


def _marked(state: State, marks: Marks) -> State:
    scene = state.scene
    if marks == scene.marks:
        return state
    history = scene.history.changed({scene.room.number: marks})
    return state._replace(scene=_scene(scene.room, history, scene.outlet, scene.trips))


def _bump(state: State) -> State:
    """Hit the cells above the head."""
    body, scene = state.body, state.scene
    row = (body.y - state.height) // TILE - 1
    hit = {(column, row): scene.room.plan.at(column, row) for column in columns(body.x)}
    if state.height == TALL:
        bricks = {cell for cell, char in hit.items() if char == "X"}
        state = _marked(state, Marks(scene.marks.pressed, scene.marks.broken | bricks))
    elif "M" in hit.values() and free(scene.terrain, body.x, body.y + TALL - SMALL, TALL):
        state = state._replace(body=body._replace(y=body.y + TALL - SMALL), height=TALL)
    return state._replace(shield=STAR_FRAMES, starred=True) if "S" in hit.values() else state


def _touch(state: State) -> State:
    """Press the switches that the box covers, and take the flag."""
    body, (pressed, broken), touchable = state.body, state.scene.marks, state.scene.room.plan.touchable
    touched = {touchable.get((column, row)) for column in columns(body.x) for row in rows(body.y, state.height)}
    if switches := [char for char in touched if char and char != "F"]:
        state = _marked(state, Marks("".join(sorted({*pressed, *switches})), broken))
    return state._replace(status=WON) if "F" in touched else state


def _burn(state: State) -> State:
    if state.height == SMALL:
        return state._replace(status=BURNED)
    return state._replace(height=SMALL, shield=MERCY_FRAMES, starred=False)
