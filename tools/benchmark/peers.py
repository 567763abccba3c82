"""The searches, against a peer and on outside levels. Each is left out where its input is not installed."""

from importlib.util import find_spec

import game
from game.modes.xiangqi import moves
from game.modes.xiangqi.board import RED
from game.modes.xiangqi.fen import rows_of_fen
from tests.modes.squares.boards import outside_levels, outside_puzzle
from tests.modes.xiangqi.boards import board_of
from tools.benchmark.headless import Rows
from tools.benchmark.measuring import cpu_seconds


def perft() -> Rows:
    if find_spec("pyffish") is None:
        return
    import pyffish

    fen = pyffish.start_fen("xiangqi")

    def theirs(played: list[str], depth: int) -> int:
        legal = pyffish.legal_moves("xiangqi", fen, played)
        return len(legal) if depth == 1 else sum(theirs([*played, move], depth - 1) for move in legal)

    ours = cpu_seconds(lambda: moves.perft(board_of(rows_of_fen(fen), standard=True), RED, 3))
    yield "xiangqi perft 3, times pyffish", f"{cpu_seconds(lambda: theirs([], 3), 1) / ours:.0f}"


def shortest_squares(y: float) -> Rows:
    puzzles = [outside_puzzle(level) for level in outside_levels()]
    if times := [cpu_seconds(lambda puzzle=puzzle: game.solve(puzzle, time=600), 1) for puzzle in puzzles]:
        yield f"slowest shortest win of {len(times)} original squares levels, Y", f"{max(times) / y:.1f}"
