"""Palace: run and jump through rooms joined by one-way pipes, past switches, stars and fire, to the flag."""

from game.modes.palace import pieces, reduction
from game.modes.palace.guide import PalaceGuide
from game.modes.palace.plot import starter
from game.modes.palace.rules import PalaceRules
from game.modes.palace.search import search
from game.modes.platformer.body import AIR
from game.play.mode import Mode

MODE = Mode(
    name="palace",
    unit="frames",
    real_time=True,
    vocabulary=pieces.VOCABULARY,
    palette=pieces.PALETTE,
    rules=PalaceRules,
    search=search,
    size=reduction.size,
    reduce=reduction.reduce,
    guide=PalaceGuide,
    starter=starter,
    at_rest=lambda state: state.body.mode != AIR,
)
