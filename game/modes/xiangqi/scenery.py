"""All that stands still: the landscape, the board and the pieces at rest."""

from collections.abc import Collection

import pygame
from pygame import FRect, Surface

from game.maps.grid import EMPTY, paint
from game.modes.xiangqi.art import INK, RED_INK, WALL_GROUND, WALLS, look_of_piece, piece_picture
from game.modes.xiangqi.layout import CANNON_ROW, Layout, lane
from game.modes.xiangqi.pieces import KEY, LEGEND
from game.modes.xiangqi.rules import State, XiangqiRules
from game.play.puzzle import Puzzle
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.sprites import gradient, sprite
from game.ui.text import text_line
from game.ui.theme import DUSK, NIGHT, PAPER, RED, SLATE, WOOD, YELLOW, Colour, mix, series_colour
from game.ui.tile_field import DETAIL_SCALE, TileField

#: How far the board and its frame reach past the cells.
MARGIN = 0.35

_FACE = mix(WOOD, PAPER, 0.16)
_CHANNEL = mix(WOOD, PAPER, 0.55)
_FRAME = mix(mix(WOOD, RED_INK, 0.6), NIGHT, 0.5)
_FAR_COLOURS = {
    **{char: RED if char.isupper() else SLATE for char in LEGEND},
    **dict.fromkeys(WALLS, WALL_GROUND),
    KEY: YELLOW,
}
_STARTING_POINTS = [(x, y) for y in (2, 7) for x in (1, 7)] + [(x, y) for y in (3, 6) for x in range(0, 9, 2)]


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
        return TileField(self._grid, point, {**_FAR_COLOURS, ".": WOOD}, _FACE)

    def draw(self, canvas: Canvas, state: State, lifted: Collection[int], western: bool) -> None:
        """The pieces of `state`, but for those on the `lifted` spots."""
        self._show(state, lifted)
        board = FRect(self._box)
        if not board.contains(canvas.visible()):
            canvas.surface.blit(_landscape(canvas.surface.size))
            _draw_frame(canvas, board)
        if self._rules.shape.standard:
            _draw_standard_board(canvas, board)
        self._fields[western].draw(canvas)

    def _show(self, state: State, lifted: Collection[int]) -> None:
        for spot in {*state.changes.differences(self._shown.changes), *self._lifted, *lifted}:
            index = self._grid.index(*self._rules.shape.cell(spot))
            self._grid.cells[index] = EMPTY if spot in lifted else state.changes.get(spot) or self._looks[index]
        self._shown, self._lifted = state, lifted


@cached_surface
def _landscape(size: tuple[int, int]) -> Surface:
    sky = gradient(size, mix(DUSK, NIGHT, 0.4), mix(SLATE, RED, 0.3)).copy()
    hills = sprite("xiangqi/landscape", (size[0], size[0] * 9 // 16))
    sky.blit(hills, hills.get_rect(midbottom=sky.get_rect().midbottom))
    return sky


def _draw_frame(canvas: Canvas, board: FRect) -> None:
    """Only the rim: the cells cover the rest."""
    outer = board.inflate(2 * MARGIN, 2 * MARGIN)
    canvas.fill((outer.left + 0.08, outer.bottom, outer.width - 0.16, 0.14), NIGHT)
    for width, colour in ((MARGIN, _FRAME), (0.2, mix(WOOD, YELLOW, 0.4)), (0.16, _FRAME), (0.1, _FACE)):
        rim = board.inflate(2 * width, 2 * width)
        for top in (rim.top, board.bottom):
            canvas.fill((rim.left, top, rim.width, width), colour)
        for left in (rim.left, board.right):
            canvas.fill((left, rim.top, width, rim.height), colour)


def _draw_standard_board(canvas: Canvas, board: FRect) -> None:
    canvas.fill(board, _FACE)
    if canvas.scale < DETAIL_SCALE:
        return
    canvas.fill((0.5, 4.5, 8, 1), mix(_FACE, PAPER, 0.25))
    thickness = max(round(canvas.scale / 40), 1)

    def line(*points: tuple[float, float]) -> None:
        pygame.draw.lines(canvas.surface, INK, False, [canvas.point(x + 0.5, y + 0.5) for x, y in points], thickness)

    for row in range(10):
        line((0, row), (8, row))
    for column in range(9):
        for top, bottom in ((0, 9),) if column in (0, 8) else ((0, 4), (5, 9)):
            line((column, top), (column, bottom))
    for top in (0, 7):
        for left, right in ((3.5, 5.5), (5.5, 3.5)):
            ends = canvas.point(left, top + 0.5), canvas.point(right, top + 2.5)
            pygame.draw.aaline(canvas.surface, INK, *ends, thickness)
    for x, y in _STARTING_POINTS:
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            if 0 <= x + across <= 8:
                near_x, near_y = x + 0.08 * across, y + 0.08 * down
                line((near_x + 0.14 * across, near_y), (near_x, near_y), (near_x, near_y + 0.14 * down))
    for x, character in zip((2, 3, 6, 7), "楚河漢界", strict=True):
        written = text_line(character, round(canvas.scale * 0.6), mix(INK, _FACE, 0.25))
        canvas.surface.blit(written, written.get_rect(center=canvas.point(x, 5)))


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
