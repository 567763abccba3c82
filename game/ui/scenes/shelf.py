"""Choosing a level. Nothing is locked."""

import random
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect, Surface

from game.errors import InputError
from game.logic.generate import endless_formula
from game.play.puzzle import open_puzzle
from game.store.progress import file_key
from game.store.shelves import FINALE, Entry, campaign, own_folder, own_levels
from game.ui.app import App, Scene
from game.ui.gui import Gui, grid
from game.ui.level.stage import Stage, thumbnail
from game.ui.scenes.opening import Request, open_request, stage_of
from game.ui.scenes.page import draw_page
from game.ui.scenes.rules_page import RulesPage
from game.ui.task import Task
from game.ui.theme import DUSK, GREEN, GREY, MIST, ORANGE, PAPER, VIOLET, YELLOW, Colour
from game.ui.view import look_of

_DIFFICULTIES = ("Gentle", "Easy", "Fair", "Tricky", "Hard")
_LARGEST_PREVIEW = 300_000
_PAGE = 16
#: A shelf of so few levels has larger tiles, with room for their games' emblems.
_FEW = 6


def endless_request(mode: str, difficulty: int, seed: int) -> Request:
    title = f"{_DIFFICULTIES[difficulty - 1]} no. {seed}"
    sequel = partial(endless_request, mode, difficulty, seed + 1)
    return Request(endless_formula(seed, difficulty), mode, title=title, sequel=sequel)


class Preview:
    """A picture of the level in focus, loaded in the background."""

    def __init__(self) -> None:
        self._path: Path | None = None
        self._task: Task[Stage] | None = None
        self._picture: Surface | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None and not self._task.done

    def draw(self, gui: Gui, area: FRect, entry: Entry) -> None:
        if entry.path != self._path and not self.busy:
            self._path, self._picture = entry.path, None
            small = entry.path.is_file() and entry.path.stat().st_size < _LARGEST_PREVIEW
            self._task = Task(lambda budget: stage_of(open_puzzle(entry.path))) if small else None
        gui.plate(area, DUSK, 14)
        window = FRect(area.left + 10, area.top + 10, area.width - 20, area.height - 130)
        words = FRect(area.left + 18, window.bottom + 44, area.width - 36, 70)
        gui.text(entry.title, (words.left, window.bottom + 26), 21, bold=True, room=words.width)
        if self._task is None or not self._task.done or self._path != entry.path:
            return
        try:
            stage = self._task.result()
        except InputError as error:
            gui.paragraph(str(error), window.inflate(-16, -16), 15, ORANGE)
            return
        rect = gui.pixels(window)
        if self._picture is None or self._picture.size != rect.size:
            large = thumbnail(stage.view, (2 * rect.width, 2 * rect.height), stage.extent).surface
            self._picture = pygame.transform.smoothscale(large, rect.size)
        gui.surface.blit(self._picture, rect)
        gui.paragraph(str(stage.view.puzzle.level.properties["intro"]), words, 15)


