"""From an assignment to checks, and from checks to an assignment."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from game.budget import Budget
from game.logic.formula import Assignment, Clause, Formula
from game.maps.grid import EMPTY
from game.modes.xiangqi.board import BLACK, RED, Move
from game.modes.xiangqi.forced import safe_checks
from game.modes.xiangqi.layout import LEFT, ROOK_ROW, Layout, lane, shaft
from game.modes.xiangqi.moves import checks
from game.modes.xiangqi.route import Plan, planned_checks, sacrifices
from game.modes.xiangqi.rules import State, XiangqiRules
from game.play.mode import PLAYING, WON, Choices, Guide, Leg


class XiangqiGuide(Guide[State]):
    def __init__(self, formula: Formula, rules: XiangqiRules) -> None:
        super().__init__(formula)
        self._rules, self._spot = rules, rules.shape.spot
        layout = self._layout = Layout(formula)
        self._rook_moves = {
            (self._spot(lane(literal), ROOK_ROW), self._spot(shaft(variable), ROOK_ROW)): literal
            for variable in layout.variables
            for literal in (variable, -variable)
        }
        self._tests = {self._spot(layout.outer, clause.test): clause.number for clause in layout.clauses}

    @cached_property
    def _progress(self) -> dict[int, int]:
        """How far along the channel each of its spots lies."""
        return {self._spot(*cell): index for index, cell in enumerate(self._layout.channel())}

    def observe(self, so_far: Choices, before: State, after: State) -> Choices:
        if after.king == before.king or after.status is not PLAYING:
            return so_far
        origin, target, _ = after.turn[0]
        if literal := self._rook_moves.get((origin, target)):
            return so_far.choosing(literal)
        return so_far.passing(self._tests[target]) if target in self._tests else so_far

    def _holds(self, state: State, column: int, row: int, piece: int) -> bool:
        return self._rules.piece_at(state, self._spot(column, row)) == piece

    def dead_end(self, state: State) -> str | None:
        if not checks(self._rules.board(state), RED):
            return "Red has no check left."
        progress = self._progress.get(state.king, 0)
        for row, literal in self._layout.keys.items():
            if self._progress[self._spot(LEFT, row)] >= progress:
                break
            freed = self._holds(state, lane(literal), ROOK_ROW, EMPTY)
            if freed and self._holds(state, lane(literal), row, BLACK.elephant):
                return f"The cannon of {self.formula.name(literal)} has missed a key, and cannot reach the bottom."
        return None

    def still_needed(self, state: State) -> Sequence[Clause]:
        """A literal whose cannon is spent no longer shields the tester."""
        outer = self._layout.outer
        return [
            tuple(literal for row, literal in clause.uses if self._holds(state, outer, row, RED.cannon))
            if self._holds(state, outer, clause.test - 1, RED.rook)
            else clause.literals
            for clause in self._layout.clauses
        ]

    def route(self, values: Assignment, state: State, budget: Budget) -> Iterator[Leg]:
        clause_at = {
            self._spot(self._layout.right, row): clause.number
            for clause in self._layout.clauses
            for row in range(clause.test, clause.guard + 1)
        }

        def purpose(play: tuple[int, Move]) -> tuple[int, int]:
            king, move = play
            return self._rook_moves.get(move, 0), clause_at.get(king, 0)

        for (literal, clause), plays in groupby(self._drive(values, state, budget), purpose):
            yield Leg([self._rules.action_of(move) for _, move in plays], literal, clause)

    def _drive(self, values: Assignment, state: State, budget: Budget) -> Iterator[tuple[int, Move]]:
        """The king's spot and Red's move, for as long as the king can be driven on."""
        plans = planned_checks(self._layout, values)
        openings = {self._spot(*corner): self._move(plan) for corner, plan in sacrifices(self._layout).items()}
        while state.status is PLAYING and state.king in self._progress and not budget.spent():
            opening = openings.pop(state.king, None)
            if opening and self._rules.piece_at(state, opening[0]) == RED.cannon:
                yield state.king, opening
                state = self._rules.step(state, self._rules.action_of(opening))
                continue
            for move in self._candidates(state, self._move(plans[self._progress[state.king]])):
                after = self._rules.step(state, self._rules.action_of(move))
                if after.status is WON or self._progress.get(after.king) == self._progress[state.king] + 1:
                    yield state.king, move
                    state = after
                    break
            else:
                return

    def _move(self, plan: Plan) -> Move:
        return self._spot(*plan[0]), self._spot(*plan[1])

    def _candidates(self, state: State, planned: Move) -> Iterator[Move]:
        """After a detour a piece may start elsewhere, or be gone: then the safe check most like the plan."""
        yield planned
        safe = safe_checks(self._rules.board(state))
        yield from sorted(safe, key=lambda move: (move[1] != planned[1], move[0] != planned[0]))
