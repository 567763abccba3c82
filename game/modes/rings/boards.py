"""Two looks at what is out of sight: the other faces of a designed level, and the length of a long tower."""

import re
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Rect, Surface

from game.modes.platformer.body import SMALL, TILE
from game.modes.platformer.buttons import TURN_LEFT, TURN_RIGHT
from game.modes.rings import art
from game.modes.rings.rules import Picture, RingsRules, State
from game.modes.rings.scenery import Scenery
from game.ui.canvas import SMALLEST_TEXT, Canvas
from game.ui.sprites import plate
from game.ui.text import text_line
from game.ui.theme import DUSK, GREEN, GREY, MIST, NIGHT, PAPER, RED, SLATE, mix, series_colour

_FINE = 3


class FacePreviews:
    """The four views in small, with the hero's place on each and whether a turn there would hold him."""

    def __init__(self, rules: RingsRules, scenery: Scenery) -> None:
        self._rules, self._scenery = rules, scenery
        self._small = lru_cache(8)(self._draw_small)

    def draw(self, surface: Surface, state: State, ui: float) -> None:
        margin, heading = round(10 * ui), round(22 * ui)
        box, share = self._rules.tower.box, (surface.height - margin) // 4
        scale = min((surface.width - 2 * margin) / box.width, (share - heading - margin) / box.height)
        size = max(round(box.width * scale), 1), max(round(box.height * scale), 1)
        pitch = min(share, size[1] + heading + 2 * margin)
        for face in range(4):
            place = Rect((0, 0), size).move_to(centerx=surface.width // 2, top=margin + face * pitch + heading)
            surface.blit(self._small(self._rules.picture(face, state.picture.turns), size), place)
            current = face == state.picture.camera
            pygame.draw.rect(surface, PAPER if current else SLATE, place.inflate(4, 4), 2, 3)
            spot = place.left + state.body.x / TILE * scale, place.top + (state.body.y - SMALL / 2) / TILE * scale
            if place.collidepoint(spot):
                pygame.draw.aacircle(surface, NIGHT, spot, 4.5 * ui)
                pygame.draw.aacircle(surface, PAPER, spot, 3.2 * ui, 0 if current else max(round(ui), 1))
            self._draw_heading(
                surface, Rect(margin, place.top - heading, surface.width - 2 * margin, heading), face, state
            )

    def _draw_heading(self, surface: Surface, place: Rect, face: int, state: State) -> None:
        size, away = place.height * 6 // 11, (face - state.picture.camera) % 4
        badge = art.mark(face, size + 2, MIST if away else PAPER)
        surface.blit(badge, badge.get_rect(midleft=place.midleft))
        words, colour = ("in view", "turn right", "behind", "turn left")[away], GREY if away else PAPER
        if away % 2 and self._rules.would_turn(state, TURN_RIGHT if away == 1 else TURN_LEFT):
            words, colour = f"{words} ✓", GREEN
        line = text_line(words, size, colour, True)
        surface.blit(line, line.get_rect(midleft=(place.left + size * 3 // 2, place.centery)))

    def _draw_small(self, picture: Picture, size: tuple[int, int]) -> Surface:
        box = picture.tower.box
        scale = _FINE * size[0] / box.width
        scale = int(scale) if scale >= 4 else scale
        large = Surface((max(round(box.width * scale), 1), max(round(box.height * scale), 1)))
        self._scenery.draw(Canvas(large, scale, (0, 0), ui=_FINE / 2), picture)
        return pygame.transform.smoothscale(large, size)


class TowerChart:
    """The whole of a long tower, squeezed: a row for each ring and a column for each gap."""

    def __init__(self, gap_columns: Sequence[int]) -> None:
        self._columns = sorted(gap_columns)
        self._chart = lru_cache(2)(self._draw_chart)
        self._vines = lru_cache(2)(self._read_vines)

    def draw(self, canvas: Canvas, place: FRect, picture: Picture, at_hand: int | None) -> None:
        rect = canvas.rect(place)
        if rect.height >= 6 * SMALLEST_TEXT and rect.colliderect(canvas.surface.get_rect()):
            canvas.surface.blit(self._chart(picture, rect.size, at_hand), rect)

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