class Shelf(Scene):
    def __init__(self, app: App, entries: list[Entry], accent: Colour) -> None:
        super().__init__(app)
        self.entries, self.accent = entries, accent
        self._preview = Preview()
        self._keys = {entry: file_key(entry.path) for entry in entries}
        self._shown = next((entry for entry in entries if self._best(entry) is None), next(iter(entries), None))
        self.focus.key = self._shown

    @property
    def busy(self) -> bool:
        return self._preview.busy

    def _best(self, entry: Entry) -> int | None:
        return self.app.progress.best(self._keys[entry])

    def draw_levels(self, gui: Gui, area: FRect, first: int = 0) -> None:
        tiles = FRect(area.topleft, (area.width * 0.6, area.height))
        entries = self.entries[first : first + _PAGE]
        cells = grid(tiles, 4, 4, 10) if len(self.entries) > _FEW else grid(tiles, 3, 2, 10)
        for number, (entry, cell) in enumerate(zip(entries, cells, strict=False), first + 1):
            touch = gui.card(entry, cell, self.accent)
            self._draw_tile(gui, cell, number, entry)
            self._shown = entry if touch.lit else self._shown
            if touch.activated:
                open_request(self.app, Request(entry.path))
        if self._shown:
            self._preview.draw(
                gui, FRect(tiles.right + 16, area.top, area.width - tiles.width - 16, area.height), self._shown
            )

    def _draw_tile(self, gui: Gui, cell: FRect, number: int, entry: Entry) -> None:
        width = gui.text(str(number), (cell.left + 14, cell.top + 24), 24, self.accent, bold=True)
        if entry.mode and len(self.entries) <= _FEW:
            across = min(cell.width - 28, (cell.height - 84) * 1.6)
            gui.sprite(f"{entry.mode}/emblem", FRect(0, 0, across, across / 1.6).move_to(center=cell.center))
        if entry.from_formula:
            gui.text("∧∨", (cell.left + 22 + width, cell.top + 25), 14, GREY)
        lines = gui.lines(entry.title, cell.width - 24, 15)[: 2 if cell.height > 84 else 1]
        gui.paragraph(
            entry.title,
            (cell.left + 14, cell.bottom - 10 - 21 * len(lines), cell.width - 24, 21 * len(lines)),
            15,
            PAPER,
        )
        if (best := self._best(entry)) is not None:
            at_par = entry.par is not None and best <= entry.par
            gui.sprite(
                "ui/star" if at_par else "ui/satisfied",
                (cell.right - 34, cell.top + 13, 22, 22),
                YELLOW if at_par else GREEN,
            )


class CampaignShelf(Shelf):
    def __init__(self, app: App, name: str) -> None:
        self._look = None if name == FINALE else look_of(name)
        super().__init__(app, campaign(name), self._look.accent if self._look else VIOLET)
        self.name = name

    def frame(self, gui: Gui, seconds: float) -> None:
        app, look = self.app, self._look
        if look is None:
            self.draw_levels(gui, draw_page(app, gui, "Finale", "One formula, played through all six games"))
            return
        area = draw_page(app, gui, look.title, look.tagline, look.accent)
        self.draw_levels(gui, FRect(area.topleft, (area.width, area.height - 62)))
        label, *cells, rules = grid((area.left, area.bottom - 46, area.width, 46), len(_DIFFICULTIES) + 2, 1, 10)
        gui.text("Endless play", label.midleft, 17, MIST, room=label.width)
        for difficulty, (word, cell) in enumerate(zip(_DIFFICULTIES, cells, strict=True), 1):
            if gui.button(word, cell):
                open_request(app, endless_request(self.name, difficulty, random.randrange(1, 10_000)))
        if gui.button("Rules", rules, look.accent):
            app.push(RulesPage(app, look))


class OwnShelf(Shelf):
    def __init__(self, app: App) -> None:
        super().__init__(app, own_levels(), VIOLET)
        self._page = 0

    def frame(self, gui: Gui, seconds: float) -> None:
        area = draw_page(self.app, gui, "My levels")
        pages = max(-(-len(self.entries) // _PAGE), 1)
        self.draw_levels(gui, FRect(area.topleft, (area.width, area.height - 62)), self._page * _PAGE)
        if not self.entries:
            text = (
                "There are none yet. Export one from the formula workshop, or start one for Tiled with `hardmode new`."
            )
            gui.paragraph(text, area.inflate(-300, -300), 20, anchor="center")
        gui.text(f"Maps in {own_folder()}", (area.left, area.bottom - 23), 15, MIST, room=area.width - 280)
        if pages > 1:
            step = gui.stepper("Page", f"{self._page + 1} of {pages}", (area.right - 260, area.bottom - 46, 260, 46))
            self._page = (self._page + step) % pages
