"""The whole of a long tower, squeezed: a row for each ring and a column for each gap."""

import re
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.modes.rings.rules import Picture
from game.ui.canvas import SMALLEST_TEXT, Canvas
from game.ui.sprites import plate
from game.ui.text import text_line
from game.ui.theme import DUSK, GREEN, MIST, NIGHT, RED, SLATE, mix, series_colour


class TowerChart:
    def __init__(self, gap_columns: Sequence[int]) -> None:
        self._columns = sorted(gap_columns)
        self._size: tuple[int, int] | None = None
        self._chart = lru_cache(2)(self._draw_chart)
        self._vines = lru_cache(2)(self._read_vines)

    def draw(self, canvas: Canvas, place: FRect, picture: Picture, at_hand: int | None) -> None:
        rect = canvas.rect(place)
        if rect.height >= 6 * SMALLEST_TEXT and rect.colliderect(canvas.surface.get_rect()):
            if not (canvas.zooming and self._size):
                self._size = rect.size
            chart = self._chart(picture, self._size, at_hand)
            canvas.surface.blit(
                chart if chart.size == rect.size else pygame.transform.smoothscale(chart, rect.size), rect
            )

    def _read_vines(self, picture: Picture) -> list[bytes]:
        rows = (picture.row(ring.top) for ring in picture.tower.rings)
        return [bytes(row[column] for column in self._columns) for row in rows]

    def _draw_chart(self, picture: Picture, size: tuple[int, int], at_hand: int | None) -> Surface:
        chart, text = plate(size, NIGHT, size[1] // 24, alpha=235).copy(), size[1] // 17
        area = FRect(text, 2.4 * text, size[0] - 2 * text, size[1] - 4.6 * text)
        vines = self._vines(picture)
        across, down = area.width / len(self._columns), area.height / len(vines)
        for ring, row in enumerate(vines):
            colour, top = series_colour(ring + 1), area.bottom - (ring + 1) * down
            band = mix(SLATE, colour, 0.35) if ring == at_hand else mix(DUSK, colour, 0.06)
            chart.fill(band, (area.left, top, area.width, max(down - 1, 1)))
            for vine in re.finditer(b"v", row):
                chart.fill(
                    colour, (area.left + vine.start() * across, top + down / 4, max(across - 1, 1), down / 2 + 1)
                )
        gaps = [gap for gap, column in enumerate(zip(*vines, strict=True)) if ord("v") not in column]
        for gap in gaps:
            x, y = area.left + (gap + 0.5) * across, area.bottom + text / 3
            pygame.draw.polygon(chart, RED, [(x, y), (x - text / 3, y + text), (x + text / 3, y + text)])
        count = {0: "✓ a vine in every gap", 1: "1 gap has no vine"}.get(len(gaps), f"{len(gaps)} gaps have no vine")
        title, verdict = (
            text_line("The whole tower", text, MIST, True),
            text_line(count, text, RED if gaps else GREEN, True),
        )
        chart.blit(title, title.get_rect(midleft=(area.left, 1.3 * text)))
        chart.blit(verdict, verdict.get_rect(midright=(area.right, 1.3 * text)))
        return chart
