"""The player's settings, in settings.json."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from game.errors import InputError
from game.files import decode, naming, read_bytes, write_atomically
from game.store.safekeeping import set_aside

SETTINGS_FORMAT = 1

#: The values that each numeric setting may take, in per cent.
STEPS = {
    "text_size": (100, 115, 130),
    "effects_volume": tuple(range(0, 101, 10)),
    "menu_volume": tuple(range(0, 101, 10)),
    "game_speed": (50, 65, 80, 100),
}


@dataclass
class Settings:
    full_screen: bool = False
    text_size: int = 100
    effects_volume: int = 70
    menu_volume: int = 50
    reduced_motion: bool = False
    game_speed: int = 100
    verdicts: bool = True
    overlay: bool = True
    #: Keys and pad buttons that differ from the defaults, by what they do.
    bindings: dict[str, list[str]] = field(default_factory=dict)
    #: What each mode's view remembers.
    preferences: dict[str, dict[str, Any]] = field(default_factory=dict)


def parse_settings(data: bytes) -> Settings:
    try:
        stored = json.loads(decode(data))
        if stored["format"] > SETTINGS_FORMAT:
            raise InputError("it was written by a newer release")
        settings = Settings(**{each.name: stored[each.name] for each in fields(Settings) if each.name in stored})
        sound = (
            all(type(value) is type(getattr(Settings(), name)) for name, value in vars(settings).items())
            and all(getattr(settings, name) in steps for name, steps in STEPS.items())
            and all(isinstance(key, str) for keys in settings.bindings.values() for key in keys)
            and all(isinstance(values, dict) for values in settings.preferences.values())
        )
    except (ValueError, TypeError, KeyError, RecursionError):
        sound = False
    if not sound:
        raise InputError("it is damaged")
    return settings


class SettingsFile:
    def __init__(self, folder: Path, report: Callable[[str], None]) -> None:
        self._path = folder / "settings.json"
        self._report = report

    def load(self) -> Settings:
        try:
            return self._read()
        except InputError as error:
            self._report(f"The settings could not be read: {error}")
            return Settings()

    def save(self, name: str, value: object) -> None:
        """Change one setting in the file as it is now, which another copy of the game may have changed."""
        try:
            stored = {"format": SETTINGS_FORMAT, **asdict(self._read()), name: value}
            write_atomically(self._path, json.dumps(stored, indent=1).encode())
        except InputError as error:
            self._report(f"The settings could not be saved: {error}")

    def _read(self) -> Settings:
        with naming(self._path):
            data = read_bytes(self._path, 1_000_000) if self._path.exists() else None
        try:
            return Settings() if data is None else parse_settings(data)
        except InputError as error:
            self._report(f"The settings file is kept as {set_aside(self._path)}, because {error}.")
            return Settings()
