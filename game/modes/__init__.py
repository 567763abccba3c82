"""The table of modes. Each is the package of its name, and is imported when first needed."""

from importlib import import_module

from game.errors import InputError, quoted
from game.play.mode import Mode

MODE_NAMES = (
    "squares",
    "words",
    "rings",
    "towers",
    "xiangqi",
    "palace",
)


def mode_named(name: str) -> Mode:
    if name not in MODE_NAMES:
        raise InputError(f"unknown mode {quoted(name)}; the modes are {', '.join(MODE_NAMES)}")
    mode: Mode = import_module(f"{__name__}.{name}").MODE
    return mode
