"""Make a formula, see what it becomes in each game, and play or export it."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from game import jobs
from game.budget import Budget
from game.errors import InputError, counted
from game.files import first_free
from game.logic.dimacs import format_dimacs, parse_dimacs
from game.logic.expression import parse_expression
from game.logic.formula import Formula
from game.logic.presets import PRESETS
from game.logic.solver import satisfy
from game.maps.level import Level
from game.modes import MODE_NAMES, mode_named
from game.play.mode import Size
from game.play.puzzle import excess, formula_puzzle, reduce_formula
from game.store.shelves import own_folder
from game.ui.app import App, Scene
from game.ui.gui import Gui, grid
from game.ui.scenes.browser import Browser
from game.ui.scenes.dialogs import Item, Menu, Waiting
from game.ui.scenes.opening import Request, open_request
from game.ui.scenes.page import draw_page
from game.ui.scenes.random_dialog import RandomFormula, Recipe
from game.ui.task import Task
from game.ui.text_field import TextField
from game.ui.theme import DUSK, GREEN, GREY, MIST, ORANGE, PAPER, RED, Colour, mix
from game.ui.view import look_of

_EXAMPLE = "(a | b) & (~a | c) & (~b | ~c)"
_SOLVE_SECONDS = 10


class Reading(NamedTuple):
    formula: Formula
    sizes: dict[str, Size]


def read_typed(text: str) -> Reading:
    """DIMACS if it has a header or holds only numbers; otherwise an expression."""
    dimacs = re.search(r"^\s*p[ \t]+\w*[cd]nf\b", text, re.I | re.M) or re.fullmatch(r"[-\d\s]*\b0\s*", text)
    formula = parse_dimacs(text) if dimacs else parse_expression(text)
    return Reading(formula, {name: mode_named(name).size(formula.compact) for name in MODE_NAMES})


class Workshop(Scene):
    def __init__(self, app: App, formula: Formula | None = None) -> None:
        super().__init__(app)
        self.field = TextField(app.draft or _EXAMPLE)
        self.reading: Reading | None = None
        self.error = ""
        self._read_text: str | None = None
        self._reader: Task[Reading] | None = None
        self._solver: Task[bool | None] | None = None
        self._random = Recipe()
        if formula:
            self.field.set(format_dimacs(formula))
            for warning in formula.warnings:
                app.notify(f"In this file, {warning}.")

    @property
    def busy(self) -> bool:
        return self._reader is not None or (self._solver is not None and not self._solver.done)

    def close(self) -> None:
        self.app.draft = self.field.text
        self._stop_solving()

    def _stop_solving(self) -> None:
        if self._solver:
            self._solver.cancel()

    def _keep_reading(self) -> None:
        if self._reader and self._reader.done:
            reader, self._reader = self._reader, None
            self._stop_solving()
            try:
                self.reading, self.error = reader.result(), ""
            except InputError as error:
                self.reading, self.error, self._solver = None, str(error), None
            else:
                clauses = self.reading.formula.compact.clauses
                self._solver = Task(lambda budget: satisfy(clauses, budget).satisfiable, _SOLVE_SECONDS)
        if self._reader is None and (text := self.field.text) != self._read_text:
            self._read_text, self._reader = text, Task(lambda budget: read_typed(text))

    def frame(self, gui: Gui, seconds: float) -> None:
        app = self.app
        area = draw_page(app, gui, "Formula workshop", "Type with | & ~ -> or ∨ ∧ ¬, or paste DIMACS")
        cards = FRect(area.left, area.bottom - area.height * 0.42, area.width, area.height * 0.42)
        field = FRect(area.topleft, (area.width - 226, cards.top - area.top - 56))
        self.field.draw(gui, field, _EXAMPLE)
        if self in app.scenes:
            self._keep_reading()
        sources: dict[str, Callable[[], Scene]] = {
            "Examples…": self._presets,
            "Random…": partial(RandomFormula, app, self._random, self.field.set),
            "Open a file…": partial(Browser, app),
            "Export…": self._exports,
        }
        for (label, scene), cell in zip(
            sources.items(), grid((field.right + 16, field.top, 210, field.height), 1, 4, 8), strict=True
        ):
            if gui.button(label, cell):
                app.push(scene())
        icon, colour, text = self._status()
        gui.sprite(f"ui/{icon}", (area.left + 4, field.bottom + 17, 20, 20), colour)
        gui.text(text, (area.left + 34, field.bottom + 27), 18, colour if self.error else PAPER, room=area.width - 34)
        for name, cell in zip(MODE_NAMES, grid(cards, len(MODE_NAMES), 1), strict=True):
            if self._card(gui, name, cell):
                self._play(name)

    def _play(self, name: str) -> None:
        text = self.field.text

        def begin(reading: Reading) -> None:
            open_request(self.app, Request(reading.formula, name))

        self.app.push(Waiting(self.app, "Reading the formula", lambda budget: read_typed(text), begin))

    def _status(self) -> tuple[str, Colour, str]:
        if self._reader:
            return "open", GREY, "Reading…"
        if self.reading is None or self._solver is None:
            return "broken" if self.error else "open", ORANGE, self.error
        formula = self.reading.formula
        counts = f"{counted(len(formula.variables), 'variables')}, {counted(len(formula.clauses), 'clauses')}"
        if not self._solver.done:
            return "open", GREY, f"{counts}. Solving…"
        return {
            True: ("satisfied", GREEN, f"{counts}. It has a solution. Pick a game to play it in."),
            False: ("broken", RED, f"{counts}. It has no solution, so its levels can be explored but not won."),
            None: ("open", GREY, f"{counts}. Whether it has a solution is unknown."),
        }[self._solver.result()]

    def _card(self, gui: Gui, name: str, area: FRect) -> bool:
        look = look_of(name)
        touch = gui.card(name, area, look.accent, mix(DUSK, look.accent, 0.08))
        width = min(area.width - 24, (area.height - 84) * 1.6)
        gui.sprite(f"{name}/emblem", FRect(0, 0, width, width / 1.6).move_to(center=(area.centerx, area.centery - 32)))
        gui.text(look.title, (area.centerx, area.bottom - 52), 20, bold=True, anchor="center")
        if self.reading:
            size = self.reading.sizes[name]
            text, colour = ("too large", ORANGE) if excess(size) else (f"{size.width:,} × {size.height:,}", MIST)
            gui.text(text, (area.centerx, area.bottom - 26), 15, colour, anchor="center", room=area.width - 8)
        return touch.activated

    def _presets(self) -> Scene:
        def take(text: str, about: str) -> None:
            self.field.set(text)
            self.app.notify(about)

        return Menu(self.app, "Examples", [Item(each.title, partial(take, each.text, each.about)) for each in PRESETS])

    def _exports(self) -> Scene:
        kinds = {".tmx": "map", ".png": "picture"}
        items = [
            Item(f"{look_of(name).title} {kind}", partial(self._export, name, suffix))
            for name in MODE_NAMES
            for suffix, kind in kinds.items()
        ]
        return Menu(self.app, "Export", items)

    def _export(self, name: str, suffix: str) -> None:
        text = self.field.text

        def work(budget: Budget) -> Path:
            formula = read_typed(text).formula
            path = first_free(own_folder(), lambda number: f"{name}-{number}{suffix}")
            mode = mode_named(name)
            built = reduce_formula(mode, formula) if suffix == ".tmx" else formula_puzzle(mode, formula)
            if budget.spent():
                raise InputError("the export took too long")
            if isinstance(built, Level):
                jobs.save_level(built, path)
            else:
                jobs.render(built, path)
            return path

        self.app.push(Waiting(self.app, "Exporting", work, lambda path: self.app.notify(f"Exported as {path}")))
