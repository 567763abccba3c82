"""The `gadgets` layer of a generated map: which rectangle stands for which part of the formula."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.logic.formula import Formula
from game.maps.level import Box, Level, ObjectLayer, Piece, Placed
from game.maps.vocabulary import Field

LAYER = "gadgets"
KIND = "gadget"
_NUMBER = Field("int", optional=True, least=-(10**10), most=10**10)
FIELDS = {"role": Field(default="")} | dict.fromkeys(("variable", "literal", "clause", "z", "z_top"), _NUMBER)


class Gadget(NamedTuple):
    """The roles `variable`, `literal` and `clause` mean the same in every mode; a mode may add others.

    A `literal` gadget with a clause is the place where that literal serves that clause; without one, it is
    where the literal is chosen. Unused numbers are 0. `z` and `z_top` are its lowest and highest level.
    """

    role: str
    box: Box
    variable: int = 0
    literal: int = 0
    clause: int = 0
    z: int | None = None
    z_top: int | None = None
    label: str = ""


def gadget_layer(gadgets: Iterable[Gadget]) -> ObjectLayer:
    return ObjectLayer(LAYER, [Placed(_piece(gadget), gadget.box, name=gadget.label) for gadget in gadgets])


def _piece(gadget: Gadget) -> Piece:
    numbers = {"variable": gadget.variable, "literal": gadget.literal, "clause": gadget.clause}
    heights = {name: z for name, z in (("z", gadget.z), ("z_top", gadget.z_top)) if z is not None}
    return Piece.of(KIND, role=gadget.role, **{name: n for name, n in numbers.items() if n}, **heights)


def _gadgets(level: Level) -> list[Gadget]:
    def gadget(placed: Placed) -> Gadget:
        piece = placed.piece
        z, z_top = (None if piece.get(name) is None else piece.number(name) for name in ("z", "z_top"))
        numbers = piece.number("variable"), piece.number("literal"), piece.number("clause")
        return Gadget(piece.text("role"), placed.box, *numbers, z, z_top, placed.name)

    return [gadget(placed) for placed in level.pieces(KIND)]


def without_gadgets(level: Level) -> Level:
    """The level as the rules may see it."""
    layers = [
        replace(layer, objects=[each for each in layer.objects if each.piece.kind != KIND])
        if isinstance(layer, ObjectLayer)
        else replace(layer, legend={char: piece for char, piece in layer.legend.items() if piece.kind != KIND})
        for layer in level.layers
    ]
    properties = {name: value for name, value in level.properties.items() if name != "formula"}
    return replace(level, layers=layers, properties=properties)


def label_gadgets(level: Level, formula: Formula) -> Level:
    """Give the gadgets of a level built from `formula.compact` the numbers and names of `formula`."""

    def labelled(gadget: Gadget) -> Gadget:
        variable, literal = (n and formula.original(n) for n in (gadget.variable, gadget.literal))
        if literal or variable:
            label = formula.name(literal or variable)
        else:
            label = f"clause {gadget.clause}" if gadget.clause else gadget.role
        return gadget._replace(variable=variable, literal=literal, label=label)

    layer = gadget_layer(map(labelled, _gadgets(level)))
    return replace(level, layers=[layer if each.name == LAYER else each for each in level.layers])


def read_gadgets(level: Level, formula: Formula | None) -> tuple[Gadget, ...]:
    """A map's gadgets in compact numbering. Numbers that `formula` does not have become 0; labels stay."""
    variables, clauses = (formula.variables, len(formula.clauses)) if formula else ((), 0)
    compact = {sign * variable: sign * n for n, variable in enumerate(variables, 1) for sign in (1, -1)}
    return tuple(
        gadget._replace(
            variable=abs(compact.get(gadget.variable, 0)),
            literal=compact.get(gadget.literal, 0),
            clause=gadget.clause if 0 < gadget.clause <= clauses else 0,
        )
        for gadget in _gadgets(level)
    )
