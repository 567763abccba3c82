"""Squares: click a square to move it the way it faces, and bring every square to its dot."""

from game.modes.squares import pieces, reduction
from game.modes.squares.guide import SquaresGuide
from game.modes.squares.rules import SquaresRules
from game.modes.squares.search import search
from game.play.mode import Mode

MODE = Mode(
    name="squares",
    unit="clicks",
    real_time=False,
    vocabulary=pieces.VOCABULARY,
    palette=pieces.PALETTE,
    rules=SquaresRules,
    search=search,
    size=reduction.size,
    reduce=reduction.reduce,
    guide=SquaresGuide,
    starter=pieces.starter,
)
