"""Immediate-mode widgets with one focus for keys, mouse and pad.

Everything here is in interface *units*: the window is at least 1280 x 720 of them at the usual text size,
and 985 x 554 at the largest.
"""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pygame import FRect, Rect, Surface, Vector2

from game.maps.level import FACINGS
from game.ui.bindings import Command
from game.ui.input import Input
from game.ui.sprites import plate, sprite
from game.ui.text import shortened, text_line, text_width, wrapped
from game.ui.theme import GREY, MIST, NIGHT, PAPER, SLATE, STONE, Colour, mix
from game.ui.view import Button

Anchor = Literal["midleft", "center", "midright"]
Area = FRect | tuple[float, float, float, float]


@dataclass
class Focus:
    """A scene's focus, kept between frames."""

    key: Hashable = None
    armed: Hashable = None
    scroll: dict[str, float] = field(default_factory=dict)


class Touch(NamedTuple):
    lit: bool
    activated: bool


class Gui:
    """Lives for one frame."""

    def __init__(self, surface: Surface, ui: float, input: Input, focus: Focus, time: float) -> None:
        self.surface, self.ui, self.input, self.focus, self.time = surface, ui, input, focus, time
        self.area = FRect(0, 0, surface.width / ui, surface.height / ui)
        self.mouse = Vector2(input.mouse) / ui
        self.activated = False
        #: The directions that move the focus; a widget that uses some for itself takes them out.
        self.directions = [name for name in FACINGS if Button(name) in input]
        self.confirmed = Command.CONFIRM in input.pressed or Button.PRIMARY in input.pressed
        if input.click == "down" or not (input.dragging or input.click):
            focus.armed = None
        self._focusable: dict[Hashable, FRect] = {}

    @property
    def cancelled(self) -> bool:
        return Command.BACK in self.input.pressed or (self.input.source == "pad b" and bool(self.input.pressed))

    def pixels(self, area: Area) -> Rect:
        x, y, width, height = area
        return Rect(round(x * self.ui), round(y * self.ui), round(width * self.ui), round(height * self.ui))

    def part(self, area: Area) -> Surface:
        return self.surface.subsurface(self.pixels(area).clip(self.surface.get_rect()) or (0, 0, 1, 1))

    def fill(self, area: Area, colour: Colour) -> None:
        self.surface.fill(colour, self.pixels(area))

    def plate(self, area: Area, colour: Colour, radius: float = 10, edge: float = 0, alpha: int = 255) -> None:
        rect = self.pixels(area)
        self.surface.blit(plate(rect.size, colour, round(radius * self.ui), math.ceil(edge * self.ui), alpha), rect)

    def sprite(self, name: str, area: Area, tint: Colour = PAPER, angle: float = 0) -> None:
        rect = self.pixels(area)
        self.surface.blit(sprite(name, rect.size, tint, angle), rect)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return text_width(text, round(size * self.ui), bold) / self.ui

    def text(
        self,
        text: str,
        at: Sequence[float],
        size: float = 17,
        colour: Colour = PAPER,
        *,
        bold: bool = False,
        anchor: Anchor = "midleft",
        room: float = 4000,
    ) -> float:
        """One line, cut to `room`. Returns its width."""
        pixels = round(size * self.ui)
        line = text_line(shortened(text, pixels, round(room * self.ui), bold), pixels, colour, bold)
        self.surface.blit(line, line.get_rect(**{anchor: (at[0] * self.ui, at[1] * self.ui)}))
        return line.width / self.ui

    def lines(self, text: str, width: float, size: float = 17) -> tuple[str, ...]:
        return wrapped(text, round(size * self.ui), max(round(width * self.ui), 1)) if text else ()

    def paragraph(
        self, text: str, area: Area, size: float = 17, colour: Colour = MIST, anchor: Anchor = "midleft"
    ) -> float:
        """As many lines as fit. Returns the y below the last."""
        area = FRect(area)
        y, leading = area.top, size * 1.4
        for line in self.lines(text, area.width, size)[: max(int(area.height / leading + 0.01), 1)]:
            self.text(line, (getattr(area, anchor)[0], y + leading / 2), size, colour, anchor=anchor)
            y += leading
        return y

    def keycap_width(self, label: str) -> float:
        return max(self.width(label, 13, True) + 12, 22)

    def keycap(self, label: str, at: Sequence[float]) -> float:
        """Returns its width."""
        width = self.keycap_width(label)
        self.plate((at[0], at[1] - 11, width, 22), STONE, 5)
        self.text(label, (at[0] + width / 2, at[1]), 13, bold=True, anchor="center")
        return width

    def over(self, area: Area) -> bool:
        return FRect(area).collidepoint(self.mouse)

    def touch(self, key: Hashable, area: Area, focusable: bool = True) -> Touch:
        """The behaviour of anything that can be clicked. The first focusable thing starts with the focus."""
        over = self.over(area)
        if focusable:
            self._focusable[key] = FRect(area)
            if self.focus.key is None or (over and (self.input.moved != (0, 0) or self.input.click)):
                self.focus.key = key
        focused = focusable and self.focus.key == key
        if over and self.input.click == "down":
            self.focus.armed = key
        activated = (over and self.input.click == "up" and self.focus.armed == key) or (focused and self.confirmed)
        self.activated |= activated
        return Touch(focused or (over and not focusable), activated)

    def card(self, key: Hashable, area: Area, accent: Colour = PAPER, colour: Colour = SLATE) -> Touch:
        touch = self.touch(key, area)
        self.plate(area, mix(colour, accent, 0.14) if touch.lit else colour, 12)
        if touch.lit:
            self.plate(area, accent, 12, edge=2.5)
        return touch

    def button(
        self, label: str, area: Area, accent: Colour | None = None, key: str | None = None, size: float = 17
    ) -> bool:
        """With an `accent` it is the scene's main button. With a `key`, even an empty one, it is a menu's row."""
        area = FRect(area)
        touch = self.card(label, area, PAPER, accent or SLATE)
        if accent and touch.lit:
            self.plate(area.inflate(-5, -5), NIGHT, 10, edge=2.5)
        ink = NIGHT if accent else PAPER
        if key is not None:
            width = self.keycap(key, (area.right - self.keycap_width(key) - 10, area.centery)) if key else 0
            self.text(label, (area.left + 14, area.centery), size, ink, room=area.width - width - 28)
        else:
            self.text(label, area.center, size, ink, bold=bool(accent), anchor="center", room=area.width - 12)
        return touch.activated

    def stepper(self, label: str, value: str, area: Area) -> int:
        """A row whose value goes down (-1) or up (1) by keys or by a click on its arrows."""
        area = FRect(area)
        touch = self.card(label, area)
        middle = area.right - min(86, area.width * 0.3)
        reach = area.right - middle - 18
        self.text(label, (area.left + 14, area.centery), 16, MIST, room=middle - reach - area.left - 20)
        self.text(value, (middle, area.centery), 16, bold=True, anchor="center", room=2 * reach - 16)
        for side in (-1, 1):
            arrow = FRect(0, 0, 16, 16).move_to(center=(middle + side * reach, area.centery))
            self.sprite("ui/chevron", arrow, PAPER if touch.lit else GREY, 90 - 90 * side)
        if touch.lit and (sideways := [name for name in self.directions if name in ("left", "right")]):
            self.directions, self.activated = [], True
            return FACINGS[sideways[0]][0]
        return (-1 if self.input.click and middle - 2 * reach < self.mouse.x < middle else 1) * touch.activated

    def scroll_by_keys(self, name: str) -> None:
        """For a list in a scene that has no other use for up and down."""
        step = ("down" in self.directions) - ("up" in self.directions)
        self.focus.scroll[name] = self.focus.scroll.get(name, 0) + step

    def rows(self, name: str, area: Area, count: int, height: float, follow: int | None = None) -> range:
        """The rows of a long list that are in view. The wheel and the bar scroll it; `follow` is kept in view."""
        area = FRect(area)
        fitting = max(int(area.height / height), 1)
        first = self.focus.scroll.get(name, 0) - (self.input.wheel * max(fitting // 5, 1) if self.over(area) else 0)
        if follow is not None:
            first = min(max(first, follow - fitting + 1 + (fitting > 2)), follow - (fitting > 2))
        if count > fitting:
            bar = FRect(area.right + 2, area.top, 12, area.height)
            self.touch(("scroll", name), bar, focusable=False)
            if self.input.dragging and self.focus.armed == ("scroll", name):
                first = (self.mouse.y - area.top) / area.height * count - fitting / 2
        first = self.focus.scroll[name] = max(min(first, count - fitting), 0)
        if count > fitting:
            length = max(area.height * fitting / count, 24)
            self.plate(
                (area.right + 5, area.top + (area.height - length) * first / (count - fitting), 5, length), STONE, 2
            )
        return range(int(first), min(int(first) + fitting, count))

    def finish(self) -> None:
        """Move the focus to the nearest widget in the direction pressed."""
        if self.focus.key not in self._focusable:
            self.focus.key = next(iter(self._focusable), self.focus.key)
        elif self.directions:
            here, direction = self._focusable[self.focus.key], Vector2(FACINGS[self.directions[0]])
            distances = {key: _distance(here, there, direction) for key, there in self._focusable.items()}
            nearest = min(distances, key=distances.__getitem__)
            if distances[nearest] < math.inf:
                self.focus.key = nearest


def _distance(here: FRect, there: FRect, direction: Vector2) -> float:
    offset = Vector2(there.center) - here.center
    gap = Vector2(abs(offset.x) - (here.width + there.width) / 2, abs(offset.y) - (here.height + there.height) / 2)
    ahead, aside = gap if direction.x else gap.yx
    if offset.dot(direction) <= 0 or ahead < -1:
        return math.inf
    return float(ahead + 4 * max(aside + 1, 0) + abs(offset.cross(direction)) / 100)


def grid(area: Area, columns: int, rows: int, gap: float = 12) -> list[FRect]:
    """Equal cells, row after row."""
    x, y, width, height = area
    across, down = (width + gap) / columns, (height + gap) / rows
    return [FRect(x + c * across, y + r * down, across - gap, down - gap) for r in range(rows) for c in range(columns)]
