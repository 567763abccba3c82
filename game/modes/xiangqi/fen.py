"""Positions in Forsyth-Edwards notation."""

import re

from game.errors import InputError, MapError, quoted
from game.maps.level import Level
from game.modes.xiangqi.board import STANDARD_SIZE
from game.modes.xiangqi.pieces import level_of_rows
from game.modes.xiangqi.rules import XiangqiRules

# Some programs write the elephant as B and the horse as N, others as E and H.
_OUR_LETTERS = str.maketrans("BNPbnp", "EHSehs")


def rows_of_fen(fen: str) -> list[str]:
    """The board of a FEN, top row first, in this package's letters."""
    width, height = STANDARD_SIZE
    placement, *rest = fen.split() or [""]
    if stray := re.search(r"[^1-9/KABENHRCPkabenhrcp]", placement):
        raise InputError(f"the FEN has {quoted(stray[0])}, which is neither a piece nor a count of empty points")
    if rest and rest[0].lower() not in ("w", "r"):
        raise InputError(f"Red moves first here, so the FEN's second field must be 'w' or 'r', not {quoted(rest[0])}")
    rows = re.sub(r"\d", lambda count: "." * int(count[0]), placement).translate(_OUR_LETTERS).split("/")
    if len(rows) != height:
        raise InputError(f"a FEN has {height} rows with '/' between them, and this one has {len(rows)}")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise InputError(f"row {number} of the FEN has {len(row)} points, not {width}")
    return rows


def from_fen(fen: str) -> Level:
    level = level_of_rows(rows_of_fen(fen), "standard")
    try:
        XiangqiRules(level)
    except MapError as error:
        raise InputError(f"the FEN cannot be played: {error.problems[0]._replace(layer=None)}") from None
    return level
