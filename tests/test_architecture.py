"""The import directions of docs/architecture.md."""

import ast
import subprocess
import sys

import pytest

from game.modes import MODE_NAMES
from tests.support import ROOT

BASE = {"budget", "errors", "files", "limits", "memory", "paths", "version"}
#: What each package may import from `game`, besides itself and the base.
MAY_IMPORT = {
    "logic": set(),
    "maps": set(),
    "play": {"logic", "maps", "modes"},
    "modes": {"logic", "maps", "play", "ui"},
    "store": {"logic", "maps", "play", "modes"},
    "ui": {"logic", "maps", "play", "modes", "store", "jobs"},
} | {name: set() for name in BASE}
DRAWING_KIT = {"backdrop", "cache", "canvas", "idle", "mosaic", "sprites", "text", "theme", "tile_field", "view"}
SOURCES = sorted(path.relative_to(ROOT).with_suffix("").parts for path in ROOT.glob("game/**/*.py"))


def imported(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (tuple(alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((*node.module.split("."), alias.name) for alias in node.names)


def faults(module, text):
    package = module[1]
    for target in imported(text):
        if target[0] == "pygame" and package not in ("ui", "modes"):
            yield f"only the window and the views use pygame, not {package}"
        if target[0] != "game":
            continue
        if package in MAY_IMPORT and target[1] not in {package, *BASE, *MAY_IMPORT[package]}:
            yield f"{package} imports {target[1]}"
        if target[1] == "modes" and target[2] in MODE_NAMES and module[1:3] != target[1:3]:
            yield f"{'.'.join(module)} names the mode {target[2]}"
        if package == "modes" and target[1] == "ui" and target[2] not in DRAWING_KIT:
            yield f"a view imports {target[2]}, which is not in the drawing kit"
        if package == "modes" and module[-1] in ("rules", "search") and target[1] == "logic":
            yield "the rules and the search never see a formula"


def test_imports_run_one_way():
    found = [
        fault
        for module in SOURCES
        for fault in faults(module, ROOT.joinpath(*module).with_suffix(".py").read_text("utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    ("module", "text"),
    [
        ("game.maps.level", "from game.play.mode import Mode"),
        ("game.play.session", "import pygame"),
        ("game.ui.app", "from game.modes import squares"),
        ("game.modes.rings.view", "from game.ui.app import App"),
        ("game.modes.rings.rules", "from game.logic.formula import Formula"),
    ],
)
def test_a_wrong_import_is_caught(module, text):
    assert len(list(faults(tuple(module.split(".")), text))) == 1


def test_no_mode_needs_pygame_to_be_reduced_and_played():
    script = "import sys, game.modes as m; [m.mode_named(n) for n in m.MODE_NAMES]; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=False).returncode == 0
