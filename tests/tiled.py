"""The real Tiled, run with no display, no network and settings of its own."""

import os
import shutil
import subprocess

import pytest

from tests.maps.samples import saved

needs_tiled = pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")

_OFFLINE = "[Install]\nCheckForUpdates=false\nDisplayNews=false\n"


def run_tiled(home, *arguments, script=""):
    """`script` is installed as an extension."""
    saved(home / "mapeditor.org" / "tiled.conf", _OFFLINE)
    saved(home / "tiled" / "extensions" / "designer.js", script)
    folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(home))
    environment = {**os.environ, **folders, "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
    return subprocess.run(["tiled", *arguments], env=environment, check=True, capture_output=True, timeout=120)
