"""Red must check on every move, and wins by mate. Black's reply is part of the step."""

import re
import threading
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from game.budget import Budget
from game.errors import Problem
from game.maps.level import Level
from game.modes.xiangqi.board import BLACK, RED, Board, LargeBoard, Move
from game.modes.xiangqi.mate import MateSearch, chosen_reply
from game.modes.xiangqi.moves import checkers, checks, is_mated, legal_moves
from game.modes.xiangqi.setup import read_position
from game.play.mode import PLAYING, WON, Outcome, Status
from game.play.persistent import PersistentMap

NO_CHECK = Status(Outcome.LOST, "That move gave no check, and the chase is over.")
MATED = Status(Outcome.LOST, "That move gave no check, and Black mates in reply.")

_ACTION = re.compile(r"([0-9]{1,9}),([0-9]{1,9})-([0-9]{1,9}),([0-9]{1,9})")
_LARGE_CELLS = 400
_STANDARD_DEFENCE = 4
_UNLIMITED = Budget()


class State(NamedTuple):
    """`changes` holds the spots that differ from the level. `king` is Black's.

    `turn` has the origin, target and capture of Red's last move, and then of Black's reply if there was one.
    """

    changes: PersistentMap[int]
    king: int
    status: Status = PLAYING
    turn: tuple[tuple[int, int, int], ...] = ()


class _Desk(threading.local):
    """Each thread's own board, and the position that its history starts from."""

    board: Board | None = None
    changes = PersistentMap[int]()


class XiangqiRules:
    doubts: Sequence[Problem] = ()

    def __init__(self, level: Level) -> None:
        self.shape, self._codes = read_position(level)
        self.defence = int(level.properties.get("defence", _STANDARD_DEFENCE if self.shape.standard else 0))
        self.is_large = level.box.width * level.box.height > _LARGE_CELLS
        self._start = State(PersistentMap(), self._codes.find(BLACK.king))
        self._desk = _Desk()

    def start(self) -> State:
        return self._start

    def piece_at(self, state: State, spot: int) -> int:
        return state.changes.get(spot) or self._codes[spot]

    def codes(self, state: State) -> bytearray:
        codes = bytearray(self._codes)
        for spot, piece in state.changes.items():
            codes[spot] = piece
        return codes

    def new_board(self, state: State) -> Board:
        return (LargeBoard if self.is_large else Board)(self.shape, self.codes(state))

    def board(self, state: State) -> Board:
        """This thread's board, set up at the cost of what differs. It is the caller's until the rules are next used."""
        desk = self._desk
        if (board := desk.board) is None:
            board = desk.board = self.new_board(state)
        elif board.history or desk.changes is not state.changes:
            board.rewind()
            for spot in state.changes.differences(desk.changes):
                board.put(spot, self.piece_at(state, spot))
        desk.changes = state.changes
        return board

    def action_of(self, move: Move) -> str:
        (column, row), (to_column, to_row) = map(self.shape.cell, move)
        return f"{column},{row}-{to_column},{to_row}"

    def step(self, state: State, action: str) -> State:
        column, row, to_column, to_row = map(int, action.replace("-", ",").split(","))
        origin, target = self.shape.spot(column, row), self.shape.spot(to_column, to_row)
        board = self.board(state)
        if board.cells[target] not in RED.landings or origin not in board.attackers(target, RED):
            return state
        board.play((origin, target))
        if checkers(board, BLACK):
            return state
        if checkers(board, RED):
            reply = chosen_reply(board, self.defence, MateSearch(), _UNLIMITED)
            status = PLAYING if reply else WON
        else:
            reply = _black_mate(board)
            status = MATED if reply else NO_CHECK
        if reply:
            board.play(reply)
        return self._recorded(state, board, status)

    def _recorded(self, before: State, board: Board, status: Status) -> State:
        """The state that the board now shows. The board's history starts afresh from it."""
        turn, codes, original = tuple(board.history), board.codes, self._codes
        changes = before.changes.changed(
            {spot: None if codes[spot] == original[spot] else codes[spot] for move in turn for spot in move[:2]}
        )
        self._desk.changes = changes
        board.history.clear()
        return State(changes, board.kings[BLACK.king], status, turn)

    def status(self, state: State) -> Status:
        return state.status

    def is_action(self, text: str) -> bool:
        if not (match := _ACTION.fullmatch(text)):
            return False
        column, row, to_column, to_row = map(int, match.groups())
        return self.shape.box.holds(column, row) and self.shape.box.holds(to_column, to_row)

    def actions(self, state: State) -> Iterable[str]:
        return [self.action_of(move) for move in legal_moves(self.board(state), RED)]

    def key(self, state: State) -> Hashable:
        return state.changes, state.status

    def essence(self) -> Sequence[object]:
        return self.shape.standard, self.defence, tuple(self.shape.box), self._codes


def _black_mate(board: Board) -> Move | None:
    """A mate in one, such as waits in the cage of a generated level."""
    for move in reversed(checks(board, BLACK)):
        board.play(move)
        mates = is_mated(board, RED)
        board.undo()
        if mates:
            return move
    return None
