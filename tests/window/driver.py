"""Drives the real window under Xvfb, with real key and mouse events.

    with display() as screen, screen.game("play", "level.tmx", data=tmp_path) as window:
        window.key("Right", "Right", "shift+Up")        # xdotool's names, one after another
        window.hold("Right", seconds=0.5)               # or window.down(...) and window.up(...)
        window.click(*window.pixel_of(puzzle, 3.5, 2.5))
        window.screenshot("/tmp/shot.png")
        window.wait_for_win()

The window is 1280 x 720 with no border. In a test, use the `screen` fixture of tests/conftest.py, which skips
where Xvfb, xdotool or openbox is missing. `wait_for_win` watches the data folder for the solved level, and
`saved_actions` gives the play so far once the game has saved it (every two seconds).
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from pygame import Surface

from game.play.replay_file import read_replay
from game.ui.canvas import Canvas
from game.ui.level import formula_panel
from game.ui.level.camera import Camera
from game.ui.scenes.level_scene import BOTTOM_BAR, STAGE_TOP
from game.ui.view import look_of
from tests.support import ROOT

HAS_TOOLS = all(map(shutil.which, ("Xvfb", "xdotool", "openbox")))
SIZE = 1280, 720


def wait_until(condition, seconds=60, what="the condition"):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"timed out waiting for {what}"
        time.sleep(0.05)
    return result


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def display():
    quiet = {"stderr": subprocess.DEVNULL}
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1200x24", "-nolisten", "tcp", "-noreset"]
    with _running(command, stdout=subprocess.PIPE, **quiet) as server:
        environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().decode().strip()}"}
        environment |= {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        with _running(["openbox"], env=environment, stdout=subprocess.DEVNULL, **quiet):
            screen = Screen(environment)
            wait_until(lambda: screen.xdotool("get_num_desktops", check=False), what="the window manager")
            yield screen


class Screen:
    def __init__(self, environment):
        self.environment = environment

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, check=check).stdout.strip()

    @contextmanager
    def game(self, *arguments, data, program=(sys.executable, "-m", "game"), cwd=ROOT):
        environment = {**self.environment, "HARDMODE_DATA": str(data)}
        with _running(
            [*program, *map(str, arguments)], env=environment, cwd=cwd, stdout=subprocess.PIPE, text=True
        ) as process:
            yield Window(self, process, Path(data))
        assert not Path(data, "hardmode.log").exists(), Path(data, "hardmode.log").read_text()


class Window:
    def __init__(self, screen, process, data):
        self.screen, self.process, self.data = screen, process, data
        self.xdotool = screen.xdotool
        self.id = wait_until(self._find, what="the window")
        self.settle(1)

    def _find(self):
        assert self.process.poll() is None, "the game ended before it opened a window"
        found = self.xdotool("getactivewindow", check=False)
        return found if found and self.xdotool("getwindowname", found, check=False) == "Hard Mode" else None

    def settle(self, seconds=0.6):
        time.sleep(seconds)

    def key(self, *keys, gap=0.06):
        self.xdotool("key", "--delay", round(gap * 1000), *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 30, text)

    def down(self, *keys):
        self.xdotool("keydown", *keys)

    def up(self, *keys):
        self.xdotool("keyup", *keys)

    def hold(self, *keys, seconds):
        self.xdotool("keydown", *keys, "sleep", seconds, "keyup", *keys)

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.id, round(x), round(y), "sleep", 0.05)

    def click(self, x, y, button=1):
        self.move(x, y)
        self.xdotool("click", button, "sleep", 0.05)

    def drag(self, start, end, button=1):
        self.move(*start)
        self.xdotool("mousedown", button, "sleep", 0.05)
        self.move(*end)
        self.xdotool("mouseup", button, "sleep", 0.05)

    def resize(self, width, height):
        self.xdotool("windowmove", self.id, 0, 0, "windowsize", "--sync", self.id, width, height)
        self.settle()

    def screenshot(self, path):
        """Needs ImageMagick."""
        self.settle(0.4)
        subprocess.run(["import", "-window", self.id, str(path)], env=self.screen.environment, check=True)

    def quit(self):
        """Closes the window as a player would, and returns what the game printed."""
        self.key("alt+F4")
        output, _ = self.process.communicate(timeout=30)
        assert self.process.returncode == 0
        return output

    def pixel_of(self, puzzle, x, y, state=None):
        """Where a world position is once the camera has settled, on a level small enough to be shown whole."""
        view = look_of(puzzle.mode.name).view(puzzle)
        width = SIZE[0] - view.aside_width - (formula_panel.WIDTH if puzzle.guide else 0)
        surface, camera = Surface((width, SIZE[1] - STAGE_TOP - BOTTOM_BAR)), Camera()
        camera.frame(view.shot(puzzle.rules.start() if state is None else state), surface.size, *view.scales)
        camera.glide(0, at_once=True)
        column, row = Canvas.showing(surface, camera.centre, camera.scale).point(x, y)
        return column + view.aside_width, row + STAGE_TOP

    def saved_actions(self):
        saves = [read_replay(path) for path in self.data.glob("saves/*.replay")]
        return saves[0].actions(lambda action: True)[: saves[0].cursor] if saves else []

    def wins(self):
        return sorted(self.data.glob("solved/*.replay"))

    def wait_for_win(self, seconds=30):
        return wait_until(self.wins, seconds, "a win")
