"""Levels as text. Lower case is a thing and upper case a word; `+` stacks them, and `snail:left` gives a facing."""

from game.maps.level import Box, Level, ObjectLayer, Placed
from game.modes.words.pieces import thing, word
from game.modes.words.rules import WordsRules
from game.play.mode import PLAYING


def level_from(rows):
    rows = [row.split() for row in (rows.strip().splitlines() if isinstance(rows, str) else rows)]
    objects = [
        Placed(word(name) if name.isupper() else thing(*name.split(":")), Box(column, row))
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        for name in cell.split("+")
        if name != "."
    ]
    box = Box(0, 0, max(map(len, rows)), len(rows))
    return Level(box, [ObjectLayer("pieces", objects)], {"mode": "words"})


def after(rows, keys):
    rules = WordsRules(level_from(rows))
    state = rules.start()
    for key in keys:
        if state.status is PLAYING:
            state = rules.step(state, key)
    return state


def rows_of(state):
    board = state.board
    return [
        " ".join(
            "+".join(unit.kind for unit in state.stack(board.cell(column, row))) or "."
            for column in range(board.box.width)
        )
        for row in range(board.box.height)
    ]


def rules_in(state):
    return sorted(map(str, state.laws.written()))


def random_rows(chance):
    nouns = ["OWL", "POT", "FROG", "TEXT"]
    targets = [*nouns, "YOU", "STOP", "PUSH", "DEFEAT", "SINK", "HOT", "MELT", "OPEN", "SHUT", "MOVE", "FLOAT"]
    loose = ["."] * 14 + ["pot", "frog", "IS", "IS", "NOT", "AND", *nouns]
    rows = [[chance.choice(loose) for _ in range(8)] for _ in range(7)]
    for row in rows[1::2]:
        row[1:4] = chance.choice(nouns), chance.choice(("IS", "IS", "IS", "HAS")), chance.choice(targets)
        row[5:8] = chance.choice(nouns), "IS", chance.choice(targets)
    rows[2][4] = "owl"
    return [*map(" ".join, rows), ".", "OWL IS YOU"]
