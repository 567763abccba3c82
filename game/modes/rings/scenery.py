"""Draws one picture of the tower, at a cost that depends only on the window."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from pygame import FRect, Surface

from game.maps.grid import Grid
from game.maps.level import Box
from game.modes.rings import art
from game.modes.rings.pieces import BACK, FRONT
from game.modes.rings.rules import CUBE, TURNSTILE, Picture
from game.modes.rings.tower import Tower
from game.play.gadgets import Gadget
from game.ui.canvas import Canvas
from game.ui.sprites import soft_sprite, sprite
from game.ui.text import letter_name
from game.ui.theme import GREEN, NIGHT, ORANGE, PAPER, PINK, RED, SLATE, WOOD, Colour, mix, series_colour
from game.ui.tile_field import DETAIL_SCALE, FlatField

_ROOF = mix(RED, SLATE, 0.35)
_GROUND = re.compile(rb"[#=v]")
_SOLID, _LEDGE, _VINE = b"#=v"
_WALL_ROWS = 4
_WINDOW_SPACING = 6


class Scenery:
    """A formula's tower is its rings. A designed level is all tower, so that its edges are the tower's."""

    def __init__(self, tower: Tower, gadgets: tuple[Gadget, ...]) -> None:
        self._tower = tower
        self.of_formula = bool(gadgets and tower.rings)
        rings = Box.around(tower.rings)
        self.core = rings._replace(height=tower.box.bottom - rings.top) if self.of_formula else tower.box
        names = {gadget.box: gadget.label for gadget in gadgets if gadget.role == "ring"}
        self.labels = [
            names.get(Box(box.left + tower.corner[0], box.top + tower.corner[1], *box[2:])) or name or letter_name(ring)
            for ring, (box, name) in enumerate(zip(tower.rings, tower.ring_names, strict=True))
        ]
        self._ring_rects = [FRect(box) for box in tower.rings]
        self._far_field = lru_cache(2)(_far_field)

    def draw(self, canvas: Canvas, picture: Picture, without: int | None = None) -> None:
        """`without` leaves a ring to be drawn turning."""
        seen = canvas.visible_cells(self._tower.box)
        rings = [ring for ring in FRect(seen).collidelistall(self._ring_rects) if ring != without]
        self._draw_core(canvas, picture.camera)
        for ring in rings:
            self._draw_band(canvas, ring, picture.face_of(ring))
        self._draw_ground(canvas, picture, seen, Box(0, 0, 0, 0) if without is None else self._tower.rings[without])
        self._draw_cubes(canvas, picture)
        if canvas.scale >= DETAIL_SCALE:
            for ring in rings:
                self._draw_tag(canvas, ring, picture.face_of(ring))
            self._draw_turnstiles(canvas, picture, seen)

    def draw_ring(self, canvas: Canvas, picture: Picture, ring: int) -> None:
        self._draw_band(canvas, ring, picture.face_of(ring))
        self._draw_ground(canvas, picture, canvas.visible_cells(self._tower.rings[ring]), Box(0, 0, 0, 0))

    def _draw_core(self, canvas: Canvas, camera: int) -> None:
        core, colour = self.core, art.WALLS[camera]
        if canvas.scale < DETAIL_SCALE:
            canvas.fill(core, colour)
            canvas.fill((core.left, core.top - 1, core.width, 1), mix(_ROOF, NIGHT, 0.3))
            return
        size = int(canvas.scale)
        plinth = core._replace(top=core.bottom - 1, height=1)
        _cover(canvas, plinth if self.of_formula else core, art.masonry(colour, size, _WALL_ROWS))
        if not self.of_formula:
            self._adorn(canvas, camera)
        _cover(canvas, core._replace(top=core.top - 1, height=1), sprite("rings/roof", (size, size), _ROOF))
        canvas.sprite("rings/eave", core.left - 1, core.top - 1, tint=_ROOF)
        canvas.sprite("rings/eave", core.right, core.top - 1, tint=_ROOF, mirror=True)

    def _adorn(self, canvas: Canvas, camera: int) -> None:
        """Windows, the face's mark in the middle of the top row of them, and shade at the corners."""
        core, colour = self.core, art.WALLS[camera]
        seen, middle = canvas.visible().inflate(4, 4).clip(FRect(core).inflate(-3, -3)), core.width / 2
        for storey in range(int(seen.top) // _WINDOW_SPACING, math.ceil((seen.bottom - 3) / _WINDOW_SPACING)):
            first, last = ((edge - middle) / _WINDOW_SPACING for edge in (seen.left, seen.right))
            for bay in range(math.ceil(first), math.floor(last) + 1):
                x, y = middle + bay * _WINDOW_SPACING, 1 + storey * _WINDOW_SPACING
                if bay or storey:
                    canvas.sprite("rings/window", x - 0.6, y, 1.2, 2.4, tint=colour)
                else:
                    canvas.sprite(
                        f"rings/{art.MARKS[camera]}", x - 1.3, y - 0.2, 2.6, 2.6, tint=mix(colour, PAPER, 0.14)
                    )
        size = int(canvas.scale), int(canvas.scale) * _WALL_ROWS
        _cover(canvas, core._replace(width=1), sprite("rings/shade", size))
        _cover(canvas, core._replace(left=core.right - 1, width=1), sprite("rings/shade", size, mirror=True))

    def _draw_band(self, canvas: Canvas, ring: int, face: int) -> None:
        box, colour = self._tower.rings[ring], series_colour(ring + 1)
        if canvas.scale < DETAIL_SCALE:
            canvas.fill(box, _band_colours(colour, face)[0])
            return
        wall, trim = _band_colours(colour, face)
        _cover(canvas, box, art.masonry(wall, int(canvas.scale), min(box.height, 2), face))
        if self.of_formula:
            rect, edge = canvas.rect(box), max(int(canvas.scale) // 20, 1)
            for top in rect.top, rect.bottom - edge:
                canvas.fill_pixels((rect.left, top, rect.width, edge), trim)

    def _draw_ground(self, canvas: Canvas, picture: Picture, seen: Box, hole: Box) -> None:
        if canvas.scale < DETAIL_SCALE:
            self._far_field(picture).draw(canvas)
        elif seen.width:
            canvas.surface.fblits(list(self._tiles(canvas, picture, seen, hole)))

    def _tiles(
        self, canvas: Canvas, picture: Picture, seen: Box, hole: Box
    ) -> Iterator[tuple[Surface, tuple[int, int]]]:
        size, (x, y) = int(canvas.scale), canvas.point(seen.left - 1, 0)
        rows = [self._row(picture, row, seen) for row in range(seen.top - 1, seen.bottom + 1)]
        tile = lru_cache(None)(lambda *codes: _tile(size, *codes))
        for row, (above, codes, below) in enumerate(zip(rows, rows[1:], rows[2:], strict=False), seen.top):
            for match in _GROUND.finditer(codes, 1, seen.width + 1):
                at = match.start()
                if not (hole.width and hole.holds(seen.left + at - 1, row)):
                    yield tile(codes[at - 1 : at + 2], above[at], below[at]), (x + at * size, y + row * size)
            if self.of_formula and not hole.top <= row < hole.bottom:
                dashes = sprite("rings/hidden", (size, size))
                yield from ((dashes, (x + at * size, y + row * size)) for at in self._behind(picture, row, seen, codes))

    def _row(self, picture: Picture, row: int, seen: Box) -> bytes:
        """With one more cell at each end."""
        if not 0 <= row < self._tower.box.height:
            return b"." * (seen.width + 2)
        left, right = max(seen.left - 1, 0), min(seen.right + 1, self._tower.box.width)
        return b"." * (seen.left == 0) + picture.row(row, left, right) + b"."

    def _behind(self, picture: Picture, row: int, seen: Box, shown: bytes) -> Iterator[int]:
        """Where in `shown` a ring has a vine on its far side only."""
        for ring in self._tower.rings_in_row.get(row, ()):
            far = self._tower.faces[(picture.face_of(ring) + 2) % 4]
            start = far.index(seen.left - 1, row)
            for match in _GROUND.finditer(far.cells, start + 1, start + seen.width + 1):
                if shown[match.start() - start] == ord("."):
                    yield match.start() - start

    def _draw_cubes(self, canvas: Canvas, picture: Picture) -> None:
        size, seen = max(int(canvas.scale), 12), canvas.visible().inflate(4, 4)
        for column, row in self._tower.cubes:
            if seen.collidepoint(column, row) and picture.at(column, row) == CUBE:
                bob = 0.05 * math.sin(2.5 * canvas.time)
                halo = soft_sprite("rings/halo", size * 5 // 2, PINK)
                for image in halo, art.cube_picture(size, int(canvas.time * 24) % art.CUBE_TURNS):
                    canvas.stamp(image, column + 0.5, row + 0.46 + bob)

    def _draw_tag(self, canvas: Canvas, ring: int, face: int) -> None:
        box, label, colour = self._tower.rings[ring], self.labels[ring], series_colour(ring + 1)
        if self.of_formula:
            label = {FRONT: label, BACK: f"¬{label}"}.get(face, f"{label} ?")
            tag = art.tag_picture(label, _text_size(canvas), colour, face)
            canvas.stamp(tag, box.right - 1.1, box.top + 0.5, "midright")
            return
        # Only the corners are marked, as a line along the top would look like a floor.
        right, bottom = box.right - 1, box.bottom - 1
        for quarter, corner in enumerate((box.corner, (right, box.top), (right, bottom), (box.left, bottom))):
            canvas.sprite("rings/bracket", *corner, tint=colour, angle=90 * quarter)
        tag = art.tag_picture(label, _text_size(canvas), colour, face)
        canvas.stamp(tag, box.left + box.width / 2, box.bottom)

    def _draw_turnstiles(self, canvas: Canvas, picture: Picture, seen: Box) -> None:
        size, near = int(canvas.scale), FRect(seen).inflate(2, 4)
        for (column, row), ring in self._tower.turnstiles.items():
            if near.collidepoint(column, row) and picture.at(column, row) == TURNSTILE:
                colour = series_colour(ring + 1)
                canvas.sprite("rings/post", column, row, tint=colour)
                canvas.surface.blit(
                    art.dial_picture(size, colour, picture.face_of(ring)), canvas.point(column, row - 0.9)
                )
                text = min(_text_size(canvas), size * 2 // 5)
                tag = art.tag_picture(self.labels[ring], text, colour, widest=size - text // 3)
                canvas.stamp(tag, column + 0.5, row - 0.88, "midbottom")


def _text_size(canvas: Canvas) -> int:
    return canvas.text_pixels(min(max(canvas.scale * 0.36, 12 * canvas.ui), canvas.scale * 0.66))


@lru_cache(64)
def _band_colours(colour: Colour, face: int) -> tuple[Colour, Colour]:
    wall = art.ring_wall(colour, face)
    return wall, mix(wall, colour, 0.55)


def _tile(size: int, codes: bytes, above: int, below: int) -> Surface:
    left, code, right = codes
    if code == _SOLID:
        return art.solid_picture(size, above != _SOLID)
    if code == _LEDGE:
        return sprite("rings/ledge", (size, size))
    joins = tuple(neighbour == _VINE for neighbour in (right, below, left, above))
    across, upright = any(joins[::2]), any(joins[1::2])
    return art.vine_picture(size, across, upright or not across, joins if across and upright else ())


def _cover(canvas: Canvas, box: Box, pattern: Surface) -> None:
    """Fill a box with copies of a pattern, laid from its top left."""
    rect, surface = canvas.rect(box), canvas.surface
    if seen := rect.clip(surface.get_rect()):
        left, top = (
            seen.left - (seen.left - rect.left) % pattern.width,
            seen.top - (seen.top - rect.top) % pattern.height,
        )
        whole = surface.get_clip()
        surface.set_clip(seen)
        columns, rows = range(left, seen.right, pattern.width), range(top, seen.bottom, pattern.height)
        surface.fblits([(pattern, (x, y)) for y in rows for x in columns])
        surface.set_clip(whole)


def _far_field(picture: Picture) -> FlatField:
    box = picture.tower.box
    cells = bytearray().join(map(picture.row, range(box.height))).replace(b"*", b".")
    return FlatField(Grid(box, cells), {"#": WOOD, "=": ORANGE, "v": GREEN, "T": PAPER})
