"""Draws a grid of any size at a cost that depends only on the window."""

from collections.abc import Callable, Mapping

import pygame
from pygame import Surface

from game.maps.grid import Grid
from game.maps.level import Box
from game.ui.cache import SurfaceCache
from game.ui.canvas import Canvas
from game.ui.theme import Colour

#: Below this many pixels to a cell, cells are flat colours.
DETAIL_SCALE = 10
_CHUNK_PIXELS = 256


class TileField:
    """Near, cached chunks of tile pictures; far, one flat colour a cell.

    `colours` lists the codes that show. `tile(column, row, size)` gives such a cell's picture, or None; it may
    depend on the cell and its neighbours. Empty cells are see-through, unless there is a `ground` colour,
    which is faster. To change what is shown, write to `grid`: so give it a copy, never the rules' own.
    """

    def __init__(
        self,
        grid: Grid,
        tile: Callable[[int, int, int], Surface | None],
        colours: Mapping[str, Colour],
        ground: Colour | None = None,
    ) -> None:
        self.grid = grid
        self._tile = tile
        self._colours = {ord(char): colour for char, colour in colours.items()}
        self._ground = ground
        self._chunks = SurfaceCache(12_000_000)
        self._palette = [self._colours.get(code, ground or (255, 0, 255)) for code in range(256)]

    def draw(self, canvas: Canvas) -> None:
        seen = canvas.visible_cells(self.grid.box)
        if not (seen.width and seen.height):
            return
        if canvas.scale < DETAIL_SCALE:
            self._draw_far(canvas, seen)
            return
        size = int(canvas.scale)
        span = max(_CHUNK_PIXELS // size, 1)
        canvas.surface.fblits(
            [
                (self._chunk(left, top, span, size), canvas.point(left, top))
                for top in range(seen.top // span * span, seen.bottom, span)
                for left in range(seen.left // span * span, seen.right, span)
            ]
        )

    def _rows(self, box: Box) -> list[bytearray]:
        starts = (self.grid.index(box.left, row) for row in range(box.top, box.bottom))
        return [self.grid.cells[start : start + box.width] for start in starts]

    def _chunk(self, left: int, top: int, span: int, size: int) -> Surface:
        """Keyed by its cells and their neighbours, so that a change to the grid needs no bookkeeping."""
        key = (
            left,
            top,
            size,
            b"".join(self._rows(Box(left - 1, top - 1, span + 2, span + 2).within(self.grid.box))),
        )
        if (chunk := self._chunks.get(key)) is not None:
            return chunk
        box = Box(left, top, span, span).within(self.grid.box)
        chunk = Surface((span * size, span * size), 0 if self._ground and box[2:] == (span, span) else pygame.SRCALPHA)
        if self._ground:
            chunk.fill(
                self._ground,
                ((box.left - left) * size, (box.top - top) * size, box.width * size, box.height * size),
            )
        chunk.fblits(
            [
                (picture, ((column - left) * size, (row - top) * size))
                for row, codes in enumerate(self._rows(box), box.top)
                for column, code in enumerate(codes, box.left)
                if code in self._colours and (picture := self._tile(column, row, size)) is not None
            ]
        )
        return self._chunks.put(key, chunk)

    def _draw_far(self, canvas: Canvas, seen: Box) -> None:
        box = self.grid.box
        whole = pygame.image.frombuffer(self.grid.cells, (box.width, box.height), "P")
        whole.set_palette(self._palette)
        if self._ground is None:
            whole.set_colorkey(ord("."))
        # pygame scales in 16-bit steps, so a very long grid goes in strips.
        for top in range(seen.top, seen.bottom, 30_000):
            for left in range(seen.left, seen.right, 30_000):
                part = Box(left, top, 30_000, 30_000).within(seen)
                source = whole.subsurface(part.left - box.left, part.top - box.top, part.width, part.height)
                target = canvas.rect(part)
                canvas.surface.blit(pygame.transform.scale(source, target.size), target)
