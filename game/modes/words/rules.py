"""The rules of words: what the words on the board say, and nothing else."""

from collections.abc import Hashable, Iterable, Sequence

from game.errors import LimitError, MapError, Problem
from game.maps.level import Level
from game.modes.words.board import Board
from game.modes.words.grammar import Rule, read, require_readable
from game.modes.words.laws import Laws
from game.modes.words.stage import Stage
from game.modes.words.state import State
from game.modes.words.turn import Turn
from game.modes.words.units import DIRECTIONS, WAIT, words_in
from game.play.mode import PLAYING, Outcome, Status
from game.play.persistent import PersistentMap

ACTIONS = (*DIRECTIONS, WAIT)
_NOBODY = Problem("nothing is YOU: the level needs a rule such as OWL IS YOU, and its thing")


class WordsRules:
    def __init__(self, level: Level) -> None:
        problems: list[Problem] = []
        self.board = Board(level, problems)
        laws = Laws({}).amended((), self._first_rules(problems))
        stage = Stage(State(self.board, PersistentMap(), laws))
        try:
            stage.wake()
        except LimitError as error:
            problems.append(Problem(f"the level starts with {error}"))
        self._start = stage.result(PLAYING)
        if problems:
            raise MapError(problems)
        self.doubts: Sequence[Problem] = [] if self._start.active_cells() else [_NOBODY]

    def _first_rules(self, problems: list[Problem]) -> list[Rule]:
        rules: list[Rule] = []
        extra = 0
        for span in self.board.spans():
            try:
                reading = read(tuple(words_in(self.board.stack(cell)) for cell in span))
                extra += reading.extra
                require_readable(extra)
            except LimitError as error:
                raise MapError(
                    [*problems, Problem(f"this line needs {error}", None, self.board.place(span[0]))]
                ) from None
            rules += reading.rules
        return rules

    def start(self) -> State:
        return self._start

    def step(self, state: State, action: str) -> State:
        if state.walker:
            if action == WAIT:
                return state
            ahead = state.cell + self.board.steps[action]
            if not (obstacles := state.obstacles(ahead)):
                return state.walked_to(ahead)
            if state.stops_walker(obstacles):
                return state
        try:
            return Turn(state, action).after
        except LimitError as error:
            return state._replace(status=Status(Outcome.LOST, f"These rules run wild: they make {error}."))

    def status(self, state: State) -> Status:
        return state.status

    def is_action(self, text: str) -> bool:
        return text in ACTIONS

    def actions(self, state: State) -> Iterable[str]:
        return ACTIONS

    def key(self, state: State) -> Hashable:
        return state.changes, state.walker, state.cell, state.status

    def essence(self) -> Sequence[object]:
        stacks = [[tuple(unit) for unit in stack] for stack in self.board.stacks.values()]
        return self.board.stride, stacks, self.board.cells.encode("utf-8", "surrogatepass")
