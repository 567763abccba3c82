"""Pictures of the setting: a hedged garden under the northern lights."""

import math
from random import Random

import pygame
from pygame import FRect, Surface

from game.ui.backdrop import scatter_stars, scenery_unit
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.sprites import gradient, sprite
from game.ui.theme import DUSK, GREEN, NIGHT, PAPER, SLATE, TEAL, VIOLET, YELLOW, Colour, mix

LAWN = mix(DUSK, TEAL, 0.03)
HEDGE = mix(mix(GREEN, TEAL, 0.4), NIGHT, 0.62)
_HORIZON = mix(SLATE, TEAL, 0.14)
_FIREFLIES = 14

#: Whether a hedge goes on to the left, the right, the top and the bottom.
Joins = tuple[bool, bool, bool, bool]


@cached_surface
def lawn_tile(size: int, pale: bool) -> Surface:
    tile = Surface((size, size))
    tile.fill(mix(LAWN, SLATE, 0.42) if pale else LAWN)
    return tile


@cached_surface
def hedge_tile(size: int, joins: Joins, pale: bool, leaves: int) -> Surface:
    large = lawn_tile(2 * size, pale).copy()
    _clip_hedge(large, joins, 0.93, mix(HEDGE, NIGHT, 0.52), 0.06)
    _clip_hedge(large, joins, 0.75, mix(HEDGE, GREEN, 0.3), 0.04)
    _clip_hedge(large, joins, 0.77, HEDGE, 0.09)
    tile = pygame.transform.smoothscale(large, (size, size))
    tile.blit(sprite(f"words/leaves-{leaves}", (size, size), mix(HEDGE, GREEN, 0.17)))
    return tile


def _clip_hedge(tile: Surface, joins: Joins, bottom: float, colour: Colour, top: float) -> None:
    """A block that reaches its neighbours, and is scalloped on its free sides."""
    size, radius, side = tile.width, 0.19, 0.05
    left, right = (0 if joins[0] else side + radius), (1 if joins[1] else 1 - side - radius)
    upper, lower = (0 if joins[2] else top + radius), (1 if joins[3] else bottom - radius)
    for block in (
        FRect(left, upper, right - left, lower - upper).inflate(0.2, 0),
        FRect(left, upper, right - left, lower - upper).inflate(0, 0.2),
    ):
        pygame.draw.rect(tile, colour, [math.floor(value * size) for value in block])
    for part in (0, 1 / 3, 2 / 3, 1):
        x, y = left + part * (right - left), upper + part * (lower - upper)
        for joined, centre in zip(joins, ((left, y), (right, y), (x, upper), (x, lower)), strict=True):
            if not joined:
                pygame.draw.circle(tile, colour, (centre[0] * size, centre[1] * size), radius * size)


def draw_surroundings(canvas: Canvas, board: FRect) -> None:
    """The night beyond the board, and the rim that shows where its edge blocks."""
    surface, plot = canvas.surface, canvas.rect(board)
    if plot.contains(surface.get_rect()):
        return
    night, (width, height) = _night(surface.size), surface.size
    seen = plot.clip(surface.get_rect())
    for strip in (
        (0, 0, width, seen.top),
        (0, seen.bottom, width, height - seen.bottom),
        (0, seen.top, seen.left, seen.height),
        (seen.right, seen.top, width - seen.right, seen.height),
    ):
        surface.blit(night, strip[:2], strip)
    rim = max(round(canvas.scale * 0.14), 2)
    frame = plot.inflate(2 * rim, 2 * rim).clip(surface.get_rect().inflate(8 * rim, 8 * rim))
    pygame.draw.rect(surface, NIGHT, frame.move(0, rim), 2 * rim, 2 * rim)
    pygame.draw.rect(surface, mix(SLATE, VIOLET, 0.2), frame, 2 * rim, 2 * rim)


@cached_surface
def _night(size: tuple[int, int]) -> Surface:
    (width, height), chance = size, Random(1)
    night = gradient(size, mix(NIGHT, VIOLET, 0.07), _HORIZON).copy()
    unit = scenery_unit(size)
    scatter_stars(night, PAPER)
    night.blit(sprite("words/aurora", (width, height // 3)))
    for depth, tallest in ((0.3, 330), (0.55, 230), (0.8, 130)):
        x = -60 * unit
        while x < width:
            tall = round(tallest * unit * chance.choice((0.65, 0.8, 1))) + 1
            fir = sprite("words/fir", (tall * 2 // 3, tall), mix(_HORIZON, NIGHT, depth))
            night.blit(fir, (x, height - tall * 0.9))
            x += tall * chance.uniform(0.25, 0.45) + 1
    return night


def draw_fireflies(canvas: Canvas) -> None:
    """They drift in front of everything, and keep away from a still picture."""
    if not canvas.time:
        return
    width, height = canvas.surface.size
    for number in range(_FIREFLIES):
        phase = canvas.time * 0.35 + number * 2.4
        side = round((8 + 6 * math.sin(phase * 3)) * canvas.ui)
        x = (number * 0.618 + 0.03 * math.sin(phase)) % 1 * width
        y = (number * 0.382 * number + 0.04 * math.cos(phase * 1.3)) % 1 * height
        canvas.surface.blit(sprite("words/glow", (side, side), YELLOW), (x - side / 2, y - side / 2))
