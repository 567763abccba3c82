"""The rules against a plain second engine, which shares no code with them and lets things fall one tick at a time."""

import random

import pytest

from game.modes.towers.space import LETTERS, cell_of
from tests.modes.towers.worlds import blocks_in, rules_of

UP, DOWN = (0, 0, 1), (0, 0, -1)
WAYS = {"n": (0, -1, 0), "e": (1, 0, 0), "s": (0, 1, 0), "w": (-1, 0, 0)}
BACK = dict(zip("nesw", "swne", strict=True))


def add(*vectors):
    return tuple(map(sum, zip(*vectors, strict=True)))


def is_held(cell, firm):
    return any(add(cell, DOWN, side) in firm for side in ((0, 0, 0), *WAYS.values()))


class Referee:
    def __init__(self, cells):
        self.blocks = {cell: char for cell, char in cells.items() if char != "@"}
        (self.at,) = cells.keys() - self.blocks.keys()
        self.grip, self.end = None, ""
        self.floor = min(z for _, _, z in cells)

    def play(self, move):
        start, shoved = self.at, []
        if move == "x":
            self.grip = None
        elif move.islower():
            (self.shimmy if self.grip else self.walk)(move)
        elif not self.grip:
            shoved = self.shove(move.lower())
        for mover in shoved + [start] * (start != self.at):
            if (char := self.blocks.get(add(mover, DOWN))) == "2":
                self.blocks[add(mover, DOWN)] = "1"
            elif char == "1":
                del self.blocks[add(mover, DOWN)]
        while not self.end and self.tick():
            pass
        if not self.end and not self.grip and self.blocks[add(self.at, DOWN)] == "E":
            self.end = "won"

    def walk(self, way):
        ahead = add(self.at, WAYS[way])
        if ahead in self.blocks:
            if add(ahead, UP) not in self.blocks and add(self.at, UP) not in self.blocks:
                self.at, self.grip = add(ahead, UP), None
        elif add(ahead, DOWN) in self.blocks:
            self.at = ahead
        else:
            self.at = add(ahead, DOWN)
            self.grip = None if add(self.at, DOWN) in self.blocks else BACK[way]

    def shimmy(self, way):
        beside = add(self.at, WAYS[way])
        if way == self.grip:
            self.walk(way)
        elif way == BACK[self.grip]:
            return
        elif beside in self.blocks:
            self.grip = way
        elif add(beside, WAYS[self.grip]) in self.blocks:
            self.at = beside
        else:
            self.at, self.grip = add(beside, WAYS[self.grip]), BACK[way]

    def shove(self, way):
        row, cell, behind = [], self.at, add(self.at, WAYS[BACK[way]])
        while (cell := add(cell, WAYS[way])) in self.blocks:
            row.append(cell)
        if not row and self.blocks.get(behind) == "o":
            row = [behind]
            self.walk(way)
        if any(self.blocks[cell] != "o" for cell in row):
            return []
        for cell in reversed(row):
            self.blocks[add(cell, WAYS[way])] = self.blocks.pop(cell)
        return row

    def tick(self):
        firm = set()
        for cell in sorted(self.blocks, key=lambda cell: cell[2]):
            if self.blocks[cell] not in "oH" or is_held(cell, firm):
                firm.add(cell)
        if self.grip and (add(self.at, WAYS[self.grip]) not in firm or add(self.at, DOWN) in firm):
            self.grip = None
        moving = len(firm) < len(self.blocks)
        dropped = ((cell if cell in firm else add(cell, DOWN), char) for cell, char in self.blocks.items())
        self.blocks = {cell: char for cell, char in dropped if cell[2] >= self.floor}
        if not self.grip and add(self.at, DOWN) not in firm:
            self.at, moving = add(self.at, DOWN), True
        self.end = "crushed" if self.at in self.blocks else "fell" if self.at[2] < self.floor else ""
        return moving


def random_world(chance):
    """Mostly blocks that can fall, in heights that straddle a boundary of the rules' storage."""
    cells = {(1, 1, -4): "#", (9, 9, -4): "E"}
    for z in range(-4, 5):
        for cell in ((column, row, z) for column in range(4) for row in range(3)):
            char = chance.choice("#12......" if not is_held(cell, cells) else "oooH1.....")
            if char != "." and (char in "oH" or chance.random() < 0.5):
                cells.setdefault(cell, char)
    tops = [add(cell, UP) for cell, char in cells.items() if add(cell, UP) not in cells and char != "E"]
    return cells | {chance.choice(tops): "@"}


@pytest.mark.parametrize("seeds", [range(250), pytest.param(range(250, 2500), marks=pytest.mark.slow)], ids=str)
def test_both_engines_play_random_worlds_alike(seeds):
    ends, falls = set(), 0
    for seed in seeds:
        chance = random.Random(seed)
        cells = random_world(chance)
        rules, referee = rules_of(cells), Referee(cells)
        state = rules.start()
        while not referee.end and state.time < 25:
            legal = [move for move in rules.actions(state) if rules.step(state, move) is not state]
            move = chance.choice([*filter(str.isupper, legal), *legal, *legal, "N", "e", "x"])
            state = rules.step(state, move)
            referee.play(move)
            assert bool(referee.end) == (state.status.outcome != "playing"), seed
            if referee.end:
                assert referee.end in str(state.status), seed
            else:
                assert (cell_of(state.spot), LETTERS.get(state.grip)) == (referee.at, referee.grip), seed
                assert blocks_in(state, cells) == referee.blocks, seed
            falls += len(state.falls) > 1
            if not legal:
                break
        ends.add(referee.end)
    assert ends >= {"", "fell", "crushed"} and falls > 30
