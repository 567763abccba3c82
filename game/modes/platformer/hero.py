"""The hero of both real-time modes: a little bulb with a sprout and a scarf, put together from parts.

Places are in body units from the point between the feet, for a hero who faces right.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

import pygame
from pygame import Surface

from game.modes.platformer.body import AIR, CLING, SMALL, TILE, Body
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas, Point
from game.ui.idle import is_blinking
from game.ui.sprites import sprite
from game.ui.theme import PAPER, Colour

BEATS = 8
#: The picture's width, and the room above the head and below the feet.
_WIDTH, _ABOVE, _BELOW = 48, 14, 4
#: However far out the camera is, the hero is drawn with at least this many pixels to a cell.
_LEAST_SCALE = 14


class Pose(Enum):
    IDLE = auto()
    RUN = auto()
    RISE = auto()
    FALL = auto()
    CLING = auto()


class _Limbs(NamedTuple):
    """`lift` raises the body. `sprout` and `scarf` are angles. Hands are measured from the scarf."""

    lift: float
    feet: tuple[Point, Point]
    hands: tuple[Point, Point]
    sprout: float
    scarf: float
    gaze: Point = (2, 0)


def _limbs(pose: Pose, beat: int) -> _Limbs:
    swing, across = math.sin(beat * math.tau / BEATS), math.cos(beat * math.tau / BEATS)
    hands: tuple[Point, Point]
    if pose is Pose.RUN:
        feet = (-5.5 * swing, -2.5 * max(-across, 0)), (5.5 * swing, -2.5 * max(across, 0))
        hands = (9 + 2 * swing, 0), (-5 - 4 * swing, 2)
        return _Limbs(1.6 * abs(swing), feet, hands, -24 + 8 * across, 8 + 12 * swing, (3, 0))
    if pose is Pose.RISE:
        return _Limbs(1, ((4, -1.5), (-4, 1.5)), ((11.5, -6), (-10, 2)), -28, -40, (2.5, -1))
    if pose is Pose.FALL:
        return _Limbs(0, ((6, -1), (-5, -1.5)), ((12, -6), (-12, -6)), 14, 42, (2, 0.6))
    if pose is Pose.CLING:
        hands = (11, -10 + 3 * swing), (-11, -10 - 3 * swing)
        return _Limbs(0, ((4.5, -1.6 * swing), (-4.5, 1.6 * swing)), hands, 10 * swing, -48, (1, -0.8))
    return _Limbs(0.45 * swing, ((4.5, 0), (-4, 0)), ((10.5, 1.5), (-9, 2)), 6 * across, -42 + 5 * across)


@cached_surface
def hero_picture(
    scale: float,
    height: int = SMALL,
    pose: Pose = Pose.IDLE,
    beat: int = 0,
    left: bool = False,
    blink: bool = False,
    tint: Colour = PAPER,
) -> Surface:
    """`scale` is pixels to a cell. `beat` counts up to `BEATS` through a stride or a breath."""
    # Parts are placed on a larger picture, so that a breath can be less than a pixel.
    fine = 3 if scale < 100 else 1
    unit = scale * fine / TILE
    size = round(_WIDTH * scale / TILE), round((_ABOVE + height + _BELOW) * scale / TILE)
    picture = Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)

    def put(part: str, x: float, y: float, width: float, depth: float, angle: float = 0) -> None:
        image = sprite(f"hero/{part}", (round(width * unit), round(depth * unit)), tint, round(angle))
        picture.blit(image, image.get_rect(center=((_WIDTH / 2 + x) * unit, (_ABOVE + height + y) * unit)))

    limbs = _limbs(pose, beat)
    top = -height - limbs.lift
    neck = top + 20
    (far_hand, near_hand), reach = limbs.hands, 0 if height == SMALL or pose is Pose.CLING else 9
    put("foot", limbs.feet[0][0] + 1, limbs.feet[0][1] - 2.6, 10, 6)
    put("scarf", -8, neck + 0.5, 28, 28, limbs.scarf)
    put("hand", far_hand[0], neck + reach + far_hand[1], 6, 6)
    put("sprout", 0, top + 3, 28, 28, limbs.sprout)
    put("small" if height == SMALL else "tall", 0, top + height / 2, 28, height)
    put("blink" if blink else "face", limbs.gaze[0], top + (13 if height == SMALL else 14) + limbs.gaze[1], 16, 10)
    put("foot", limbs.feet[1][0] + 1, limbs.feet[1][1] - 2.6, 10, 6)
    put("hand", near_hand[0], neck + reach + near_hand[1], 6, 6)
    return pygame.transform.flip(pygame.transform.smoothscale(picture, size), left, False)


def feet_between(before: Body, after: Body, blend: float) -> Point:
    """The feet in the world, part of the way through a step. A leap to another place is not blended."""
    if abs(after.x - before.x) + abs(after.y - before.y) > TILE:
        before = after
    return (before.x + (after.x - before.x) * blend) / TILE, (before.y + (after.y - before.y) * blend) / TILE


class Hero:
    """Remembers only which way the hero last moved, which no state holds."""

    def __init__(self, left: bool = False) -> None:
        self.left = left

    def draw(
        self,
        canvas: Canvas,
        before: Body,
        after: Body,
        blend: float,
        *,
        height: int = SMALL,
        tint: Colour = PAPER,
        alpha: int = 255,
        feet: Point | None = None,
    ) -> None:
        """`feet` puts the hero elsewhere in the world, as inside a pipe. Each tint is cached: use a few."""
        if 0 < abs(after.x - before.x) < TILE:
            self.left = after.x < before.x
        scale = max(canvas.scale, _LEAST_SCALE)
        pose, beat = _pose(after, canvas.time)
        picture = hero_picture(scale, height, pose, beat, self.left, is_blinking(canvas.time), tint)
        if alpha < 255:
            picture = picture.copy()
            picture.set_alpha(alpha)
        x, y = canvas.point(*(feet or feet_between(before, after, blend)))
        canvas.surface.blit(picture, (x - picture.width // 2, y - round((_ABOVE + height) * scale / TILE)))


def _pose(body: Body, time: float) -> tuple[Pose, int]:
    """Strides follow the ground covered, so the feet do not slide."""
    if body.mode == CLING:
        return Pose.CLING, (body.x + body.y) // 6 % BEATS
    if body.mode == AIR:
        return Pose.RISE if body.vy < 0 else Pose.FALL, 0
    if body.vx:
        return Pose.RUN, (body.x if body.vx > 0 else -body.x) // 8 % BEATS
    return Pose.IDLE, int(time * 4) % BEATS
