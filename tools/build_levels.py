"""Make the campaign's formula levels, and redraw every shipped tileset: `python -m tools.build_levels`.

levels/formulas/MODE-NN-name.cnf becomes levels/MODE/NN-name.tmx, and finale.cnf a level of each mode in
levels/finale. The comments `c title:` and `c intro:` give the level's texts. Each map gets a winning replay
beside it. In a turn-based mode its `par` is that replay's length: the proof's own play, for the solution that
makes it shortest.
"""

import itertools
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from game.budget import Budget
from game.errors import InputError
from game.files import write_atomically
from game.jobs import save_level
from game.logic.dimacs import read_dimacs
from game.maps.level import Level, Piece, Value
from game.maps.writer import Tileset
from game.modes import MODE_NAMES, mode_named
from game.paths import LEVELS
from game.play.mode import WON, Choices, Outcome
from game.play.puzzle import Puzzle, make_puzzle, open_puzzle, reduce_formula
from game.play.recordings import write_replay
from game.ui.pictures import tileset_png
from game.ui.view import look_of

_READERS: dict[str, Callable[[str], Value]] = {"int": int, "float": float, "bool": "true".__eq__}


class Recipe(NamedTuple):
    formula: Path
    mode: str
    map: Path

    def level(self) -> Level:
        texts = dict(re.findall(r"^c (title|intro): (.+)$", self.formula.read_text("utf-8"), re.MULTILINE))
        if self.formula.stem == "finale":
            texts["title"] += f": {look_of(self.mode).title}"
        return reduce_formula(mode_named(self.mode), read_dimacs(self.formula)).having(**texts)


def recipes(levels: Path) -> list[Recipe]:
    found = []
    for number, mode in enumerate(MODE_NAMES, 1):
        for path in sorted(levels.glob(f"formulas/{mode}-*.cnf")):
            found.append(Recipe(path, mode, levels / mode / f"{path.stem.removeprefix(f'{mode}-')}.tmx"))
        found.append(Recipe(levels / "formulas" / "finale.cnf", mode, levels / "finale" / f"{number}-{mode}.tmx"))
    return found


def best_route(puzzle: Puzzle) -> list[str]:
    assert puzzle.guide is not None
    formula, start = puzzle.guide.formula, puzzle.rules.start()
    wins = []
    for values in itertools.product(*((variable, -variable) for variable in formula.variables)):
        if formula.satisfied_by(values):
            actions = [
                action for leg in puzzle.guide.route(frozenset(values), start, Budget()) for action in leg.actions
            ]
            state, _, count = puzzle.run(actions, start, Choices())
            if puzzle.rules.status(state) is WON:
                wins.append(actions[:count])
    if not wins:
        raise InputError(f"{puzzle.title}: this {puzzle.mode.name} level cannot be won")
    return min(wins, key=len)


def build(recipe: Recipe) -> None:
    level = recipe.level()
    actions = best_route(make_puzzle(level))
    recipe.map.parent.mkdir(exist_ok=True)
    save_level(level if mode_named(recipe.mode).real_time else level.having(par=len(actions)), recipe.map)
    write_replay(recipe.map.with_suffix(".replay"), open_puzzle(recipe.map), actions, Outcome.WON)


def tilesets(levels: Path) -> dict[Path, Tileset]:
    """Each picture that a map names, with the tiles that the map expects in it."""
    return {
        path.parent / image.attrib["source"]: Tileset(tileset.attrib["name"], tuple(map(_piece, tileset.iter("tile"))))
        for path in levels.glob("*/*.tmx")
        for tileset in ElementTree.parse(path).iter("tileset")
        for image in tileset.findall("image")
    }


def _piece(tile: ElementTree.Element) -> Piece:
    items = [item.attrib for item in tile.iter("property")]
    values = {item["name"]: _READERS.get(item.get("type", ""), str)(item["value"]) for item in items}
    return Piece.of(tile.attrib["type"], **values)


def redraw_tilesets(levels: Path) -> None:
    used = tilesets(levels)
    for path, tileset in used.items():
        write_atomically(path, tileset_png(tileset))
    for path in set(levels.glob("*/*-tiles-*.png")) - set(used):
        path.unlink()


if __name__ == "__main__":
    for each in recipes(LEVELS):
        build(each)
    redraw_tilesets(LEVELS)
