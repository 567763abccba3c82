"""Formulas to start from in the workshop."""

from typing import NamedTuple


class Preset(NamedTuple):
    """`text` is an expression for `parse_expression`."""

    title: str
    text: str
    about: str


PRESETS: tuple[Preset, ...] = (
    Preset(
        "The party",
        "(Ann | Bo) & (Ann -> Cy) & (Bo -> Di) & ~(Cy & Di) & (Cy -> Bo) & (Di -> Ann | Ed)",
        "Five friends with firm views on each other: only one guest list suits them all.",
    ),
    Preset(
        "Colour a map",
        "(Peru_red | Peru_green | Peru_blue) & (Chile_red | Chile_green | Chile_blue)"
        " & (Bolivia_red | Bolivia_green | Bolivia_blue)"
        " & ~(Peru_red & Chile_red) & ~(Peru_green & Chile_green) & ~(Peru_blue & Chile_blue)"
        " & ~(Peru_red & Bolivia_red) & ~(Peru_green & Bolivia_green) & ~(Peru_blue & Bolivia_blue)"
        " & ~(Chile_red & Bolivia_red) & ~(Chile_green & Bolivia_green) & ~(Chile_blue & Bolivia_blue)",
        "Three countries that all touch need three different colours, which can be done in six ways.",
    ),
    Preset(
        "Three pigeons, two holes",
        "(A_left | A_right) & (B_left | B_right) & (C_left | C_right)"
        " & ~(A_left & B_left) & ~(A_left & C_left) & ~(B_left & C_left)"
        " & ~(A_right & B_right) & ~(A_right & C_right) & ~(B_right & C_right)",
        "Pigeons A, B and C each want a hole to themselves, so this level cannot be won.",
    ),
    Preset(
        "From the words proof",
        "(x1 | x2 | x3) & (~x2 | x4 | x3)",
        "The example in the paper behind the rule blocks.",
    ),
    Preset(
        "From the rings proof",
        "(x1 | ~x2 | x3) & (~x3 | x4 | ~x5) & (x1 | ~x4 | x5)",
        "The example in the paper behind the rotating rings.",
    ),
    Preset(
        "From the xiangqi proof",
        "(x1 | ~x2 | x3) & (x1 | x2 | ~x3)",
        "The example in the paper behind the chase of the king.",
    ),
    Preset(
        "From the palace proof",
        "(x1 | x3 | ~x4) & (~x2 | x3 | ~x5)",
        "The example in the paper behind the switches and stars.",
    ),
)
