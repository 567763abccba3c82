"""Small levels drawn in the tests, and rules with one thing changed."""

from dataclasses import replace

from game.maps.grid import picture
from game.modes.platformer.buttons import frames
from game.modes.rings.pieces import drawn_level
from game.play.gadgets import without_gadgets
from game.play.mode import Choices
from game.play.puzzle import make_puzzle


def level(faces, start, rings=(), turnstiles=None):
    """Faces side by side; those left out are empty. A cube out of the way is added if there is none."""
    rows = [row.split() for row in picture(faces)]
    rows = [[*row, *["." * len(row[0])] * (4 - len(row))] for row in rows]
    if "*" not in faces:
        rows[0][3] = "*" + rows[0][3][1:]
    return drawn_level("\n".join(map(" ".join, rows)), start, rings, turnstiles).having(mode="rings")


def world(*arguments):
    return make_puzzle(level(*arguments))


def after(puzzle, script, state=None):
    return puzzle.run(frames(script), state or puzzle.rules.start(), Choices())[0]


def under(rules_class, puzzle):
    return replace(puzzle, rules=rules_class(without_gadgets(puzzle.level)), guide=None)
