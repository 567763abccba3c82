"""Finding a way through the palace by trying held buttons. Finding none proves nothing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from game.budget import Budget
from game.maps.level import Cell
from game.modes.palace.fire import BALL_SPACING
from game.modes.palace.rooms import Marks, Plan
from game.modes.palace.rules import PalaceRules, State, pipe_under
from game.modes.platformer.body import AIR, STAND, TALL, TILE
from game.modes.platformer.search import Hold, coarse, held_search, steering
from game.play.mode import Finding, Verdict
from game.play.persistent import PersistentMap

_STRIDE = 6
# In frames: a position like one already met waits until all that is new has been tried.
_FAMILIARITY = 1_000_000
# Among the new, those with more done come first.
_EAGERNESS = 2_000


def search(rules: PalaceRules, state: State, budget: Budget) -> Finding:
    if not any(room.plan.has_flag for room in rules.rooms):
        return Finding(Verdict.UNWINNABLE)
    return find_way(rules, state, budget)


def find_way(
    rules: PalaceRules,
    start: State,
    budget: Budget,
    is_goal: Callable[[State], bool] | None = None,
    allowed: Callable[[State], bool] = lambda state: True,
) -> Finding:
    """The way to a goal (by default the flag) that goes on only from `allowed` states.

    It tries one position of every neighbourhood before a second of any. So a plain level falls to a coarse
    sweep, and the sweep grows finer for as long as there is time.
    """
    met: Counter[Hashable] = Counter()

    def familiarity(state: State) -> float:
        if is_goal and is_goal(state):
            return 0
        place = _neighbourhood(state)
        met[place] += 1
        return _FAMILIARITY * (met[place] - 1) - _EAGERNESS * _progress(state)

    return held_search(
        rules,
        start,
        budget,
        holds=lambda state: _holds(state) if allowed(state) else (),
        key=_position,
        is_goal=is_goal,
        estimate=familiarity,
        interrupts=_changed,
    )


def _progress(state: State) -> int:
    return len(_switches(state.scene.history)) + (state.height == TALL)


@lru_cache(256)
def _switches(history: PersistentMap[Marks]) -> frozenset[tuple[int, str]]:
    """Those pressed, in all rooms."""
    return frozenset((room, switch) for room, marks in history.items() for switch in marks.pressed)


def _holds(state: State) -> Iterable[Hold]:
    holds = [(action, _STRIDE) for action in steering(state.body)]
    if state.body.mode == STAND and _near_fire(state):
        holds.append((".", 3 * _STRIDE))
    return [*holds, ("D", 1)] if pipe_under(state) else holds


def _changed(origin: State, state: State) -> bool:
    """Landing and walking off an edge are the moments to decide anew."""
    return (origin.body.mode == AIR) != (state.body.mode == AIR)


def _position(state: State) -> Hashable:
    scene, clock = state.scene, state.clock // 2 if _near_fire(state) else -1
    return coarse(state.body, 4), state.height, state.shield // 16, clock, scene.room.number, scene.history


def _neighbourhood(state: State) -> Hashable:
    body, scene = state.body, state.scene
    clock = state.clock // 16 if _near_fire(state) else -1
    place = body.x // 16, body.y // 24, body.mode, body.vy // 8
    # Bricks count only by the hero's side, or every subset of a wall would be a new world.
    holes = tuple(cell for cell in scene.marks.broken if abs(TILE * cell[0] - body.x) < 2 * TILE)
    return place, state.height, state.shield > 0, clock, scene.room.number, holes, _switches(scene.history)


def _near_fire(state: State) -> bool:
    """Only here is the clock worth telling apart."""
    body = state.body
    return not state.shield and (body.x // TILE, (body.y - 1) // TILE) in _warm_cells(state.scene.room.plan)


@lru_cache(64)
def _warm_cells(plan: Plan) -> frozenset[Cell]:
    reaches = {(bar.column, bar.row, bar.balls * BALL_SPACING // TILE + 1) for bar in plan.bars}
    return frozenset(
        (column + across, row + down)
        for column, row, reach in reaches
        for across in range(-reach, reach + 1)
        for down in range(-reach, reach + 2)
    )
