"""The win screen, with the assignment that the play found."""

from collections.abc import Callable

from pygame import FRect

from game.store.progress import level_key
from game.store.shelves import following
from game.ui.app import App
from game.ui.bindings import Command
from game.ui.gui import Gui, grid
from game.ui.level.formula_panel import draw_value, value_columns
from game.ui.scenes.dialogs import Dialog
from game.ui.scenes.level_scene import LevelScene
from game.ui.scenes.opening import Request, open_request
from game.ui.theme import GREEN, MIST, YELLOW

_WIDTH = 600
#: A few values are written large, to be read from the back of a room.
_FEW = 12


class Victory(Dialog):
    def __init__(
        self, app: App, level: LevelScene, again: Callable[[], None], record: Callable[[], None] | None
    ) -> None:
        """A win that was only watched has nothing to `record`."""
        super().__init__(app)
        self._level, self._again, self._record, self._watched = level, again, record, record is None
        puzzle, session = level.puzzle, level.session
        self.formula = puzzle.guide.formula if puzzle.guide else None
        self.values = self.formula.complete(session.choices.literals) if self.formula else frozenset()
        self._length = session.cursor - session.attempt_start
        self._next_map = None if self._watched else following(puzzle.path)

    def _summary(self) -> tuple[str, bool]:
        """The result in words, and whether it meets par."""
        puzzle = self._level.puzzle
        par, best = puzzle.level.properties.get("par"), self.app.progress.best(level_key(puzzle))
        parts = [puzzle.mode.amount(self._length)]
        parts += [f"par {par}"] if par and not puzzle.mode.real_time else []
        parts += [f"your best: {puzzle.mode.amount(best)}"] if best is not None and best < self._length else []
        return "  ·  ".join(parts), bool(par) and self._length <= int(par or 0)

    def frame(self, gui: Gui, seconds: float) -> None:
        height, most = (46, 4) if len(self.values) <= _FEW else (32, 6)
        columns = min(value_columns(gui, self.formula, _WIDTH * 30 / height), most) if self.formula else 1
        rows = -(-len(self.values) // columns)
        area = self.panel(gui, _WIDTH, 150 + (44 + height * min(rows, 7) if self.formula else 0))
        summary, at_par = self._summary()
        gui.sprite(
            "ui/star" if at_par else "ui/satisfied", (area.left, area.top + 6, 56, 56), YELLOW if at_par else GREEN
        )
        gui.text("Solved at par" if at_par else "Solved", (area.left + 74, area.top + 20), 32, bold=True)
        gui.text(summary, (area.left + 74, area.top + 55), 17, MIST)
        if self.formula:
            whose = "This play" if self._watched else "Your play"
            gui.text(f"{whose} makes every clause of the formula true:", (area.left, area.top + 102), 17, MIST)
            values = FRect(area.left, area.top + 124, area.width, area.height - 188)
            gui.scroll_by_keys("values")
            shown = gui.rows("values", values, rows, height)
            cells = grid((*values.topleft, values.width, max(height * len(shown) - 6, 1)), columns, len(shown) or 1, 6)
            for variable, cell in zip(range(shown.start * columns + 1, len(self.values) + 1), cells, strict=False):
                draw_value(gui, cell, self.formula, variable, self.values)
        self._buttons(gui, FRect(area.left, area.bottom - 48, area.width, 48))

    def _buttons(self, gui: Gui, area: FRect) -> None:
        app, level, sequel = self.app, self._level, None if self._watched else self._level.request.sequel
        choices: list[tuple[str, Callable[[], None]]] = [
            ("Leave", app.pop),
            ("Again", self._again),
            ("See the level", lambda: None),
        ]
        if next_map := self._next_map:
            choices.insert(0, ("Next level", lambda: open_request(app, Request(next_map))))
        elif sequel:
            choices.insert(0, ("Next level", lambda: open_request(app, sequel())))
        for index, ((label, run), cell) in enumerate(zip(choices, grid(area, len(choices), 1, 10), strict=True)):
            if gui.button(label, cell, None if index else level.look.accent):
                app.pop()
                run()
                return
        if gui.cancelled or Command.UNDO in gui.input.pressed:
            app.pop()
        elif Command.RECORD in gui.input.pressed and self._record:
            self._record()
