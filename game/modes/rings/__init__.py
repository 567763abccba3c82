"""Rings: run and climb in a world with four faces, turning it wherever both views hold you."""

from game.modes.platformer.body import AIR
from game.modes.rings import pieces, reduction
from game.modes.rings.guide import RingsGuide
from game.modes.rings.rules import RingsRules
from game.modes.rings.search import search
from game.play.mode import Mode

MODE = Mode(
    name="rings",
    unit="frames",
    real_time=True,
    vocabulary=pieces.VOCABULARY,
    palette=pieces.PALETTE,
    rules=RingsRules,
    search=search,
    size=reduction.size,
    reduce=reduction.reduce,
    guide=RingsGuide,
    starter=pieces.starter,
    at_rest=lambda state: state.body.mode != AIR,
)
