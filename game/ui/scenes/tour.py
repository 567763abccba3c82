"""A walk through the proof, on the level at hand."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.budget import Budget
from game.play.puzzle import Puzzle
from game.play.session import Session
from game.play.tour import Demonstration, demonstrations
from game.ui.app import App
from game.ui.bindings import Command, Intent
from game.ui.gui import Gui
from game.ui.level.formula_panel import Part
from game.ui.level.playback import Playback
from game.ui.level.stage import Stage
from game.ui.scenes.level_scene import TOP_BAR, LevelScene
from game.ui.scenes.opening import Request, stage_of
from game.ui.theme import MIST, NIGHT, PAPER, YELLOW
from game.ui.view import Button, look_of

_CARD = 160
_SHOW_SECONDS = 7


class Slide(NamedTuple):
    title: str
    text: str
    demonstration: Demonstration | None = None


def prepare_tour(puzzle: Puzzle, budget: Budget) -> tuple[Stage, list[Slide]]:
    look = look_of(puzzle.mode.name)
    opening = "This level was built from the formula on the right, one gadget for each of its parts."
    slides = [Slide("A formula, as a level", f"{opening} Source: {look.source}")]
    slides += [
        Slide(stop.title, stop.text, shown) for stop in look.tour for shown in demonstrations(puzzle, stop.role, budget)
    ]
    slides += [
        Slide("So a win is a solution", look.conclusion),
        Slide("Where we depart from the source", look.departures),
    ]
    return stage_of(puzzle), slides


class Tour(LevelScene):
    def __init__(self, app: App, request: Request, stage: Stage, slides: Sequence[Slide]) -> None:
        super().__init__(app, request, stage, Session(stage.view.puzzle))
        self.slides = slides
        self._show(0)

    def _show(self, index: int) -> None:
        self.index, shown = index, self.slides[index].demonstration
        self.session = Session(self.puzzle, shown.actions, shown.start) if shown else Session(self.puzzle)
        self.session.seek(0)
        self._settled = False
        self.playback = Playback(self.session, self.stage.view)
        if shown is None:
            self.stage.camera.visit(self.stage.extent)
            return
        self.playback.roll(self.playback.leisurely(_SHOW_SECONDS), delay=1 if shown.actions else 0)
        self.stage.camera.follow()

    def frame(self, gui: Gui, seconds: float) -> None:
        slide = self.slides[self.index]
        buttons: list[tuple[str, Intent]] = [
            ("Back", Button.LEFT),
            ("Again", Command.RESTART),
            ("Next", Button.RIGHT),
            ("Leave", Command.BACK),
        ]
        self.draw_top_bar(gui, f"the proof  ·  {self.index + 1} of {len(self.slides)}", buttons)
        self.playback.update(seconds)
        shown = slide.demonstration
        if shown and not (self.playback.moving or self._settled):
            self._settled = True
            (self.stage.bring_into_view if shown.actions else self.stage.visit)(shown.gadget)
        marked = [(shown.gadget, YELLOW)] if shown else []
        self.draw_level(
            gui,
            seconds,
            self.playback,
            top=TOP_BAR,
            bottom=_CARD,
            advised=shown and Part.of(shown.gadget),
            marked=marked,
        )
        self._draw_card(gui, slide)
        step = (gui.confirmed or Button.RIGHT in gui.input.pressed) - (Button.LEFT in gui.input.pressed)
        if gui.cancelled or self.index + step == len(self.slides):
            self.app.pop()
        elif step or Command.RESTART in gui.input.pressed:
            self._show(max(self.index + step, 0))

    def _draw_card(self, gui: Gui, slide: Slide) -> None:
        card = FRect(0, gui.area.bottom - _CARD, gui.area.width + 1, _CARD + 1)
        gui.fill(card, NIGHT)
        gui.fill((0, card.top, card.width * (self.index + 1) / len(self.slides), 3), self.look.accent)
        inner = card.inflate(-56, -28)
        x = inner.left + gui.text(slide.title, (inner.left, inner.top + 16), 24, PAPER, bold=True, room=inner.width)
        if slide.demonstration:
            gui.text(slide.demonstration.caption, (x + 24, inner.top + 18), 19, YELLOW, room=inner.right - x - 24)
        size = next((size for size in (20, 17) if len(gui.lines(slide.text, inner.width, size)) * size * 1.4 <= 98), 14)
        gui.paragraph(slide.text, (inner.left, inner.top + 38, inner.width, 100), size, MIST)
