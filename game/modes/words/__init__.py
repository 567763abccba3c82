"""Words: the rules lie on the board as words, and pushing them about rewrites the game."""

from game.modes.words import pieces, reduction
from game.modes.words.guide import WordsGuide
from game.modes.words.rules import WordsRules
from game.modes.words.search import search
from game.play.mode import Mode

MODE = Mode(
    name="words",
    unit="steps",
    real_time=False,
    vocabulary=pieces.VOCABULARY,
    palette=pieces.PALETTE,
    rules=WordsRules,
    search=search,
    size=reduction.size,
    reduce=reduction.reduce,
    guide=WordsGuide,
    starter=pieces.starter,
)
