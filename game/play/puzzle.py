"""A level that is ready to play: checked, with its rules, and with its formula if that can be trusted."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from game import limits
from game.errors import InputError, LimitError, MapError, Problem
from game.files import FilePath, naming
from game.logic.dimacs import format_dimacs, parse_dimacs
from game.logic.formula import Formula
from game.maps.level import Level
from game.maps.reader import parse_map, read_map
from game.maps.vocabulary import Field, Vocabulary
from game.maps.writer import Tileset, format_map
from game.modes import MODE_NAMES, mode_named
from game.play import gadgets
from game.play.mode import PLAYING, Choices, Guide, Mode, Rules, Size

MAP_FORMAT = 1
REDUCTION = 1

_MAP_PROPERTIES = {
    "title": Field(default=""),
    "intro": Field(default=""),
    "par": Field("int", optional=True, least=0),
    "reduction": Field("int", default=REDUCTION),
}


@dataclass(frozen=True)
class Puzzle:
    """`formula` is as the map states it. There is a `guide` only if the level is exactly its reduction."""

    mode: Mode
    level: Level
    rules: Rules[Any]
    formula: Formula | None = None
    guide: Guide[Any] | None = None
    path: Path | None = None
    drafts: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return str(self.level.properties["title"] or (self.path.stem if self.path else "Untitled"))

    @cached_property
    def digest(self) -> str:
        digest = sha256(self.mode.name.encode())
        for part in self.rules.essence():
            digest.update(sha256(part if isinstance(part, bytes | bytearray) else repr(part).encode()).digest())
        return digest.hexdigest()[:32]

    @cached_property
    def gadgets(self) -> tuple[gadgets.Gadget, ...]:
        return gadgets.read_gadgets(self.level, self.formula)

    def model(self, choices: Choices, won: bool) -> list[int] | None:
        """The choices in the file's own numbering. After a win, variables left open count as false."""
        if self.formula is None or self.guide is None:
            return None
        literals = self.formula.compact.complete(choices.literals) if won else choices.literals
        return [self.formula.original(literal) for literal in sorted(literals, key=abs)]

    def run(self, actions: Iterable[str], state: Any, choices: Choices) -> tuple[Any, Choices, int]:
        """Play on until the first win or loss. Returns the state, the choices and how many actions it took."""
        step, status = self.rules.step, self.rules.status
        observe = self.guide.observe if self.guide else None
        count = 0
        if status(state) is PLAYING:
            for count, action in enumerate(actions, 1):  # noqa: B007 (the count is the result)
                before, state = state, step(state, action)
                if observe:
                    choices = observe(choices, before, state)
                if status(state) is not PLAYING:
                    break
        return state, choices, count


def vocabulary_of(mode: Mode) -> Vocabulary:
    """The mode's own words, and those that all maps share."""
    own = mode.vocabulary
    return Vocabulary(
        {**own.kinds, gadgets.KIND: gadgets.FIELDS},
        f"{own.layers}|{gadgets.LAYER}",
        {**own.map_properties, **_MAP_PROPERTIES},
    )


def open_puzzle(path: FilePath) -> Puzzle:
    level = read_map(path)
    with naming(path):
        return replace(make_puzzle(level), path=Path(path))


def make_puzzle(level: Level) -> Puzzle:
    puzzle = _without_formula(level)
    # A formula that is broken, too large or of another level leaves a designed level that still plays.
    with suppress(InputError):
        formula = parse_dimacs(str(level.properties.get("formula", "")))
        puzzle = replace(puzzle, formula=formula)
        # A small map must not make us build the vast level of a formula pasted into it.
        width, height, _, _ = puzzle.mode.size(formula.compact)
        if puzzle.level.properties["reduction"] == REDUCTION and width * height <= 4 * level.box.area + 10_000:
            require_fit(puzzle.mode, formula)
            rebuilt = puzzle.mode.reduce(formula.compact).having(mode=puzzle.mode.name)
            if _without_formula(rebuilt).digest == puzzle.digest:
                return replace(puzzle, guide=puzzle.mode.guide(formula.compact, puzzle.rules))
    return puzzle


def _without_formula(level: Level) -> Puzzle:
    mode = _mode_of(level)
    vocabulary = vocabulary_of(mode)
    problems: list[Problem] = []
    checked = vocabulary.apply(level, problems)
    try:
        rules = mode.rules(gadgets.without_gadgets(checked))
    except MapError as error:
        problems += error.problems
    if problems:
        raise MapError(problems)
    drafts = tuple(layer.name for layer in level.layers if vocabulary.is_draft(layer))
    return Puzzle(mode, checked, rules, drafts=drafts)


def _mode_of(level: Level) -> Mode:
    try:
        version = Field("int", default=MAP_FORMAT).cleaned("format", level.properties.get("format"))
        if int(version or 0) > MAP_FORMAT:
            raise InputError(f"`format` is {version}, and this release of the game reads up to {MAP_FORMAT}")
        return mode_named(str(Field(choices=MODE_NAMES).cleaned("mode", level.properties.get("mode"))))
    except InputError as error:
        raise MapError(f"in the map's properties, {error}") from None


def excess(size: Size) -> str | None:
    """The limit that a level of this size passes, if any."""
    for amount, limit, things in (
        (size.cells, limits.CELLS, "cells"),
        (max(size.width, size.height), limits.MAP_SIDE, "cells a side"),
        (size.objects, limits.OBJECTS, "objects"),
    ):
        if amount > limit:
            return f"{amount:,} {things}, more than the limit of {limit:,}"
    return None


def require_fit(mode: Mode, formula: Formula) -> None:
    if too_much := excess(mode.size(formula.compact)):
        fitting = [name for name in MODE_NAMES if not excess(mode_named(name).size(formula.compact))]
        advice = f"it fits in {', '.join(fitting)}" if fitting else "it fits in no mode"
        raise LimitError(f"this formula's {mode.name} level would have {too_much}; {advice}")


def reduce_formula(mode: Mode, formula: Formula, title: str = "") -> Level:
    require_fit(mode, formula)
    level = gadgets.label_gadgets(mode.reduce(formula.compact), formula)
    level = level.having(mode=mode.name, format=MAP_FORMAT, reduction=REDUCTION, formula=format_dimacs(formula))
    return level.having(title=title) if title else level


def level_document(level: Level) -> tuple[bytes, Tileset]:
    mode = _mode_of(level)
    tileset = Tileset.of(mode.name, mode.palette, level)
    return format_map(level, tileset, vocabulary_of(mode)), tileset


def formula_puzzle(mode: Mode, formula: Formula, title: str = "") -> Puzzle:
    """A formula's level by way of its map, so that what is played is what a file would hold."""
    document, _ = level_document(reduce_formula(mode, formula, title))
    return make_puzzle(parse_map(document))
