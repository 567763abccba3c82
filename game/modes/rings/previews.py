"""The side panel of a designed level: the faces that are out of sight."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.modes.platformer.body import SMALL, TILE
from game.modes.platformer.buttons import TURN_LEFT, TURN_RIGHT
from game.modes.rings import art
from game.modes.rings.rules import Picture, RingsRules, State
from game.modes.rings.scenery import Scenery
from game.ui.canvas import Canvas, whole_scale
from game.ui.text import text_line
from game.ui.theme import GREEN, GREY, MIST, NIGHT, PAPER, SLATE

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
        scale = whole_scale(_FINE * size[0] / box.width)
        large = Surface((max(round(box.width * scale), 1), max(round(box.height * scale), 1)))
        self._scenery.draw(Canvas(large, scale, (0, 0), ui=_FINE / 2), picture)
        return pygame.transform.smoothscale(large, size)
