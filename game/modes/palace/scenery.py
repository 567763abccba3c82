"""Rooms as cached pictures. Rooms that look alike share them, so a palace of any size needs only a few."""

import math
from functools import partial
from typing import NamedTuple

from pygame import Surface

from game.maps.grid import Grid
from game.maps.level import Box
from game.modes.palace.art import MASONRY, colour_of, tile_picture
from game.modes.palace.fire import ANGLES, BALL_SPACING, FRAMES_A_STEP, Bar
from game.modes.palace.pieces import BLOCKS, SWITCHES
from game.modes.palace.rooms import Marks, Plan, Room
from game.modes.platformer.body import TILE
from game.ui.canvas import Canvas
from game.ui.mosaic import Mosaic, Subject
from game.ui.sprites import sprite
from game.ui.theme import DUSK, MIST, NIGHT, ORANGE, PINK, SLATE, STONE, TEAL, VIOLET, WOOD, YELLOW, mix
from game.ui.tile_field import FlatField

#: Below this many pixels to a cell, the palace is a `FarView`.
NEAR_SCALE = 5

_CHUNK_PIXELS = 384
_MERLON = mix(MASONRY, NIGHT, 0.3)
_DARK_WALL, _LIT_WALL = mix(DUSK, VIOLET, 0.05), mix(mix(DUSK, PINK, 0.13), ORANGE, 0.08)
_STONEWORK = "#PO@"
_SIDES = ((0, -1, 0), (1, 0, 90), (0, 1, 180), (-1, 0, 270))
# No ornament reaches further than this from the cell that it hangs on.
_OVERHANG = 4


class Decor(NamedTuple):
    """All that a room's picture depends on. The fire of the room in play moves, and is drawn over it."""

    plan: Plan
    marks: Marks
    mouths: tuple[Box, ...]
    outlets: tuple[Box, ...]
    lit: bool
    in_play: bool


