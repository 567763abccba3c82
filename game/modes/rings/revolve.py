"""A quarter turn of a box, made from flat pictures of the two faces that meet at its corner."""

import math

import pygame
from pygame import Rect, Surface

_STRIP = 6
_DARKEST = 0.55


def revolve(surface: Surface, place: Rect, leaving: Surface, coming: Surface, turn: float, depth: float) -> None:
    """`turn` runs to 1 as `coming` arrives from the right, or to -1 from the left.

    `depth` is how much taller than the far edges the near corner looks, half-way round.
    """
    angle = abs(turn) * math.pi / 2
    faces = [(leaving, math.cos(angle)), (coming, math.sin(angle))]
    (left, left_share), (right, right_share) = faces if turn > 0 else faces[::-1]
    corner = place.left + round(place.width * left_share / (left_share + right_share))
    near = 1 + depth * math.sin(2 * angle) / 3
    for picture, share, edge in ((left, left_share, place.left), (right, right_share, place.right)):
        far = near - depth * math.sin(2 * angle) * (1 - share**2 / 2)
        light = round(255 * (1 - _DARKEST * (1 - share)))
        if edge < corner:
            _draw_face(surface, picture, Rect(edge, place.top, corner - edge, place.height), far, near, light)
        elif edge > corner:
            _draw_face(surface, picture, Rect(corner, place.top, edge - corner, place.height), near, far, light)


def _draw_face(surface: Surface, picture: Surface, place: Rect, left: float, right: float, light: int) -> None:
    """In upright strips, whose heights run from `left` to `right` times the place's."""
    narrow = pygame.transform.scale(picture, place.size)
    narrow.fill((light, light, light, 255), special_flags=pygame.BLEND_RGBA_MULT)
    for x in range(0, place.width, _STRIP):
        strip = narrow.subsurface(x, 0, min(_STRIP, place.width - x), place.height)
        height = round(place.height * (left + (right - left) * x / place.width))
        surface.blit(
            pygame.transform.scale(strip, (strip.width, height)), (place.left + x, place.centery - height // 2)
        )
