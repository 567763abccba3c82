"""Small boards for tests: from pictures, from the outside suite, and at random."""

import json
import random

from game.maps.level import FACINGS, Box, Level, ObjectLayer, Placed
from game.modes.squares.pieces import ARROWS, dot, square
from game.modes.squares.rules import cell_of
from game.play.puzzle import make_puzzle
from tests.support import SUITES

FACING_OF = dict(zip(">v<^", FACINGS, strict=True))


def level_from(squares, dots, arrows):
    """`squares` maps labels to (cell, one of >v<^), `dots` labels to cells, and `arrows` cells to one of >v<^."""
    placed = [Placed(ARROWS[sign], Box(*cell)) for cell, sign in arrows.items()]
    placed += [Placed(dot(label), Box(*cell)) for label, cell in dots.items()]
    placed += [Placed(square(label, FACING_OF[sign]), Box(*cell)) for label, (cell, sign) in squares.items()]
    box = Box.around([each.box for each in placed])
    return Level(box, [ObjectLayer("pieces", placed)], {"mode": "squares"}, infinite=True)


def board(text):
    """A puzzle from cells such as `A>` (a square), `a` (its dot), `v` (an arrow) or `.`; `+` stacks them."""
    squares, dots, arrows = {}, {}, {}
    for row, line in enumerate(text.strip().splitlines()):
        for column, stack in enumerate(line.split()):
            for token in stack.strip(".").split("+"):
                if token in FACING_OF:
                    arrows[column, row] = token
                elif token.isupper() or token[:-1].isupper():
                    squares[token[:-1]] = (column, row), token[-1]
                elif token:
                    dots[token.upper()] = column, row
    return make_puzzle(level_from(squares, dots, arrows))


def random_board(seed, side, squares, arrows, signs=">v<^", dotless=0):
    """Half of these have their dots where random clicks left the squares, so that they can be won."""
    chance = random.Random(seed)
    cells = list(Box(0, 0, side, side).cells())
    labels = "ABCDEFG"[:squares]
    starts = {
        name: (cell, chance.choice(signs)) for name, cell in zip(labels, chance.sample(cells, squares), strict=True)
    }
    turns = {cell: chance.choice(signs) for cell in chance.sample(cells, arrows)}
    homes = chance.sample(cells, squares)
    if seed % 2:
        rules = make_puzzle(level_from(starts, {"A": (0, 0)}, turns)).rules
        state = rules.start()
        for label in chance.choices(labels, k=9):
            state = rules.step(state, label)
        homes = [cell_of(state.place(number)[0]) for number in range(squares)]
    return make_puzzle(level_from(starts, dict(zip(labels[dotless:], homes[dotless:], strict=True)), turns))


def outside_levels():
    return [level for path in sorted(SUITES.glob("squares/*.json")) for level in json.loads(path.read_text())["levels"]]


def outside_puzzle(level):
    sign = dict(zip("RDLU", ">v<^", strict=True))
    squares = {each["name"]: (each["at"], sign[each["dir"]]) for each in level["squares"]}
    dots = {each["name"]: each["goal"] for each in level["squares"] if each["goal"]}
    return make_puzzle(level_from(squares, dots, {tuple(each["at"]): sign[each["dir"]] for each in level["arrows"]}))
