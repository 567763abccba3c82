"""The points of the board and the pieces at rest."""

import re
from collections.abc import Collection

from pygame import FRect, Surface

from game.maps.grid import EMPTY, paint
from game.modes.xiangqi.art import WALL_GROUND, WALLS, look_of_piece, piece_picture
from game.modes.xiangqi.layout import CANNON_ROW, Layout, lane
from game.modes.xiangqi.pieces import KEY, LEGEND
from game.modes.xiangqi.rules import State, XiangqiRules
from game.modes.xiangqi.table import FACE, draw_table
from game.play.puzzle import Puzzle
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.theme import NIGHT, PAPER, RED, SLATE, WOOD, YELLOW, Colour, mix, series_colour
from game.ui.tile_field import TileField

_CHANNEL = mix(WOOD, PAPER, 0.55)
_FAR_COLOURS = {
    **{char: RED if char.isupper() else SLATE for char in LEGEND},
    **dict.fromkeys(WALLS, WALL_GROUND),
    KEY: YELLOW,
}
_NOTABLE = re.compile(b"[^.%s]" % re.escape(WALLS).encode())
# From far away, pieces are enlarged towards this many pixels, but to no more than so many cells.
_LEGIBLE_PIECE, _MOST_ENLARGED = 16, 2.5
_MOST_NOTABLE = 1500
# Further out, or in a thumbnail, enlarged pieces would hide the board.
_LEAST_ENLARGING_SCALE, _LEAST_ENLARGING_HEIGHT = 4, 300


class Scenery:
    def __init__(self, puzzle: Puzzle, rules: XiangqiRules) -> None:
        self._rules, self._box = rules, rules.shape.box
        self._grid = paint(self._box, puzzle.level.layers, look_of_piece, [])
        cells = self._grid.cells
        # A generated board from elsewhere does not say which of its pieces are walls.
        if rules.is_large and ord(WALLS[0]) not in cells and 3 * (cells.count(b"e") + cells.count(b"h")) > len(cells):
            cells[:] = cells.translate(bytes.maketrans(b"eh", WALLS.encode()))
        self._looks = bytes(cells)
        layout = Layout(puzzle.guide.formula) if puzzle.guide else None
        self._channel = set(layout.channel() if layout else ())
        self._lane_rows = range(CANNON_ROW, layout.bottom if layout else 0)
        variables = layout.variables if layout else ()
        self._lanes = {lane(sign * variable): series_colour(variable) for variable in variables for sign in (1, -1)}
        self._shown = rules.start()
        self._lifted: Collection[int] = ()
        self._fields = {western: self._field(western) for western in (False, True)}

    def _field(self, western: bool) -> TileField:
        def piece(column: int, row: int, size: int) -> Surface:
            return piece_picture(chr(self._grid.at(column, row)), size, western)

        def point(column: int, row: int, size: int) -> Surface:
            char = chr(self._grid.at(column, row))
            if char in WALLS:
                return _wall_tile(char, size, western)
            colour = self._lanes.get(column) if row in self._lane_rows else None
            open_sides = column > 0, row > 0, column < self._box.width - 1, row < self._box.height - 1
            return _open_tile(char, size, western, (column, row) in self._channel, colour, open_sides)

        if self._rules.shape.standard:
            return TileField(self._grid, piece, _FAR_COLOURS)
        return TileField(self._grid, point, {**_FAR_COLOURS, ".": WOOD}, FACE)

    def draw(self, canvas: Canvas, state: State, lifted: Collection[int], western: bool) -> None:
        """The pieces of `state`, but for those on the `lifted` spots."""
        self._show(state, lifted)
        draw_table(canvas, FRect(self._box), self._rules.shape.standard)
        self._fields[western].draw(canvas)
        if (size := self.piece_size(canvas)) > canvas.scale:
            self._draw_enlarged(canvas, int(size), western)

    def piece_size(self, canvas: Canvas) -> float:
        """In pixels. On a large board seen from far away it is more than a cell, so that pieces can be told apart."""
        roomy = canvas.scale >= _LEAST_ENLARGING_SCALE and canvas.surface.height >= _LEAST_ENLARGING_HEIGHT
        if not (self._rules.is_large and roomy):
            return canvas.scale
        return max(canvas.scale, min(_LEGIBLE_PIECE, int(_MOST_ENLARGED * canvas.scale)))

    def _draw_enlarged(self, canvas: Canvas, size: int, western: bool) -> None:
        """Every piece in view but the walls."""
        seen, pieces = canvas.visible_cells(self._box), []
        for row in range(seen.top, seen.bottom) if seen.width else ():
            start = self._grid.index(seen.left, row)
            for match in _NOTABLE.finditer(self._grid.cells, start, start + seen.width):
                pieces.append((match[0].decode(), seen.left + match.start() - start, row))
        for char, column, row in pieces if len(pieces) <= _MOST_NOTABLE else ():
            colour = self._lanes.get(column, YELLOW) if char == KEY else YELLOW
            canvas.stamp(piece_picture(char, size, western, colour), column + 0.5, row + 0.5)

    def _show(self, state: State, lifted: Collection[int]) -> None:
        for spot in {*state.changes.differences(self._shown.changes), *self._lifted, *lifted}:
            index = self._grid.index(*self._rules.shape.cell(spot))
            self._grid.cells[index] = EMPTY if spot in lifted else state.changes.get(spot) or self._looks[index]
        self._shown, self._lifted = state, lifted


@cached_surface
def _wall_tile(char: str, size: int, western: bool) -> Surface:
    tile = Surface((size, size))
    tile.fill(WALL_GROUND)
    tile.blit(piece_picture(char, size, western))
    return tile


@cached_surface
def _open_tile(
    char: str, size: int, western: bool, in_channel: bool, lane_colour: Colour | None, open_sides: tuple[bool, ...]
) -> Surface:
    """A point of an open board, with lines to the left, up, right and down where the board goes on."""
    tile = Surface((size, size))
    ground = _CHANNEL if in_channel else mix(WOOD, lane_colour, 0.55) if lane_colour else WOOD
    tile.fill(ground)
    thickness = max(round(size / 40), 1)
    middle = (size - thickness) // 2
    left, up, right, down = open_sides
    for x, y, width, height in (
        (0 if left else middle, middle, size if right else middle + thickness, thickness),
        (middle, 0 if up else middle, thickness, size if down else middle + thickness),
    ):
        tile.fill(mix(ground, NIGHT, 0.45), (x, y, width, height))
    if char != ".":
        tile.blit(piece_picture(char, size, western, lane_colour if lane_colour and char == KEY else YELLOW))
    return tile
