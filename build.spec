# PyInstaller: `pyinstaller build.spec` leaves one file in dist/. docs/building.md has the details.
import shutil
import sys
from pathlib import Path

ROOT = Path(SPECPATH)
sys.path.insert(0, str(ROOT))

from game.version import __version__
from tools.licences import licence_text

WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
# The table of modes imports them by name, which PyInstaller cannot see.
modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in ROOT.glob("game/modes/**/*.py")]

analysis = Analysis(
    [str(ROOT / "game" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / name), f"game/_data/{name}") for name in ("assets", "levels")],
    hiddenimports=[name.removesuffix(".__init__") for name in modules] + ["gzip", "bz2", "lzma"],
    excludes=["numpy", "PIL", "tkinter", "setuptools", "pkg_resources", "ssl", "_ssl", "readline", "unittest", "pydoc"],
)

licences = Path(DISTPATH, "LICENSES.txt")
licences.write_text(licence_text(Path(source) for _, source, _ in analysis.binaries), "utf-8")
analysis.datas.append(("game/_data/LICENSES.txt", str(licences), "DATA"))


def windows_version():
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    texts = {"ProductName": "Hard Mode", "FileDescription": "Hard Mode", "ProductVersion": __version__}
    table = info.StringTable("040904B0", [info.StringStruct(*item) for item in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), language])


def executable(name, console):
    return EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        analysis.binaries,
        analysis.datas,
        name=name,
        console=console,
        strip=not WINDOWS and shutil.which("strip") is not None,
        upx=False,
        icon=str(ROOT / "assets" / "icons" / "hardmode.ico") if WINDOWS else None,
        version=windows_version() if WINDOWS else None,
    )


# A windowed program on Windows has no console, so the commands get a second one.
executable("hardmode", console=not WINDOWS)
if WINDOWS:
    executable("hardmode-console", console=True)
elif MACOS:
    program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="Hard Mode", console=False)
    BUNDLE(
        COLLECT(program, analysis.binaries, analysis.datas, name="hardmode-app"),
        name="Hard Mode.app",
        icon=str(ROOT / "assets" / "icons" / "hardmode.icns"),
        bundle_identifier="game.hardmode",
        version=__version__,
        info_plist={"NSHighResolutionCapable": True},
    )
else:
    for name in ("hardmode.desktop", "hardmode.png"):
        shutil.copy(ROOT / "assets" / "icons" / name, DISTPATH)
