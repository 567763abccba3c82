"""Solving a position. There are two questions: how to beat this Black, and how soon any Black is mated.

Deepening answers them on a busy board with a short mate, and a survey in a long corridor or where there is no
mate. Both are exact, so they take turns until one is done.
"""

import math
from collections.abc import Iterator, Sequence

from game import limits
from game.budget import Budget
from game.modes.xiangqi.board import Board, Move
from game.modes.xiangqi.mate import Defence, MateSearch, OutOfTime, all_replies, chosen_reply
from game.modes.xiangqi.rules import State, XiangqiRules
from game.modes.xiangqi.survey import FootprintMemory, Memory, Survey
from game.play.mode import Finding, Verdict

# Deepening recurses, and is no use on a longer mate than this anyway.
_DEEPEST = 40
_TURN_SECONDS = 0.02
# A position here holds its moves, so it weighs as much as several in other searches.
_MOST_POSITIONS = limits.SEARCH_STATES // 4
#: How long to look for a shorter win against this Black, once a forced mate is in hand.
_SHORTEST_SECONDS = 3


class Deepening:
    def __init__(self, board: Board, mates: MateSearch) -> None:
        self.board, self._mates = board, mates

    def __len__(self) -> int:
        return len(self._mates)

    def advance(self, budget: Budget) -> float | None:
        try:
            length = self._mates.least_checks(self.board, _DEEPEST, budget)
        except OutOfTime:
            self.board.rewind()
            return None
        return None if _DEEPEST < length < math.inf else length

    def best_move(self) -> Move | None:
        return self._mates.best_move(self.board)


Solver = Deepening | Survey


def survey(rules: XiangqiRules, state: State, defence: Defence, footprints: bool = True) -> Survey:
    if footprints and rules.is_large:
        return Survey(FootprintMemory(Board(rules.shape, rules.codes(state))), defence)
    return Survey(Memory(rules.new_board(state)), defence)


def search(rules: XiangqiRules, state: State, budget: Budget) -> Finding:
    mates = MateSearch()

    def this_black(board: Board) -> Iterator[Move]:
        if reply := chosen_reply(board, rules.defence, mates, budget):
            yield reply

    forcing = Deepening(rules.new_board(state), mates)
    # What Black's look-ahead remembers, it does not read again, so it would leave no footprint.
    beating: list[Solver] = [
        Deepening(rules.new_board(state), MateSearch(this_black)),
        survey(rules, state, this_black, footprints=not rules.defence),
    ]
    turns: list[Solver] = [forcing, *beating, *beating[1:] * 6] if rules.is_large else [*[forcing] * 6, *beating]
    solver, length = _race(turns, budget)
    mate_in = length if solver is forcing else None
    win = _win(rules, solver, mates) if solver is not None and length != math.inf else []
    shortest = solver is not forcing or length <= rules.defence + 1
    if not shortest:
        solver, length = _race(beating, budget.part(_SHORTEST_SECONDS) if win else budget)
        if solver is not None and length != math.inf:
            win, shortest = _win(rules, solver, mates), True
    if not win:
        return Finding(Verdict.UNKNOWN if solver is None else Verdict.UNWINNABLE)
    if mate_in is None:
        proving = survey(rules, state, all_replies)
        mate_in = _race([forcing, *[proving if rules.is_large else forcing] * 6, proving], budget)[1]
    return Finding(Verdict.WINNABLE, win, shortest, None if mate_in == math.inf else int(mate_in))


def _race(turns: Sequence[Solver], budget: Budget) -> tuple[Solver | None, float]:
    """The first solver to finish, and its answer. One that is listed more often gets more of the time."""
    while not budget.spent() and (positions := sum(map(len, set(turns)))) < _MOST_POSITIONS:
        budget.report(f"{positions:,} positions searched")
        for solver in turns:
            try:
                length = solver.advance(budget.part(_TURN_SECONDS))
            except OutOfTime:
                return None, math.inf
            if length is not None:
                return solver, length
    return None, math.inf


def _win(rules: XiangqiRules, solver: Solver, mates: MateSearch) -> list[str]:
    """Play a solver's mate against this Black."""
    board, actions = solver.board, []
    while move := solver.best_move():
        actions.append(rules.action_of(move))
        board.play(move)
        reply = chosen_reply(board, rules.defence, mates, Budget())
        if reply is None:
            break
        board.play(reply)
    board.rewind()
    return actions
