"""A board to play moves on and take them back, and how each piece moves.

A *spot* is a point as one index into the cells, so that a step is an addition. A border of one cell lies round
the board and blocks like a piece, so nothing needs a bounds test.
"""

from collections.abc import Container, Hashable
from dataclasses import dataclass
from typing import Protocol

from game.maps.grid import EMPTY
from game.maps.level import Box, Cell

Move = tuple[int, int]

BORDER = ord("#")
STANDARD_SIZE = 9, 10


@dataclass(frozen=True, slots=True)
class Side:
    """One side's piece codes. `landings` are the codes that its pieces may move onto."""

    king: int
    advisor: int
    elephant: int
    horse: int
    rook: int
    cannon: int
    soldier: int
    pieces: frozenset[int]
    landings: frozenset[int]
    enemy_king: int

    @classmethod
    def of(cls, own: bytes) -> "Side":
        king, advisor, elephant, horse, rook, cannon, soldier = own
        enemy = own.swapcase()
        landings = frozenset((*enemy, EMPTY))
        return cls(king, advisor, elephant, horse, rook, cannon, soldier, frozenset(own), landings, enemy[0])


RED, BLACK = Side.of(b"KAEHRCS"), Side.of(b"kaehrcs")


def opponent(side: Side) -> Side:
    return BLACK if side is RED else RED


class Shape:
    """A board's size and limits.

    `zones` holds the spots that kings, advisors and elephants keep to, and those where soldiers may step sideways.
    """

    def __init__(self, width: int, height: int, standard: bool) -> None:
        self.box = Box(0, 0, width, height)
        self.standard = standard
        stride = self.stride = width + 2
        self.straight = -stride, -1, 1, stride
        self.corners = (-1, -stride), (1, -stride), (-1, stride), (1, stride)
        self.backwards = {RED.soldier: stride, BLACK.soldier: -stride}
        top, bottom = Box(0, 0, 9, 5), Box(0, 5, 9, 5)
        self.zones: dict[int, Container[int]] = {}
        for side, palace, home, abroad in ((RED, Box(3, 7, 3, 3), bottom, top), (BLACK, Box(3, 0, 3, 3), top, bottom)):
            boxes = {side.king: palace, side.advisor: palace, side.elephant: home, side.soldier: abroad}
            for piece, box in boxes.items():
                inside = {self.spot(*cell) for cell in box.cells()}
                self.zones[piece] = inside if standard else range(stride * (height + 2))

    def spot(self, column: int, row: int) -> int:
        return (row + 1) * self.stride + column + 1

    def cell(self, spot: int) -> Cell:
        return spot % self.stride - 1, spot // self.stride - 1

    def bordered(self, cells: bytes | bytearray) -> bytes:
        width, edge, whole = self.box.width, b"#" * (self.stride - 2), memoryview(cells)
        rows = (whole[start : start + width] for start in range(0, len(cells), width))
        return b"##".join([b"#" + edge, *rows, edge + b"#"])

    def soldier_may(self, soldier: int, spot: int, step: int) -> bool:
        return spot in self.zones[soldier] if step in (-1, 1) else step != self.backwards[soldier]


class Cells(Protocol):
    def __getitem__(self, spot: int, /) -> int: ...

    def __setitem__(self, spot: int, piece: int, /) -> None: ...


