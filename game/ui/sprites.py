"""Vector sprites, drawn crisply at any size.

`squares/dot` is the `<symbol id="dot">` of assets/sprites/squares.svg. Colours are `var(--name)` from the
palette, or `var(--tint)`; `var(--name-light)`, `-dark` and `-deep` are shades. A sheet's `<defs>` reach all
its symbols. pygame draws paths, shapes, strokes and gradients, and silently skips text, `<use>` and clips.
"""

import re
from functools import cache
from io import BytesIO

import pygame
from pygame import Surface

from game.paths import ASSETS
from game.ui.cache import cached_surface
from game.ui.theme import NIGHT, PALETTE, PAPER, Colour, mix

_SHADES = {"light": (PAPER, 0.45), "dark": (NIGHT, 0.3), "deep": (NIGHT, 0.62), None: (NIGHT, 0)}
_SOFT_SIDE = 96


@cache
def _sheet(name: str) -> dict[str, tuple[float, float, str]]:
    text = (ASSETS / "sprites" / f"{name}.svg").read_text("utf-8")
    shared = "".join(re.findall(r"<defs>.*?</defs>", text, re.DOTALL))
    symbols = re.findall(r'<symbol id="([^"]+)" viewBox="0 0 (\S+) (\S+)">(.*?)</symbol>', text, re.DOTALL)
    return {symbol: (float(width), float(height), shared + body) for symbol, width, height, body in symbols}


@cached_surface
def sprite(
    name: str,
    size: tuple[int, int],
    tint: Colour = PAPER,
    angle: float = 0,
    mirror: bool = False,
    alpha: int = 255,
) -> Surface:
    """The sprite stretched to `size`, mirrored left to right, then turned clockwise by `angle` degrees."""
    sheet, _, symbol = name.partition("/")
    width, height, body = _sheet(sheet)[symbol]
    across, down = max(size[0], 1), max(size[1], 1)

    def colour(match: re.Match[str]) -> str:
        base = tint if match[1] == "tint" else PALETTE[match[1]]
        return "#" + bytes(mix(base, *_SHADES[match[2]])).hex()

    transform = (
        f"scale({across / width} {down / height}) translate({width / 2} {height / 2}) rotate({angle}) "
        f"scale({-1 if mirror else 1} 1) translate({-width / 2} {-height / 2})"
    )
    body = re.sub(r"var\(--([a-z]+)(?:-([a-z]+))?\)", colour, body)
    document = f'<svg width="{across}" height="{down}"><g transform="{transform}">{body}</g></svg>'
    drawn = pygame.image.load(BytesIO(document.encode()), "sprite.svg")
    surface = drawn.convert(Surface((1, 1), pygame.SRCALPHA)) if pygame.display.get_init() else drawn
    if alpha < 255:
        surface.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return surface


@cached_surface
def soft_sprite(name: str, side: int, tint: Colour) -> Surface:
    """A square sprite with no sharp edge. Stretching a small one is many times faster than drawing its gradient."""
    return pygame.transform.smoothscale(sprite(name, (_SOFT_SIDE, _SOFT_SIDE), tint), (max(side, 1), max(side, 1)))


@cached_surface
def gradient(size: tuple[int, int], top: Colour, bottom: Colour) -> Surface:
    surface = Surface(size)
    for y in range(size[1]):
        surface.fill(mix(top, bottom, y / size[1]), (0, y, size[0], 1))
    return surface


@cached_surface
def plate(size: tuple[int, int], colour: Colour, radius: int, edge: int = 0, alpha: int = 255) -> Surface:
    """A rounded rectangle with smooth corners: filled, or an outline `edge` pixels wide."""
    width, height = max(size[0], 1), max(size[1], 1)
    radius = max(min(radius, width // 2, height // 2), 0)
    surface = Surface((width, height), pygame.SRCALPHA)
    pygame.draw.rect(surface, (*colour, alpha), surface.get_rect(), edge)
    if radius:
        large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
        large.fill((*colour, 0))
        pygame.draw.circle(large, (*colour, alpha), large.get_rect().center, 4 * radius, 4 * edge)
        disc = pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            corner = pygame.Rect(right * (width - radius), low * (height - radius), radius, radius)
            surface.fill((0, 0, 0, 0), corner)
            area = (right * radius, low * radius, radius, radius)
            surface.blit(disc, corner, area, special_flags=pygame.BLEND_RGBA_MAX)
    return surface
