"""The cubes at rest: which of them the camera shows, how they are lit, and in what order they are drawn."""

import math
import re
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import NamedTuple

from pygame import FRect, Surface

from game.modes.towers.art import CLEAR, HAZE, WATER, Wash, resting_cube
from game.modes.towers.blocks import SEGMENT_BITS, Blocks
from game.modes.towers.pieces import EXIT, FIXED, HEAVY, LOOSE
from game.modes.towers.plan import storey_z
from game.modes.towers.projection import DEPTH, OVER_ALL, RISE, SKEW, paint_order, project
from game.modes.towers.rules import TowersRules
from game.modes.towers.space import CROSS, EAST, UP, cell_of, spot_of, z_of
from game.play.gadgets import Gadget
from game.ui.canvas import Canvas
from game.ui.sprites import sprite
from game.ui.theme import BLUE, ORANGE, PAPER, PINK, TEAL, VIOLET, Colour, mix, series_colour

#: A cut-away shows this many levels above and below the climber's foothold.
HEADROOM, FOOTROOM = 2, 6
_ANY_BLOCK, _FALLING_BLOCK = re.compile(b"[^\0]"), re.compile(b"[%c%c]" % (LOOSE, HEAVY))
STOREY_HEIGHT = storey_z(1) - storey_z(0)
_SPARE_CELLS = 4
_ALL_COLUMNS = range(-(10**9), 10**9)
PAINT_ORDER = itemgetter(0)
_SUNLIGHT = mix(PAPER, ORANGE, 0.3)
_HUES = VIOLET, TEAL, ORANGE, BLUE, PINK


class Item(NamedTuple):
    """A picture at pixels from the world's origin. `spot` is the cube that it belongs to, if any."""

    order: int
    spot: int
    picture: Surface
    x: int
    y: int


class Lighting(NamedTuple):
    """The foothold's level and the highest that is flooded. A tall level is either `cut` away or an `overview`."""

    level: int
    flooded: float
    cut: bool
    overview: bool

    def shows(self, z: int) -> bool:
        return not self.cut or -FOOTROOM <= z - self.level <= HEADROOM

    def wash(self, z: int, code: int) -> Wash:
        if z <= self.flooded:
            return WATER, 0.7 if z == self.flooded else 0.85
        if code == EXIT:
            return CLEAR
        if self.overview:
            # Storeys overlap when all are shown, so each has a hue, which its stair fades into.
            storey, height = divmod(z - storey_z(0), STOREY_HEIGHT)
            hues = [_HUES[number % len(_HUES)] for number in (storey, storey + 1)]
            return (mix(hues[0], hues[1], height / STOREY_HEIGHT), 0.26) if code == FIXED and storey >= 0 else CLEAR
        if z > self.level:
            return (_SUNLIGHT, 0.08 * min(z - self.level, 4)) if code == FIXED else CLEAR
        return HAZE, min(1 - 0.84 ** (self.level - z), 0.66 if self.cut else 0.5)


