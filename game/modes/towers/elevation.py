"""The whole level seen flat from the south: the side panel's map, and the view from far away.

In a formula's level its prizes are the formula, one row for each clause.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pygame
from pygame import FRect, Rect, Surface

from game.maps.grid import Grid
from game.maps.level import Box
from game.modes.towers.art import COLOURS, FOAM, HAZE, WATER
from game.modes.towers.blocks import SEGMENT, SEGMENT_BITS, Blocks
from game.modes.towers.pieces import CRACKED_1, CRACKED_2, EXIT, FIXED, HEAVY, LOOSE
from game.modes.towers.projection import RISE, project
from game.modes.towers.rules import State, TowersRules
from game.modes.towers.space import cell_of, spot_of
from game.ui.canvas import Canvas, Point
from game.ui.sprites import plate, sprite
from game.ui.theme import NIGHT, Colour, mix
from game.ui.tile_field import FlatField

#: Each kind of block has a bit. Of those in one line of sight, the highest shows.
_BITS = {HEAVY: 1, FIXED: 2, CRACKED_2: 4, CRACKED_1: 4, LOOSE: 8, EXIT: 16}
_TO_BITS = bytes(_BITS.get(code, 0) for code in range(256))
_TO_CHARS = b"." + bytes(bits.bit_length() + ord("0") for bits in range(1, 256))
#: The structure is dimmed so that the prizes stand out.
_DIMMING = {HEAVY: 0.68, FIXED: 0.5}
_COLOURS = {str(bit.bit_length()): mix(COLOURS[code], HAZE, _DIMMING.get(code, 0)) for code, bit in _BITS.items()}


@dataclass(frozen=True)
class _Front(Canvas):
    """A canvas whose world is (column, -z), with cells that need not be square."""

    cell: Point = (1, 1)

    def point(self, x: float, y: float) -> tuple[int, int]:
        return self.origin[0] + round(x * self.cell[0]), self.origin[1] + round(y * self.cell[1])

    def world(self, screen: Point) -> Point:
        return (screen[0] - self.origin[0]) / self.cell[0], (screen[1] - self.origin[1]) / self.cell[1]


def _merged(lines: Iterable[bytes], length: int) -> bytes:
    bits = 0
    for line in lines:
        bits |= int.from_bytes(line.translate(_TO_BITS))
    return bits.to_bytes(length).translate(_TO_CHARS)


class Elevation:
    def __init__(self, rules: TowersRules, prizes: Mapping[int, Colour]) -> None:
        terrain = self._terrain = rules.terrain
        self._blocks = rules.start().blocks
        self._prizes = prizes
        self._prize_rects = [FRect(column, -z, 1, 1) for column, _, z in map(cell_of, prizes)]
        self._marks = list(prizes.items())
        self._standing = set(prizes)
        box = Box(terrain.box.left - 1, -terrain.highest, terrain.box.width + 2, terrain.highest - terrain.lowest + 1)
        self._grid = Grid(box, bytearray(b".") * (box.width * box.height))
        #: The rows in which each band of segments has held blocks.
        self._rows: dict[int, set[int]] = defaultdict(set)
        for z, floor in terrain.floors.items():
            rows = range(floor.box.top, floor.box.bottom)
            self._rows[z >> SEGMENT_BITS].update(rows)
            lines = (terrain.line(z, row, box.left, box.width) for row in rows)
            self._grid.write(box.left, -z, _merged(lines, box.width).decode())
        self._field = FlatField(self._grid, _COLOURS)
        self._map = Surface((0, 0))
        self._mapped: Blocks | None = None

    def _follow(self, blocks: Blocks) -> None:
        box = self._grid.box
        for key in blocks.changes.differences(self._blocks.changes):
            column, changed_row, bottom = cell_of(key << SEGMENT_BITS)
            rows = self._rows[bottom >> SEGMENT_BITS]
            rows.add(changed_row)
            if box.left <= column < box.right:
                pillar = _merged((blocks.upwards(spot_of(column, row, bottom)) for row in rows), SEGMENT)
                low, high = max(self._terrain.lowest - bottom, 0), min(self._terrain.highest + 1 - bottom, SEGMENT)
                self._grid.write_down(column, 1 - bottom - high, pillar[low:high][::-1].decode())
            for spot in self._prizes.keys() & range(key << SEGMENT_BITS, key + 1 << SEGMENT_BITS):
                (self._standing.add if blocks.at(spot) else self._standing.discard)(spot)
        self._blocks = blocks

    def draw_far(self, canvas: Canvas, state: State) -> None:
        """In the plane of the level's second row, which is where the prizes are."""
        origin = canvas.point(*project(0, self._terrain.box.top + 1.5, 1))
        front = _Front(canvas.surface, 1, origin, ui=canvas.ui, cell=(canvas.scale, canvas.scale * RISE))
        self._draw_blocks(front, state.blocks)
        _draw_climber(front, state)

    def draw_map(self, surface: Surface, state: State, water: float | None, ui: float) -> None:
        """All of it, stretched as far as need be to fill the surface, with water up to a level."""
        box, (width, height) = self._grid.box, surface.size
        across, down = width / box.width, height / (box.height + 4)
        cell = min(across, 1.5 * down if down > 6 * ui else across, 22 * ui), min(down, 1.5 * across + ui, 22 * ui)
        origin = width / 2 - (box.left + box.width / 2) * cell[0], height / 2 - (box.top + box.height / 2) * cell[1]
        front = _Front(surface, 1, (round(origin[0]), round(origin[1])), ui=ui, cell=cell)
        self._follow(state.blocks)
        if self._mapped is not state.blocks or self._map.size != surface.size:
            self._mapped, self._map = state.blocks, Surface(surface.size)
            self._map.fill(NIGHT)
            self._draw_blocks(_Front(self._map, 1, front.origin, ui=ui, cell=cell), state.blocks)
        surface.blit(self._map)
        if water is not None and (top := front.point(0, 1 - water)[1]) < height:
            flood = Rect(0, max(top, 0), width, height).clip(surface.get_rect())
            surface.fill(WATER, flood, special_flags=pygame.BLEND_RGB_MAX)
            surface.fill(FOAM, (0, flood.top, width, max(round(ui), 1)))
        _draw_climber(front, state)

    def _draw_blocks(self, front: _Front, blocks: Blocks) -> None:
        self._follow(blocks)
        self._field.draw(front)
        width, height = (max(round(side), round(3 * front.ui), 1) for side in front.cell)
        marks = {colour: plate((width, height), colour, min(width, height) // 4) for colour in {*self._prizes.values()}}
        seen = FRect(front.visible_cells()).collidelistall(self._prize_rects)
        for index in seen:
            spot, colour = self._marks[index]
            if spot in self._standing:
                x, y = front.point(*self._prize_rects[index].center)
                front.surface.blit(marks[colour], (x - width // 2, y - height // 2))
        flag = sprite("towers/beacon", (round(max(2 * front.cell[0], 28 * front.ui)),) * 2)
        for column, _, z in map(cell_of, self._terrain.exits[:100]):
            x, y = front.point(column + 0.5, -z)
            front.surface.blit(flag, (x - flag.width // 2, y - flag.height * 4 // 5))


def _draw_climber(front: _Front, state: State) -> None:
    column, _, z = cell_of(state.spot)
    badge = sprite("towers/badge", (round(max(1.1 * min(front.cell), 15 * front.ui)),) * 2)
    front.stamp(badge, column + 0.5, 0.5 - z)
