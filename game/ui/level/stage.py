"""The level itself on the screen: its view under a camera, with labels, highlights and a minimap."""

from collections.abc import Sequence
from typing import Any

from pygame import FRect, Surface, Vector2

from game.memory import exempt_from_collection
from game.play.gadgets import Gadget
from game.ui.app import App
from game.ui.bindings import Command
from game.ui.canvas import Canvas, Point
from game.ui.gui import Gui
from game.ui.level.camera import Camera
from game.ui.level.particles import Particles
from game.ui.level.playback import Playback
from game.ui.signs import Signs
from game.ui.theme import DUSK, NIGHT, PAPER, STONE, Colour, series_colour
from game.ui.view import Effect, View

_MINIMAP_SHARE = 0.19
#: The share of a frame that may go on painting scenery which has just come into view.
_PAINTING_SHARE = 0.1


def thumbnail(view: View[Any], size: tuple[int, int], area: FRect) -> Canvas:
    """The start of a level, fitted to a new surface."""
    canvas = Canvas.showing(Surface(size), area.center, min(size[0] / area.width, size[1] / area.height))
    start = view.puzzle.rules.start()
    view.draw(canvas, start, start, 1)
    return canvas


class Stage:
    """Making one takes time on a large level, so it is done off the main thread."""

    def __init__(self, view: View[Any]) -> None:
        self.view = view
        self.signs = Signs(view)
        self.camera = Camera()
        self.particles = Particles()
        self.extent = view.extent().inflate(2, 2)
        self.area = FRect()
        self._canvas: Canvas | None = None
        self._minimap: Canvas | None = None
        self._minimap_area = self._switches_area = FRect()
        self._bounds = dict(zip(self.signs.gadgets, self.signs.bounds, strict=True))
        exempt_from_collection()

    @property
    def moving(self) -> bool:
        return self.camera.moving or bool(self.particles.alive)

    def bounds(self, gadget: Gadget) -> FRect:
        return self._bounds.get(gadget) or self.view.bounds(gadget)

    def world(self, gui: Gui) -> Point:
        corner = gui.pixels(self.area).topleft
        return (
            self._canvas.world((gui.input.mouse[0] - corner[0], gui.input.mouse[1] - corner[1]))
            if self._canvas
            else (0, 0)
        )

    def under_mouse(self, gui: Gui) -> bool:
        return gui.over(self.area) and not (gui.over(self._minimap_area) or gui.over(self._switches_area))

    def visit(self, gadget: Gadget) -> None:
        self.view.visited = gadget
        self.camera.visit(self.bounds(gadget).inflate(5, 5))

    def bring_into_view(self, gadget: Gadget) -> None:
        if self._canvas and self._canvas.visible().contains(self.bounds(gadget)):
            self.view.visited = gadget
            self.camera.look_at((self.camera.centre.x, self.camera.centre.y))
        else:
            self.visit(gadget)

    def celebrate(self) -> None:
        if self._canvas:
            seen = self._canvas.visible()
            for number in range(1, 9):
                place = seen.left + seen.width * number / 9, seen.top + seen.height * (0.3 + 0.15 * (number % 3))
                self.particles.burst(Effect(None, place, 22, series_colour(number)), force=max(seen.height / 8, 1))

    def steer(self, gui: Gui) -> None:
        """The player's own camera moves."""
        input = gui.input
        if self._canvas is None:
            return
        if input.panning and input.moved != (0, 0):
            self.camera.pan(input.moved)
        if input.wheel and gui.over(self.area):
            self.camera.zoom(1.25**input.wheel, self.world(gui), self.extent)
        if steps := (Command.ZOOM_IN in input) - (Command.ZOOM_OUT in input):
            self.camera.zoom(1.25**steps, None, self.extent)
        if Command.FIT in input.pressed:
            self.camera.reset()
        if Command.MAP in input.pressed:
            self.toggle_overview()

    def toggle_overview(self) -> None:
        if self.camera.visiting == self.extent:
            self.camera.follow()
        else:
            self.camera.visit(self.extent)

    def draw(
        self, app: App, gui: Gui, area: FRect, playback: Playback, seconds: float, lit: Sequence[tuple[Gadget, Colour]]
    ) -> None:
        state, calm = playback.session.state, app.settings.reduced_motion
        if width := self.view.aside_width:
            aside = gui.part((*area.topleft, width, area.height))
            aside.fill(DUSK)
            self.view.draw_aside(aside, state, gui.ui)
        self.area = FRect(area.left + width, area.top, area.width - width, area.height)
        surface = gui.part(self.area)
        readable, largest = (scale * app.fit for scale in self.view.scales)
        if self.camera.following:
            self.view.visited = None
        self.camera.frame(self.view.shot(state), surface.size, readable, largest)
        self.camera.glide(seconds * max(playback.speed, 1) ** 0.5, at_once=calm)
        centre = self.camera.centre
        canvas = Canvas.showing(surface, (centre.x, centre.y), self.camera.scale, app.time, gui.ui)
        # A level's first picture, and any that the camera cuts to, is drawn whole.
        if self._canvas and not calm:
            canvas = canvas.hurried(seconds * _PAINTING_SHARE, self.camera.zooming)
        self._canvas = canvas
        self.view.draw(canvas, playback.before, state, 1 if calm else playback.blend)
        visible, rim = canvas.visible(), 2 * gui.ui / canvas.scale
        for gadget, colour in lit:
            if visible.colliderect(bounds := self.bounds(gadget)):
                canvas.outline(bounds.inflate(rim, rim), NIGHT, 5)
                canvas.outline(bounds, colour, 2.5)
        self.signs.draw(canvas, state)
        for effect in playback.effects:
            if effect.sound:
                app.speaker.play(effect.sound)
            if not calm:
                self.particles.burst(effect)
        playback.effects.clear()
        self.particles.draw(canvas, seconds)
        self._draw_switches(gui)
        self._minimap_area = FRect()
        seen = visible.clip(self.extent)
        if app.settings.overlay and seen.width * seen.height < 0.6 * self.extent.width * self.extent.height:
            self._draw_minimap(gui, visible)

    def _draw_switches(self, gui: Gui) -> None:
        """The view's own settings, for the mouse, in the top left corner."""
        area = self._switches_area = FRect(self.area.left + 10, self.area.top + 10, 0, 28)
        for name, label in self.view.switches.items():
            area = FRect(area.right, area.top, gui.width(label, 13) + 42, area.height)
            self._switches_area = self._switches_area.union(area)
            touch, on = gui.touch(name, area, focusable=False), self.view.preferences.get(name) is True
            gui.plate(area, STONE if touch.lit else NIGHT, 8, alpha=225)
            gui.sprite("ui/satisfied" if on else "ui/open", (area.left + 8, area.centery - 8, 16, 16))
            gui.text(label, (area.left + 31, area.centery), 13)
            if touch.activated:
                self.view.preferences[name] = not on

    def _draw_minimap(self, gui: Gui, visible: FRect) -> None:
        scale = min(self.area.width / self.extent.width, self.area.height / self.extent.height * 1.35) * _MINIMAP_SHARE
        size = max(self.extent.width * scale, 28), max(self.extent.height * scale, 28)
        area = self._minimap_area = FRect((0, 0), size).move_to(bottomright=Vector2(self.area.bottomright) - (12, 12))
        rect = gui.pixels(area)
        if self._minimap is None or self._minimap.surface.size != rect.size:
            self._minimap = thumbnail(self.view, rect.size, self.extent)
        gui.plate(area.inflate(8, 8), NIGHT, 6)
        gui.plate(area.inflate(8, 8), STONE, 6, edge=1)
        minimap = Canvas(gui.part(area), self._minimap.scale, self._minimap.origin, ui=gui.ui)
        minimap.surface.blit(self._minimap.surface)
        least = 4 * gui.ui / minimap.scale
        minimap.outline(visible.inflate(least, least).clip(minimap.visible()), PAPER, 1.5)
        gui.touch("minimap", area, focusable=False)
        if gui.input.dragging and gui.focus.armed == "minimap":
            self.camera.look_at(minimap.world((gui.input.mouse[0] - rect.left, gui.input.mouse[1] - rect.top)))
