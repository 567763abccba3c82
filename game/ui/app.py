"""The window, its loop, and its stack of scenes."""

import time
from abc import ABC, abstractmethod
from collections import deque

import pygame
from pygame import FRect, Surface

from game.paths import user_folder
from game.store.progress import Progress
from game.store.settings import STEPS, SettingsFile
from game.ui.bindings import Bindings, Command, Intent
from game.ui.gui import Focus, Gui
from game.ui.input import Appetite, Devices, Input
from game.ui.sound import Speaker
from game.ui.sprites import sprite
from game.ui.theme import NIGHT, PAPER

DESIGN_SIZE = 1280, 720
#: With no input for this many seconds, idle animation stops and the loop sleeps.
_RESTS_AFTER = 12


class Scene(ABC):
    #: Whether it fills the window. One that does not is drawn over `App.backdrop`.
    opaque = True

    def __init__(self, app: "App") -> None:
        self.app = app
        self.focus = Focus()

    @abstractmethod
    def frame(self, gui: Gui, seconds: float) -> None:
        """Take this frame's input, move on by `seconds`, and draw."""

    @property
    def busy(self) -> bool:
        """Whether something moves or is being worked on, so that the loop must not rest."""
        return False

    @property
    def appetite(self) -> Appetite:
        return "one"

    def reveal(self) -> None:
        """The scene above it has closed."""
        return

    def save(self) -> None:
        return

    def close(self) -> None:
        """The scene leaves the stack: save, and stop its work."""
        return


class App:
    def __init__(self, size: tuple[int, int] = DESIGN_SIZE) -> None:
        pygame.display.init()
        self.window = pygame.Window("Hard Mode", size, resizable=True, allow_high_dpi=True, hidden=True)
        self.window.minimum_size = 640, 360
        self.window.set_icon(sprite("ui/icon", (128, 128)))
        self.scenes: list[Scene] = []
        #: Seconds of idle animation so far.
        self.time = 0.0
        self._notices: deque[str] = deque(maxlen=8)
        self._notice_age = 0.0
        self._settings_file = SettingsFile(user_folder(), self.notify)
        self.settings = self._settings_file.load()
        self.progress = Progress(user_folder(), self.notify)
        self.devices = Devices(Bindings(self.settings.bindings))
        self.speaker = Speaker(self.settings)
        #: A dimmed picture of the last opaque scene.
        self.backdrop = Surface((1, 1))
        #: What was last typed in the workshop.
        self.draft = ""
        self._last_scene: Scene | None = None
        self._quiet_since = time.monotonic()
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)

    @property
    def surface(self) -> Surface:
        return self.window.get_surface()

    @property
    def fit(self) -> float:
        """The window's size against the design size."""
        return min(self.surface.width / DESIGN_SIZE[0], self.surface.height / DESIGN_SIZE[1])

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        self.scenes.pop().close()
        if self.scenes:
            self.scenes[-1].reveal()

    def close_down_to(self, depth: int) -> None:
        while len(self.scenes) > depth:
            self.pop()

    def quit(self) -> None:
        self.close_down_to(0)
        self.progress.flush()
        self.window.destroy()

    def notify(self, text: str) -> None:
        """Show a line over any scene for a few seconds. Any thread may call this."""
        if text not in self._notices:
            self._notices.append(text)

    def change(self, setting: str, value: object) -> None:
        setattr(self.settings, setting, value)
        self._settings_file.save(setting, value)
        if setting == "bindings":
            self.devices.bindings = Bindings(self.settings.bindings)
        elif setting == "full_screen" and value:
            self.window.set_fullscreen(desktop=True)
        elif setting == "full_screen":
            self.window.set_windowed()

    def key_for(self, intent: Intent) -> str:
        return self.devices.bindings.label(intent, self.devices.using_pad)

    def rest(self) -> None:
        """Sleep until there is input, if nothing has moved for a while."""
        if self.scenes[-1].busy or self._notices:
            self._quiet_since = time.monotonic()
        elif self.resting:
            self.devices.wait(0.4)

    @property
    def resting(self) -> bool:
        return time.monotonic() - self._quiet_since > (1.5 if self.settings.reduced_motion else _RESTS_AFTER)

    def step(self, seconds: float) -> Input:
        """One frame of the top scene."""
        scene, surface = self.scenes[-1], self.surface
        if scene is not self._last_scene:
            self._hand_over(scene)
        input = self.devices.poll(seconds, surface.width / self.window.size[0], scene.appetite)
        if input.lively:
            self._quiet_since = time.monotonic()
        if not (self.settings.reduced_motion or self.resting):
            self.time += seconds
        # In a small window, text shrinks only once the layout has no more room to give.
        ui = max(self.fit * self.settings.text_size / 100, min(self.fit * max(STEPS["text_size"]) / 100, 1))
        gui = Gui(surface, ui, input, scene.focus, self.time)
        scene.frame(gui, seconds)
        gui.finish()
        if gui.activated:
            self.speaker.play("click")
        if self._notices:
            self._flip_with_notice(gui, seconds)
        else:
            self.window.flip()
        if Command.FULL_SCREEN in input.pressed:
            self.change("full_screen", not self.settings.full_screen)
        return input

    def _hand_over(self, scene: Scene) -> None:
        if self._last_scene and self._last_scene.opaque and not scene.opaque:
            self.backdrop = self.surface.copy()
            self.backdrop.fill((120, 120, 135), special_flags=pygame.BLEND_RGB_MULT)
        self.devices.let_go()
        self._last_scene = scene

    def _flip_with_notice(self, gui: Gui, seconds: float) -> None:
        """The notice is rubbed out again, so that it stays in no backdrop."""
        text = self._notices[0]
        lines = gui.lines(text, 700, 16)[:5]
        width = max((gui.width(line, 16) for line in lines), default=0) + 36
        area = FRect(0, 0, width, len(lines) * 22.4 + 20).move_to(midbottom=(gui.area.centerx, gui.area.bottom - 84))
        covered = gui.part(area)
        under = covered.copy()
        gui.plate(area, PAPER)
        gui.paragraph(text, area.inflate(700 - width, -20), 16, NIGHT, "center")
        self.window.flip()
        covered.blit(under)
        self._notice_age += seconds
        if self._notice_age > (1.5 + len(text) / 18) / min(len(self._notices), 2):
            self._notices.popleft()
            self._notice_age = 0
