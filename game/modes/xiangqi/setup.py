"""From a level to a starting position, or to everything that is wrong with it."""

import re
from collections.abc import Iterator

from game.errors import MapError, Problem
from game.maps.grid import paint
from game.maps.level import Level
from game.modes.xiangqi.board import BLACK, RED, STANDARD_SIZE, Board, Shape
from game.modes.xiangqi.moves import checkers
from game.modes.xiangqi.pieces import LEGEND, letter_of


def read_position(level: Level) -> tuple[Shape, bytes]:
    """The board's shape and its cells, with their border. With no `board` property, the size decides."""
    if level.infinite:
        raise MapError("xiangqi needs an edge to its board: untick Infinite in the map's properties")
    size = level.box[2:]
    standard = level.properties.get("board", "standard" if size == STANDARD_SIZE else "open") == "standard"
    problems: list[Problem] = []
    if standard and size != STANDARD_SIZE:
        problems.append(Problem(f"a standard board is 9 x 10, not {size[0]} x {size[1]}; or set `board` to open"))
    shape = Shape(*size, standard and not problems)
    codes = shape.bordered(paint(level.box, level.layers, letter_of, problems).cells)
    problems += _misplaced(level, shape, codes)
    if problems:
        raise MapError(problems)
    return shape, codes


def _misplaced(level: Level, shape: Shape, codes: bytes) -> Iterator[Problem]:
    def problem(spot: int, text: str) -> Problem:
        piece, cell = LEGEND[chr(codes[spot])], shape.cell(spot)
        holders = (placed.layer for placed in level.pieces(piece.kind) if placed.box.holds(*cell))
        return Problem(f"this {piece.text('side')} {piece.kind} {text}", next(holders, None), cell)

    def spots(piece: int) -> list[int]:
        return [found.start() for found in re.finditer(bytes([piece]), codes)]

    one_king_each = True
    for side, name in ((RED, "red"), (BLACK, "black")):
        first = codes.find(side.king)
        if first < 0:
            yield Problem(f"there is no {name} king")
        elif (second := codes.find(side.king, first + 1)) > 0:
            yield problem(second, "is a second one, and a side has one king")
        one_king_each &= first >= 0 and second < 0
        limits = {side.king: "its palace", side.advisor: "its palace", side.elephant: "its own half"}
        for piece, zone in limits.items() if shape.standard else ():
            yield from (problem(at, f"stands outside {zone}") for at in spots(piece) if at not in shape.zones[piece])
    for spot in checkers(Board(shape, bytearray(codes)), RED) if one_king_each else ():
        verb = "faces" if codes[spot] == RED.king else "attacks"
        yield problem(spot, f"{verb} the black king before the first move")
