"""Drives the real window under Xvfb, with real key and mouse events.

    with display() as screen, screen.game("play", "level.tmx", data=tmp_path) as window:
        window.key("Right", "Right", "shift+Up")        # xdotool's names, one after another
        window.hold("Right", seconds=0.5)               # or window.down(...) and window.up(...)
        window.click(*window.pixel_of(puzzle, 3.5, 2.5))
        window.screenshot(tmp_path / "shot.png")
        window.wait_for("level")                        # or "page" or "dialog", as seen on the screen
        window.wait_for_win()

The window is 1280 x 720 with no border. In a test, use the `screen` fixture of tests/conftest.py, which skips
where Xvfb, xdotool or openbox is missing. `wait_for_win` watches the data folder for the solved level, and
`saved_actions` gives the play so far once the game has saved it (every two seconds). The game takes events in
order however late it gets to them, so only the opening of a level has to be waited for.
"""

import os
import shutil
import struct
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pygame import Surface

from game.modes import MODE_NAMES
from game.play.replay_file import read_replay
from game.ui.canvas import Canvas
from game.ui.level import formula_panel
from game.ui.level.camera import Camera
from game.ui.scenes.level_scene import BOTTOM_BAR, STAGE_TOP
from game.ui.theme import DUSK, NIGHT, PAPER, mix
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
    with (
        TemporaryDirectory() as folder,
        _running([*command, "-fbdir", folder], stdout=subprocess.PIPE, **quiet) as server,
    ):
        environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().decode().strip()}"}
        environment |= {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
        ready = Path(folder, "ready")
        with _running(["openbox", "--startup", f"touch {ready}"], env=environment, stdout=subprocess.DEVNULL, **quiet):
            wait_until(ready.exists, what="the window manager")
            yield Screen(environment, Path(folder, "Xvfb_screen0"))


class Screen:
    def __init__(self, environment, picture):
        self.environment, self._picture = environment, picture

    def pixel(self, x, y):
        """Read from the screen's memory, which Xvfb keeps as an XWD file."""
        with self._picture.open("rb") as stream:
            header = struct.unpack(">25I", stream.read(100))
            header_size, line_size, colours = header[0], header[12], header[19]
            stream.seek(header_size + 12 * colours + y * line_size + 4 * x)
            return tuple(reversed(stream.read(3)))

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
        wait_until(self._is_painted, what="the first picture")

    def _is_painted(self):
        """Also finds where the window is, by the pointer. Until it is mapped and drawn, its corner is black."""
        place = self.xdotool("mousemove", "--window", self.id, 640, 0, "getmouselocation").split()
        self._corner = int(place[0].removeprefix("x:")) - 640, int(place[1].removeprefix("y:"))
        return 0 < max(self.pixel(2, 2)) < 100

    def pixel(self, x, y):
        return self.screen.pixel(self._corner[0] + x, self._corner[1] + y)

    def _showing(self):
        """A level has its game's colour before its title, a page has a round way back, and a dialog dims them."""
        if self.pixel(24, 24) in [look_of(name).accent for name in MODE_NAMES]:
            return "level"
        if self.pixel(56, 50) in (mix(DUSK, PAPER, 0.08), mix(DUSK, PAPER, 0.2)):
            return "page"
        return "dialog" if self.pixel(2, 2) < NIGHT else "home"

    def wait_for(self, screen):
        wait_until(lambda: self._showing() == screen, what=f"a {screen}")

    def _find(self):
        assert self.process.poll() is None, "the game ended before it opened a window"
        # Any request wakes the window manager, should it have slept through the window's arrival.
        found = self.xdotool("set_desktop", 0, "getactivewindow", check=False)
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
