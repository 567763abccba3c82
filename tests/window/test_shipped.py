"""The executable and the installed package, away from the checkout."""

import json
import shutil
import subprocess
import sys

import pytest

import game
from game.paths import LEVELS
from tests.support import ROOT
from tests.window.driver import wait_until
from tests.window.test_real_window import win_first_squares_level

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="drives an X11 window")]


def run(*command, cwd=ROOT):
    result = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stderr[-3000:]
    return result.stdout


def executable(scratch, folder):
    pytest.importorskip("PyInstaller")
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "--distpath",
        scratch / "dist",
        "--workpath",
        scratch / "work",
        "build.spec",
    )
    assert (scratch / "dist" / "hardmode").stat().st_size < 35_000_000
    licences = (scratch / "dist" / "LICENSES.txt").read_text()
    assert all(name in licences for name in ("pygame-ce", "PyTMX", "python-sat", "font: inter", "Python"))
    return shutil.copy(scratch / "dist" / "hardmode", folder)


def installed(scratch, requirement):
    run(sys.executable, "-m", "venv", scratch / "venv")
    run(scratch / "venv" / "bin" / "pip", "install", "--quiet", requirement)
    return scratch / "venv" / "bin" / "hardmode"


def wheel(scratch, folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", scratch, ROOT)
    return installed(scratch, next(scratch.glob("*.whl")))


def git_url(scratch, folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return installed(scratch, f"git+{ROOT.as_uri()}")


@pytest.mark.parametrize("build", [executable, wheel, git_url])
def test_it_does_everything_and_remembers_a_win(build, screen, tmp_path):
    folder, data = tmp_path / "Mes jeux préférés", tmp_path / "données"
    folder.mkdir()
    program = build(tmp_path, folder)
    shutil.copy(LEVELS / "formulas" / "finale.cnf", folder / "é.cnf")
    for made in json.loads(run(program, "reduce", "é.cnf", "--mode", "all", "-o", "maps", "--json", cwd=folder))[
        "maps"
    ]:
        run(program, "solve", made["path"], "-o", made["path"].replace(".tmx", ".replay"), cwd=folder)
    run(program, "check", "maps", cwd=folder)

    with screen.game(data=data, program=[program], cwd=folder) as window:
        win_first_squares_level(window)
        window.quit()
    with screen.game(data=data, program=[program], cwd=folder) as window:
        # The shelf opens on the first level that is not yet solved.
        window.key("Return", "Return")
        window.wait_for("level")
        window.key("space", "space")
        assert wait_until(lambda: list(data.glob("saves/*.replay")))[0].name.startswith("squares-02-")
        window.quit()
    with screen.game(folder / "maps" / "words.tmx", data=tmp_path / "other", program=[program], cwd=folder) as window:
        window.wait_for("level")
        window.key("Right")
        assert wait_until(window.saved_actions) == ["R"]
        window.quit()
    assert game.check(folder / "maps").maps[0].ok
