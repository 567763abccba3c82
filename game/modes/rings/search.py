"""The survey picks the floors, vines and turns of a win, or proves that there is none. Then each hop is played."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import NamedTuple

from game.budget import Budget
from game.modes.platformer.body import CLIMB, CLING, hand, on_vine
from game.modes.platformer.buttons import ACTIONS
from game.modes.platformer.search import Hold, coarse, held_search, steering
from game.modes.rings.rules import RingsRules, State, standing_in
from game.modes.rings.survey import Hop, Perch, Survey, UnfinishedError
from game.play.mode import Finding, Verdict
from game.play.search import best_first


class _Fineness(NamedTuple):
    frames_a_hold: int
    units_a_place: int


# Every way that needs no precision is tried before any that does.
_FINENESSES = _Fineness(6, 12), _Fineness(3, 5), _Fineness(1, 1)


def search(rules: RingsRules, state: State, budget: Budget) -> Finding:
    try:
        return _Search(rules, budget).onwards(state)
    except UnfinishedError:
        return Finding(Verdict.UNKNOWN)


class _Search:
    def __init__(self, rules: RingsRules, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        self._survey = Survey(rules, budget)

    def onwards(self, start: State) -> Finding:
        """From the first rest that the survey does not rule out: the start, or the soonest end of its flight."""
        rules, survey = self._rules, self._survey
        has_way = cache(lambda perch: survey.way(perch) is not None)

        def flight(state: State) -> Iterator[tuple[Sequence[str], State]]:
            for action in () if survey.perch_of(state) else (*steering(state.body), "U"):
                yield (action,), rules.step(state, action)

        def is_hopeful(state: State) -> bool:
            return state.won or ((perch := survey.perch_of(state)) is not None and has_way(perch))

        found = best_first(start, flight, is_hopeful, self._budget)
        rest = reduce(rules.step, found.actions, start)
        if found.verdict is Verdict.WINNABLE and not rest.won and (perch := survey.perch_of(rest)):
            return Finding(Verdict.WINNABLE, [*found.actions, *self._win(rest, perch)])
        return found

    def _win(self, start: State, first: Perch) -> list[str]:
        for fineness in _FINENESSES:
            avoided: set[tuple[Perch, Perch | None]] = set()
            while hops := self._survey.way(first, avoided):
                state, perch, actions = start, first, []
                for hop in hops:
                    if (played := self._play(state, perch, hop, fineness)) is None:
                        break
                    for action in played:
                        state = self._rules.step(state, action)
                        actions.append(action)
                        if state.won:
                            return actions
                    perch = hop.to or perch
                avoided.add((perch, hop.to))
        raise UnfinishedError

    def _play(self, start: State, home: Perch, hop: Hop, fineness: _Fineness) -> Sequence[str] | None:
        rules, perch_of = self._rules, self._survey.perch_of
        column, row = hand(start.body.x, start.body.y)
        aim = standing_in(*min(hop.cells, key=lambda cell: abs(cell[0] - column) + abs(cell[1] - row)))
        turn = [ACTIONS[hop.request]] if hop.request else []

        def arrived(state: State) -> bool:
            if turn and not state.won:
                state = rules.step(state, turn[0])
            return state.won or (hop.to is not None and perch_of(state) == hop.to)

        def holds(state: State) -> Iterator[Hold]:
            """A hop rests nowhere but where it began, and one that ends in a turn needs no jump."""
            body, perch = state.body, perch_of(state)
            if perch == home or (perch is None and not turn):
                yield from (
                    (action, fineness.frames_a_hold) for action in steering(body) if not (turn and "J" in action)
                )
                if body.mode != CLING and body.vy >= 0 and on_vine(state.picture.terrain, body.x, body.y):
                    yield "U", 1

        finding = held_search(
            rules,
            start,
            self._budget,
            holds=holds,
            key=lambda state: (coarse(state.body, fineness.units_a_place), state.body.grace > 0, state.picture),
            is_goal=arrived,
            estimate=lambda state: (abs(state.body.x - aim.x) + abs(state.body.y - aim.y)) / CLIMB,
            interrupts=lambda before, after: before.body.mode != after.body.mode and after.body.vy >= 0,
        )
        return [*finding.actions, *turn] if finding.verdict is Verdict.WINNABLE else None
