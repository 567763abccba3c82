"""Xiangqi: chase the black king with a check on every move, until it is mated."""

from game.modes.xiangqi import pieces, reduction
from game.modes.xiangqi.fen import from_fen
from game.modes.xiangqi.guide import XiangqiGuide
from game.modes.xiangqi.rules import XiangqiRules
from game.modes.xiangqi.search import search
from game.play.mode import Mode

MODE = Mode(
    name="xiangqi",
    unit="checks",
    real_time=False,
    vocabulary=pieces.VOCABULARY,
    palette=pieces.PALETTE,
    rules=XiangqiRules,
    search=search,
    size=reduction.size,
    reduce=reduction.reduce,
    guide=XiangqiGuide,
    starter=pieces.starter,
    from_fen=from_fen,
)
