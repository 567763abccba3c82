"""The frame around a level, shared by playing, watching and touring."""

import math
import sys
from collections.abc import Collection, Sequence
from functools import partial

from pygame import FRect

from game.play.gadgets import Gadget
from game.play.mode import WON
from game.play.session import Session
from game.ui.app import App, Scene
from game.ui.bindings import Command, Intent
from game.ui.gui import Gui
from game.ui.level import banner, formula_panel
from game.ui.level.banner import Banner
from game.ui.level.formula_panel import FormulaPanel, Part, gadgets_by_part
from game.ui.level.playback import Playback
from game.ui.level.stage import Stage
from game.ui.level.timeline import Timeline
from game.ui.scenes.opening import Request
from game.ui.theme import MIST, NIGHT, PAPER, RED, SLATE, YELLOW, Colour, mix
from game.ui.view import look_of

TOP_BAR = 48
STAGE_TOP = TOP_BAR + banner.HEIGHT
BOTTOM_BAR = 58
_MOST_LIT = 200


class LevelScene(Scene):
    def __init__(self, app: App, request: Request, stage: Stage, session: Session) -> None:
        super().__init__(app)
        self.request = request
        self.set_level(stage, session)

    def set_level(self, stage: Stage, session: Session) -> None:
        self.stage, self.session, self.puzzle = stage, session, session.puzzle
        self.look, self.timeline = look_of(self.puzzle.mode.name), Timeline()
        self.playback = Playback(session, stage.view)
        stage.view.preferences = dict(self.app.settings.preferences.get(self.puzzle.mode.name, {}))
        # An edited map keeps its labels, but its formula no longer says anything about it.
        self.panel = FormulaPanel(self.puzzle.guide.formula) if self.puzzle.guide else None
        self.parts = gadgets_by_part(self.puzzle.gadgets)
        self._pointed: Part | None = None

    @property
    def busy(self) -> bool:
        return self.playback.moving or self.stage.moving

    def toggle_overlay(self) -> None:
        self.app.change("overlay", not self.app.settings.overlay)

    def draw_level(
        self,
        gui: Gui,
        seconds: float,
        shown: Playback,
        *,
        top: float = STAGE_TOP,
        bottom: float = BOTTOM_BAR,
        advised: Part | None = None,
        core: Collection[int] = (),
        marked: Sequence[tuple[Gadget, Colour]] = (),
    ) -> None:
        """The stage and the formula panel, each lighting what the mouse points at in the other."""
        area = FRect(0, top, gui.area.width, gui.area.height - top - bottom)
        if Command.OVERLAY in gui.input.pressed:
            self.toggle_overlay()
        self.stage.steer(gui)
        part = None
        if self.panel and self.app.settings.overlay:
            area.width -= formula_panel.WIDTH
            if gui.input.moved != (0, 0) or gui.input.source:
                pointing = self.stage.under_mouse(gui) and not (gui.input.source or gui.input.dragging)
                gadget = self.stage.signs.at(self.stage.world(gui)) if pointing else None
                self._pointed = Part.of(gadget) if gadget else None
            beside = FRect(area.right, area.top, formula_panel.WIDTH + 1, area.height)
            self.panel.draw(gui, beside, shown.session.choices, self._pointed or advised, core)
            part = self.panel.pointed
            if self.panel.clicked:
                self.visit(self.panel.clicked)
        lit = [(gadget, RED) for number in list(core)[:_MOST_LIT] for gadget in self.parts.get(Part(number), ())]
        for each, colour in ((advised, YELLOW), (part, PAPER)):
            lit += [(gadget, colour) for gadget in self.parts.get(each or Part(), [])[:_MOST_LIT]]
        self.stage.draw(self.app, gui, area, shown, seconds, [*lit, *marked])

    def visit(self, part: Part) -> None:
        """Fly to a part: for a variable or a literal, to where it is chosen."""
        if gadgets := self.parts.get(part):
            self.stage.visit(next((gadget for gadget in gadgets if Part.of(gadget) == part), gadgets[0]))

    def draw_top_bar(self, gui: Gui, note: str, buttons: Sequence[tuple[str, Intent]]) -> None:
        """A click on a button is a press of its command, so draw this before reading the input."""
        gui.fill((0, 0, gui.area.width + 1, TOP_BAR + 1), NIGHT)
        right = gui.area.right - 8
        for label, command in reversed(buttons):
            key = self.app.key_for(command)
            key_width = gui.keycap_width(key) + 6 if key else 0
            area = FRect(0, 7, gui.width(label, 15) + key_width + 20, TOP_BAR - 14).move_to(right=right)
            touch = gui.touch(command, area, focusable=False)
            if touch.lit:
                gui.plate(area, SLATE, 8)
            if key:
                gui.keycap(key, (area.left + 8, area.centery))
            gui.text(label, (area.right - 10, area.centery), 15, PAPER if touch.lit else MIST, anchor="midright")
            if touch.activated:
                gui.input.pressed.append(command)
            right = area.left - 2
        gui.plate((16, 16, 16, 16), self.look.accent, 5)
        x = 42 + gui.text(self.puzzle.title, (42, TOP_BAR / 2), 19, bold=True, room=(right - 42) * 0.55)
        gui.text(note, (x + 16, TOP_BAR / 2 + 1), 15, MIST, room=right - x - 24)

    def plain_banner(self) -> Banner:
        """What the strip says when there is no news."""
        formula = "This level is a formula. It can be won exactly when some choice of values makes every clause true."
        text = str(self.puzzle.level.properties["intro"]) or (formula if self.puzzle.guide else self.look.tagline)
        return Banner(text, "star", self.look.accent)

    def draw_banner(self, gui: Gui, news: Banner) -> None:
        if clicked := banner.draw_banner(gui, TOP_BAR, news, self.app.key_for(news.offer[1]) if news.offer else ""):
            gui.input.pressed.append(clicked)

    def draw_bottom_bar(self, gui: Gui, controls: Sequence[tuple[Sequence[Intent] | str, str]]) -> None:
        """The timeline, which seeks when dragged, and a line of controls."""
        top = gui.area.bottom - BOTTOM_BAR
        gui.fill((0, top, gui.area.width + 1, BOTTOM_BAR + 1), NIGHT)
        position = self.timeline.draw(gui, FRect(20, top + 4, gui.area.width - 40, 20), self.session, self.look.accent)
        if position is not None:
            self.playback.jump(partial(self.session.seek, position))
            self.stage.camera.follow()
        x = 20.0
        for keys, text in controls:
            labels = control_labels(self.app, keys)
            if x + gui.width("   ".join([*labels, text]), 14) + 14 * len(labels) > gui.area.right - 12:
                break
            if labels:
                x += draw_keys(gui, labels, (x, top + 39))
                x += gui.text(text, (x + 3, top + 39), 14, MIST) + 24

    def draw_prompt(self, gui: Gui, opening: str) -> None:
        """Over the stage, the first controls of a game that waits for one of them."""
        controls = [(control_labels(self.app, keys), text.partition(";")[0]) for keys, text in self.look.controls[:2]]
        width = gui.width(opening, 19, True) + 36
        width += sum(
            gui.width(text, 19) + 23 + sum(gui.keycap_width(key) + 3 for key in keys) for keys, text in controls
        )
        area = FRect(0, 0, width, 44).move_to(midtop=(self.stage.area.centerx, self.stage.area.top + 10))
        gui.plate(area, NIGHT, 22, alpha=225)
        gui.plate(area, mix(self.look.accent, PAPER, round(2 + 2 * math.sin(gui.time * 4)) / 6), 22, edge=2)
        x = area.left + 18 + gui.text(opening, (area.left + 18, area.centery), 19, bold=True)
        for keys, text in controls:
            x += 18 + draw_keys(gui, keys, (x + 18, area.centery))
            x += 5 + gui.text(text, (x + 5, area.centery), 19)

    def announce_win(self) -> None:
        if self.request.announce and self.session.status is WON and sys.stdout:
            print(f"won after {self.session.cursor - self.session.attempt_start} {self.puzzle.mode.unit}")
            if (model := self.puzzle.model(self.session.choices, won=True)) is not None:
                print("model:", *model)
            sys.stdout.flush()


def control_labels(app: App, keys: Sequence[Intent] | str) -> list[str]:
    """Nothing for what the device in use cannot do."""
    if isinstance(keys, str):
        return [] if app.devices.using_pad else [keys]
    return [label for key in keys if (label := app.key_for(key))]


def draw_keys(gui: Gui, labels: Sequence[str], at: tuple[float, float]) -> float:
    width = 0.0
    for label in labels:
        width += gui.keycap(label, (at[0] + width, at[1])) + 3
    return width
