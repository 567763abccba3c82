"""Run the game or its tests from a checkout, with nothing but Python.

    python3 tools/run.py [ARGUMENTS]         the `hardmode` command
    python3 tools/run.py test [ARGUMENTS]    pytest

The first run makes the virtual environment .venv and installs into it what pyproject.toml lists.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    stamp, wanted = ENVIRONMENT / f"installed{extras}.txt", (ROOT / "pyproject.toml").read_bytes()
    if not (stamp.exists() and stamp.read_bytes() == wanted):
        print(f"Installing into {ENVIRONMENT} ...", file=sys.stderr)
        if not PYTHON.exists():
            venv.create(ENVIRONMENT, with_pip=True)
        command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"]
        if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed.")
        stamp.write_bytes(wanted)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([str(PYTHON), "-m", "game", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
