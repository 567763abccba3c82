"""One move as it plays out on the screen: first the step or the shove, and then whatever falls."""

import math
from collections.abc import Iterator

import pygame
from pygame import Vector3

from game.modes.towers.art import climber, moving_cube
from game.modes.towers.pieces import CRACKED_1, LOOSE
from game.modes.towers.projection import CUBE_SIZE, DEPTH, OVER_ALL, RISE, paint_order, project
from game.modes.towers.rules import FELL, State
from game.modes.towers.scene import Item, Lighting, Scene
from game.modes.towers.space import EAST, SOUTH, UP, cell_of, pillar_of, z_of
from game.play.mode import PLAYING, WON
from game.ui.canvas import Canvas
from game.ui.idle import is_blinking
from game.ui.sprites import sprite
from game.ui.theme import ease

STEP_SECONDS = 0.11
#: How many levels we watch something fall that is leaving the level.
_ABYSS = 30


def _deepest_drop(before: State, after: State) -> int:
    drops = [_ABYSS if fall.landing is None else fall.spot - fall.landing for fall in after.falls]
    drops.append(_ABYSS if after.status is FELL else _step_height(before, after) - z_of(after.spot))
    return min(max(drops), _ABYSS)


def _step_height(before: State, after: State) -> int:
    """The climber's level once he has moved, before he falls."""
    moved = pillar_of(before.spot) != pillar_of(after.spot)
    return max(z_of(after.spot), z_of(before.spot) - (moved and not before.grip))


def seconds(before: State, after: State) -> float:
    if after.time != before.time + 1:
        return STEP_SECONDS
    return STEP_SECONDS + 0.2 * math.sqrt(_deepest_drop(before, after))


