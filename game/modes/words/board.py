"""A level's units where they start. A *cell* is an index into rows that have an edge all round them."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from game import limits
from game.errors import InputError, LimitError, MapError, Problem, quoted
from game.maps.cells import distinct_chars
from game.maps.level import Box, Cell, Level, Piece, TileLayer
from game.modes.words.grammar import SHORTEST_SENTENCE
from game.modes.words.units import DIRECTIONS, EDGE, TEXT, Stack, Unit, is_noun, thing_unit, word_unit, words_in

_BARE, _EDGE = "\0", "\1"
_LETTERS = {name: letter for letter, name in DIRECTIONS.items()}
_LONG_RUN = re.compile(f"w{{{SHORTEST_SENTENCE},}}")


class Board:
    """`cells` has one character a cell, and `stacks` says what each stands for. Equal levels give equal boards."""

    def __init__(self, level: Level, problems: list[Problem]) -> None:
        if level.infinite:
            raise MapError("a words map cannot be infinite, because its edge blocks; untick Infinite in Tiled")
        self.box = level.box
        self.stride = level.box.width + 1
        self.steps = {"R": 1, "U": -self.stride, "L": -1, "D": self.stride}
        cells, stacks = _Stacker(self, problems).stacked(level)
        written = {text for stack in stacks.values() for text in words_in(stack)}
        self._has_move, self._has_text = "MOVE" in written, TEXT in written
        stacks = {char: self._canonical(stack) for char, stack in stacks.items()}
        chars = {stack: chr(number) for number, stack in enumerate(sorted(set(stacks.values())))}
        self.cells = cells.translate({ord(char): chars[stack] for char, stack in stacks.items()})
        self.stacks = {char: stack for stack, char in chars.items()}
        self._places: dict[str, list[int]] = {}

    def _canonical(self, stack: Stack) -> Stack:
        return tuple(sorted(unit if self.heeds_facing(unit) else unit._replace(facing="R") for unit in stack))

    def heeds_facing(self, unit: Unit) -> bool:
        """Only MOVE looks at facing, and only TEXT can give it to a word. Elsewhere all units face right."""
        return self._has_move and (self._has_text or unit.noun != TEXT)

    def cell(self, column: int, row: int) -> int:
        return (row + 1) * self.stride + column

    def place(self, cell: int) -> Cell:
        return cell % self.stride, cell // self.stride - 1

    def stack(self, cell: int) -> Stack:
        return self.stacks[self.cells[cell]]

    def cells_showing(self, char: str) -> list[int]:
        if char not in self._places:
            found, cell = [], -1
            while (cell := self.cells.find(char, cell + 1)) >= 0:
                found.append(cell)
            self._places[char] = found
        return self._places[char]

    def spans(self) -> Iterator[range]:
        """Every run of words, across or down, that is long enough for a sentence."""
        marks = self.cells.translate({ord(char): "w" if words_in(s) else "." for char, s in self.stacks.items()})
        for run in _LONG_RUN.finditer(marks):
            yield range(*run.span())
        for column in range(self.box.width):
            for run in _LONG_RUN.finditer(marks[column :: self.stride]):
                yield range(run.start() * self.stride + column, run.end() * self.stride + column, self.stride)


def spelling(text: str) -> str:
    """The one form of a word, whatever its letter case and however its accents are encoded."""
    return normalize("NFC", text.casefold().upper())


def unit_of(piece: Piece) -> Unit:
    text = spelling(piece.text("noun" if piece.kind == "thing" else "text"))
    if len(text.split()) != 1:
        raise InputError(f"{quoted(text)} is not one word; give each word a cell of its own")
    if piece.kind == "word":
        return word_unit(text)
    if text == TEXT or not is_noun(text):
        raise InputError(f"a thing cannot be called {quoted(text)}, which has a meaning of its own in rules")
    return thing_unit(text, _LETTERS[piece.text("facing")])


class _Stacker(dict[tuple[str, Unit | None], str]):
    """Lays a level's layers on one another. It maps a stack's character and one more unit to the new character."""

    def __init__(self, board: Board, problems: list[Problem]) -> None:
        self._board, self._problems = board, problems
        self._stacks: list[Stack] = [(), (EDGE,)]
        self._rows = [_BARE * board.box.width + _EDGE] * board.box.height
        self._laid = 0

    def __missing__(self, key: tuple[str, Unit | None]) -> str:
        char, unit = key
        if unit:
            limits.require(len(self._stacks[ord(char)]) + 1, limits.PIECES_IN_A_CELL, "pieces in one cell")
            limits.require(len(self._stacks), limits.DIFFERENT_STACKS, "different stacks of pieces")
            self._stacks.append((*self._stacks[ord(char)], unit))
            char = chr(len(self._stacks) - 1)
        self[key] = char
        return char

    def stacked(self, level: Level) -> tuple[str, dict[str, Stack]]:
        for layer in level.layers:
            if isinstance(layer, TileLayer):
                self._lay(layer)
            else:
                for placed in layer.objects:
                    area = placed.box.width * placed.box.height
                    self._lay(TileLayer(layer.name, placed.box, "o" * area, {"o": placed.piece}))
        rim = _EDGE * self._board.stride
        cells = "".join([rim, *self._rows, rim])
        return cells, {char: self._stacks[ord(char)] for char in distinct_chars(cells)}

    def _lay(self, layer: TileLayer) -> None:
        self._laid += len(layer.cells)
        limits.require(self._laid, limits.CELLS, "cells")
        units, inside = self._units(layer), layer.box.within(self._board.box)
        if inside != layer.box and (stray := _first_outside(layer, inside)):
            self._problems.append(Problem("this piece lies outside the map", layer.name, stray))
        on_bare = {ord(char): self[_BARE, units.get(char)] for char in distinct_chars(layer.cells)}
        for row in range(inside.top, inside.bottom) if inside.width else ():
            start = (row - layer.box.top) * layer.box.width + inside.left - layer.box.left
            chars, old = layer.cells[start : start + inside.width], self._rows[row]
            laid, under = chars.translate(on_bare), old[inside.left : inside.right]
            if not laid.strip(_BARE):
                continue
            try:
                if under.strip(_BARE):
                    laid = "".join(map(self.__getitem__, zip(under, map(units.get, chars), strict=True)))
            except LimitError as error:
                raise MapError([*self._problems, Problem(f"row {row} has {error}", layer.name)]) from None
            self._rows[row] = old[: inside.left] + laid + old[inside.right :]

    def _units(self, layer: TileLayer) -> dict[str, Unit]:
        units: dict[str, Unit] = {}
        for char, piece in layer.legend.items():
            try:
                units[char] = unit_of(piece)
            except InputError as error:
                if char in layer.cells:
                    self._problems.append(Problem(str(error), layer.name, layer.cell_at(layer.cells.index(char))))
        return units


def _first_outside(layer: TileLayer, inside: Box) -> Cell | None:
    return next((placed.cell for placed in layer.pieces() if not inside.holds(*placed.cell)), None)
