"""The levels on offer: each mode's campaign, the finale, and the user's own."""

from pathlib import Path
from typing import NamedTuple

from game.maps.document import read_document
from game.maps.reader import maps_in
from game.paths import LEVELS, user_folder

FINALE = "finale"


class Entry(NamedTuple):
    path: Path
    title: str
    par: int | None = None
    from_formula: bool = False
    mode: str | None = None


def own_folder() -> Path:
    return user_folder() / "levels"


def campaign(shelf: str) -> list[Entry]:
    """The shipped levels of a mode, or of the finale."""

    def entry(path: Path) -> Entry:
        found = {item.get("name"): item.get("value") for item in read_document(path, "map").findall("properties/*")}
        par = found.get("par")
        return Entry(
            path, found.get("title") or path.stem, int(par) if par else None, "formula" in found, found.get("mode")
        )

    return [entry(path) for path in maps_in(LEVELS / shelf)]


def own_levels() -> list[Entry]:
    """Named after their files: they may be large or broken, and are read only when opened."""
    return [Entry(path, path.stem) for path in maps_in(own_folder())]


def shipped_name(path: Path) -> str | None:
    """`squares/01-first.tmx` for a shipped level, wherever the game is installed."""
    path, levels = path.resolve(), LEVELS.resolve()
    return path.relative_to(levels).as_posix() if path.is_relative_to(levels) else None


def following(path: Path | None) -> Path | None:
    """The next level on a shipped level's shelf."""
    if path is None or shipped_name(path) is None:
        return None
    return next((other for other in maps_in(path.parent) if other.name > path.name), None)
