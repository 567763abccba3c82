"""From an assignment to steps, and from steps to an assignment."""

from collections.abc import Iterator

from game.budget import Budget
from game.logic.formula import Assignment, Formula
from game.modes.words.reduction import LANE_PITCH, ROOM_HEIGHT, Lane, Layout, token_noun
from game.modes.words.rules import WordsRules
from game.modes.words.state import State
from game.modes.words.units import DEFEAT
from game.play.mode import Choices, Guide, Leg

_LAST_STEP = 4


class WordsGuide(Guide[State]):
    def __init__(self, formula: Formula, rules: WordsRules) -> None:
        super().__init__(formula)
        self._board = rules.board
        self._layout = Layout(formula)
        # The owl can stand where a lane's noun stood only once it has written that lane's rule.
        self._lanes = {rules.board.cell(*lane.noun): lane for lane in self._layout.all_lanes()}

    def observe(self, so_far: Choices, before: State, after: State) -> Choices:
        lane = self._lanes.get(after.cell)
        return so_far.choosing(lane.literal).passing(lane.clause) if lane else so_far

    def dead_end(self, state: State) -> str | None:
        return None if state.active_cells() else "The owl stepped on a token that is DEFEAT, and nothing else is YOU."

    def route(self, values: Assignment, state: State, budget: Budget) -> Iterator[Leg]:
        if not state.walker:
            return
        chosen = {literal for literal in values if state.laws[token_noun(-literal).upper()] & DEFEAT}
        column, row = self._board.place(state.cell)
        clause, lane = self._whereabouts(column, row)
        if lane:
            done = abs(row - lane.hall) + column - lane.column
            if done == _LAST_STEP:
                # The owl may have looked in from the hall beyond, so this lane need not be open.
                yield Leg(["D" if lane.way > 0 else "U"])
                clause += 1
            elif lane.literal in values:
                yield _through(lane, [], done, chosen)
                clause, column = clause + 1, lane.column + 1
            else:
                yield Leg(["U" if lane.way > 0 else "D"] * done)
        for number in range(clause, len(self._layout.rooms) + 1):
            if (doorway := self._layout.rooms[number - 1].left + 1) > column:
                yield Leg(_along(column, doorway))
                column = doorway
            # A literal that is already chosen costs nothing more, so its lane comes before a nearer one.
            ranked = [
                (lane.literal not in chosen, abs(lane.column - column), lane)
                for lane in self._layout.lanes(number)
                if lane.literal in values
            ]
            if not ranked:
                return
            *_, lane = min(ranked, key=lambda rank: rank[:2])
            yield _through(lane, _along(column, lane.column), 0, chosen)
            column = lane.column + 1
        if last_walk := _along(column, self._layout.nest[0]):
            yield Leg(last_walk)

    def _whereabouts(self, column: int, row: int) -> tuple[int, Lane | None]:
        """The clause that is to be passed next, and the lane of it that the owl is in, if any."""
        layout = self._layout
        fold, across = divmod(column - 1, layout.pitch)
        descent = ROOM_HEIGHT * layout.rooms_deep - (row - 1) if fold % 2 else row - 1
        depth, into_lane = divmod(descent, ROOM_HEIGHT)
        clause = fold * layout.rooms_deep + depth + 1
        return clause, layout.lanes(clause)[across // LANE_PITCH] if into_lane else None


def _along(column: int, target: int) -> list[str]:
    return ["R"] * (target - column) + ["L"] * (column - target)


def _through(lane: Lane, approach: list[str], done: int, chosen: set[int]) -> Leg:
    """The leg that passes a lane of which `done` steps are taken. Adds its literal to `chosen`."""
    choice = 0 if lane.literal in chosen else lane.literal
    chosen.add(lane.literal)
    return Leg([*approach, *("DDRDD" if lane.way > 0 else "UURUU")[done:]], choice, lane.clause)
