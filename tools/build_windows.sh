#!/usr/bin/env bash
# Build dist/hardmode.exe and dist/hardmode-console.exe on Linux.
# Needs wine, micromamba, pip and a display (xvfb-run will do). Run it from the project's root.
set -euo pipefail

work=$(realpath -m "${1:-build/windows}")
python=$work/python
if [ ! -d "$python" ]; then
    micromamba create --yes --quiet --prefix "$python" --platform win-64 --channel conda-forge python=3.11
    # On Linux, packages land in a lower-case lib that would shadow Lib under wine.
    rm -rf "${python:?}/lib"
fi
mapfile -t needs < <(python3 -c 'import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"], sep="\n")')
# pip judges platform markers by the machine it runs on, so PyInstaller's needs on Windows are named here.
python3 -m pip install --quiet --upgrade --target "$python/Lib/site-packages" --platform win_amd64 --python-version 3.11 \
    --only-binary :all: "${needs[@]}" pyinstaller pefile pywin32-ctypes

export WINEPREFIX=$work/wine WINEDLLOVERRIDES="mscoree,mshtml=" WINEDEBUG=-all
export WINEPATH="Z:$python;Z:$python/Library/bin"
wineboot --init
# Python under wine needs pipes for its standard streams: with a file it dies of "Invalid handle".
echo | wine "$python/python.exe" -m PyInstaller --noconfirm --workpath "Z:$work/build" build.spec 2>&1 | cat
