"""From an assignment to a climb, and from the rings to an assignment.

No position is lost for good: the water leads back to the deck, where every ring can be turned again.
"""

from collections.abc import Callable, Generator, Iterator

from game.budget import Budget
from game.logic.formula import Assignment, Formula
from game.modes.platformer.body import AIR, CLIMB, CLING, STAND, TILE, Body, hand
from game.modes.rings.pieces import BACK, FRONT
from game.modes.rings.reduction import Plan, face_for
from game.modes.rings.rules import Picture, RingsRules, State, standing_in
from game.play.mode import Choices, Guide, Leg

_FRAMES_A_CELL = TILE // CLIMB


class RingsGuide(Guide[State]):
    def __init__(self, formula: Formula, rules: RingsRules) -> None:
        super().__init__(formula)
        self._rules = rules
        self._plan = Plan.of(formula)
        self._first_buffer, self._pitch = self._plan.buffer(0), self._plan.gap + 1

    def observe(self, so_far: Choices, before: State, after: State) -> Choices:
        body, picture, _, _ = after
        if picture is not before[1] or not so_far.tentative:
            shown = self._shown(picture)
            so_far = so_far if shown == so_far.tentative else so_far._replace(tentative=shown)
        # A clause is passed on holding the buffer beyond it.
        passed = (self._first_buffer - (body[0] >> 5)) // self._pitch
        if passed != so_far.clause and body.mode != AIR:
            return so_far.passing(max(passed, 0))
        return so_far

    def _shown(self, picture: Picture) -> Assignment:
        signs = {FRONT: 1, BACK: -1}
        return frozenset(signs[face] * v for v in self.formula.variables if (face := picture.face_of(v - 1)) in signs)

    def route(self, values: Assignment, state: State, budget: Budget) -> Iterator[Leg]:
        # The one ring of a formula without variables must show its buffers too.
        literals = {abs(literal): literal for literal in values} or {1: 1}
        pilot = _Pilot(self._rules, state)
        pilot.hold("U", lambda body: body.mode == AIR or self._overhangs(body))
        if pilot.body.mode == CLING and any(pilot.pulls_for(literal) for literal in literals.values()):
            pilot.play(["DJ"])
            pilot.hold(".", lambda body: body.mode == AIR)
        if pilot.body.mode == STAND:
            yield from self._set_rings(literals, pilot)
            pilot.play(["U"])
        yield pilot.leg()
        if not pilot.state.won and (last := (yield from self._cross(values, pilot.body))):
            pilot.state = pilot.state._replace(body=last)
            pilot.play(_climb(last.y, self._level_with(self._plan.rings)))
            pilot.hold("L", lambda body: True)
            yield pilot.leg()

    def _overhangs(self, body: Body) -> bool:
        """Whether the hero is running at the very end of the deck, and may slide off."""
        return body.vx != 0 and body.x < TILE * self._first_buffer

    def _set_rings(self, literals: dict[int, int], pilot: "_Pilot") -> Iterator[Leg]:
        """Each turnstile on the way is a choice, even if its ring is to stay as it is."""
        here = min(pilot.body.x // TILE - self._first_buffer, self._plan.rings)
        first = max([here, 0, *(ring for ring, literal in literals.items() if pilot.pulls_for(literal))])
        pilot.walk_to(self._first_buffer + first)
        yield pilot.leg()
        for ring in range(first, 0, -1):
            pilot.play(["A"] * pilot.pulls_for(literals[ring]))
            pilot.walk_to(self._first_buffer + ring - 1)
            yield pilot.leg(literals[ring] if self.formula.variables else 0)

    def _level_with(self, ring: int) -> int:
        return TILE * (self._plan.row(ring) + 1)

    def _cross(self, values: Assignment, body: Body) -> Generator[Leg, None, Body | None]:
        """Each gap by its nearest true literal. Returns the body on the last buffer, if it gets there."""
        plan, x, y = self._plan, body.x, body.y
        for number in range((self._first_buffer - x // TILE) // self._pitch + 1, plan.clauses + 1):
            column, row = hand(x, y)
            actions = []
            if column == plan.buffer(number - 1):
                if not (rings := sorted(abs(lit) for lit in self.formula.clauses[number - 1] if lit in values)):
                    return None
                _, ring = min((abs(plan.row(ring) - row), ring) for ring in rings)
                actions = _climb(y, self._level_with(ring))
                y += CLIMB * (actions.count("D") - actions.count("U"))
            cells = column - plan.buffer(number)
            x -= TILE * cells
            yield Leg(actions + ["L"] * (_FRAMES_A_CELL * cells), clause=number)
        return Body(x, y, CLING)


def _climb(y: int, to_y: int) -> list[str]:
    return ["D" if to_y > y else "U"] * (abs(to_y - y) // CLIMB)


class _Pilot:
    """Plays ahead through the rules, and hands over what it has played as legs."""

    def __init__(self, rules: RingsRules, state: State) -> None:
        self._rules = rules
        self.state = state
        self._actions: list[str] = []

    @property
    def body(self) -> Body:
        return self.state.body

    def play(self, actions: list[str]) -> None:
        for action in actions:
            if not self.state.won:
                self.state = self._rules.step(self.state, action)
                self._actions.append(action)

    def hold(self, action: str, going: Callable[[Body], bool]) -> None:
        while going(self.body) and not self.state.won:
            self.play([action])

    def walk_to(self, column: int) -> None:
        middle = standing_in(column, 0).x
        if self.body.x // TILE > column:
            self.hold("L", lambda body: body.x > middle)
        elif self.body.x // TILE < column:
            self.hold("R", lambda body: body.x < middle)

    def pulls_for(self, literal: int) -> int:
        return (face_for(literal) - self.state.picture.face_of(abs(literal) - 1)) % 4

    def leg(self, literal: int = 0) -> Leg:
        actions, self._actions = self._actions, []
        return Leg(actions, literal)
