"""The whole window on SDL's dummy display, stepped a frame at a time with posted events."""

import time

import pygame

from game.logic.expression import parse_expression
from game.ui import gui as gui_module
from game.ui.app import App
from game.ui.launch import turn
from game.ui.scenes.dialogs import Waiting
from game.ui.scenes.home import Home
from game.ui.scenes.opening import Request, open_request

PAD = {
    "a": pygame.CONTROLLER_BUTTON_A,
    "b": pygame.CONTROLLER_BUTTON_B,
    "y": pygame.CONTROLLER_BUTTON_Y,
    "start": pygame.CONTROLLER_BUTTON_START,
    "up": pygame.CONTROLLER_BUTTON_DPAD_UP,
    "down": pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    "left": pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    "right": pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}


FORMULA = "(a | b) & ~a"


def do(play, text):
    """Play these actions as one gesture."""
    play.playback.perform(text.split())
    play.playback.finish()


def post(kind, **fields):
    pygame.event.post(pygame.Event(kind, **fields))


class Harness:
    def __init__(self, size):
        self.app = App(size)
        self.app.push(Home(self.app))
        self.frames(1)

    @property
    def scene(self):
        return self.app.scenes[-1]

    @property
    def scene_name(self):
        return type(self.scene).__name__

    def frames(self, count, seconds=1 / 60):
        for _ in range(count):
            if self.app.scenes:
                turn(self.app, seconds)

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"timed out in {self.scene_name}"
            # Long frames, as on a slow machine, get through animations with less drawing.
            self.frames(1, 5 / 60)
            time.sleep(0.001)

    def settle(self):
        """Until nothing is being opened, thought about or played out."""

        def working():
            coach, playback = getattr(self.scene, "coach", None), getattr(self.scene, "playback", None)
            return (
                isinstance(self.scene, Waiting)
                or (coach and (coach.doing or self.scene.lookout.busy))
                or (playback and playback.queued)
            )

        self.frames(1)
        self.until(lambda: not working())
        self.frames(1)

    def open(self, source, mode=None, **options):
        formula = parse_expression(source) if mode else source
        open_request(self.app, Request(formula, mode, **options))
        self.settle()
        return self.scene

    def down(self, name, mod=0):
        post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod)
        self.frames(1)

    def up(self, name):
        post(pygame.KEYUP, key=pygame.key.key_code(name), mod=0)
        self.frames(1)

    def key(self, *names, mod=0):
        for name in names:
            self.down(name, mod)
            self.up(name)

    def pad(self, *names):
        for name in names:
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                post(kind, button=PAD[name], instance_id=0)
                self.frames(1)

    def keystrokes(self, text):
        """As a keyboard sends it: each key, then its text."""
        for character in text:
            post(pygame.KEYDOWN, key=ord(character), mod=0)
            post(pygame.TEXTINPUT, text=character)
            post(pygame.KEYUP, key=ord(character), mod=0)
            self.frames(1)

    def pad_to(self, wanted):
        """Steer the focus to a widget with the d-pad alone, trying each way from each widget that is reached."""
        focus = self.scene.focus
        reached = [focus.key]
        for key in reached:
            for direction in ("down", "up", "right", "left"):
                if focus.key != wanted:
                    focus.key = key
                    self.pad(direction)
                    reached += [focus.key] * (focus.key not in reached)
        assert focus.key == wanted
        self.pad("a")
        self.settle()

    def type(self, text):
        post(pygame.TEXTINPUT, text=text)
        self.frames(1)

    def mouse(self, kind, position, button=1):
        post(kind, pos=tuple(position), button=button)
        self.frames(1)

    def click(self, position):
        for kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.mouse(kind, position)

    def drop(self, path):
        post(pygame.DROPFILE, file=str(path))
        self.settle()

    def texts(self):
        """What one frame writes with the interface's text, and where."""
        seen, original = {}, gui_module.Gui.text

        def spy(gui, text, at, *arguments, **options):
            seen[text] = (at[0] * gui.ui + (2 if options.get("anchor", "midleft") == "midleft" else -2), at[1] * gui.ui)
            return original(gui, text, at, *arguments, **options)

        gui_module.Gui.text = spy
        try:
            self.frames(1)
        finally:
            gui_module.Gui.text = original
        return seen

    def words(self):
        return " ".join(self.texts())

    def press(self, label):
        """Click on a text."""
        self.click(self.texts()[label])
        self.settle()

    def quit(self):
        self.app.quit()
