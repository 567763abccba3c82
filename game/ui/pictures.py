"""PNG files made with no window: tilesets for Tiled, and whole levels."""

import math
from io import BytesIO
from typing import Any

import pygame
from pygame import Surface

from game.maps.writer import TILE_PIXELS, TILESET_COLUMNS, Tileset
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, whole_scale
from game.ui.signs import Signs
from game.ui.view import look_of

_BEST_SCALE = 48
_MOST_PIXELS = 16_000_000
_LONGEST_SIDE = 16_000


def tileset_png(tileset: Tileset) -> bytes:
    picture = look_of(tileset.name).picture
    sheet = Surface(tileset.pixels, pygame.SRCALPHA)
    for number, piece in enumerate(tileset.tiles):
        row, column = divmod(number, TILESET_COLUMNS)
        sheet.blit(picture(piece, TILE_PIXELS), (column * TILE_PIXELS, row * TILE_PIXELS))
    return _png(sheet)


def level_png(puzzle: Puzzle, state: Any) -> bytes:
    view = look_of(puzzle.mode.name).view(puzzle)
    area = view.extent().inflate(2, 2)
    scale = min(_BEST_SCALE, math.sqrt(_MOST_PIXELS / (area.width * area.height)), _LONGEST_SIDE / max(area.size))
    scale = whole_scale(scale)
    surface = Surface((math.ceil(area.width * scale), math.ceil(area.height * scale)))
    canvas = Canvas.showing(surface, area.center, scale)
    view.draw(canvas, state, state, 1)
    Signs(view).draw(canvas, state)
    return _png(surface)


def _png(surface: Surface) -> bytes:
    stream = BytesIO()
    pygame.image.save(surface, stream, "picture.png")
    return stream.getvalue()
