"""From an assignment to a run through the palace, and from a run to an assignment."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import NamedTuple

from game.budget import Budget
from game.logic.formula import Assignment, Clause, Formula
from game.modes.palace.fire import PERIOD
from game.modes.palace.reduction import LANE, LANE_WIDTH, PERCH_ROW, VARIABLE, Layout
from game.modes.palace.rules import PalaceRules, State
from game.modes.palace.search import find_way
from game.modes.platformer.body import SMALL, TALL, TILE
from game.modes.platformer.buttons import frames
from game.play.mode import PLAYING, WON, Choices, Guide, Leg

# An arrival resets all but the hero's height, so one recording serves a chamber whatever came before.
_START = frames(".28 R16 J4 R50 J2 .6 RJ20 R10 D1")
_TRUE, _FALSE = frames("L72 D1"), frames("R72 D1")
_LANE = frames("R22 D1")
_CHECK = frames("R26 .4 J12 R108 D1")
_END = frames("R42 J2 .6 RJ20 R16")

_SECONDS_TO_FIND_THE_WAY_BACK = 5


class Chamber(NamedTuple):
    """A room, or one lane of it."""

    room: int
    lane: int | None = None


class PalaceGuide(Guide[State]):
    def __init__(self, formula: Formula, rules: PalaceRules) -> None:
        super().__init__(formula)
        self._rules = rules
        self._layout = Layout(formula)
        self._variables = self._layout.variables

    def _chamber(self, state: State) -> Chamber:
        room, x, top = state.scene.outlet
        in_lane = self._variables < room < self._layout.end and top < TILE * len(LANE)
        return Chamber(room, x // (TILE * LANE_WIDTH) if in_lane else None)

    def _pit(self, state: State) -> int:
        """The literal whose pit the hero has dropped into, past jumping back; 0 if none."""
        body, room = state.body, state.scene.room.number
        if 0 < room <= self._variables and body.y > TILE * PERCH_ROW and not body.grace:
            return room if body.x < TILE * len(VARIABLE[0]) // 2 else -room
        return 0

    def observe(self, so_far: Choices, before: State, after: State) -> Choices:
        scene = before.scene
        if scene.room.number <= self._variables:
            return so_far.choosing(literal) if (literal := self._pit(after)) else so_far
        if scene is not after.scene and scene.trips != after.scene.trips and self._chamber(before).lane is None:
            return so_far.passing(scene.room.number - self._variables)
        return so_far

    def dead_end(self, state: State) -> str | None:
        if state.height == SMALL and state.scene.room.number:
            return "You are small again. Only the tall hero breaks the last brick, and no potion lies ahead."
        return None

    def still_needed(self, state: State) -> Sequence[Clause]:
        """A dark clause can be lit only by a later variable, or further along the present literal's chain."""
        here, lane = self._chamber(state)
        following = 0 if lane is None else self._layout.clauses[here - self._variables - 1][lane]
        first_open = abs(following) + 1 if following else here
        return [
            clause
            if state.scene.marks_of(room).pressed
            else tuple(each for each in clause if abs(each) >= first_open or (each == following and room >= here))
            for room, clause in enumerate(self.formula.clauses, self._variables + 1)
        ]

    def route(self, values: Assignment, state: State, budget: Budget) -> Iterator[Leg]:
        here, lit = self._chamber(state), set()
        for chamber, leg in dropwhile(lambda stage: stage[0] != here, self._itinerary(values)):
            if chamber.lane is not None:
                lit.add(chamber.room)
            elif leg.clause and chamber.room not in lit and not state.scene.marks_of(chamber.room).pressed:
                return
            if chamber == here:
                if not (actions := self._way_out(state, leg, budget)):
                    return
                leg = Leg(actions, 0 if self._pit(state) else leg.literal, leg.clause)
            yield leg

    def _itinerary(self, values: Assignment) -> Iterator[tuple[Chamber, Leg]]:
        yield Chamber(0), Leg(_START)
        for variable in self.formula.variables:
            literal = variable if variable in values else -variable
            yield Chamber(variable), Leg(_TRUE if literal > 0 else _FALSE, literal)
            for room, lane in self._layout.chains[literal]:
                yield Chamber(room, lane), Leg(_LANE)
        for clause in range(1, len(self.formula.clauses) + 1):
            yield Chamber(self._variables + clause), Leg(_CHECK, clause=clause)
        yield Chamber(self._layout.end), Leg(_END)

    def _way_out(self, start: State, leg: Leg, budget: Budget) -> Sequence[str]:
        """Finish the present chamber as `leg` does: by the rest of the recording if that works, or by search."""
        room, lane = self._chamber(start)
        trips = start.scene.trips

        def is_done(state: State) -> bool:
            if state.scene.trips == trips:
                return state.status is WON
            return state.height == TALL and (lane is None or bool(state.scene.marks_of(room).pressed))

        def is_on_course(state: State) -> bool:
            return state.scene.trips == trips and not self.dead_end(state) and self._pit(state) in (0, leg.literal)

        for played in range(start.clock, len(leg.actions), PERIOD):
            state, rest = start, leg.actions[played:]
            for count, action in enumerate(rest, 1):
                if state.status is not PLAYING or not is_on_course(state):
                    break
                if is_done(state := self._rules.step(state, action)):
                    return rest[:count]
        return find_way(self._rules, start, budget.part(_SECONDS_TO_FIND_THE_WAY_BACK), is_done, is_on_course).actions
