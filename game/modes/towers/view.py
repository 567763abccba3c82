"""Towers in the window."""

import math
from collections.abc import Iterable, Sequence

from pygame import FRect, Rect, Surface

from game.maps.level import Box
from game.modes.towers.art import COLOURS, FOAM, picture
from game.modes.towers.backdrop import draw_flood, draw_sky
from game.modes.towers.controls import Mouse, pressed
from game.modes.towers.elevation import Elevation
from game.modes.towers.motion import Motion, seconds
from game.modes.towers.pieces import CRACKED_1, HEAVY
from game.modes.towers.plan import storey_z
from game.modes.towers.projection import OVER_ALL, outline, project, unproject
from game.modes.towers.rules import FLOODED, MOVES_A_LEVEL, State, TowersRules
from game.modes.towers.scene import PAINT_ORDER, STOREY_HEIGHT, Item, Lighting, Scene, decal, shadow
from game.modes.towers.space import HEADINGS, cell_of, spot_of, z_of
from game.modes.towers.texts import TEXTS
from game.play.gadgets import Gadget
from game.play.mode import PLAYING
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, Point
from game.ui.sprites import plate
from game.ui.text import text_line
from game.ui.theme import MIST, ORANGE, PAPER, RED, SLATE
from game.ui.view import Button, Effect, Look, Pointer, Shot, View

#: Below this many pixels to a cell, at 1280 x 720, the level is drawn flat.
_CUBE_SCALE = 12
#: A designed level up to this height is shown without a cut-away.
_TALLEST_UNCUT = 14