class NearView:
    """Rooms in full detail."""

    def __init__(self, far: "FarView") -> None:
        self._mosaic, self._far = Mosaic(_CHUNK_PIXELS), far

    def draw(self, canvas: Canvas, box: Box, decor: Decor) -> None:
        # At a steady scale a missing chunk means new decor, and a room must not flash when its switch is pressed.
        sketch = self._far.draw_flat if canvas.zooming else None
        self._mosaic.draw(canvas, Subject(box, decor, partial(_paint, decor), sketch=sketch))
        seen = canvas.visible_cells(box)
        if seen.top == box.top and seen.width:
            merlon = sprite("palace/merlon", (int(canvas.scale), int(canvas.scale) // 2), _MERLON)
            top = canvas.point(0, box.top)[1] - merlon.height
            canvas.surface.fblits([(merlon, (canvas.point(x, 0)[0], top)) for x in range(seen.left, seen.right)])


def draw_fire(canvas: Canvas, corner: tuple[int, int], bars: tuple[Bar, ...], clock: float) -> None:
    """Bars turn smoothly, through the middle of each step at which they burn."""
    size, seen = round(canvas.scale * 0.9), canvas.visible()
    ember, spacing = sprite("palace/ember", (size, size)), BALL_SPACING / TILE
    for bar in bars:
        x, y, reach = corner[0] + bar.column + 0.05, corner[1] + bar.row + 0.05, bar.balls * spacing + 1
        if seen.colliderect(x - reach, y - reach, 2 * reach, 2 * reach):
            angle = (bar.angle + bar.spin * (clock - 1.5) / FRAMES_A_STEP) * math.tau / ANGLES
            across, down = spacing * math.cos(angle), spacing * math.sin(angle)
            canvas.surface.fblits([(ember, canvas.point(x + k * across, y + k * down)) for k in range(bar.balls)])


def _paint(decor: Decor, part: Box, size: int) -> Surface:
    return _Painter(decor, part, size).paint()


class _Painter:
    """Paints part of a room. Ornaments follow from the cells around them, so that the parts meet."""

    def __init__(self, decor: Decor, part: Box, size: int) -> None:
        self._decor, self._part, self._size = decor, part, size
        self._at = decor.plan.at
        self._wall = _LIT_WALL if decor.lit else _DARK_WALL
        self._canvas = Canvas(
            Surface((part.width * size, part.height * size)), size, (-part.left * size, -part.top * size)
        )

    def paint(self) -> Surface:
        decor, canvas, part = self._decor, self._canvas, self._part
        canvas.surface.fill(self._wall)
        for cell in part.cells():
            if self._at(*cell) not in _STONEWORK:
                canvas.sprite("palace/paper", *cell, tint=mix(self._wall, MIST, 0.055))
        around = Box(
            part.left - _OVERHANG, part.top - _OVERHANG, part.width + 2 * _OVERHANG, part.height + 2 * _OVERHANG
        )
        for cell in around.within(Box(0, 0, decor.plan.width, decor.plan.height)).cells():
            self._ornament(*cell)
        for cell in part.cells():
            self._tile(*cell)
        for name, boxes in (("palace/pipe", decor.mouths), ("palace/outlet", decor.outlets)):
            for box in boxes:
                self._fitting(name, box)
        if not decor.in_play:
            draw_fire(canvas, (0, 0), decor.plan.bars, 0)
        return canvas.surface

    def _is_clear(self, left: int, top: int, width: int, height: int) -> bool:
        return top >= 0 and all(self._at(*cell) == "." for cell in Box(left, top, width, height).cells())

    def _ornament(self, column: int, row: int) -> None:
        canvas, char, lit = self._canvas, self._at(column, row), self._decor.lit
        if char in SWITCHES or char == "F":
            canvas.glow("palace/glow", column + 0.5, row + 0.5, 3, TEAL if char == "F" else colour_of(char))
        elif char == "#" and column % 5 == 2 and self._is_clear(column, row - 4, 2, 4):
            canvas.sprite("palace/window", column, row - 3.7, 2, 3, tint=mix(self._wall, MIST, 0.13))
        elif char == "#" and column % 5 == 0 and self._is_clear(column, row + 1, 1, 3):
            if lit:
                canvas.glow("palace/glow", column + 0.5, row + 1.8, 5, YELLOW)
            canvas.sprite("palace/lantern", column, row + 1, 1, 1.5, tint=mix(YELLOW, WOOD, 0.4) if lit else SLATE)

    def _is_open(self, column: int, row: int) -> bool:
        plan = self._decor.plan
        return 0 <= column < plan.width and 0 <= row < plan.height and self._at(column, row) not in _STONEWORK

    def _tile(self, column: int, row: int) -> None:
        canvas, char, marks = self._canvas, self._at(column, row), self._decor.marks
        if char in _STONEWORK:
            self._stone(column, row)
            return
        for across, down, angle in _SIDES[::3]:
            if self._at(column + across, row + down) in _STONEWORK:
                canvas.sprite("palace/shadow", column, row, angle=angle)
        if row == self._decor.plan.height - 1:
            canvas.sprite("palace/shadow", column, row, angle=180)
        if char not in ".F" and (column, row) not in marks.broken:
            spent = char in SWITCHES + BLOCKS and char.lower() in marks.pressed
            canvas.surface.blit(tile_picture(char, self._size, spent), canvas.point(column, row))

    def _stone(self, column: int, row: int) -> None:
        canvas, char, decor = self._canvas, self._at(column, row), self._decor
        sides = [angle for across, down, angle in _SIDES if self._is_open(column + across, row + down)]
        inlaid = not sides and (column * 3 + row * 5) % 7 == 0
        tint = mix(MASONRY, STONE if sides else SLATE, (0 if sides else 0.3) + (column * 7 + row * 11) % 3 * 0.09)
        canvas.sprite("palace/inlay" if inlaid else "palace/solid", column, row, tint=tint)
        for angle in sides:
            canvas.sprite("palace/edge" if angle else "palace/coping", column, row, tint=MASONRY, angle=angle)
        if char != "#" and not any(box.holds(column, row) for box in (*decor.mouths, *decor.outlets)):
            canvas.surface.blit(tile_picture(char, self._size), canvas.point(column, row))

    def _fitting(self, name: str, box: Box) -> None:
        """A wide pipe or outlet is drawn as a row of them."""
        row = box.bottom - 1
        for left in range(box.left, box.right, 2) if self._part.top <= row < self._part.bottom else ():
            self._canvas.sprite(name, left, row, min(box.right - left, 2), 1)


class FarView(FlatField):
    """The whole palace in flat colours, with lit rooms bright."""

    def __init__(self, rooms: list[Room], box: Box) -> None:
        colours = {" ": NIGHT, "+": YELLOW, "F": TEAL, "P": TEAL, "@": ORANGE, "X": MIST, "M": PINK, "S": VIOLET}
        colours |= {"#": MASONRY, "O": WOOD, "=": WOOD} | {char: colour_of(char) for char in SWITCHES + BLOCKS}
        super().__init__(Grid.filled(box), colours)
        for room in rooms:
            self.show(room, Marks())

    def show(self, room: Room, marks: Marks) -> None:
        for row in range(room.box.height):
            cells = room.plan.row(row, marks).decode().replace(".", "+" if marks.pressed else " ")
            self.grid.write(room.box.left, room.box.top + row, cells)
