"""The labels on a generated level's gadgets, and finding gadgets by place."""

from typing import Any

from pygame import FRect, Surface

from game.play.gadgets import Gadget
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas, Point
from game.ui.sprites import plate
from game.ui.text import shortened, text_line
from game.ui.theme import MIST, NIGHT, Colour, series_colour
from game.ui.view import View

_LEAST_SCALE = 12


class Signs:
    def __init__(self, view: View[Any]) -> None:
        self._view = view
        self.gadgets = view.puzzle.gadgets
        self.bounds = [view.bounds(gadget) for gadget in self.gadgets]

    def at(self, point: Point) -> Gadget | None:
        """The smallest gadget at a world position."""
        hits = FRect(point, (0.01, 0.01)).collidelistall(self.bounds)
        return self.gadgets[min(hits, key=lambda hit: self.bounds[hit].w * self.bounds[hit].h)] if hits else None

    def draw(self, canvas: Canvas, state: Any) -> None:
        if canvas.scale < _LEAST_SCALE * canvas.ui:
            return
        size = canvas.text_pixels(min(max(canvas.scale * 0.36, 11 * canvas.ui), 16 * canvas.ui))
        for index in canvas.visible().inflate(8, 8).collidelistall(self.bounds):
            gadget = self.gadgets[index]
            if gadget.label and (place := self._view.sign(gadget, state)):
                variable = abs(gadget.literal) or gadget.variable
                chip = _chip(gadget.label, size, series_colour(variable) if variable else MIST)
                spill = max(chip.width / 2 / canvas.scale - self._view.sign_reach(gadget), 0)
                canvas.stamp(chip, place[0] + spill, place[1])


@cached_surface
def _chip(label: str, size: int, colour: Colour) -> Surface:
    line = text_line(shortened(label, size, 7 * size, True), size, colour, True)
    chip = plate((line.width + size * 3 // 4, size * 3 // 2), NIGHT, size // 2, alpha=215).copy()
    chip.blit(line, line.get_rect(center=chip.get_rect().center))
    return chip