class Motion:
    """An undo plays its move backwards. Between states that are further apart nothing moves."""

    def __init__(self, before: State, after: State, blend: float) -> None:
        if before.time == after.time + 1 and blend < 1:
            before, after, blend = after, before, 1 - blend
        if after.time != before.time + 1 or blend >= 1:
            before, blend = after, 1
        self.before, self.after = before, after
        total = seconds(before, after)
        self._step = min(blend * total / STEP_SECONDS, 1)
        self._fall = max(blend * total - STEP_SECONDS, 0) / (total - STEP_SECONDS or 1)
        self._dropped = self._fall**2 * _deepest_drop(before, after)

    def movers(self, canvas: Canvas) -> dict[int, tuple[int, int | None]]:
        """The blocks under way, by the cell that they fall from: each one's code, and its drop if it stays."""
        if self.before is self.after:
            return {}
        after, seen = self.after, canvas.visible()
        movers: dict[int, tuple[int, int | None]] = {spot + after.heading: (LOOSE, 0) for spot in after.shoved}
        for spot, codes, landing in after.falls:
            _, row, z = cell_of(spot)
            in_sight = math.ceil((DEPTH * row - seen.top) / RISE + self._dropped) + 2 - z
            for height, code in enumerate(codes[: max(in_sight, 0)]):
                movers[spot + height] = code, None if landing is None else spot - landing
        return movers

    def block(self, canvas: Canvas, scene: Scene, lighting: Lighting, spot: int, code: int, drop: int | None) -> Item:
        """A block that leaves the level tumbles and fades, the higher ones a moment later."""
        cell = Vector3(cell_of(spot))
        place, source = cell.copy(), spot - self.after.heading
        if source in self.after.shoved:
            place = Vector3(cell_of(source)).lerp(cell, ease(self._step))
        level = min(round(cell.z), lighting.level) - (drop or 0)
        picture = moving_cube(code, int(canvas.scale), lighting.wash(level, code), scene.colour(spot, code))
        if drop is None:
            twist = math.sin(spot % 1009)
            place.x += 0.05 * math.sin(40 * self._fall + cell.z) + 3 * twist * self._fall**2
            place.z -= max(self._fall - 0.012 * min(max(cell.z - lighting.level, 0), 20), 0) ** 2 * _ABYSS
            picture = pygame.transform.rotate(picture, -150 * twist * self._fall**2)
            picture.set_alpha(round(255 * min(4 * (1 - self._fall), 1)))
        else:
            place.z -= min(self._dropped, drop)
        x, y = project(place.x, place.y, place.z + 1)
        middle = (x + CUBE_SIZE[0] / 2) * canvas.scale, (y + CUBE_SIZE[1] / 2) * canvas.scale
        return Item(_order(place), 0, picture, *picture.get_rect(center=middle).topleft)

    def crumbs(self, canvas: Canvas) -> Iterator[Item]:
        """A tile that has worn through, as eight small cubes flying apart."""
        if self._step >= 1:
            return
        picture = moving_cube(CRACKED_1, max(round(canvas.scale * (1 - self._step) / 2), 1))
        for tile in self.after.worn:
            for corner in range(8) if not self.after.blocks.at(tile) else ():
                offset = Vector3(~corner & 1, corner >> 1 & 1, corner >> 2) - (0.5, 0.5, 0.5)
                x, y = project(*Vector3(cell_of(tile)) + (0.5, 0.5, 0.5 - self._step / 2) + offset * (0.5 + self._step))
                corner_pixel = picture.get_rect(center=(x * canvas.scale, y * canvas.scale)).topleft
                yield Item(paint_order(*cell_of(tile)), 0, picture, *corner_pixel)

    def climber(self, canvas: Canvas) -> Iterator[Item]:
        """His shadow, himself, and a faint copy over everything, by which he shows through blocks."""
        before, after, scale = self.before, self.after, int(canvas.scale)
        if after.status is FELL and before is after:
            return
        start, end = _stance(before), _stance(after)
        falls = _step_height(before, after) - z_of(after.spot)
        place = start.lerp(end + Vector3(0, 0, falls), ease(self._step))
        place.z -= self._dropped if after.status is FELL else min(self._dropped, falls)
        x, y = project(place.x + 0.5, place.y + 0.6, place.z)
        order = max(paint_order(*cell_of(state.spot)) for state in (before, after)) + 1
        if self._dropped:
            order = _order(Vector3(*cell_of(after.spot)[:2], place.z)) + 1
        elif not after.grip:
            picture = sprite("towers/footfall", (round(0.7 * scale), round(0.3 * scale)))
            yield Item(order, 0, picture, round((x - 0.35) * scale), round((y - 0.2) * scale))
        if before.spot != after.spot and not after.grip:
            y -= (0.3 if end.z > start.z else 0.12) * math.sin(math.pi * self._step)
        y -= 0.18 * abs(math.sin(5 * canvas.time)) if after.status is WON else 0.012 * math.sin(3 * canvas.time)
        pulling = bool(after.shoved) and before.spot != after.spot
        mirror = after.grip == -EAST if after.grip else after.heading == (EAST if pulling else -EAST)
        look = self._pose(), scale, mirror, is_blinking(canvas.time)
        for position, alpha in ((order, 255), (2 * OVER_ALL, 95)):
            yield Item(position, 0, climber(*look, alpha), round((x - 0.6) * scale), round((y - 1.2) * scale))

    def _pose(self) -> str:
        after = self.after
        if self._step < 1 and not after.grip:
            return "shove" if after.shoved else "stride"
        if after.status is not PLAYING:
            return "cheer" if after.status is WON else "hurt"
        if after.grip:
            return "back" if after.grip == -SOUTH else "hang"
        return "hang" if 0 < self._fall < 1 and z_of(self.before.spot) - z_of(after.spot) > UP else "stand"


def _stance(state: State) -> Vector3:
    """The climber's place. Hanging, he is close to his block, and behind one he peers over its edge."""
    place = Vector3(cell_of(state.spot))
    if state.grip:
        place = place.lerp(cell_of(state.foothold), 0.38 if state.grip == -SOUTH else 0.2)
        place.z += 0.45 if state.grip == SOUTH else -0.2
    return place


def _order(place: Vector3) -> int:
    return paint_order(math.floor(place.x), math.ceil(place.y), math.ceil(place.z))
