import argparse
import os
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from game.maps.reader import read_map
from game.modes import MODE_NAMES
from tools.benchmark import headless, peers, window
from tools.benchmark.measuring import SIZES, cpu_seconds, plain_pytmx_seconds, process_cost, write_yardstick

PARTS = ("commands", "api", "growth", "window", "others")


def main(folder: Path) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.benchmark")
    parser.add_argument("--modes", nargs="+", choices=MODE_NAMES, default=MODE_NAMES)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES), help="for the commands")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", HARDMODE_DATA=str(folder))
    yardstick = write_yardstick(folder / "yardstick.tmx")
    y, seed = plain_pytmx_seconds(yardstick), options.seed
    print(f"Seed {seed}; Y = {y:.2f} s.\n")

    table: dict[str, dict[str, str]] = defaultdict(dict)
    for mode in options.modes:
        measures = {
            "commands": headless.commands(mode, seed, folder, y, options.sizes),
            "api": headless.api(mode, seed, y),
            "growth": headless.growth(mode, seed, folder),
            "window": window.frames(mode, seed),
        }
        for row, figure in (pair for part in options.parts for pair in measures.get(part, ())):
            print(f"{mode}: {row}: {figure}", file=sys.stderr)
            table[row][mode] = figure
    print("| |", " | ".join(options.modes), "|\n|" + "---|" * (len(options.modes) + 1))
    for row, figures in table.items():
        print(f"| {row} |", " | ".join(figures.values()), "|")

    if "others" in options.parts:
        print("\n| | |\n|---|---|")
        rows = [
            ("loading the map of Y, times plain pytmx", f"{y / cpu_seconds(lambda: read_map(yardstick)):.1f}"),
            ("start to the home screen's first frame, Y", f"{process_cost('-c', window.FIRST_FRAME).seconds / y:.2f}"),
        ]
        for row, figure in (*rows, *peers.perft(), *peers.shortest_squares(y)):
            print(f"| {row} | {figure} |")


with tempfile.TemporaryDirectory() as scratch:
    main(Path(scratch))
