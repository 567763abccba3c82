"""Positions from pictures, for the xiangqi tests."""

from game.maps.grid import picture
from game.modes.xiangqi.board import Board, Shape
from game.modes.xiangqi.fen import from_fen
from game.modes.xiangqi.pieces import level_of_rows
from game.play.puzzle import make_puzzle


def board_of(rows, standard=False, kind=Board):
    shape = Shape(len(rows[0]), len(rows), standard)
    return kind(shape, bytearray(shape.bordered("".join(rows).encode())))


def open_puzzle(text, **properties):
    return make_puzzle(level_of_rows(picture(text), "open").having(mode="xiangqi", **properties))


def fen_puzzle(fen, **properties):
    return make_puzzle(from_fen(fen).having(mode="xiangqi", **properties))


def random_rows(chance, width, height, pieces, places=lambda char: None):
    """Both kings and these pieces, each somewhere in its `places`, or anywhere."""
    cells = {}
    for char in "Kk" + pieces:
        spots = places(char) or [(x, y) for x in range(width) for y in range(height)]
        if free := [cell for cell in spots if cell not in cells]:
            cells[chance.choice(free)] = char
    return ["".join(cells.get((x, y), ".") for x in range(width)) for y in range(height)]


def standard_places(char):
    """The points that a piece can reach in a real game."""
    red_places = {
        "K": [(x, y) for x in (3, 4, 5) for y in (7, 8, 9)],
        "A": [(3, 7), (5, 7), (4, 8), (3, 9), (5, 9)],
        "E": [(2, 9), (6, 9), (0, 7), (4, 7), (8, 7), (2, 5), (6, 5)],
        "S": [(x, y) for x in range(9) for y in range(7) if y < 5 or x % 2 == 0],
    }.get(char.upper())
    return red_places and [(x, y if char.isupper() else 9 - y) for x, y in red_places]


def last_turn(puzzle, state):
    """Red's move and Black's reply, as actions."""
    return [puzzle.rules.action_of(move[:2]) for move in state.turn]
