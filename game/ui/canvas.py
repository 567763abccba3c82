"""A surface with a camera on it. *World* coordinates are in cells, as floats; *screen* ones in pixels."""

import math
from dataclasses import dataclass, field, replace

import pygame
from pygame import FRect, Rect, Surface

from game.maps.level import Box
from game.ui.sprites import gradient, plate, soft_sprite, sprite
from game.ui.text import shortened, text_line, text_width
from game.ui.theme import PAPER, Colour

Point = tuple[float, float]

SMALLEST_TEXT = 8
_MEASURING_EM = 32
_TEXT_STEP = 1.2
# A larger outline is drawn afresh, with rough corners, rather than kept as a picture.
_LARGEST_PLATE = 40_000


def whole_scale(scale: float) -> float:
    """From 4 pixels to a cell upwards a scale is a whole number, so that tiles meet without seams."""
    return math.floor(scale + 1e-6) if scale >= 4 else scale


@dataclass
class Allowance:
    """The seconds that a frame may still spend on pictures for which rougher ones could stand in."""

    seconds: float = math.inf


@dataclass(frozen=True)
class Canvas:
    surface: Surface
    #: Pixels to a cell, as `whole_scale` rounds them.
    scale: float
    #: The screen position of the world's (0, 0).
    origin: tuple[int, int]
    #: Seconds, for idle animation. It stands still when the player asks for reduced motion.
    time: float = 0
    #: Pixels to a unit of interface; 1 in a window of 1280 x 720.
    ui: float = 1
    #: The next frame will have another scale, so a stretched picture will do.
    zooming: bool = False
    allowance: Allowance = field(default_factory=Allowance)

    @classmethod
    def showing(cls, surface: Surface, centre: Point, scale: float, time: float = 0, ui: float = 1) -> "Canvas":
        scale = whole_scale(scale)
        origin = round(surface.width / 2 - centre[0] * scale), round(surface.height / 2 - centre[1] * scale)
        return cls(surface, scale, origin, time, ui)

    def hurried(self, seconds: float, zooming: bool) -> "Canvas":
        """For one frame of many, which has an allowance of `seconds`."""
        return replace(self, zooming=zooming, allowance=Allowance(seconds))

    def part(self, rect: Rect, surface: Surface) -> "Canvas":
        """The same camera on a surface that stands for a part of the screen."""
        return replace(self, surface=surface, origin=(self.origin[0] - rect.left, self.origin[1] - rect.top))

    def magnified(self, x: float, y: float, scale: float) -> "Canvas":
        """Another scale, about a world position that stays where it is on the screen."""
        left, top = self.point(x, y)
        return replace(self, scale=scale, origin=(left - round(x * scale), top - round(y * scale)))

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

    def mark(self, name: str, x: float, y: float, size: float = 1, tint: Colour = PAPER) -> None:
        """Draw a square sprite by its centre."""
        self.sprite(name, x - size / 2, y - size / 2, size, size, tint=tint)

    def glow(self, name: str, x: float, y: float, size: float, tint: Colour) -> None:
        """As `mark`, for a sprite with no sharp edge."""
        self.stamp(soft_sprite(name, round(size * self.scale), tint), x, y)

    def stamp(self, picture: Surface, x: float, y: float, anchor: str = "center") -> None:
        """Put a picture's `anchor`, which is named as a `Rect` names it, on a world position."""
        self.surface.blit(picture, picture.get_rect(**{anchor: self.point(x, y)}))

    def label(self, text: str, x: float, y: float, size: float, colour: Colour = PAPER, room: float = 0) -> None:
        """Bold text centred on a point, `size` cells to the em; nothing if it would be too small to read.

        To fit a `room` of so many cells it shrinks by up to a third, and is then cut short.
        """
        if room:
            ems = max(text_width(text, _MEASURING_EM, True), 1) / _MEASURING_EM
            size = max(min(size, 0.94 * room / ems), size / 1.5)
        if (pixels := self.text_pixels(size * self.scale)) >= SMALLEST_TEXT:
            fitted = shortened(text, pixels, round(room * self.scale), True) if room else text
            self.stamp(text_line(fitted, pixels, colour, True), x, y)

    def text_pixels(self, pixels: float) -> int:
        """Each size of text is set anew, so a zoom passes through only a few."""
        if self.zooming and pixels > SMALLEST_TEXT:
            pixels = SMALLEST_TEXT * _TEXT_STEP ** math.floor(math.log(pixels / SMALLEST_TEXT, _TEXT_STEP))
        return round(pixels)

    def fill(self, world: FRect | tuple[float, float, float, float], colour: Colour) -> None:
        self.fill_pixels(self.rect(world), colour)

    def fill_pixels(self, rect: Rect | tuple[int, int, int, int], colour: Colour) -> None:
        """Clipped first, since pygame moves a rectangle that starts off the surface instead of cutting it."""
        self.surface.fill(colour, self.surface.get_rect().clip(rect))

    def outline(self, world: FRect | tuple[float, float, float, float], colour: Colour, thickness: float = 2) -> None:
        """A rounded frame, `thickness` interface units wide. It may be far larger than the screen."""
        edge, radius = max(round(thickness * self.ui), 1), round(min(self.scale / 4, 10 * self.ui))
        rect = self.rect(world).clip(self.surface.get_rect().inflate(4 * (edge + radius), 4 * (edge + radius)))
        if rect.width * rect.height > _LARGEST_PLATE:
            pygame.draw.rect(self.surface, colour, rect, edge, radius)
        elif rect:
            self.surface.blit(plate(rect.size, colour, radius, edge), rect)
