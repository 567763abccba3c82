"""What lies under the pieces: the landscape, the frame, and the lines of the ordinary board."""

import pygame
from pygame import FRect, Surface

from game.modes.xiangqi.art import INK, RED_INK
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.sprites import gradient, sprite
from game.ui.text import text_line
from game.ui.theme import DUSK, NIGHT, PAPER, RED, SLATE, WOOD, YELLOW, mix
from game.ui.tile_field import DETAIL_SCALE

#: How far the board and its frame reach past the cells.
MARGIN = 0.35
FACE = mix(WOOD, PAPER, 0.16)
_FRAME = mix(mix(WOOD, RED_INK, 0.6), NIGHT, 0.5)
_STARTING_POINTS = [(x, y) for y in (2, 7) for x in (1, 7)] + [(x, y) for y in (3, 6) for x in range(0, 9, 2)]


def draw_table(canvas: Canvas, board: FRect, standard: bool) -> None:
    if not board.contains(canvas.visible()):
        canvas.surface.blit(_landscape(canvas.surface.size))
        _draw_frame(canvas, board)
    if standard:
        _draw_standard_board(canvas, board)


@cached_surface
def _landscape(size: tuple[int, int]) -> Surface:
    sky = gradient(size, mix(DUSK, NIGHT, 0.4), mix(SLATE, RED, 0.42)).copy()
    hills = sprite("xiangqi/landscape", (size[0], size[0] * 9 // 16))
    sky.blit(hills, hills.get_rect(midbottom=sky.get_rect().midbottom))
    return sky


def _draw_frame(canvas: Canvas, board: FRect) -> None:
    """Only the rim: the cells cover the rest."""
    outer = board.inflate(2 * MARGIN, 2 * MARGIN)
    canvas.fill((outer.left + 0.08, outer.bottom, outer.width - 0.16, 0.14), NIGHT)
    for width, colour in ((MARGIN, _FRAME), (0.2, mix(WOOD, YELLOW, 0.4)), (0.16, _FRAME), (0.1, FACE)):
        rim = board.inflate(2 * width, 2 * width)
        for top in (rim.top, board.bottom):
            canvas.fill((rim.left, top, rim.width, width), colour)
        for left in (rim.left, board.right):
            canvas.fill((left, rim.top, width, rim.height), colour)


def _draw_standard_board(canvas: Canvas, board: FRect) -> None:
    canvas.fill(board, FACE)
    if canvas.scale < DETAIL_SCALE:
        return
    canvas.fill((0.5, 4.5, 8, 1), mix(FACE, PAPER, 0.25))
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
        written = text_line(character, round(canvas.scale * 0.6), mix(INK, FACE, 0.25))
        canvas.stamp(written, x, 5)
