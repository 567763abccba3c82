"""Draws a grid of any size at a cost that depends only on the window."""

from collections.abc import Callable, Mapping

import pygame
from pygame import Surface

from game.maps.grid import EMPTY, Grid
from game.maps.level import Box
from game.ui.canvas import Canvas
from game.ui.mosaic import Mosaic, Subject
from game.ui.theme import Colour

#: Below this many pixels to a cell, cells are flat colours.
DETAIL_SCALE = 10
_CHUNK_PIXELS = 256
# pygame scales in 16-bit steps, so a very long grid goes in strips of this many cells.
_STRIP = 30_000
_UNLISTED = 255, 0, 255


class FlatField:
    """One flat colour a cell. Empty cells are see-through, unless there is a `ground` colour, which is faster.

    To change what is shown, write to `grid`: so give it a copy, never the rules' own.
    """

    def __init__(self, grid: Grid, colours: Mapping[str, Colour], ground: Colour | None = None) -> None:
        self.grid = grid
        self._ground = ground
        self._palette = [colours.get(chr(code), ground or _UNLISTED) for code in range(256)]

    def draw(self, canvas: Canvas) -> None:
        self.draw_flat(canvas, canvas.visible_cells(self.grid.box))

    def draw_flat(self, canvas: Canvas, cells: Box) -> None:
        if not (cells.width and cells.height):
            return
        box = self.grid.box
        whole = pygame.image.frombuffer(self.grid.cells, (box.width, box.height), "P")
        whole.set_palette(self._palette)
        if self._ground is None:
            whole.set_colorkey(EMPTY)
        for top in range(cells.top, cells.bottom, _STRIP):
            for left in range(cells.left, cells.right, _STRIP):
                part = Box(left, top, _STRIP, _STRIP).within(cells)
                source = whole.subsurface(part.left - box.left, part.top - box.top, part.width, part.height)
                target = canvas.rect(part)
                canvas.surface.blit(pygame.transform.scale(source, target.size), target)


class TileField(FlatField):
    """Flat from far away, and tile pictures from near.

    `colours` lists the codes that show. `tile(column, row, size)` gives such a cell's picture; it may depend on the
    cell and its neighbours.
    """

    def __init__(
        self,
        grid: Grid,
        tile: Callable[[int, int, int], Surface],
        colours: Mapping[str, Colour],
        ground: Colour | None = None,
    ) -> None:
        super().__init__(grid, colours, ground)
        self._tile = tile
        self._shown = set(map(ord, colours))
        self._mosaic = Mosaic(_CHUNK_PIXELS)

    def draw(self, canvas: Canvas) -> None:
        if canvas.scale < DETAIL_SCALE:
            super().draw(canvas)
        else:
            self._mosaic.draw(canvas, Subject(self.grid.box, None, self._paint, self._content, self.draw_flat))

    def _rows(self, part: Box) -> list[bytearray]:
        cells, stride = self.grid.cells, self.grid.box.width
        starts = range(part.top * stride + part.left, part.bottom * stride, stride)
        return [cells[start : start + part.width] for start in starts]

    def _content(self, part: Box) -> bytes:
        """A part's cells and their neighbours, so that a change to the grid needs no bookkeeping."""
        around = Box(part.left - 1, part.top - 1, part.width + 2, part.height + 2)
        return b"".join(self._rows(around.within(Box(0, 0, self.grid.box.width, self.grid.box.height))))

    def _paint(self, part: Box, size: int) -> Surface:
        chunk = Surface((part.width * size, part.height * size), 0 if self._ground else pygame.SRCALPHA)
        if self._ground:
            chunk.fill(self._ground)
        left, top = self.grid.box.left + part.left, self.grid.box.top + part.top
        chunk.fblits(
            [
                (self._tile(left + across, top + down, size), (across * size, down * size))
                for down, codes in enumerate(self._rows(part))
                for across, code in enumerate(codes)
                if code in self._shown
            ]
        )
        return chunk
