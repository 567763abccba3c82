"""What every view draws with: fields of tiles in a hurry, labels, and the cache's bound."""

import pygame
import pytest
from pygame import Surface

from game.maps.grid import Grid
from game.maps.level import Box
from game.ui.cache import SurfaceCache
from game.ui.canvas import Canvas
from game.ui.tile_field import TileField

FLAT, PAINTED, BLACK = (200, 0, 0), (0, 200, 0), (0, 0, 0)


class Field:
    """40 x 40 cells around the origin, and the sizes of the tiles that were asked for."""

    def __init__(self):
        self.grid, self.sizes = Grid(Box(-3, -3, 40, 40), bytearray(b"#" * 1600)), []
        self.tiles = TileField(self.grid, self._tile, {"#": FLAT})

    def _tile(self, column, row, size):
        self.sizes.append(size)
        tile = Surface((size, size))
        tile.fill(PAINTED)
        return tile

    def drawn(self, scale, seconds=1000, zooming=False):
        self.sizes.clear()
        canvas = Canvas(Surface((400, 400)), scale, (0, 0)).hurried(seconds, zooming)
        self.tiles.draw(canvas)
        return canvas.surface


def share(surface, colour):
    return pygame.mask.from_threshold(surface, colour, (6, 6, 6)).count() / (surface.width * surface.height)


def test_a_frame_with_no_time_left_shows_flat_colours_and_later_ones_fill_in():
    field = Field()
    assert share(field.drawn(16, seconds=0), FLAT) == 1
    shares = [share(field.drawn(16, seconds=1e-9), PAINTED) for _ in range(4)]
    assert 0 < shares[0] < shares[1] < shares[2] < shares[3] == 1


def test_a_zoom_stretches_what_it_has_and_is_painted_again_when_it_ends():
    field = Field()
    field.drawn(12)
    assert share(field.drawn(15, zooming=True), PAINTED) == 1
    assert field.sizes == []
    field.drawn(15)
    assert set(field.sizes) == {15}


@pytest.mark.parametrize("scale", [16, 40, 100])
def test_chunks_of_another_span_stand_in_where_they_belong(scale):
    field = Field()
    field.grid.write(2, 1, ".")
    field.tiles.draw(Canvas(Surface((1000, 1000)), 24, (72, 72)))
    picture = field.drawn(scale, seconds=0, zooming=True)
    assert field.sizes == []
    colours = [picture.get_at((round((column + 0.5) * scale), round(1.5 * scale))) for column in (1, 2, 3)]
    assert [colour.g > 190 for colour in colours] == [True, False, True]


def test_a_changed_cell_is_painted_before_anything_else():
    field = Field()
    field.drawn(12)
    field.grid.write(20, 20, ".")
    assert field.drawn(15, seconds=1e-9).get_at((20 * 15 + 7, 20 * 15 + 7))[:3] == BLACK


@pytest.mark.parametrize("text", ["to clause 618", "a name far too long to fit at any size"])
def test_a_label_keeps_to_its_room(text):
    canvas = Canvas(Surface((400, 100), pygame.SRCALPHA), 50, (200, 50))
    canvas.label(text, 0, 0, 0.4, room=2)
    assert 80 < canvas.surface.get_bounding_rect().width <= 100


def test_replacing_a_cached_surface_frees_its_room():
    cache = SurfaceCache(1000)
    kept = cache.put("kept", Surface((10, 10)))
    for _ in range(20):
        cache.put("replaced", Surface((10, 10)))
    assert cache.get("kept") is kept
