"""The formula beside the level, with the player's choices so far."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from pygame import FRect

from game.logic.formula import Assignment, Clause, Formula
from game.play.gadgets import Gadget
from game.play.mode import Choices
from game.ui.gui import Gui, grid
from game.ui.theme import DUSK, GREEN, GREY, MIST, NIGHT, PAPER, RED, SLATE, STONE, Colour, mix, series_colour

WIDTH = 290
_ROW = 30

Standing = Literal["open", "satisfied", "broken"]
_COLOURS: dict[Standing, Colour] = {"open": GREY, "satisfied": GREEN, "broken": RED}


class Part(NamedTuple):
    """A part of the formula: a clause, a variable, a literal, or a literal in one clause."""

    clause: int = 0
    literal: int = 0
    variable: int = 0

    @classmethod
    def of(cls, gadget: Gadget) -> "Part":
        return cls(gadget.clause, gadget.literal, 0 if gadget.literal else gadget.variable)


def standing(clause: Clause, true: Assignment) -> Standing:
    if not true.isdisjoint(clause):
        return "satisfied"
    return "broken" if all(-literal in true for literal in clause) else "open"


def gadgets_by_part(gadgets: Sequence[Gadget]) -> dict[Part, list[Gadget]]:
    """What lights up for each part."""
    found: dict[Part, list[Gadget]] = defaultdict(list)
    for gadget in gadgets:
        variable = abs(gadget.literal) or gadget.variable
        for part in {Part.of(gadget), Part(literal=gadget.literal), Part(variable=variable)} - {Part()}:
            found[part].append(gadget)
    return dict(found)


def draw_value(gui: Gui, area: FRect, formula: Formula, variable: int, true: Assignment, final: bool = True) -> None:
    """A variable and its value. An outline in place of a fill is a value that can still change."""
    colour, value = series_colour(variable), "true" if variable in true else "false" if -variable in true else "?"
    solid = final and value != "?"
    gui.plate(area, colour if solid else SLATE, 7)
    if value != "?" and not final:
        gui.plate(area, colour, 7, edge=1.5)
    size = area.height * 0.6
    width = gui.text(
        value, (area.right - size / 2, area.centery), size - 2, NIGHT if solid else MIST, anchor="midright"
    )
    at, room = (area.left + size / 2, area.centery), area.width - width - size - 1
    gui.text(formula.name(variable), at, size, NIGHT if solid else colour, bold=True, room=room)


def value_columns(gui: Gui, formula: Formula, width: float) -> int:
    longest = max((gui.width(formula.name(variable), 15, True) for variable in formula.variables[-40:]), default=0)
    return max(int((width + 5) // (min(longest, 150) + 56)), 1)


class FormulaPanel:
    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._choices: Choices | None = None
        self._true: Assignment = frozenset()
        self._counts: Counter[Standing] = Counter()
        self._followed = Part()
        #: The part under the mouse, and the one just clicked.
        self.pointed: Part | None = None
        self.clicked: Part | None = None

    def draw(self, gui: Gui, area: FRect, choices: Choices, lit: Part | None, core: Collection[int]) -> None:
        follow = None
        if choices is not self._choices:
            if self._choices is None or choices[:2] != self._choices[:2]:
                self._true = choices.literals
                self._counts = Counter(standing(clause, self._true) for clause in self._formula.clauses)
            self._choices, follow = choices, choices.clause or None
        if (wanted := lit or Part(min(core, default=0))) != self._followed:
            self._followed, follow = wanted, wanted.clause or follow
        self.pointed = self.clicked = None
        gui.fill(area, DUSK)
        gui.fill((*area.topleft, 2, area.height), NIGHT)
        inner = area.inflate(-32, -20)
        gui.text("VARIABLES", (inner.left, inner.top + 10), 12, GREY, bold=True)
        below = self._draw_variables(
            gui, FRect(inner.left, inner.top + 26, inner.width, inner.height * 0.3), choices, lit
        )
        gui.text("CLAUSES", (inner.left, below + 20), 12, GREY, bold=True)
        summary = f"{self._counts['satisfied']} of {len(self._formula.clauses)} satisfied"
        summary += f", {self._counts['broken']} broken" if self._counts["broken"] else ""
        gui.text(summary, (inner.right, below + 20), 13, MIST, anchor="midright", room=inner.width - 66)
        rows = FRect(inner.left, below + 36, inner.width, inner.bottom - below - 30)
        shown = gui.rows("clauses", rows, len(self._formula.clauses), _ROW, follow and follow - 1)
        for place, index in enumerate(shown):
            row = FRect(rows.left - 6, rows.top + place * _ROW, rows.width + 6, _ROW - 2)
            self._draw_clause(gui, row, index + 1, lit or Part(), index + 1 in core)

    def _touch(self, gui: Gui, part: Part, area: FRect) -> bool:
        touch = gui.touch(part, area, focusable=False)
        self.pointed = part if touch.lit else self.pointed
        self.clicked = part if touch.activated else self.clicked
        return touch.lit

    def _draw_variables(self, gui: Gui, area: FRect, choices: Choices, lit: Part | None) -> float:
        count, columns = len(self._formula.variables), value_columns(gui, self._formula, area.width)
        rows = gui.rows("variables", area, -(-count // columns), _ROW)
        cells = grid((*area.topleft, area.width, len(rows) * _ROW - 5), columns, len(rows) or 1, 5)
        for variable, cell in zip(range(rows.start * columns + 1, count + 1), cells, strict=False):
            draw_value(
                gui, cell, self._formula, variable, self._true, not choices.final.isdisjoint((variable, -variable))
            )
            if self._touch(gui, Part(variable=variable), cell) or (
                lit and variable in (lit.variable, abs(lit.literal))
            ):
                gui.plate(cell.inflate(4, 4), PAPER, 8, edge=1.5)
        return area.top + len(rows) * _ROW

    def _draw_clause(self, gui: Gui, row: FRect, number: int, lit: Part, at_fault: bool) -> None:
        clause = self._formula.clauses[number - 1]
        state = standing(clause, self._true)
        # Pointing at the number means the clause; pointing at a literal means that literal.
        gutter = 34 + gui.width(str(len(self._formula.clauses)), 12)
        pointed = self._touch(gui, Part(number), FRect(row.topleft, (gutter, row.height))) or gui.over(row)
        if at_fault:
            gui.plate(row, mix(DUSK, RED, 0.22), 6)
            gui.plate(row, RED, 6, edge=1)
        elif pointed or lit.clause == number:
            gui.plate(row, SLATE, 6)
        gui.sprite(f"ui/{state}", (row.left + 5, row.centery - 9, 18, 18), _COLOURS[state])
        gui.text(str(number), (row.left + gutter - 6, row.centery), 12, GREY, anchor="midright")
        x = row.left + gutter + 2
        names = [self._formula.name(literal) for literal in clause[:12]]
        size = 16 if sum(gui.width(name, 16, True) + 21 for name in names) - 21 < row.right - x else 13
        room = max((row.right - x) / max(len(clause), 1) - 8, 48) if size < 16 else row.width
        for index, (literal, name) in enumerate(zip(clause, names, strict=False)):
            if index:
                x += gui.text("∨", (x + size / 4, row.centery), size - 2, GREY) + size / 2
            if x + min(gui.width(name, size, True), room) > row.right - 2:
                gui.text("…", (x - 2, row.centery), size, GREY)
                break
            x += self._draw_literal(gui, Part(number, literal), (x, row.centery), size, room, lit)
        if not clause:
            gui.text("empty, so never true", (x, row.centery), 14, GREY)
        if pointed and self.pointed is None:
            self._touch(gui, Part(number), row)

    def _draw_literal(self, gui: Gui, part: Part, at: tuple[float, float], size: int, room: float, lit: Part) -> float:
        """True is underlined and false is struck out, so that neither is told by colour alone."""
        literal, colour = part.literal, series_colour(abs(part.literal))
        false = -literal in self._true
        width = gui.text(self._formula.name(literal), at, size, mix(colour, DUSK, 0.5 * false), bold=True, room=room)
        if false or literal in self._true:
            gui.fill((at[0], at[1] + (0 if false else 9), width, 2), MIST if false else colour)
        area = FRect(at[0] - 3, at[1] - 13, width + 6, 26)
        if self._touch(gui, part, area) or lit in (part, Part(literal=literal), Part(variable=abs(literal))):
            gui.plate(area, STONE if lit.variable else PAPER, 6, edge=1.5)
        return width
