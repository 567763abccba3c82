"""The first screen."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from game.budget import Budget
from game.errors import InputError
from game.modes import MODE_NAMES
from game.paths import LEVELS
from game.store.progress import file_key, puzzle_of_replay
from game.store.shelves import FINALE, maps_in
from game.ui.app import App, Scene
from game.ui.gui import Gui, grid
from game.ui.scenes.browser import Browser
from game.ui.scenes.dialogs import Waiting
from game.ui.scenes.opening import Opened, Request, show, stage_of
from game.ui.scenes.page import draw_backdrop
from game.ui.scenes.settings_page import SettingsPage
from game.ui.scenes.shelf import CampaignShelf, OwnShelf
from game.ui.scenes.workshop import Workshop
from game.ui.theme import DUSK, GREY, MIST, NIGHT, PAPER, mix
from game.ui.view import look_of


class Home(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._keys = {name: [file_key(path) for path in maps_in(LEVELS / name)] for name in MODE_NAMES}
        self.reveal()
        self.focus.key = "Continue" if self._save else None

    def reveal(self) -> None:
        self._save = self.app.progress.latest_save()

    def frame(self, gui: Gui, seconds: float) -> None:
        app, area = self.app, draw_backdrop(gui)
        heading = min(area.height * 0.17, 112)
        gui.sprite("ui/icon", (area.left, area.top + heading / 2 - 40, 72, 72))
        gui.text("Hard Mode", (area.left + 88, area.top + heading / 2 - 16), 44, bold=True)
        gui.text("Six games. One very hard problem.", (area.left + 90, area.top + heading / 2 + 22), 17, MIST)
        cards = FRect(area.left, area.top + heading, area.width, area.height - heading - 72)
        for name, cell in zip(MODE_NAMES, grid(cards, 3, 2, 16), strict=False):
            if self._card(gui, name, cell):
                app.push(CampaignShelf(app, name))
        if self._save and gui.button("Continue", (area.right - 190, area.top + heading / 2 - 28, 190, 48), PAPER):
            app.push(Waiting(app, "Opening", partial(self._saved_level, self._save), partial(show, app)))
        others: dict[str, Callable[[], Scene]] = {
            "Finale": partial(CampaignShelf, app, FINALE),
            "Workshop": partial(Workshop, app),
            "My levels": partial(OwnShelf, app),
            "Open a file": partial(Browser, app),
            "Settings": partial(SettingsPage, app),
        }
        *cells, last = grid((area.left, area.bottom - 54, area.width, 46), len(others) + 1, 1)
        for (label, scene), cell in zip(others.items(), cells, strict=True):
            if gui.button(label, cell, size=16):
                app.push(scene())
        if gui.button("Quit", last, size=16):
            app.close_down_to(0)

    def _saved_level(self, path: Path, budget: Budget) -> Opened:
        replay = self.app.progress.read_save(path)
        if replay is None:
            raise InputError("The last play could not be used, and has been set aside.")
        puzzle = puzzle_of_replay(replay, path)
        return Opened(Request(path), stage_of(puzzle), self.app.progress.resume(puzzle))

    def _card(self, gui: Gui, name: str, area: FRect) -> bool:
        look = look_of(name)
        touch = gui.card(name, area, look.accent, mix(DUSK, look.accent, 0.08))
        height = min(area.height - 92, (area.width - 40) / 1.6)
        lift = 2 + 2 * math.sin(gui.time * 3) if touch.lit else 0
        gui.sprite(f"{name}/emblem", (area.centerx - height * 0.8, area.top + 16 - lift, height * 1.6, height))
        gui.text(look.title, (area.left + 20, area.bottom - 54), 24, bold=True)
        gui.text(look.tagline, (area.left + 20, area.bottom - 26), 15, MIST, room=area.width - 36)
        keys = self._keys[name]
        solved = sum(self.app.progress.best(key) is not None for key in keys)
        width = gui.text(f"{solved}/{len(keys)}", (area.right - 20, area.bottom - 53), 14, GREY, anchor="midright")
        track = FRect(area.right - width - 92, area.bottom - 56, 62, 6)
        gui.plate(track, NIGHT, 3)
        if solved:
            gui.plate((*track.topleft, max(track.width * solved / len(keys), 6), 6), look.accent, 3)
        return touch.activated
