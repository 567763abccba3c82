"""What the tests of every part share."""

import itertools
import random
from dataclasses import replace
from pathlib import Path

import pytest

from game.logic.formula import Formula
from game.maps.level import ObjectLayer, TileLayer
from game.modes import mode_named
from game.play.mode import Choices
from game.play.puzzle import make_puzzle, reduce_formula
from game.play.replay_file import parse_replay

ROOT = Path(__file__).parent.parent
SUITES = ROOT.parent / "shared" / "suites"
needs_suites = pytest.mark.skipif(not SUITES.is_dir(), reason="the outside test suites are not here")


def suite_table(name):
    """The rows of a tab-separated file of the outside suites, as dicts; none if it is absent."""
    if not (SUITES / name).exists():
        return []
    heading, *rows = (line.split("\t") for line in (SUITES / name).read_text("utf-8").splitlines())
    return [dict(zip(heading, row, strict=False)) for row in rows]


def models(formula):
    """Every model, by brute force: a referee that owes nothing to the solver."""
    signs = itertools.product(*((variable, -variable) for variable in formula.variables))
    return [frozenset(values) for values in signs if formula.satisfied_by(values)]


def random_formula(seed, variables, clauses, widths=(1, 2, 3)):
    """Repeats and tautologies included."""
    chance = random.Random(seed)
    literals = [sign * variable for variable in range(1, variables + 1) for sign in (1, -1)]
    return Formula.of(*(chance.choices(literals, k=chance.choice(widths)) for _ in range(clauses)))


def level_of(mode_name, *clauses):
    return reduce_formula(mode_named(mode_name), Formula.of(*clauses))


def puzzle_of(mode_name, *clauses):
    return make_puzzle(level_of(mode_name, *clauses))


def play(puzzle, text, state=None):
    """The state after actions in replay notation."""
    actions = parse_replay(text).actions(puzzle.rules.is_action)
    return puzzle.run(actions, puzzle.rules.start() if state is None else state, Choices())[0]


def without(level, unwanted):
    """The level less each tile and object, given as a `Placed`, for which `unwanted` holds."""

    def thinned(layer):
        if isinstance(layer, ObjectLayer):
            return replace(layer, objects=[placed for placed in layer.pieces() if not unwanted(placed)])
        gone = {placed.cell for placed in layer.pieces() if unwanted(placed)}
        cells = ("\0" if layer.cell_at(index) in gone else char for index, char in enumerate(layer.cells))
        return replace(layer, cells="".join(cells))

    return replace(level, layers=[thinned(layer) for layer in level.layers])


def painted(level, layer_name, pieces):
    """The level with tiles set in one layer: `pieces` maps cells of that layer to a `Piece`, or None to erase."""

    def changed(layer):
        cells, legend = list(layer.cells), dict(layer.legend)
        for (column, row), piece in pieces.items():
            assert layer.box.holds(column, row)
            char = chr(0x3000 + len(legend)) if piece else "\0"
            legend |= {char: piece} if piece else {}
            cells[(row - layer.box.top) * layer.box.width + column - layer.box.left] = char
        return TileLayer(layer.name, layer.box, "".join(cells), legend)

    return replace(level, layers=[changed(each) if each.name == layer_name else each for each in level.layers])
