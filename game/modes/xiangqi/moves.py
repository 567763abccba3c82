"""Legal moves, checks and replies.

Nearly every point of a generated board holds a piece, so checks and replies are found outwards from the king.
"""

import re
from collections.abc import Iterable, Iterator

from game.maps.grid import EMPTY
from game.modes.xiangqi.board import BORDER, Board, Move, Side, opponent


def checkers(board: Board, side: Side) -> list[int]:
    """The pieces of `side` that give check."""
    return board.attackers(board.kings[side.enemy_king], side)


def keeps_king_safe(board: Board, move: Move, side: Side) -> bool:
    board.play(move)
    attacked = board.attackers(board.kings[side.king], opponent(side))
    board.undo()
    return not attacked


def legal_targets(board: Board, origin: int, side: Side) -> list[int]:
    moves = [(origin, target) for target in board.targets(origin, side)]
    return [target for _, target in _legal(board, moves, side)]


def legal_moves(board: Board, side: Side) -> list[Move]:
    """This visits every piece of `side`."""
    origins = (found.start() for found in re.finditer(b"[%s]" % bytes(side.pieces), board.codes))
    return _legal(board, [(origin, target) for origin in origins for target in board.targets(origin, side)], side)


def perft(board: Board, side: Side, depth: int) -> int:
    """The number of legal sequences of `depth` moves: the usual test of a move generator."""
    moves = legal_moves(board, side)
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        board.play(move)
        total += perft(board, opponent(side), depth - 1)
        board.undo()
    return total


def _legal(board: Board, moves: list[Move], side: Side) -> list[Move]:
    """Out of check, only a move of the king, of a blocker or into a cannon's gap needs trying."""
    if len(moves) < 3 or checkers(board, opponent(side)):
        return [move for move in moves if keeps_king_safe(board, move, side)]
    blockers, gaps = _masked_attacks(board, opponent(side))
    blockers.append(board.kings[side.king])
    return [
        move
        for move in moves
        if (move[0] not in blockers and move[1] not in gaps) or keeps_king_safe(board, move, side)
    ]


def _masked_attacks(board: Board, side: Side) -> tuple[list[int], set[int]]:
    """How a piece of `side` may come to check without moving: a *blocker* leaves, or a screen lands in a *gap*."""
    cells, beyond, king = board.cells, board.beyond, board.kings[side.enemy_king]
    blockers: list[int] = []
    gaps: set[int] = set()
    for step in board.shape.straight:
        if cells[first := beyond(king, step)] == BORDER:
            continue
        if cells[first] == side.cannon:
            gaps.update(range(king + step, first, step))
        if cells[second := beyond(first, step)] == BORDER:
            continue
        if cells[beyond(second, step)] == side.cannon:
            blockers += first, second
        elif cells[second] == side.rook or cells[second] == side.king:
            blockers.append(first)
    for across, down in board.shape.corners:
        leg = king + across + down
        if cells[leg] not in (EMPTY, BORDER) and (
            side.horse in (cells[leg + across], cells[leg + down]) or cells[leg + across + down] == side.elephant
        ):
            blockers.append(leg)
    return blockers, gaps


def checks(board: Board, side: Side) -> list[Move]:
    """Every legal move of `side` that gives check, in the order of their spots."""
    moves = {*_line_checks(board, side), *_close_checks(board, side)}
    blockers, gaps = _masked_attacks(board, side)
    doubtful = [(origin, gap) for gap in gaps for origin in board.attackers(gap, side)]
    for blocker in blockers:
        if board.cells[blocker] in side.pieces:
            doubtful += [(blocker, target) for target in board.targets(blocker, side)]
    for move in doubtful:
        board.play(move)
        if checkers(board, side):
            moves.add(move)
        board.undo()
    return _legal(board, sorted(moves), side)


