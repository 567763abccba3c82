"""Towers: push, pull and climb blocks to reach the exit before the flood does."""

from game.modes.towers import pieces, reduction
from game.modes.towers.guide import TowersGuide
from game.modes.towers.rules import TowersRules
from game.modes.towers.search import search
from game.play.mode import Mode

MODE = Mode(
    name="towers",
    unit="moves",
    real_time=False,
    vocabulary=pieces.VOCABULARY,
    palette=tuple(pieces.LEGEND.values()),
    rules=TowersRules,
    search=search,
    size=reduction.size,
    reduce=reduction.reduce,
    guide=TowersGuide,
    starter=pieces.starter,
)