class TowersView(View[State]):
    scales = (26, 80)
    aside_width = 170

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        assert isinstance(puzzle.rules, TowersRules)
        self._rules, terrain = puzzle.rules, puzzle.rules.terrain
        self._scene = Scene(self._rules, puzzle.gadgets)
        self._elevation = Elevation(self._rules, self._scene.prizes)
        self._mouse = Mouse(self._rules, self._pick)
        gaps = (gadget.box for gadget in puzzle.gadgets if gadget.role == "gap")
        self._slots = [spot_of(box.left, row, 0) for box in gaps for row in range(box.top + 1, box.bottom - 1)[:3]]
        floors = [outline(grid.box, z, z) for z, grid in terrain.floors.items()]
        self._extent = floors[0].unionall([*floors, *map(_around, terrain.exits)])
        self._tall = bool(puzzle.gadgets) or terrain.highest - terrain.lowest > _TALLEST_UNCUT
        self._overview = False

    def extent(self) -> FRect:
        return self._extent.copy()

    def bounds(self, gadget: Gadget) -> FRect:
        return outline(gadget.box, gadget.z or 0, gadget.z_top or 0)

    def shot(self, state: State) -> Shot:
        subject, area = _around(state.spot).inflate(5, 3), self._extent.inflate(2, 1.6)
        if self.puzzle.gadgets:
            # A storey at a time, so that the camera rests while he climbs about on it.
            box, z = self._rules.terrain.box, _floor_z(state)
            area = outline(box._replace(height=min(box.height, 10 if z else 16)), z - 1, z + 4).inflate(2, 0)
        return Shot(area, subject)

    def sign(self, gadget: Gadget, state: State) -> Point | None:
        (left, top), z = gadget.box.corner, gadget.z or 0
        if gadget.role == "clause" and self._lighting(state).shows(z):
            return project(left + 1, top + 3, z + 0.5)
        if gadget.role != "literal":
            return None
        if not gadget.clause:
            # A tower's name climbs with the player. In an overview storeys hide the tower, so it is on the post.
            z = z + 1 if self._overview else _floor_z(state) + 4
            place = project(left + 0.5, top + 3.5, 2) if self._overview else project(left + 0.5, top + 1, z + 0.5)
            return place if state.blocks.at(spot_of(left, top, z)) else None
        return project(left + 0.5, top - 0.1, z + 1.15) if state.blocks.at(spot_of(left, top, z)) else None

    def caption(self, state: State) -> str:
        left = self._rules.moves_left(state)
        return f"{self.puzzle.mode.amount(left)} until the flood gets here" if left is not None and left > 0 else ""

    def _water(self, time: float) -> float | None:
        """The height of the flood's surface."""
        start = self._rules.plane_start
        return None if start is None else start + 1 + time / MOVES_A_LEVEL

    def _lighting(self, state: State) -> Lighting:
        water, level = self._water(state.time), z_of(state.foothold)
        if self.visited and self.visited.clause:
            level = storey_z(self.visited.clause)
        elif self.visited:
            level = 0
        flooded = -math.inf if water is None or water < self._rules.terrain.lowest else math.floor(water) - 1
        return Lighting(level, flooded, self._tall and not self._overview, self._overview)

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        draw_sky(canvas)
        if (water := self._water(before.time + (after.time - before.time) * blend)) is not None:
            draw_flood(canvas, project(0, self._rules.terrain.box.top - 1, water)[1])
        if canvas.scale < max(_CUBE_SCALE * canvas.ui, 4):
            self._elevation.draw_far(canvas, after)
            return
        self._overview = self._tall and canvas.visible().contains(self._extent)
        motion, lighting = Motion(before, after, blend), self._lighting(after)
        movers = motion.movers(canvas)
        hidden = {spot - drop for spot, (_, drop) in movers.items() if drop is not None}
        items = [
            *self._scene.items(canvas, motion.after.blocks, lighting),
            *(motion.block(canvas, self._scene, lighting, spot, *mover) for spot, mover in movers.items()),
            *motion.crumbs(canvas),
            *self._markings(canvas, after),
            *motion.climber(canvas),
        ]
        items.sort(key=PAINT_ORDER)
        left, top = canvas.origin
        canvas.surface.fblits([(image, (left + x, top + y)) for _, spot, image, x, y in items if spot not in hidden])

    def _markings(self, canvas: Canvas, state: State) -> Iterable[Item]:
        """The block under the mouse, and what depth makes hard to judge: gaps, drops and the steps at hand."""
        scale, lighting = int(canvas.scale), self._lighting(state)
        if (spot := self._mouse.pointed) and state.blocks.at(spot):
            yield decal("cursor", spot, scale)
        if lighting.shows(0):
            yield from (decal("slot", spot, scale) for spot in self._slots)
        yield from shadow("landing", state.blocks, state.spot, lighting, scale)
        for letter, heading in HEADINGS.items() if state.status is PLAYING and not state.grip else ():
            if state.blocks.at(step := state.spot + heading) and self._rules.step(state, letter) is not state:
                yield decal(f"step-{letter}", step, scale)._replace(order=OVER_ALL)

    def draw_aside(self, surface: Surface, state: State, ui: float) -> None:
        margin, left = round(10 * ui), self._rules.moves_left(state)
        surface.blit(text_line("From the front", round(13 * ui), MIST, True), (margin, margin))
        room = Rect(margin, 3.4 * margin, surface.width - 2 * margin, surface.height - 4.4 * margin)
        if left is not None:
            room.height -= 5 * margin
            _draw_gauge(surface, Rect(margin, room.bottom + margin, room.width, 4 * margin), max(left, 0), ui)
        if room.width > 0 and room.height > 0:
            self._elevation.draw_map(surface.subsurface(room), state, self._water(state.time), ui)

    def _pick(self, point: Point, state: State) -> int | None:
        """Follow the line of sight down to the first block that is shown."""
        column, row, z = cell_of(state.spot)
        x, y = project(column + 0.5, row + 0.6, z)
        if FRect(x - 0.35, y - 0.95, 0.7, 0.95).collidepoint(point):
            return state.spot
        lighting = self._lighting(state)
        for eighths in range(8 * (z + _TALLEST_UNCUT), 8 * (z - _TALLEST_UNCUT), -1):
            height = (eighths - 0.01) / 8
            spot = spot_of(*map(math.floor, (*unproject(point, height), height)))
            if self._scene.shows(state.blocks, spot, lighting):
                return spot
        return None

    def press(self, button: Button, held: frozenset[Button], state: State) -> Sequence[str]:
        self._mouse.pointed = None
        return pressed(self._rules, button, held, state)

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        return self._mouse.point(pointer, state)

    def duration(self, before: State, after: State) -> float:
        return seconds(before, after)

    def effects(self, before: State, action: str, after: State) -> Iterable[Effect]:
        if after is before:
            yield Effect("refuse")
            return
        rise = z_of(after.spot) - z_of(before.spot)
        yield Effect("push" if after.shoved else "jump" if rise > 0 else "land" if rise < -1 else "step")
        for tile in after.worn:
            yield Effect("break", _middle(tile), 6 if after.blocks.at(tile) else 16, COLOURS[CRACKED_1])
        if after.falls:
            first = after.falls[0]
            colour = self._scene.colour(first.spot, first.codes[0]) or COLOURS[first.codes[0]]
            tower = any(HEAVY in fall.codes for fall in after.falls)
            yield Effect("collapse" if tower else "bump", _middle(first.spot), 40 if tower else 6, colour)
        if after.status is FLOODED:
            yield Effect("splash", _middle(after.spot), 24, FOAM)


def _floor_z(state: State) -> int:
    """In a formula's level, the height of the base or of the storey that the climber is on."""
    number = (z_of(state.foothold) - storey_z(0) + 1) // STOREY_HEIGHT
    return storey_z(number) if number > 0 else 0


def _middle(spot: int) -> Point:
    return project(*(part + 0.5 for part in cell_of(spot)))


def _around(spot: int) -> FRect:
    """A cell with room over it for the climber or the exit's flag."""
    column, row, z = cell_of(spot)
    return outline(Box(column, row), z, z + 2)


def _draw_gauge(surface: Surface, area: Rect, moves: int, ui: float) -> None:
    """The moves until the flood arrives, and a bar that runs out over the last three levels."""
    urgent = moves <= MOVES_A_LEVEL
    surface.blit(
        text_line(
            f"Moves to flood: {moves:,}{'!' * urgent}",
            round((14 if moves < 1000 else 11) * ui),
            RED if urgent else PAPER,
            True,
        ),
        area,
    )
    height = round(8 * ui)
    for share, colour in ((1, SLATE), (min(moves / (3 * MOVES_A_LEVEL), 1), RED if urgent else FOAM)):
        surface.blit(plate((round(area.width * share), height), colour, height // 2), (area.left, area.bottom - height))


LOOK = Look(**vars(TEXTS), accent=ORANGE, view=TowersView, picture=picture)
