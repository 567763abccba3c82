"""What lies under the squares: a drifting backdrop, and tiles that thin out because the board has no edge."""

import math
import random
from collections.abc import Iterable

from pygame import Surface

from game.maps.grid import Grid
from game.maps.level import Box
from game.modes.squares.art import ANGLES
from game.modes.squares.pieces import ARROWS
from game.play.gadgets import Gadget
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.sprites import sprite
from game.ui.theme import BLUE, DUSK, GREY, MIST, NIGHT, PAPER, SLATE, STONE, VIOLET, Colour, mix, series_colour
from game.ui.tile_field import TileField

#: How many cells out from the level the tiles take to fade away.
FRINGE = 3
TILE = "f"
#: The floor from far away.
FAR_COLOURS = {TILE: SLATE} | dict.fromkeys(ARROWS, mix(SLATE, STONE, 0.6))


def floor_grid(used: Box, arrows: Grid, fringe: str) -> Grid:
    """Tiles and arrows over the cells in use, and `fringe` round them."""
    box = Box(used.left - FRINGE, used.top - FRINGE, used.width + 2 * FRINGE, used.height + 2 * FRINGE)
    grid = Grid(box, bytearray(fringe.encode()) * (box.width * box.height))
    for row in range(used.top, used.bottom):
        grid.write(used.left, row, TILE * used.width)
    for row in range(arrows.box.top, arrows.box.bottom):
        start = arrows.index(arrows.box.left, row)
        grid.write(arrows.box.left, row, arrows.cells[start : start + arrows.box.width].decode().replace(".", TILE))
    return grid


class Floor:
    """In a generated level, a variable's columns carry its colour and a clause's two lanes are lighter."""

    def __init__(self, used: Box, arrows: Grid, gadgets: Iterable[Gadget]) -> None:
        self._used = used
        self._columns: dict[int, Colour] = {}
        self._lanes: set[int] = set()
        self._gates: dict[tuple[int, int], Colour] = {}
        for gadget in gadgets:
            left, top, _, _ = gadget.box
            if gadget.role == "clause":
                self._lanes |= {top, top + 2}
            elif gadget.literal and gadget.clause:
                self._gates[left, top + 1] = series_colour(abs(gadget.literal))
            elif gadget.literal:
                self._columns[left] = series_colour(abs(gadget.literal))
        self._arrow_colour = mix(GREY, MIST, 0.3) if self._lanes else mix(MIST, PAPER, 0.3)
        self._field = TileField(floor_grid(used, arrows, TILE), self._tile, FAR_COLOURS)

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(canvas)

    def _tile(self, column: int, row: int, size: int) -> Surface:
        used = self._used
        if not used.holds(column, row):
            across = max(used.left - column, column - used.right + 1, 0)
            down = max(used.top - row, row - used.bottom + 1, 0)
            return _fading_tile(round(math.hypot(across, down) * 2) / 2, size)
        code = chr(self._field.grid.at(column, row))
        if code == TILE and (column, row) in self._gates:
            return sprite("squares/gate", (size, size), self._gates[column, row])
        lightness = (0.5 if row in self._lanes else 0) if self._lanes else 0.12 + 0.16 * ((column + row) % 2)
        return _floor_tile(code, lightness, self._columns.get(column), self._arrow_colour, size)


@cached_surface
def _floor_tile(code: str, lightness: float, hue: Colour | None, arrow_colour: Colour, size: int) -> Surface:
    plain = mix(SLATE, STONE, lightness)
    tile = sprite("squares/floor", (size, size), mix(plain, hue, 0.17) if hue else plain).copy()
    if code in ARROWS:
        angle = ANGLES[ARROWS[code].text("facing")]
        tile.blit(sprite("squares/arrow", (size, size), arrow_colour, angle), (0, -round(size / 48)))
    return tile


@cached_surface
def _fading_tile(outside: float, size: int) -> Surface:
    side = max(round(size * (1 - outside * 0.22) / 2) * 2 - size % 2, 1)
    small = sprite("squares/floor", (side, side), mix(SLATE, STONE, 0.15), alpha=round(205 - 42 * outside))
    tile = Surface((size, size), small.get_flags(), small)
    tile.blit(small, small.get_rect(center=tile.get_rect().center))
    return tile


def draw_backdrop(canvas: Canvas, drifters: bool) -> None:
    """Pale squares drift far below the board, and the nearer ones follow the camera more."""
    canvas.sky(mix(DUSK, BLUE, 0.11), mix(NIGHT, VIOLET, 0.07))
    chance, (width, height) = random.Random(4), canvas.surface.size
    for number in range(16 if drifters else 0):
        nearness = chance.random()
        side = round(min(height, 1200) * (0.07 + 0.2 * nearness**2))
        x = chance.random() * (width + side) + canvas.origin[0] * nearness / 5
        y = chance.random() * (height + side) + canvas.origin[1] * nearness / 5 - canvas.time * (2 + 6 * nearness)
        image = sprite("squares/drifter", (side, side), series_colour(number), chance.randrange(90))
        canvas.surface.blit(image, (x % (width + side) - side, y % (height + side) - side))
