"""The survey picks the floors, vines and turns of a win, or proves that there is none. Then each hop is played."""

from collections.abc import Iterator, Sequence

from game.budget import Budget
from game.modes.platformer.body import CLIMB, CLING, TILE, hand, on_vine
from game.modes.platformer.buttons import ACTIONS
from game.modes.platformer.search import Hold, coarse, held_search, steering
from game.modes.rings.rules import RingsRules, State
from game.modes.rings.survey import Hop, Perch, Survey, UnfinishedError
from game.play.mode import Finding, Verdict

#: Frames to a hold and units to a place, tried in turn: most hops need only the first.
_FINENESS = ((6, 12), (3, 5), (1, 1))


def search(rules: RingsRules, state: State, budget: Budget) -> Finding:
    survey = Survey(rules, budget)
    try:
        if perch := survey.perch_of(state):
            return _from_rest(rules, survey, state, perch, budget)
        return _from_the_air(rules, survey, state, budget)
    except UnfinishedError:
        return Finding(Verdict.UNKNOWN)


def _from_rest(rules: RingsRules, survey: Survey, state: State, perch: Perch, budget: Budget) -> Finding:
    if (hops := survey.way(perch)) is None:
        return Finding(Verdict.UNWINNABLE)
    actions: list[str] = []
    for hop in hops:
        for action in _play(rules, survey, state, hop, budget):
            state = rules.step(state, action)
            actions.append(action)
            if state.won:
                return Finding(Verdict.WINNABLE, actions)
    return Finding(Verdict.UNKNOWN)


def _from_the_air(rules: RingsRules, survey: Survey, start: State, budget: Budget) -> Finding:
    """Try every landing, soonest first."""
    seen, tried = {rules.key(start)}, set()
    flying: list[tuple[State, tuple[str, ...]]] = [(start, ())]
    for origin, actions in flying:
        if budget.spent():
            raise UnfinishedError
        for action in (*steering(origin.body), "U"):
            state = rules.step(origin, action)
            if state.won:
                return Finding(Verdict.WINNABLE, [*actions, action])
            if (perch := survey.perch_of(state)) is None:
                if rules.key(state) not in seen:
                    seen.add(rules.key(state))
                    flying.append((state, (*actions, action)))
            elif perch not in tried:
                tried.add(perch)
                if (finding := _from_rest(rules, survey, state, perch, budget)).verdict is Verdict.WINNABLE:
                    return finding._replace(actions=[*actions, action, *finding.actions])
    return Finding(Verdict.UNWINNABLE)


def _play(rules: RingsRules, survey: Survey, start: State, hop: Hop, budget: Budget) -> Sequence[str]:
    home = survey.perch_of(start)
    here = hand(start.body.x, start.body.y)
    aim = min(hop.cells, key=lambda cell: abs(cell[0] - here[0]) + abs(cell[1] - here[1]))
    aim_x, aim_y = TILE * aim[0] + TILE // 2, TILE * (aim[1] + 1)
    last = [ACTIONS[hop.request]] if hop.request else []

    def arrived(state: State) -> bool:
        if last and not state.won:
            state = rules.step(state, last[0])
        return state.won or (hop.to is not None and survey.perch_of(state) == hop.to)

    def attempt(frames: int, grain: int) -> Finding:
        return held_search(
            rules,
            start,
            budget,
            holds=lambda state: _holds(state, survey.perch_of(state), home, hop, frames),
            key=lambda state: (coarse(state.body, grain), state.body.grace > 0, state.picture),
            is_goal=arrived,
            estimate=lambda state: (abs(state.body.x - aim_x) + abs(state.body.y - aim_y)) / CLIMB,
            interrupts=lambda before, after: before.body.mode != after.body.mode and after.body.vy >= 0,
        )

    for fineness in _FINENESS:
        if (finding := attempt(*fineness)).verdict is Verdict.WINNABLE:
            return [*finding.actions, *last]
    raise UnfinishedError


def _holds(state: State, perch: Perch | None, home: Perch | None, hop: Hop, frames: int) -> Iterator[Hold]:
    """A hop rests nowhere but where it began, and one that ends in a turn needs no jump."""
    body = state.body
    if perch == home or (perch is None and not hop.request):
        yield from ((action, frames) for action in steering(body) if not (hop.request and "J" in action))
        if body.mode != CLING and body.vy >= 0 and on_vine(state.picture.terrain, body.x, body.y):
            yield "U", 1
