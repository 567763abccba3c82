"""Clocks, the unit Y, and the formulas to measure on."""

import base64
import os
import random
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.budget import Budget
from game.logic.formula import Formula
from game.logic.generate import Kind, random_formula

SIZES = {"5/20": (5, 20), "20/91": (20, 91), "100/430": (100, 430), "250/1065": (250, 1065)}


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least of a few runs, since a busy machine only ever adds."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def process_cost(*arguments: object, repeats: int = 2) -> Cost:
    """The CPU time and peak memory of a whole Python process."""
    # A child inherits its parent's peak memory, so a small process in between starts it.
    starter = (
        "import os, subprocess, sys; child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL); "
        "_, status, usage = os.wait4(child.pid, 0); print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024); "
        "sys.exit(status != 0)"
    )
    command = [sys.executable, "-c", starter, sys.executable, *map(str, arguments)]
    return min(Cost(*map(float, subprocess.check_output(command, env=os.environ).split())) for _ in range(repeats))


def planted_formula(seed: int, size: str, mixed: bool = False) -> Formula:
    return random_formula(seed, *SIZES[size], Kind.SATISFIABLE, Budget(), widths=(2, 3, 3, 4, 5) if mixed else (3,))


def plain_pytmx_seconds(path: Path, repeats: int = 3) -> float:
    import pytmx

    return cpu_seconds(lambda: pytmx.TiledMap(str(path)), repeats)


def write_yardstick(path: Path) -> Path:
    """The 1000 x 1000 zlib map whose loading by plain pytmx takes one Y."""
    cells = "".join(random.Random(0).choices("\1\2\3\4", k=1_000_000)).encode("utf-32-le")
    tiles = "".join(f'<tile id="{number}" type="kind{number}"/>' for number in range(4))
    path.write_text(
        '<map orientation="orthogonal" width="1000" height="1000" tilewidth="16" tileheight="16">'
        f'<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="4">{tiles}</tileset>'
        '<layer name="ground" width="1000" height="1000"><data encoding="base64" compression="zlib">'
        f"{base64.b64encode(zlib.compress(cells)).decode()}</data></layer></map>"
    )
    return path