class Board:
    """`kings` maps each king's code to its spot. `history` has the origin, target and capture of each move played."""

    def __init__(self, shape: Shape, codes: bytearray) -> None:
        self.shape = shape
        self.codes = codes
        #: All that the rules read of a position, they read through this.
        self.cells: Cells = codes
        self.kings = {king: codes.find(king) for king in (RED.king, BLACK.king)}
        self.history: list[tuple[int, int, int]] = []

    def put(self, spot: int, piece: int) -> None:
        self.cells[spot] = piece
        if piece in self.kings:
            self.kings[piece] = spot

    def play(self, move: Move) -> None:
        origin, target = move
        self.history.append((origin, target, self.cells[target]))
        self.put(target, self.cells[origin])
        self.put(origin, EMPTY)

    def undo(self) -> None:
        origin, target, captured = self.history.pop()
        self.put(origin, self.cells[target])
        self.put(target, captured)

    def rewind(self) -> None:
        while self.history:
            self.undo()

    def key(self) -> Hashable:
        """Equal for equal positions, among boards whose histories start from the same one."""
        return bytes(self.codes)

    def beyond(self, spot: int, step: int) -> int:
        """The next piece along a line, or the border."""
        cells = self.cells
        spot += step
        while cells[spot] == EMPTY:
            spot += step
        return spot

    def attackers(self, spot: int, side: Side) -> list[int]:
        """The pieces of `side` that could move to a spot or capture there, pinned or not. Facing kings attack."""
        cells, beyond, shape = self.cells, self.beyond, self.shape
        victim = cells[spot]
        found = []
        for step in shape.straight:
            first = spot + step
            if (piece := cells[first]) == EMPTY:
                first = beyond(first, step)
                piece = cells[first]
            if piece == BORDER:
                continue
            if piece in side.pieces and self._reaches(first, spot, -step, side):
                found.append(first)
            if victim != EMPTY and cells[second := beyond(first, step)] == side.cannon:
                found.append(second)
        for across, down in shape.corners:
            leg = spot + across + down
            if (piece := cells[leg]) == EMPTY:
                if cells[leg + across] == side.horse:
                    found.append(leg + across)
                if cells[leg + down] == side.horse:
                    found.append(leg + down)
                if cells[leg + across + down] == side.elephant and spot in shape.zones[side.elephant]:
                    found.append(leg + across + down)
            elif piece == side.advisor and spot in shape.zones[piece]:
                found.append(leg)
        return found

    def _reaches(self, origin: int, target: int, step: int, side: Side) -> bool:
        """Whether a piece can go along a clear line."""
        piece = self.cells[origin]
        if piece == side.rook:
            return True
        if piece == side.cannon:
            return self.cells[target] == EMPTY
        if piece == side.king:
            facing = self.cells[target] == side.enemy_king and step not in (-1, 1)
            return facing or (origin + step == target and target in self.shape.zones[piece])
        return piece == side.soldier and origin + step == target and self.shape.soldier_may(piece, origin, step)

    def targets(self, origin: int, side: Side) -> list[int]:
        """Where a piece of `side` could go, pinned or not."""
        cells, shape = self.cells, self.shape
        piece = cells[origin]
        if piece == side.rook or piece == side.cannon:
            return self._slides(origin, side, jumps=piece == side.cannon)
        if piece == side.horse:
            near = [
                origin + across + down + leg
                for across, down in shape.corners
                for leg in (across, down)
                if cells[origin + leg] == EMPTY
            ]
        elif piece == side.soldier:
            near = [origin + step for step in shape.straight if shape.soldier_may(piece, origin, step)]
        else:
            steps = shape.straight if piece == side.king else [across + down for across, down in shape.corners]
            if piece == side.elephant:
                steps = [2 * step for step in steps if cells[origin + step] == EMPTY]
            near = [origin + step for step in steps if origin + step in shape.zones[piece]]
        return [target for target in near if cells[target] in side.landings]

    def _slides(self, origin: int, side: Side, jumps: bool) -> list[int]:
        found: list[int] = []
        for step in self.shape.straight:
            stop = self.beyond(origin, step)
            found += range(origin + step, stop, step)
            if jumps:
                found += self.jump(origin, step, side)
            elif self.cells[stop] in side.landings:
                found.append(stop)
        return found

    def jump(self, origin: int, step: int, side: Side) -> list[int]:
        """What a cannon captures in one direction: one spot, or none."""
        screen = self.beyond(origin, step)
        if self.cells[screen] == BORDER:
            return []
        target = self.beyond(screen, step)
        return [target] if self.cells[target] in side.landings else []


_OCCUPIED = bytes(code != EMPTY for code in range(256))


class _Lines(dict[int, bytearray]):
    """Rows or columns with a 1 for each piece, each made when it is first needed."""

    def __init__(self, codes: bytearray, apart: int, step: int, length: int) -> None:
        self._codes, self._apart, self._step, self._length = codes, apart, step, length

    def __missing__(self, number: int) -> bytearray:
        start = number * self._apart
        line = self[number] = self._codes[start : start + self._step * self._length : self._step].translate(_OCCUPIED)
        return line


class LargeBoard(Board):
    """Crosses an empty line of any length in one call, and keys a position by what has changed."""

    def __init__(self, shape: Shape, codes: bytearray) -> None:
        super().__init__(shape, codes)
        self._stride = shape.stride
        self._rows = _Lines(codes, shape.stride, 1, shape.stride)
        self._columns = _Lines(codes, 1, shape.stride, shape.box.height + 2)

    def put(self, spot: int, piece: int) -> None:
        Board.put(self, spot, piece)
        row, column = divmod(spot, self._stride)
        self._rows[row][column] = self._columns[column][row] = piece != EMPTY

    def key(self) -> Hashable:
        return frozenset((spot, self.codes[spot]) for spot in originals(self))

    def beyond(self, spot: int, step: int) -> int:
        if self.codes[spot + step] != EMPTY:
            return spot + step
        row, column = divmod(spot, self._stride)
        line, place = (self._rows[row], column) if step in (-1, 1) else (self._columns[column], row)
        return spot + step * (line.find(1, place + 1) - place if step > 0 else place - line.rfind(1, 0, place))


def originals(board: Board) -> dict[int, int]:
    """What stood, before the history, on each spot that it has changed."""
    codes = board.codes
    earlier: dict[int, int] = {}
    for origin, target, captured in reversed(board.history):
        earlier[origin] = earlier.get(target, codes[target])
        earlier[target] = captured
    return {spot: piece for spot, piece in earlier.items() if piece != codes[spot]}
