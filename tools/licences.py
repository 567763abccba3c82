"""The licences of everything in an executable, as one text. build.spec uses it."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parent.parent
BUNDLED = ("pygame-ce", "python-sat", "pytmx", "platformdirs", "backports.zstd", "six", "pyinstaller")


def licence_text(libraries: Iterable[Path]) -> str:
    files = {"Hard Mode": ROOT / "LICENSE", "Python": _python_licence()}
    files |= {f"font: {path.stem.removeprefix('LICENSE-')}": path for path in sorted(ROOT.glob("assets/fonts/*.txt"))}
    files |= {path.stem: path for path in sorted(ROOT.glob("assets/licences/*.txt"))}
    for distribution in (each for name in BUNDLED for each in metadata.distributions(name=name)):
        for file in distribution.files or ():
            if file.name.upper().startswith(("LICENSE", "COPYING", "LGPL")):
                files[f"{distribution.name} {distribution.version}: {file.name}"] = Path(str(file.locate()))
    files |= _system_licences(libraries)
    return "".join(f"{'=' * 80}\n{name}\n{'=' * 80}\n{_read(path)}\n\n" for name, path in files.items())


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _python_licence() -> Path:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return next(path for folder in folders for path in folder.glob("LICENSE*"))


def _system_licences(libraries: Iterable[Path]) -> dict[str, Path]:
    """Of the system's own libraries that were copied in, where the system is Debian or one of its kin."""
    names = [f"*/{path.name}" for path in libraries if str(path).startswith(("/lib", "/usr/lib"))]
    if not (names and shutil.which("dpkg")):
        return {}
    owners = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True, check=False).stdout
    paths = {
        package: Path("/usr/share/doc", package, "copyright")
        for package in sorted({line.partition(":")[0] for line in owners.splitlines()})
    }
    return {package: path for package, path in paths.items() if path.exists()}
