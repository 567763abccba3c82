"""`hardmode new`: a level to start from, with all that Tiled needs to edit it."""

import os
from dataclasses import dataclass
from pathlib import Path

from game import limits
from game.errors import InputError
from game.files import FilePath, naming, read_bytes, require_output, write_atomically
from game.jobs import WrittenMap
from game.maps.level import Level
from game.maps.project import format_project, format_session
from game.maps.writer import Tileset, format_map
from game.modes import mode_named
from game.play.mode import Mode
from game.play.puzzle import MAP_FORMAT, make_puzzle


@dataclass(frozen=True)
class Started(WrittenMap):
    project: str


def new(mode: str, out: FilePath, *, fen: str | None = None) -> Started:
    """Write a starter map where there is no file yet, and beside it its tiles' picture and a Tiled project."""
    from game.ui.pictures import tileset_png

    game, path = mode_named(mode), Path(out)
    require_output(path, ".tmx")
    if path.exists():
        raise InputError(f"{path}: this file exists already; choose another name, or delete it first")
    level = _first_level(game, fen)
    tileset = Tileset.of(mode, game.palette, level)
    document = format_map(level, tileset, game.vocabulary, enums=True)
    project_path, picture_path = path.with_name(f"{mode}.tiled-project"), path.with_name(tileset.picture_name)
    with naming(project_path):
        existing = read_bytes(project_path, limits.MAP_BYTES) if project_path.is_file() else None
        project = format_project(game.vocabulary, existing)
    if project != existing:
        write_atomically(project_path, project)
    if not (session_path := project_path.with_suffix(".tiled-session")).exists():
        write_atomically(session_path, format_session(project_path.name, path.name))
    if not picture_path.exists():
        write_atomically(picture_path, tileset_png(tileset))
    write_atomically(path, document)
    return Started(mode, os.fspath(path), level.box.width, level.box.height, os.fspath(project_path))


def _first_level(mode: Mode, fen: str | None) -> Level:
    """It has `title` and `intro`, even if empty, so that a designer finds them in Tiled."""

    def dressed(level: Level) -> Level:
        return level.having(**{"title": "", "intro": "", **level.properties, "mode": mode.name, "format": MAP_FORMAT})

    if fen is None:
        return dressed(mode.starter())
    with naming("--fen"):
        if mode.from_fen is None:
            raise InputError(f"{mode.name} has no FEN notation")
        level = dressed(mode.from_fen(fen))
        make_puzzle(level)
        return level
