"""A large still picture, kept as cached chunks and painted a few at a time, so that no frame waits for all of it."""

import time
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import pygame
from pygame import Surface

from game.maps.level import Box
from game.ui.cache import SurfaceCache
from game.ui.canvas import Canvas

_MOST_PIXELS = 16_000_000


class Subject(NamedTuple):
    """What a mosaic shows in `box` of the world. A *part* is a box counted from that one's corner."""

    box: Box
    #: Subjects with one name share their chunks.
    name: Hashable
    #: A part's picture, at so many pixels to a cell.
    paint: Callable[[Box, int], Surface]
    #: A part's chunk is painted again when this changes.
    content: Callable[[Box], Hashable] = lambda part: None
    #: Draws a box of the world quickly, for want of any chunk. Without it, the chunk is painted whatever it costs.
    sketch: Callable[[Canvas, Box], None] | None = None


class Mosaic:
    """Chunks are a power of two cells wide, and up to `chunk_pixels`.

    So a zoom stretches the same chunks until the scale has doubled or halved, and those of the last span cover for
    those of the next until the frame's allowance has paid for them.
    """

    def __init__(self, chunk_pixels: int) -> None:
        self._chunk_pixels = chunk_pixels
        self._chunks = SurfaceCache(_MOST_PIXELS)
        self._contents: WeakKeyDictionary[Surface, Hashable] = WeakKeyDictionary()

    def draw(self, canvas: Canvas, subject: Subject) -> None:
        box, size = subject.box, int(canvas.scale)
        span = 1 << max((self._chunk_pixels // size).bit_length() - 1, 0)
        changed, missing, blurred = [], [], []
        for part in _parts(box, _moved(canvas.visible_cells(box), -box.left, -box.top), span):
            chunk = self._chunks.get((subject.name, part))
            if chunk is None:
                missing.append(part)
            elif self._contents[chunk] != subject.content(part):
                changed.append(part)
            elif chunk.width != part.width * size and not canvas.zooming:
                blurred.append(part)
            else:
                _show(canvas, box, part, chunk)
        for part in changed + missing + blurred:
            if canvas.allowance.seconds > 0 or not self._stand_in(canvas, subject, part, span):
                _show(canvas, box, part, self._paint(canvas, subject, part))

    def _paint(self, canvas: Canvas, subject: Subject, part: Box) -> Surface:
        start = time.perf_counter()
        chunk = self._chunks.put((subject.name, part), subject.paint(part, int(canvas.scale)))
        self._contents[chunk] = subject.content(part)
        canvas.allowance.seconds -= time.perf_counter() - start
        return chunk

    def _stand_in(self, canvas: Canvas, subject: Subject, part: Box, span: int) -> bool:
        """Draw a part from older chunks, or else as a sketch. Returns whether it could."""
        box = subject.box
        for other in filter(None, (span, 2 * span, span // 2, 4 * span)):
            covers = list(_parts(box, part, other))
            chunks = [chunk for cover in covers if (chunk := self._chunks.get((subject.name, cover)))]
            if len(chunks) == len(covers):
                for cover, chunk in zip(covers, chunks, strict=True):
                    shared, size = cover.within(part), chunk.width // cover.width
                    area = [size * length for length in _moved(shared, -cover.left, -cover.top)]
                    _show(canvas, box, shared, chunk.subsurface(area))
                return True
        if subject.sketch:
            subject.sketch(canvas, _moved(part, box.left, box.top))
        return subject.sketch is not None


def _moved(box: Box, across: int, down: int) -> Box:
    return Box(box.left + across, box.top + down, box.width, box.height)


def _parts(box: Box, wanted: Box, span: int) -> Iterator[Box]:
    for top in range(wanted.top // span * span, wanted.bottom, span) if wanted.width and wanted.height else ():
        for left in range(wanted.left // span * span, wanted.right, span):
            yield Box(left, top, min(span, box.width - left), min(span, box.height - top))


def _show(canvas: Canvas, box: Box, part: Box, chunk: Surface) -> None:
    size = int(canvas.scale)
    if chunk.width != part.width * size:
        chunk = pygame.transform.smoothscale(chunk, (part.width * size, part.height * size))
    canvas.surface.blit(chunk, canvas.point(box.left + part.left, box.top + part.top))
