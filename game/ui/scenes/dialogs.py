"""Small scenes that lie over a picture of the one below."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

import pygame
from pygame import FRect

from game.budget import Budget
from game.errors import InputError
from game.ui.app import App, Scene
from game.ui.bindings import Intent
from game.ui.gui import Gui, grid
from game.ui.input import Appetite
from game.ui.task import Task
from game.ui.theme import DUSK, MIST, PAPER, STONE

T = TypeVar("T")

_UNSEEN_WAIT = 0.4


class Dialog(Scene):
    opaque = False

    def panel(self, gui: Gui, width: float, height: float) -> FRect:
        """Draw the dialog's plate, and return the area inside its margins."""
        if self.app.backdrop.size != gui.surface.size:
            self.app.backdrop = pygame.transform.scale(self.app.backdrop, gui.surface.size)
        gui.surface.blit(self.app.backdrop)
        area = FRect(0, 0, width + 56, height + 48).move_to(center=gui.area.center).clip(gui.area.inflate(-16, -16))
        gui.plate(area, DUSK, 18)
        gui.plate(area, STONE, 18, edge=1)
        return area.inflate(-56, -48)


class Message(Dialog):
    def __init__(self, app: App, title: str, text: str) -> None:
        super().__init__(app)
        self.title, self.text = title, text

    def frame(self, gui: Gui, seconds: float) -> None:
        area = self.panel(gui, 600, 116 + 25.2 * len(gui.lines(self.text, 600, 18)))
        gui.text(self.title, (area.left, area.top + 16), 26, bold=True)
        gui.paragraph(self.text, (area.left, area.top + 48, area.width, area.height - 110), 18)
        if gui.button("OK", (area.right - 130, area.bottom - 44, 130, 44), PAPER) or gui.cancelled:
            self.app.pop()


class Waiting(Dialog, Generic[T]):
    """Runs `work`, which the player can cancel, and hands its result to `then`. Bad input becomes a message."""

    def __init__(
        self, app: App, title: str, work: Callable[[Budget], T], then: Callable[[T], None], seconds: float = 60
    ) -> None:
        super().__init__(app)
        self._title, self._then = title, then
        self._task = Task(work, seconds)
        self._waited = 0.0

    @property
    def busy(self) -> bool:
        return True

    @property
    def appetite(self) -> Appetite:
        """What is pressed during a short wait is meant for the scene that follows."""
        return "one" if self._waited > _UNSEEN_WAIT else "none"

    def close(self) -> None:
        self._task.cancel()

    def frame(self, gui: Gui, seconds: float) -> None:
        self._waited += seconds
        if self._task.done:
            try:
                result = self._task.result()
            except InputError as error:
                self.app.pop()
                self.app.push(Message(self.app, "That did not work", str(error)))
            else:
                self.app.pop()
                self._then(result)
        elif self._waited > _UNSEEN_WAIT:
            area = self.panel(gui, 420, 130)
            gui.sprite("ui/spinner", (area.left, area.top + 2, 28, 28), angle=round(self._waited * 24) % 24 * 15)
            gui.text(self._title, (area.left + 42, area.top + 16), 22, bold=True, room=area.width - 42)
            gui.text(self._task.progress, (area.left + 42, area.top + 50), 16, MIST, room=area.width - 42)
            if gui.button("Cancel", (area.right - 130, area.bottom - 44, 130, 44)) or gui.cancelled:
                self.app.pop()


class Item(NamedTuple):
    label: str
    run: Callable[[], None]
    shortcut: Intent | None = None


class Menu(Dialog):
    """Closes before it runs the chosen item."""

    def __init__(self, app: App, title: str, items: Sequence[Item]) -> None:
        super().__init__(app)
        self.title, self.items = title, items

    def frame(self, gui: Gui, seconds: float) -> None:
        columns = 2 if len(self.items) > 7 else 1
        rows = -(-len(self.items) // columns)
        area = self.panel(gui, 320 * columns, 44 + 52 * rows)
        gui.text(self.title, (area.left, area.top + 14), 26, bold=True, room=area.width)
        cells = grid((area.left, area.top + 52, area.width, area.height - 52), columns, rows, 8)
        chosen = None
        for item, cell in zip(self.items, cells, strict=False):
            key = self.app.key_for(item.shortcut) if item.shortcut else ""
            if gui.button(item.label, cell, key=key) or item.shortcut in gui.input.pressed:
                chosen = item
        if chosen or gui.cancelled or (gui.input.click == "down" and not gui.over(area.inflate(56, 48))):
            self.app.pop()
        if chosen:
            chosen.run()
