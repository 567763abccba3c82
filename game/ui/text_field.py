"""A box to type in."""

from bisect import bisect_right

import pygame
from pygame import FRect

from game import limits
from game.ui.bindings import is_pad
from game.ui.gui import Gui
from game.ui.theme import GREY, NIGHT, PAPER, STONE, YELLOW

_SIZE = 20
_LEADING = 28
_KEY = "text field"


class TextField:
    """Select all, copy, cut and paste work; so do the usual keys for moving and deleting."""

    def __init__(self, text: str = "") -> None:
        self.text, self.cursor = text, len(text)
        self._all_selected = False
        self._layout: tuple[object, list[int]] = (None, [])

    def set(self, text: str) -> None:
        self.text, self.cursor, self._all_selected = text, 0, False

    def draw(self, gui: Gui, area: FRect, placeholder: str) -> None:
        self._take_keys(gui)
        focused = gui.touch(_KEY, area).lit
        before = self.cursor
        if focused:
            self._edit(gui)
        gui.plate(area, NIGHT, 12)
        gui.plate(area, PAPER if focused else STONE, 12, edge=2 if focused else 1)
        inner = area.inflate(-32, -20)
        starts = self._line_starts(gui, inner.width)
        line = bisect_right(starts, self.cursor) - 1
        shown = gui.rows(_KEY, inner, len(starts), _LEADING, line if self.cursor != before else None)
        for place, index in enumerate(shown):
            start, y = starts[index], inner.top + (place + 0.5) * _LEADING
            text = self.text[start : starts[index + 1] if index + 1 < len(starts) else None].rstrip("\n")
            if self._all_selected:
                gui.fill((inner.left, y - 13, gui.width(text, _SIZE), 26), STONE)
            gui.text(text, (inner.left, y), _SIZE, room=inner.width + 12)
            if gui.input.click == "down" and gui.over((area.left, y - _LEADING / 2, area.width, _LEADING)):
                gaps = [abs(inner.left + gui.width(text[:n], _SIZE) - gui.mouse.x) for n in range(len(text) + 1)]
                self.cursor, self._all_selected = start + gaps.index(min(gaps)), False
            if focused and index == line:
                gui.fill((inner.left + gui.width(text[: self.cursor - start], _SIZE), y - 12, 2, 24), YELLOW)
        if not self.text:
            gui.text(placeholder, (inner.left + 6, inner.top + _LEADING / 2), _SIZE, GREY, room=inner.width)

    def _take_keys(self, gui: Gui) -> None:
        """Typing comes here wherever the mouse has taken the focus, and is no command."""
        input, key = gui.input, gui.input.source
        typing = bool(input.text) or len(key) == 1 or key in ("space", "backspace", "delete")
        if typing:
            gui.focus.key = _KEY
            input.pressed.clear()
        if typing or (gui.focus.key == _KEY and key and not is_pad(key)):
            gui.confirmed = False
            gui.directions = ["up"] if key == "up" else ["down"] if key in ("down", "tab", "return", "enter") else []

    def _line_starts(self, gui: Gui, width: float) -> list[int]:
        """Lines break at a fixed count of characters, which is cheap for a pasted file of any length."""
        if self._layout[0] != (key := (self.text, width)):
            fitting, starts, start = max(int(width / (_SIZE * 0.56)), 4), [], 0
            for line in self.text.split("\n"):
                at = 0
                while len(line) - at > fitting:
                    starts.append(start + at)
                    at = line.rfind(" ", at + fitting // 2, at + fitting) + 1 or at + fitting
                starts.append(start + at)
                start += len(line) + 1
            self._layout = key, starts
        return self._layout[1]

    def _edit(self, gui: Gui) -> None:
        key, control = gui.input.source, gui.input.control
        if gui.input.text:
            self._replace(self.cursor, self.cursor, gui.input.text)
        elif control and key == "a":
            self._all_selected = True
        elif control and key == "v":
            self._replace(self.cursor, self.cursor, pygame.scrap.get_text().replace("\r\n", "\n").replace("\r", "\n"))
        elif control and key in ("c", "x"):
            pygame.scrap.put_text(self.text)
            if key == "x" and self._all_selected:
                self.set("")
        elif key == "backspace":
            self._replace(max(self.cursor - 1, 0), self.cursor, "")
        elif key == "delete":
            self._replace(self.cursor, self.cursor + 1, "")
        elif key in ("left", "right", "home", "end"):
            goal = {"left": self.cursor - 1, "right": self.cursor + 1, "home": 0, "end": len(self.text)}[key]
            self.cursor, self._all_selected = min(max(goal, 0), len(self.text)), False

    def _replace(self, start: int, end: int, text: str) -> None:
        if self._all_selected:
            start, end, self._all_selected = 0, len(self.text), False
        text = text[: limits.FORMULA_BYTES + 1]
        self.text, self.cursor = self.text[:start] + text + self.text[end:], start + len(text)
