"""Text in the game's one typeface. Logic symbols and xiangqi characters come from two small companions."""

import re
from functools import lru_cache
from string import ascii_uppercase

import pygame
from pygame import Surface

from game.paths import ASSETS
from game.ui.cache import cached_surface
from game.ui.theme import PAPER, Colour

_RUNS = re.compile("(?P<logic>[¬∧∨⊤⊥]+)|(?P<xiangqi>[\u4e00-\u9fff]+)|[^¬∧∨⊤⊥\u4e00-\u9fff]+")
_UNPRINTABLE = re.compile("[\0-\x1f\ud800-\udfff]")
# Users' names and titles can be of any length, and no line shows more than this.
_LONGEST = 400


def letter_name(number: int) -> str:
    """A to Z from 0, then A1 to Z1 and so on."""
    cycle, letter = divmod(number, len(ascii_uppercase))
    return f"{ascii_uppercase[letter]}{cycle or ''}"


@lru_cache(96)
def _font(file: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(ASSETS / "fonts" / file, max(size, 1))


def _runs(text: str, size: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    usual = "bold.otf" if bold else "text.otf"
    runs = _RUNS.finditer(_UNPRINTABLE.sub(" ", text[:_LONGEST]))
    return [(_font(f"{run.lastgroup}.ttf" if run.lastgroup else usual, size), run[0]) for run in runs]


@lru_cache(8192)
def text_width(text: str, size: int, bold: bool = False) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, size, bold))


@cached_surface
def text_line(text: str, size: int, colour: Colour = PAPER, bold: bool = False) -> Surface:
    """One line, `size` pixels to the em. Capitals sit in the middle of the surface."""
    usual = _font("text.otf", size)
    surface = Surface((text_width(text, size, bold), usual.get_height()), pygame.SRCALPHA)
    x = 0
    for font, run in _runs(text, size, bold):
        if width := font.size(run)[0]:
            drawn = font.render(run, True, colour)
            surface.blit(drawn, (x, usual.get_ascent() - font.get_ascent()), special_flags=pygame.BLEND_RGBA_MAX)
            x += width
    return surface


@lru_cache(4096)
def shortened(text: str, size: int, width: int, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    text = text[:_LONGEST]
    while text and text_width(text + "…", size, bold) > width:
        text = text[: -1 - len(text) // 40]
    return text.rstrip() + "…"


@lru_cache(512)
def wrapped(text: str, size: int, width: int, bold: bool = False) -> tuple[str, ...]:
    """Lines no wider than `width`. A word that is too long, such as a path, is broken."""
    lines = []
    for paragraph in text[: 10 * _LONGEST].split("\n"):
        line = ""
        for word in paragraph.split():
            if line and text_width(f"{line} {word}", size, bold) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
            while len(line) > 1 and text_width(line, size, bold) > width:
                kept = max(len(shortened(line, size, width, bold)) - 1, 1)
                lines.append(line[:kept])
                line = line[kept:]
        lines.append(line)
    return tuple(lines)
