"""A surface with a camera on it. *World* coordinates are in cells, as floats; *screen* ones in pixels."""

import math
from dataclasses import dataclass

import pygame
from pygame import FRect, Rect, Surface

from game.maps.level import Box
from game.ui.sprites import gradient, plate, sprite
from game.ui.text import text_line
from game.ui.theme import PAPER, Colour

Point = tuple[float, float]

SMALLEST_TEXT = 8


@dataclass(frozen=True)
class Canvas:
    surface: Surface
    #: Pixels to a cell. From 4 upwards it is a whole number, so that tiles meet without seams.
    scale: float
    #: The screen position of the world's (0, 0).
    origin: tuple[int, int]
    #: Seconds, for idle animation. It stands still when the player asks for reduced motion.
    time: float = 0
    #: Pixels to a unit of interface; 1 in a window of 1280 x 720.
    ui: float = 1

    @classmethod
    def showing(cls, surface: Surface, centre: Point, scale: float, time: float = 0, ui: float = 1) -> "Canvas":
        scale = math.floor(scale + 1e-6) if scale >= 4 else scale
        origin = round(surface.width / 2 - centre[0] * scale), round(surface.height / 2 - centre[1] * scale)
        return cls(surface, scale, origin, time, ui)

    def point(self, x: float, y: float) -> tuple[int, int]:
        return self.origin[0] + round(x * self.scale), self.origin[1] + round(y * self.scale)

    def world(self, screen: Point) -> Point:
        return (screen[0] - self.origin[0]) / self.scale, (screen[1] - self.origin[1]) / self.scale

    def rect(self, world: FRect | tuple[float, float, float, float]) -> Rect:
        x, y, width, height = world
        (left, top), (right, bottom) = self.point(x, y), self.point(x + width, y + height)
        return Rect(left, top, max(right - left, 1), max(bottom - top, 1))

    def visible(self) -> FRect:
        return FRect(self.world((0, 0)), (self.surface.width / self.scale, self.surface.height / self.scale))

    def visible_cells(self, within: Box | None = None) -> Box:
        (x, y), (far_x, far_y) = self.world((0, 0)), self.world(self.surface.size)
        left, top = math.floor(x), math.floor(y)
        seen = Box(left, top, math.ceil(far_x) - left, math.ceil(far_y) - top)
        return seen.within(within) if within else seen

    def sky(self, top: Colour, bottom: Colour) -> None:
        self.surface.blit(gradient(self.surface.size, top, bottom))

    def sprite(
        self,
        name: str,
        x: float,
        y: float,
        width: float = 1,
        height: float = 1,
        *,
        tint: Colour = PAPER,
        angle: float = 0,
        mirror: bool = False,
        alpha: int = 255,
    ) -> None:
        """Draw a sprite by its top left corner. Each distinct look is cached, so round what you animate."""
        size = round(width * self.scale), round(height * self.scale)
        self.surface.blit(sprite(name, size, tint, angle, mirror, alpha), self.point(x, y))

    def label(self, text: str, x: float, y: float, size: float, colour: Colour = PAPER, bold: bool = True) -> None:
        """Text centred on a point, `size` cells to the em; nothing if it would be too small to read."""
        pixels = round(size * self.scale)
        if pixels >= SMALLEST_TEXT:
            line = text_line(text, pixels, colour, bold)
            self.surface.blit(line, line.get_rect(center=self.point(x, y)))

    def fill(self, world: FRect | tuple[float, float, float, float], colour: Colour) -> None:
        self.surface.fill(colour, self.rect(world).clip(self.surface.get_rect()))

    def outline(self, world: FRect | tuple[float, float, float, float], colour: Colour, thickness: float = 2) -> None:
        """A rounded frame, `thickness` interface units wide. It may be far larger than the screen."""
        edge, radius = max(round(thickness * self.ui), 1), round(min(self.scale / 4, 10 * self.ui))
        rect = self.rect(world).clip(self.surface.get_rect().inflate(4 * (edge + radius), 4 * (edge + radius)))
        if rect.width * rect.height > 40_000:
            pygame.draw.rect(self.surface, colour, rect, edge, radius)
        elif rect:
            self.surface.blit(plate(rect.size, colour, radius, edge), rect)
