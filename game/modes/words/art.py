"""Pictures of things and words."""

import re
from typing import NamedTuple
from zlib import crc32

import pygame
from pygame import Surface

from game.maps.level import FACINGS, Piece
from game.modes.words.board import spelling
from game.modes.words.units import DEFEAT, DIRECTIONS, FLOAT, MOVE, OPERATORS, PROPERTIES, TEXT, WIN, YOU
from game.ui.cache import cached_surface
from game.ui.sprites import sprite
from game.ui.text import shortened, text_line
from game.ui.theme import NIGHT, PALETTE, PAPER, Colour, mix, series_colour

#: The traits that show on a unit, and those of them that keep it in motion.
LIVELY = YOU | WIN | MOVE | FLOAT
SHOWN = LIVELY | DEFEAT

_NOUN_COLOURS = {
    "OWL": "violet", "NEST": "wood", "HEDGE": "green", "ACORN": "orange", "THORN": "red", "POND": "blue",
    "EMBER": "orange", "SNOW": "paper", "GATE": "mist", "BELL": "yellow", "SNAIL": "pink", "MOTH": "teal",
    "POT": "orange", "FROG": "green", "FERN": "teal",
}  # fmt: skip
_OTHER_COLOURS = {
    "YOU": "pink", "WIN": "yellow", "STOP": "green", "PUSH": "wood", "DEFEAT": "red", "SINK": "blue",
    "HOT": "orange", "MELT": "teal", "OPEN": "yellow", "SHUT": "mist", "MOVE": "green", "FLOAT": "violet",
    TEXT: "pink", **dict.fromkeys(OPERATORS, "paper"),
}  # fmt: skip
_TOKEN = re.compile("([TF])([1-9][0-9]{0,6})")
_TOKEN_SHAPES = 5
_ANGLES = {"R": 0, "D": 90, "L": 180, "U": 270}


class Sight(NamedTuple):
    """All that decides how a unit looks. `name` is a word's text or a thing's noun."""

    name: str
    is_word: bool
    traits: int = 0
    lit: bool = False
    facing: str = "R"


def colour_of(name: str) -> Colour:
    if named := _NOUN_COLOURS.get(name) or _OTHER_COLOURS.get(name):
        return PALETTE[named]
    token = _TOKEN.fullmatch(name)
    return series_colour(int(token[2]) if token else crc32(name.encode(errors="replace")))


def is_token(name: str) -> bool:
    return _TOKEN.fullmatch(name) is not None


def picture(piece: Piece, size: int) -> Surface:
    if piece.kind == "word":
        return unit_picture(Sight(spelling(piece.text("text")), True, lit=True), size)
    facing = next((letter for letter, name in DIRECTIONS.items() if name == piece.text("facing")), "R")
    return unit_picture(Sight(spelling(piece.text("noun")), False, facing=facing), size)


@cached_surface
def unit_picture(sight: Sight, size: int, gaze: str | None = "") -> Surface:
    """`gaze` is the way that an owl looks: a direction, straight ahead if empty, or None with its eyes shut."""
    square = size, size
    image = Surface(square, pygame.SRCALPHA)
    if sight.traits & YOU and sight.name != "OWL":
        image.blit(sprite("words/yours", square))
    if sight.traits & DEFEAT:
        image.blit(sprite("words/deadly", square))
    inner = round(size * 0.72) if sight.traits & DEFEAT else size
    own = _word(sight.name, inner, sight.lit) if sight.is_word else _thing(sight.name, inner, sight.facing, gaze)
    _centre(image, own, 0.5)
    if sight.traits & DEFEAT:
        image.blit(sprite("words/cross", square))
    if sight.traits & MOVE:
        image.blit(sprite("words/heading", square, angle=_ANGLES[sight.facing]))
    return image


def _thing(noun: str, size: int, facing: str = "R", gaze: str | None = "") -> Surface:
    if token := _TOKEN.fullmatch(noun):
        return _token(int(token[2]), token[1] == "T", size)
    if noun not in _NOUN_COLOURS:
        image = sprite("words/stranger", (size, size), colour_of(noun)).copy()
        _centre(image, _lettering(noun.lower(), size * 0.32, size * 0.72, PAPER), 0.48)
        return image
    image = sprite(f"words/{noun.lower()}", (size, size), mirror=facing == "L" and noun == "SNAIL").copy()
    if noun == "OWL":
        across, down = FACINGS[DIRECTIONS[gaze]] if gaze else (0, 0)
        eyes = sprite("words/eyes-shut" if gaze is None else "words/eyes", (size, size))
        image.blit(eyes, (round(across * size / 20), round(down * size / 20)))
    return image


def _token(variable: int, true: bool, size: int) -> Surface:
    """A variable's two tokens share a shape, a colour and a number; the false one is dark."""
    colour, shape = series_colour(variable), (variable - 1) % _TOKEN_SHAPES
    image = sprite(f"words/{'true' if true else 'false'}-{shape}", (size, size), colour).copy()
    ink = NIGHT if true else mix(colour, PAPER, 0.6)
    _centre(image, _lettering(str(variable), size * 0.46, size * 0.52, ink), 0.5)
    return image


def _word(text: str, size: int, lit: bool) -> Surface:
    """A word in a rule is dark on bright, and a loose one bright on dark."""
    colour = colour_of(text)
    image = sprite("words/word-lit" if lit else "words/word", (size, size), colour).copy()
    ink = NIGHT if lit else mix(colour, PAPER, 0.25)
    if text in PROPERTIES:
        _centre(image, sprite(f"words/icon-{text.lower()}", (round(size * 0.36),) * 2, ink), 0.29)
    elif is_token(text):
        _centre(image, _thing(text, round(size * 0.62)), 0.345)
    elif text in _NOUN_COLOURS:
        if lit:
            _centre(image, sprite("words/footprint", (round(size * 3.1),) * 2, mix(colour, NIGHT, 0.8)), 0.31)
        _centre(image, _thing(text, round(size * 0.42)), 0.3)
    else:
        _centre(image, _lettering(text, size * (0.5 if len(text) < 3 else 0.36), size * 0.82, ink), 0.47)
        return image
    small = is_token(text)
    _centre(image, _lettering(text, size * (0.25 if small else 0.3), size * 0.84, ink), 0.77 if small else 0.71)
    return image


def _lettering(text: str, height: float, width: float, colour: Colour) -> Surface:
    """Text that is narrowed, then made smaller and at last cut short, until it fits."""
    em = max(round(2 * height), 1)
    line = text_line(shortened(text, em, round(5 * width), True), em, colour, True)
    across = min(line.width / 2, width)
    down = line.height / 2 * min(1, 3 * across / max(line.width, 1))
    return pygame.transform.smoothscale(line, (max(round(across), 1), max(round(down), 1))) if line.width else line


def _centre(image: Surface, part: Surface, height: float) -> None:
    image.blit(part, (round((image.width - part.width) / 2), round(image.height * height - part.height / 2)))
