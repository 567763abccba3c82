"""Picking a file, by keys, mouse or pad."""

import os
from pathlib import Path

from pygame import FRect

from game.logic.dimacs import COMPRESSIONS
from game.maps.reader import MAP_SUFFIXES
from game.ui.app import App, Scene
from game.ui.gui import Gui
from game.ui.scenes.opening import Request, open_request
from game.ui.scenes.page import draw_page
from game.ui.theme import GREY, MIST, PAPER, SLATE, YELLOW

_SUFFIXES = (".cnf", ".dimacs", ".txt", ".replay", *MAP_SUFFIXES, *COMPRESSIONS)
_ROW = 36


class Browser(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.folder = Path.cwd()
        self._rows: list[tuple[str, Path, bool]] = []
        self._selected = 0
        self._enter(self.folder)

    def _enter(self, folder: Path) -> None:
        try:
            found = [(not each.is_dir(), each.name) for each in os.scandir(folder) if not each.name.startswith(".")]
        except OSError as error:
            self.app.notify(f"{folder}: {(error.strerror or 'cannot be read').lower()}")
            return
        self.folder, self._selected, self.focus.scroll = folder, 0, {}
        self._rows = [("Up one folder", folder.parent, True), ("Home folder", Path.home(), True)]
        self._rows += [
            (name, folder / name, not is_file)
            for is_file, name in sorted(found, key=lambda each: (each[0], each[1].lower()))
            if not is_file or name.lower().endswith(_SUFFIXES)
        ]

    def frame(self, gui: Gui, seconds: float) -> None:
        area = draw_page(self.app, gui, "Open a file", "a formula, a map or a replay; or drop one on the window")
        gui.text(str(self.folder), (area.left, area.top + 8), 16, MIST, room=area.width)
        area = FRect(area.left, area.top + 32, area.width - 12, area.height - 32)
        steps = {"up": -1, "down": 1, "left": -10, "right": 10}
        step = sum(steps[name] for name in gui.directions)
        self._selected = min(max(self._selected + step, 0), len(self._rows) - 1)
        chosen = self._selected if gui.confirmed else None
        for place, index in enumerate(gui.rows("files", area, len(self._rows), _ROW, self._selected if step else None)):
            row = FRect(area.left, area.top + place * _ROW, area.width, _ROW - 2)
            name, _, is_folder = self._rows[index]
            touch = gui.touch(index, row, focusable=False)
            if touch.lit and gui.input.moved != (0, 0):
                self._selected = index
            if index == self._selected:
                gui.plate(row, SLATE, 8)
            gui.sprite(
                "ui/folder" if is_folder else "ui/file",
                (row.left + 10, row.top + 7, 20, 20),
                YELLOW if is_folder else GREY,
            )
            gui.text(name, (row.left + 42, row.centery), 17, PAPER if index > 1 else MIST, room=row.width - 50)
            chosen = index if touch.activated else chosen
        if chosen is not None:
            _, path, is_folder = self._rows[chosen]
            if is_folder:
                self._enter(path)
            else:
                open_request(self.app, Request(path))
