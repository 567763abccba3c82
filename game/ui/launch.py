"""Opens the window and keeps it running, whatever goes wrong inside."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime

import pygame

from game.budget import Budget
from game.errors import InputError
from game.logic.formula import Formula
from game.paths import user_folder
from game.ui.app import App
from game.ui.scenes.dialogs import Message
from game.ui.scenes.home import Home
from game.ui.scenes.opening import Request, open_request, prepare, show
from game.version import __version__

_LONGEST_FRAME = 5 / 60


def open_window(source: str | Formula | None, mode: str | None, watch: bool, *, from_desktop: bool = False) -> None:
    """Bad input is raised before any window opens, unless it comes `from_desktop`, where no one sees a terminal."""
    request = None if source is None else Request(source, mode, watch, announce=True)
    prepared = None if request is None or from_desktop else prepare(request, Budget(60))
    # A solver thread must hand the interpreter back within a fraction of a frame.
    sys.setswitchinterval(0.0005)
    try:
        app = App()
    except pygame.error as error:
        raise InputError(f"no window can be opened ({error})") from None
    app.push(Home(app))
    if prepared:
        show(app, prepared)
    app.step(0)
    app.window.show()
    if request and not prepared:
        open_request(app, request)
    try:
        _run(app)
    finally:
        app.quit()
        pygame.quit()


def _run(app: App) -> None:
    clock = pygame.Clock()
    failures = 0
    while app.scenes:
        try:
            app.rest()
            turn(app, min(clock.tick(60) / 1000, _LONGEST_FRAME))
            failures = 0
        except Exception:
            failures += 1
            if failures > 2:
                raise
            recover(app)


def turn(app: App, seconds: float) -> None:
    input = app.step(seconds)
    if input.quit:
        app.close_down_to(0)
    elif input.dropped and app.scenes:
        open_request(app, Request(input.dropped))


def recover(app: App) -> None:
    """After an unexpected error: log it, save the play, and say so from the home screen."""
    log = user_folder() / "hardmode.log"
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S} Hard Mode {__version__}\n{traceback.format_exc()}\n"
    print(entry, file=sys.stderr)
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as stream:
            stream.write(entry)
    app.close_down_to(0)
    app.push(Home(app))
    app.push(Message(app, "Something went wrong", f"Your play is saved. The details are in {log}."))
