"""Fits a level, follows its play, and gives way to the player's panning and zooming."""

import math

from pygame import FRect, Vector2

from game.ui.canvas import Point, whole_scale
from game.ui.view import Shot

_LARGEST_SCALE = 200


class Camera:
    """Scales are in pixels to a cell. `frame` says each frame where to go, and `glide` goes there."""

    def __init__(self) -> None:
        self.centre, self.scale = Vector2(), 0.0
        self._goal, self._goal_scale = Vector2(), 1.0
        self._size = Vector2(1, 1)
        #: The player's own zoom, and whether the player has moved the camera away from the play.
        self._zoom: float | None = None
        self._free = False
        self.visiting: FRect | None = None

    @property
    def moving(self) -> bool:
        return self.scale != self._goal_scale or self.centre != self._goal

    @property
    def zooming(self) -> bool:
        return whole_scale(self.scale) != self._goal_scale

    @property
    def following(self) -> bool:
        return not self._free and self.visiting is None

    def follow(self) -> None:
        self._free, self.visiting = False, None

    def reset(self) -> None:
        self.follow()
        self._zoom = None

    def visit(self, area: FRect) -> None:
        """Show this until the play moves on."""
        self._free, self.visiting = False, area

    def look_at(self, point: Point) -> None:
        self._free, self._goal = True, Vector2(point)

    def pan(self, pixels: Point) -> None:
        self.centre = self.centre - Vector2(pixels) / self.scale
        self.look_at((self.centre.x, self.centre.y))

    def zoom(self, factor: float, about: Point | None, extent: FRect) -> None:
        """About a world position, which stays where it is on the screen; or about the play."""
        least = min(self._fit(extent) * 0.8, self._goal_scale)
        self._zoom = min(max(self._goal_scale * factor, least), _LARGEST_SCALE)
        self._zoom = whole_scale(self._zoom + (factor > 1 and self._zoom >= 4) * 0.99)
        self.visiting = None
        if about:
            goal = about + (self._goal - about) * self._goal_scale / self._zoom
            self.look_at((goal.x, goal.y))
        self._goal_scale = self._zoom

    def frame(self, shot: Shot, size: tuple[int, int], readable: float, largest: float) -> None:
        self._size = Vector2(size)
        if self.visiting:
            self._goal, self._goal_scale = (
                Vector2(self.visiting.center),
                whole_scale(min(self._fit(self.visiting), (readable + largest) / 2)),
            )
        elif not self._free:
            # Seeing all of a level is worth a slightly smaller picture.
            whole = self._fit(shot.area)
            scale = min(whole if whole > 0.8 * readable else readable, largest, self._fit(shot.subject))
            self._goal_scale = self._zoom or whole_scale(scale)
            self._goal = Vector2([self._along(axis, shot) for axis in (0, 1)])

    def _fit(self, area: FRect) -> float:
        return min(self._size.x / max(area.width, 1), self._size.y / max(area.height, 1))

    def _along(self, axis: int, shot: Shot) -> float:
        """Centre the area if it fits. Otherwise move only as far as keeps the subject well inside the view."""
        half = self._size[axis] / self._goal_scale / 2
        low, high = shot.area.topleft[axis], shot.area.bottomright[axis]
        if high - low <= 2 * half + 0.01:
            return (low + high) / 2
        subject, slack = shot.subject.center[axis], max(half - shot.subject.size[axis] / 2, 0) * 0.35
        centre = min(max(self._goal[axis], subject - slack), subject + slack)
        return min(max(centre, low + half), high - half)

    def glide(self, seconds: float, at_once: bool) -> None:
        share = 1 if at_once or not self.scale else 1 - math.exp(-9 * seconds)
        self.scale = (self.scale or 1) * (self._goal_scale / (self.scale or 1)) ** share
        self.centre = self.centre.lerp(self._goal, share)
        if abs(self.scale / self._goal_scale - 1) < 0.015:
            self.scale = self._goal_scale
        if self.centre.distance_to(self._goal) * self.scale < 0.4:
            self.centre = self._goal.copy()