class Scene:
    def __init__(self, rules: TowersRules, gadgets: Iterable[Gadget]) -> None:
        self._terrain = rules.terrain
        #: The prizes' spots and the towers' columns, each with its variable's colour.
        self.prizes: dict[int, Colour] = {}
        self.towers: dict[int, Colour] = {}
        for gadget in gadgets:
            if gadget.literal and gadget.z is not None:
                colour = self.towers[gadget.box.left] = series_colour(abs(gadget.literal))
                if gadget.clause:
                    self.prizes[spot_of(*gadget.box.corner, gadget.z)] = colour
        self._blocks = rules.start().blocks
        self._newcomers: dict[int, list[int]] = {}
        self._listed: tuple[Lighting, int] | None = None
        self._area = FRect()
        self._items: list[Item] = []

    def colour(self, spot: int, code: int) -> Colour | None:
        if code == HEAVY:
            return self.towers.get(cell_of(spot)[0])
        return self.prizes.get(spot) if code == LOOSE else None

    def shows(self, blocks: Blocks, spot: int, lighting: Lighting) -> bool:
        """A cut-away keeps the heavy blocks, and the loose ones that rest on them."""
        code = blocks.at(spot)
        if not code or code == HEAVY or lighting.shows(z_of(spot)):
            return bool(code)
        return code == LOOSE and any(blocks.at(spot - UP + side) == HEAVY for side in CROSS)

    def items(self, canvas: Canvas, blocks: Blocks, lighting: Lighting) -> list[Item]:
        """In drawing order. Listed anew when the light changes or the camera has gone some way."""
        scale, changed = int(canvas.scale), self._follow(blocks)
        if self._listed != (lighting, scale) or not self._area.contains(canvas.visible()):
            self._listed = lighting, scale
            spare = 0 if canvas.zooming else 2 * _SPARE_CELLS
            self._area = canvas.visible().inflate(spare, spare)
            self._items = sorted(self._list(lighting, scale, _ALL_COLUMNS), key=PAINT_ORDER)
        elif changed:
            west, east = (spot_of(column, 0, 0) // EAST * EAST for column in (changed.start, changed.stop))
            kept = [item for item in self._items if not west <= item.spot < east]
            self._items = sorted([*kept, *self._list(lighting, scale, changed)], key=PAINT_ORDER)
        return self._items

    def _follow(self, blocks: Blocks) -> range:
        """Take up new blocks, and return the columns in which they differ."""
        columns = []
        for key in blocks.changes.differences(self._blocks.changes):
            columns.append(cell_of(key << SEGMENT_BITS)[0])
            self._newcomers.pop(key, None)
            if spots := blocks.newcomers(key):
                self._newcomers[key] = spots
        self._blocks = blocks
        return range(min(columns), max(columns) + 1) if columns else range(0)

    def _lines(self, lighting: Lighting, columns: range) -> Iterator[tuple[int, int, Iterable[int]]]:
        """The z, row and columns of the visible cells that may hold a block."""
        area, terrain = self._area, self._terrain
        lowest = math.floor((DEPTH * terrain.box.top - area.bottom) / RISE) - 1
        highest = math.ceil((DEPTH * terrain.box.bottom - area.top) / RISE)
        for z in range(max(lowest, terrain.lowest), min(highest, terrain.highest) + 1):
            if grid := terrain.floors.get(z):
                wanted = _ANY_BLOCK if lighting.shows(z) else _FALLING_BLOCK
                north, south = (area.top + RISE * z) / DEPTH - 1, (area.bottom + RISE * (z + 1)) / DEPTH
                for row in range(max(math.floor(north), grid.box.top), min(math.ceil(south), grid.box.bottom)):
                    left = max(math.floor(area.left - SKEW * row) - 1, columns.start)
                    right = min(math.ceil(area.right - SKEW * row), columns.stop)
                    if left < right and any(line := terrain.line(z, row, left, right - left)):
                        yield z, row, [left + match.start() for match in wanted.finditer(line)]
        roomy = area.inflate(3, 3)
        for spots in self._newcomers.values():
            for column, row, z in map(cell_of, spots):
                if column in columns and roomy.collidepoint(project(column, row, z)):
                    yield z, row, (column,)

    def _list(self, lighting: Lighting, scale: int, within: range) -> Iterator[Item]:
        blocks = self._blocks
        pictures: dict[tuple[int, int, Colour | None], Surface] = {}
        for z, row, columns in self._lines(lighting, within):
            first_spot, first_order = spot_of(0, row, z), paint_order(0, row, z)
            left, top = (round(scale * part) for part in project(0, row, z + 1))
            for column in columns:
                spot = first_spot + column * EAST
                code = blocks.at(spot)
                if not code or (code == LOOSE and not self.shows(blocks, spot, lighting)):
                    continue
                colour = self.towers.get(column) if code == HEAVY else self.colour(spot, code)
                if (picture := pictures.get((z, code, colour))) is None:
                    picture = pictures[z, code, colour] = resting_cube(code, scale, lighting.wash(z, code), colour)
                # The prizes are the formula, so in an overview no storey may hide them.
                lifted = OVER_ALL if lighting.overview and colour and code == LOOSE else 0
                yield Item(first_order - 2 * column + lifted, spot, picture, left + column * scale, top)
                if code == EXIT:
                    yield _flag(column, row, z, scale)
                # Whole storeys would only darken one another, so in a tall level just the crates cast shadows.
                if not (lighting.cut or lighting.overview) or (code == LOOSE and not colour):
                    yield from shadow("shadow", blocks, spot, lighting, scale)


def decal(name: str, spot: int, scale: int) -> Item:
    """A picture that lies on the top face of a cell."""
    column, row, z = cell_of(spot)
    picture = sprite(f"towers/{name}", (round((1 + SKEW) * scale), round(DEPTH * scale)))
    x, y = project(column, row, z + 1)
    return Item(paint_order(column, row, z) + 1, spot, picture, round(x * scale), round(y * scale))


def shadow(name: str, blocks: Blocks, spot: int, lighting: Lighting, scale: int) -> Iterator[Item]:
    """A decal on the first block under something that hovers."""
    ground = blocks.highest_under(spot, spot - FOOTROOM)
    if ground and ground != spot - UP and lighting.shows(z_of(ground)):
        yield decal(name, ground, scale)


def _flag(column: int, row: int, z: int, scale: int) -> Item:
    x, y = project(column + 0.5, row + 0.3, z + 1)
    picture = sprite("towers/beacon", (2 * scale, 2 * scale))
    corner = round((x - 1) * scale), round((y - 1.6) * scale)
    return Item(paint_order(column, row, z + 1) - 1, spot_of(column, row, z), picture, *corner)
