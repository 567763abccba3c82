"""The first screen."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.budget import Budget
from game.errors import InputError
from game.maps.reader import maps_in
from game.modes import MODE_NAMES
from game.paths import LEVELS
from game.store.progress import file_key, puzzle_of_replay
from game.store.shelves import FINALE
from game.ui.app import App, Scene
from game.ui.gui import Gui, grid
from game.ui.scenes.browser import Browser
from game.ui.scenes.dialogs import Waiting
from game.ui.scenes.opening import Opened, Request, show, stage_of
from game.ui.scenes.page import draw_backdrop
from game.ui.scenes.settings_page import SettingsPage
from game.ui.scenes.shelf import CampaignShelf, OwnShelf
from game.ui.scenes.workshop import Workshop
from game.ui.theme import DUSK, MIST, NIGHT, PAPER, mix, series_colour
from game.ui.view import look_of


class Home(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._keys = {name: [file_key(path) for path in maps_in(LEVELS / name)] for name in MODE_NAMES}
        self.focus.key = "Continue" if app.progress.latest_save else None

    def frame(self, gui: Gui, seconds: float) -> None:
        app, area = self.app, draw_backdrop(gui)
        _draw_motes(gui)
        heading = min(max(area.height * 0.17, 96), 112)
        _draw_title(
            gui, area.left, area.top + heading / 2 - 4, 0 if app.resting or app.settings.reduced_motion else gui.time
        )
        cards = FRect(area.left, area.top + heading, area.width, area.height - heading - 72)
        for name, cell in zip(MODE_NAMES, grid(cards, 3, 2, 16), strict=False):
            if self._card(gui, name, cell):
                app.push(CampaignShelf(app, name))
        button = FRect(area.right - 190, area.top + heading / 2 - 28, 190, 48)
        if app.progress.latest_save and gui.button("Continue", button, PAPER):
            app.push(Waiting(app, "Opening", self._saved_level, partial(show, app)))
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

    def _saved_level(self, budget: Budget) -> Opened:
        self.app.progress.flush()
        if (path := self.app.progress.latest_save) is None:
            raise InputError("No play is in progress.")
        replay = self.app.progress.read_save(path)
        if replay is None:
            raise InputError("The last play could not be used, and has been set aside.")
        puzzle = puzzle_of_replay(replay, path)
        return Opened(Request(path), stage_of(puzzle), self.app.progress.resume(puzzle))

    def _card(self, gui: Gui, name: str, area: FRect) -> bool:
        look = look_of(name)
        touch = gui.card(name, area, look.accent, mix(DUSK, look.accent, 0.08))
        height = min(area.height - 92, (area.width - 40) / 1.6)
        lift = 7 * abs(math.sin(gui.time * 4)) if touch.lit else 2 * math.sin(gui.time * 1.5 + area.centerx / 130)
        gui.sprite(f"{name}/emblem", (area.centerx - height * 0.8, area.top + 16 - lift, height * 1.6, height))
        gui.text(look.title, (area.left + 20, area.bottom - 54), 24, bold=True)
        gui.text(look.tagline, (area.left + 20, area.bottom - 26), 15, MIST, room=area.width - 36)
        keys = self._keys[name]
        solved = sum(self.app.progress.best(key) is not None for key in keys)
        width = gui.text(f"{solved}/{len(keys)}", (area.right - 20, area.bottom - 53), 14, MIST, anchor="midright")
        track = FRect(area.right - width - 92, area.bottom - 56, 62, 6)
        gui.plate(track, NIGHT, 3)
        if solved:
            gui.plate((*track.topleft, max(track.width * solved / len(keys), 6), 6), look.accent, 3)
        return touch.activated


def _draw_title(gui: Gui, left: float, middle: float, time: float) -> None:
    """Every few seconds a hop runs through the letters, and lends each a game's colour."""
    gui.sprite("ui/icon", (left, middle - 36, 72, 72))
    title = "Hard Mode"
    for index, letter in enumerate(title):
        hop = round(8 * math.sin(math.pi * min(max((time % 4 - 0.5) * 2 - index / 6, 0), 1)))
        at = left + 88 + gui.width(title[: index + 1], 44, True) - gui.width(letter, 44, True), middle - 12 - hop
        gui.text(letter, at, 44, mix(PAPER, series_colour(index + 1), hop / 8), bold=True)
    gui.text("Six games. One very hard problem.", (left + 90, middle + 26), 17, MIST)


def _draw_motes(gui: Gui) -> None:
    """Specks of colour that rise behind the cards, spread by the golden ratio."""
    for number in range(40):
        size = 6 + number % 4 * 3
        x = number * 0.618 % 1 * gui.area.width + 14 * math.sin(gui.time * 0.6 + number)
        y = (number * 0.29 - gui.time * size / 400) % 1 * (gui.area.height + 20) - 20
        gui.sprite("ui/spark", (x, y, size, size), mix(DUSK, series_colour(number), size / 30))
