"""Mate by checks within a given number of them, and Black's reply, which looks that far ahead."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass

from game.budget import Budget
from game.modes.xiangqi.board import BLACK, RED, Board, Move
from game.modes.xiangqi.moves import checks, replies

#: The replies that Black may choose from, on a board where it is in check.
Defence = Callable[[Board], Iterable[Move]]


class OutOfTime(Exception):
    """The budget ran out in the middle of a search, whose moves are still on the board."""


def all_replies(board: Board) -> Iterator[Move]:
    return replies(board, BLACK)


@dataclass(slots=True)
class _Check:
    """A mate that starts with `move` takes at least `least` checks, because of the reply `refutation`."""

    move: Move
    least: float = 1
    refutation: Move | None = None


@dataclass(slots=True)
class _Position:
    """Red, to move, needs from `least` to `most` checks. `best` achieves `most`."""

    checks: list[_Check]
    least: float
    most: float = math.inf
    best: Move | None = None


class MateSearch:
    """Depth-first, remembering bounds. Every board given to it must have its history start at one position."""

    def __init__(self, defence: Defence = all_replies) -> None:
        self._defence = defence
        self._positions: dict[Hashable, _Position] = {}

    def __len__(self) -> int:
        return len(self._positions)

    def best_move(self, board: Board) -> Move | None:
        """The way on from a position of a mate that has been found."""
        return self._positions[board.key()].best

    def least_checks(self, board: Board, limit: int, budget: Budget) -> float:
        """Exactly how many checks Red needs, if no more than `limit`; otherwise a lower bound above `limit`."""
        depth = 1.0
        while depth <= limit and (bound := self._bound(board, depth, budget)) > depth:
            depth = bound
        return depth

    def _bound(self, board: Board, depth: float, budget: Budget) -> float:
        """An upper bound of at most `depth`, or a lower bound above it."""
        key = board.key()
        position = self._positions.get(key)
        if position is None:
            if budget.spent():
                raise OutOfTime
            moves = checks(board, RED)
            position = self._positions[key] = _Position(list(map(_Check, moves)), 1 if moves else math.inf)
        if position.most <= depth:
            return position.most
        if position.least > depth:
            return position.least
        for check in position.checks:
            if check.least <= depth:
                board.play(check.move)
                bound = 1 + self._bound_after(board, check, depth - 1, budget)
                board.undo()
                if bound <= depth:
                    if bound < position.most:
                        position.most, position.best = bound, check.move
                    return bound
                check.least = bound
        position.least = min(check.least for check in position.checks)
        return position.least

    def _bound_after(self, board: Board, check: _Check, depth: float, budget: Budget) -> float:
        longest = 0.0
        for reply in self._likeliest_first(board, check.refutation):
            board.play(reply)
            bound = self._bound(board, depth, budget) if depth else 1
            board.undo()
            if bound > depth:
                check.refutation = reply
                return bound
            longest = max(longest, bound)
        return longest

    def _likeliest_first(self, board: Board, refutation: Move | None) -> Iterator[Move]:
        if refutation:
            yield refutation
        yield from self._defence(board)


def chosen_reply(board: Board, defence: int, lookahead: MateSearch, budget: Budget) -> Move | None:
    """Black's rule: the first of the replies that put off mate longest, as far as `defence` checks show."""
    if not defence:
        return next(replies(board, BLACK), None)
    options = list(replies(board, BLACK))
    best, longest = next(iter(options), None), 0.0
    for reply in options if len(options) > 1 else ():
        board.play(reply)
        length = lookahead.least_checks(board, defence, budget)
        board.undo()
        if length > defence:
            return reply
        if length > longest:
            best, longest = reply, length
    return best
