"""The checks that leave nothing to choose."""

from game.modes.xiangqi.board import BLACK, RED, Board, Move
from game.modes.xiangqi.moves import checks, replies
from game.modes.xiangqi.rules import State, XiangqiRules
from game.play.mode import PLAYING

# Finding the checks of one position costs the lines through the king. This many cells of them is a blink.
_CELLS_AT_ONCE = 250_000


def is_safe(board: Board, check: Move) -> bool:
    """Whether no legal reply to the check captures anything."""
    board.play(check)
    capture = next(replies(board, BLACK, captures_only=True), None)
    board.undo()
    return capture is None


def safe_checks(board: Board) -> list[Move]:
    return [check for check in checks(board, RED) if is_safe(board, check)]


def forced_checks(rules: XiangqiRules, state: State) -> list[str]:
    """Play on while there is exactly one safe check, and stop before repeating one.

    On a vast board a long run comes in several parts, so that asking never holds up the window.
    """
    actions: dict[str, None] = {}
    most = max(_CELLS_AT_ONCE // (rules.shape.box.width + rules.shape.box.height), 1)
    while state.status is PLAYING and len(actions) < most:
        safe = safe_checks(rules.board(state))
        if len(safe) != 1 or (action := rules.action_of(safe[0])) in actions:
            break
        actions[action] = None
        state = rules.step(state, action)
    return list(actions)