def _line_checks(board: Board, side: Side) -> Iterator[Move]:
    """A rook lands up to the first piece of a line from the king, or a cannon up to the second."""
    cells, beyond, king = board.cells, board.beyond, board.kings[side.enemy_king]
    for step in board.shape.straight:
        first = beyond(king, step)
        yield from _arrivals(board, range(king + step, first, step), side.rook)
        if cells[first] == BORDER:
            continue
        second = beyond(first, step)
        yield from _arrivals(board, range(first + step, second, step), side.cannon)
        if cells[first] in side.landings:
            yield from _landings(board, first, side.rook, side)
        if cells[second] in side.landings:
            yield from _landings(board, second, side.cannon, side)
        if cells[first] == side.cannon:
            # By jumping outwards it makes the second piece its screen.
            yield from ((first, spot) for spot in board.jump(first, step, side))


def _arrivals(board: Board, run: range, slider: int) -> list[Move]:
    """The moves of rooks or cannons onto a run of empty spots, from either side of it."""
    cells, beyond = board.cells, board.beyond
    sideways = board.shape.stride if run.step in (-1, 1) else 1
    return [
        (origin, spot)
        for spot in run
        for step in (sideways, -sideways)
        if cells[origin := beyond(spot, step)] == slider
    ]


def _close_checks(board: Board, side: Side) -> Iterator[Move]:
    """A soldier, advisor, horse or elephant lands one of its moves away from the king."""
    cells, shape, king = board.cells, board.shape, board.kings[side.enemy_king]
    posts = [
        (king - step, side.soldier) for step in shape.straight if shape.soldier_may(side.soldier, king - step, step)
    ]
    for across, down in shape.corners:
        leg = king + across + down
        if cells[leg] == EMPTY:
            posts += (leg + across, side.horse), (leg + down, side.horse)
            if king in shape.zones[side.elephant]:
                posts.append((leg + across + down, side.elephant))
        if king in shape.zones[side.advisor]:
            posts.append((leg, side.advisor))
    for spot, piece in posts:
        if cells[spot] in side.landings:
            yield from _landings(board, spot, piece, side)


def _landings(board: Board, spot: int, piece: int, side: Side) -> list[Move]:
    return [(origin, spot) for origin in board.attackers(spot, side) if board.cells[origin] == piece]


def replies(board: Board, side: Side, captures_only: bool = False) -> Iterator[Move]:
    """The legal moves of `side`, which is in check, lazily and in the order of Black's rule."""
    for group in _reply_groups(board, side, captures_only):
        for move in group if len(group) < 2 else _nearest_first(board, group):
            if not (captures_only and board.cells[move[1]] == EMPTY) and keeps_king_safe(board, move, side):
                yield move


def _reply_groups(board: Board, side: Side, captures_only: bool) -> Iterator[list[Move]]:
    king, attackers = board.kings[side.king], checkers(board, opponent(side))
    yield [(origin, spot) for spot in attackers for origin in board.attackers(spot, side) if origin != king]
    flights = board.targets(king, side)
    yield [(king, spot) for spot in flights if spot in attackers]
    yield from ([(king, spot)] for spot in flights if spot not in attackers)
    # Whatever else answers a double check must answer each half of it, so one half is enough to look at.
    others = set()
    for spot in path(board, attackers[0], king):
        if board.cells[spot] in side.pieces:
            others |= {(spot, target) for target in board.targets(spot, side)}
        elif board.cells[spot] == EMPTY and not captures_only:
            others |= {(origin, spot) for origin in board.attackers(spot, side)}
    yield [move for move in others if move[0] != king and move[1] not in attackers]


def _nearest_first(board: Board, moves: Iterable[Move]) -> list[Move]:
    def rank(move: Move) -> tuple[int, Move]:
        (column, row), (to_column, to_row) = map(board.shape.cell, move)
        return abs(to_column - column) + abs(to_row - row), move

    return sorted(moves, key=rank)


def path(board: Board, attacker: int, victim: int) -> range:
    """The spots between a piece and what it attacks: a line, a horse's leg or an elephant's eye."""
    (column, row), (to_column, to_row) = board.shape.cell(victim), board.shape.cell(attacker)
    step = (to_column > column) - (to_column < column) + ((to_row > row) - (to_row < row)) * board.shape.stride
    if abs((to_column - column) * (to_row - row)) == 2:
        return range(victim + step, victim + step + 1)
    return range(victim + step, attacker, step)


def is_mated(board: Board, side: Side) -> bool:
    """For a side that is in check."""
    return next(replies(board, side), None) is None
