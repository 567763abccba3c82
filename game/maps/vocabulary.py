"""The classes and properties that a mode understands, and holding a level to them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from game.errors import InputError, Problem, quoted
from game.maps.level import FACINGS, Layer, Level, Piece, TileLayer, Value, used_box


class Field(NamedTuple):
    """A property. With no default it is required, unless `optional`. Choices ignore letter case."""

    type: Literal["string", "int", "object"] = "string"
    default: Value | None = None
    choices: tuple[str, ...] = ()
    least: int = -(10**9)
    most: int = 10**9
    optional: bool = False

    def cleaned(self, name: str, value: Value | None) -> Value | None:
        if isinstance(value, str):
            value = value.strip()
        if value is None or value == "" or (self.type == "object" and value == 0):
            if self.default is None and not self.optional:
                raise InputError(f"the property `{name}` is missing")
            return self.default
        if type(value) is int and self.type != "string" and self.least <= value <= self.most:
            return value
        text = str(value)
        if self.type == "string":
            if self.choices and text.lower() not in self.choices:
                raise InputError(f"`{name}` is {quoted(value)}, not one of {', '.join(self.choices)}")
            return text.lower() if self.choices else text
        if not re.fullmatch(r"[-+]?[0-9]{1,18}(\.0*)?", text):
            raise InputError(f"`{name}` is {quoted(value)}, not a whole number")
        number = int(text.partition(".")[0])
        if not self.least <= number <= self.most:
            raise InputError(f"`{name}` is {number}, outside {self.least} to {self.most}")
        return number


FACING = Field(default="right", choices=tuple(FACINGS))
Fields = Mapping[str, Field]


@dataclass(frozen=True)
class Vocabulary:
    """`layers` is a regular expression for the layer names that count even when hidden."""

    kinds: Mapping[str, Fields]
    layers: str
    map_properties: Fields = field(default_factory=dict)

    def is_draft(self, layer: Layer) -> bool:
        return layer.hidden and not re.fullmatch(self.layers, layer.name.strip(), re.IGNORECASE)

    def apply(self, level: Level, problems: list[Problem]) -> Level:
        """The level without drafts, with defaults filled in and values in their one spelling.

        A piece that does not fit is left out and added to `problems`.
        """
        known: dict[Piece, Piece | str] = {}
        layers = [self._layer(layer, known, problems) for layer in level.layers if not self.is_draft(layer)]
        properties = dict(level.properties)
        for name, spec in self.map_properties.items():
            try:
                if (value := spec.cleaned(name, properties.pop(name, None))) is not None:
                    properties[name] = value
            except InputError as error:
                problems.append(Problem(f"in the map's properties, {error}"))
        box = used_box(layers) if level.infinite and len(layers) < len(level.layers) else level.box
        return replace(level, box=box, layers=layers, properties=properties)

    def _layer(self, layer: Layer, known: dict[Piece, Piece | str], problems: list[Problem]) -> Layer:
        def cleaned(piece: Piece) -> Piece | str:
            return known.get(piece) or known.setdefault(piece, self._piece(piece))

        if isinstance(layer, TileLayer):
            results = {char: cleaned(piece) for char, piece in layer.legend.items()}
            problems += layer.problems({char: each for char, each in results.items() if isinstance(each, str)})
            return replace(layer, legend={char: each for char, each in results.items() if isinstance(each, Piece)})
        objects = []
        for placed in layer.pieces():
            if isinstance(result := cleaned(placed.piece), Piece):
                objects.append(placed if result == placed.piece else placed._replace(piece=result))
            else:
                problems.append(placed.problem(result))
        return replace(layer, objects=objects)

    def _piece(self, piece: Piece) -> Piece | str:
        """The piece with just its known properties, or what is wrong with it."""
        kind = piece.kind.strip().lower()
        if kind not in self.kinds:
            return f"unknown class {quoted(piece.kind)}{suggestion(kind, self.kinds)}"
        given = {name.strip().lower(): value for name, value in piece.properties}
        try:
            values = {
                name: spec.cleaned(name, given.get(name))
                for name, spec in self.kinds[kind].items()
                if name in given or spec.default is not None or not spec.optional
            }
        except InputError as error:
            return f"in this {kind}, {error}"
        return Piece.of(kind, **{name: value for name, value in values.items() if value is not None})


def suggestion(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    return f"; the nearest known one is {get_close_matches(word[:40], list(known), 1, cutoff=0)[0]!r}"
