"""The palace in the window."""

import math
from collections.abc import Iterable

from pygame import FRect, Vector2

from game.maps.level import Box
from game.modes.palace.art import colour_of, draw_flag, picture
from game.modes.palace.backdrop import draw_night
from game.modes.palace.rooms import Room
from game.modes.palace.rules import BURNED, STAR_FRAMES, PalaceRules, Scene, State, pipe_under
from game.modes.palace.scenery import NEAR_SCALE, Decor, FarView, NearView, draw_fire
from game.modes.palace.signposts import Signposts
from game.modes.palace.texts import TEXTS
from game.modes.platformer import buttons
from game.modes.platformer.body import AIR, STAND, TALL, TILE
from game.modes.platformer.controls import Controls
from game.modes.platformer.hero import Hero, feet_between
from game.play.gadgets import Gadget
from game.play.mode import PLAYING, WON
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, Point
from game.ui.theme import GREY, MIST, ORANGE, PAPER, PINK, TEAL, VIOLET, WOOD, ease, mix
from game.ui.view import Button, Effect, Look, Shot, View

_PIPE_SECONDS = 0.42
#: The share of a trip by pipe that the hero spends sinking.
_SINKING = 0.35
# Every room of a formula gets a picture of this size, so that the camera does not zoom at each pipe.
_LEAST_SHOT = (21, 12.6)
#: A palace up to this size is shown whole.
_ONE_SCREEN = (42, 21)
_STARLIGHT = mix(VIOLET, PAPER, 0.5)


class PalaceView(View[State]):
    scales = (24, 64)

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        assert isinstance(puzzle.rules, PalaceRules)
        self._rooms = puzzle.rules.rooms
        self._rects = [FRect(room.box) for room in self._rooms]
        self._box = Box.around([room.box for room in self._rooms])
        self._far = FarView(self._rooms, self._box)
        self._near = NearView(self._far)
        self._shown = puzzle.rules.start().scene
        self._signposts = Signposts(puzzle, self._rooms, self._shown.room.number)
        self._lit_clauses: set[int] = set()
        self._controls = Controls(buttons.LEFT | buttons.RIGHT | buttons.DOWN | buttons.JUMP)
        self._hero = Hero()

    def extent(self) -> FRect:
        return FRect(self._box)

    def shot(self, state: State) -> Shot:
        whole = not self._signposts.roles and self._box.width <= _ONE_SCREEN[0] and self._box.height <= _ONE_SCREEN[1]
        area = (self.extent() if whole else self._rects[state.scene.room.number]).inflate(1, 1.6)
        area.inflate_ip(max(_LEAST_SHOT[0] - area.width, 0), max(_LEAST_SHOT[1] - area.height, 0))
        if state.scene.room.plan.bars and self._signposts.roles:
            # Keeps a clause's last pipe out of the corner, where the window shows its map.
            area.left = state.scene.room.box.left - 0.5
        subject = FRect(0, 0, 10, 8).move_to(center=_middle(state))
        return Shot(area, subject.clamp(area))

    def sign(self, gadget: Gadget, state: State) -> Point | None:
        left, top, width, _ = gadget.box
        if gadget.role == "literal":
            return (left + 3.4 if gadget.clause else left + width / 2), top + 0.5
        return (left + 10.5, top + 5.5) if gadget.role == "clause" else None

    def caption(self, state: State) -> str:
        self._follow(state.scene)
        clauses = len(self._signposts.clause_rooms)
        return f"{len(self._lit_clauses)} of {clauses} clauses lit" if clauses else ""

    def frame(self, held: frozenset[Button], pressed: frozenset[Button], state: State) -> str:
        return self._controls.action(held, pressed, state.body)

    def duration(self, before: State, after: State) -> float:
        return _PIPE_SECONDS if _took_pipe(before, after) else 0

    def _follow(self, scene: Scene) -> None:
        """Catch up with the rooms' marks, at the cost of what changed."""
        for number in self._shown.history.differences(scene.history):
            marks, gadget = scene.marks_of(number), self._signposts.roles.get(number)
            self._far.show(self._rooms[number], marks)
            if gadget and gadget.role == "clause":
                (self._lit_clauses.add if marks.pressed else self._lit_clauses.discard)(number)
        self._shown = scene

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        draw_night(canvas)
        travelling = _took_pipe(before, after) and blend < 1
        state = before if travelling and blend < _SINKING else after
        self._follow(state.scene)
        if canvas.scale < NEAR_SCALE:
            self._far.draw(canvas)
        else:
            self._draw_rooms(canvas, state.scene)
            room = state.scene.room
            draw_fire(canvas, room.box.corner, room.plan.bars, state.clock - (0 if travelling else 1 - blend))
        if travelling:
            self._draw_trip(canvas, before, after, blend)
        else:
            self._draw_hero(canvas, before if before.scene.room is after.scene.room else after, after, blend)

    def _draw_rooms(self, canvas: Canvas, scene: Scene) -> None:
        rooms = [self._rooms[number] for number in canvas.visible().inflate(1, 1).collidelistall(self._rects)]
        for room in rooms:
            self._near.draw(canvas, room.box, self._decor(room, scene))
        for room in rooms:
            self._signposts.draw(canvas, room, scene)
            for (column, row), char in room.plan.touchable.items():
                if char == "F":
                    draw_flag(canvas, room.box.left + column, room.box.top + row)

    def _decor(self, room: Room, scene: Scene) -> Decor:
        """Only the rooms of a formula wait for a switch to light them."""
        marks = scene.marks_of(room.number)
        lit = bool(marks.pressed) or room.number not in self._signposts.roles
        return Decor(room.plan, marks, (*room.mouths,), (*room.outlets,), lit, room is scene.room)

    def _draw_hero(self, canvas: Canvas, before: State, state: State, blend: float) -> None:
        x, y = Vector2(state.scene.room.box.corner) + feet_between(before.body, state.body, blend)
        if state.shield and state.starred:
            _draw_starlight(canvas, x, y - state.height / TILE / 2, state)
        if state.status is PLAYING and pipe_under(state):
            bob = math.sin(canvas.time * 6) / 16
            canvas.sprite("palace/chevron", x - 0.25, y - state.height / TILE - 0.95 + bob, 0.5, 0.5, tint=TEAL)
        alpha = 130 if state.shield and not state.starred else 255
        tint = GREY if state.status is BURNED else PAPER
        self._hero.draw(
            canvas, before.body, state.body, blend, height=state.height, tint=tint, alpha=alpha, feet=(x, y)
        )

    def _draw_trip(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        """The hero sinks into the pipe, then flies to the outlet as a spark."""
        x, y = _feet(before)
        if blend < _SINKING:
            clip = canvas.surface.get_clip()
            canvas.surface.set_clip(clip.clip(0, 0, canvas.surface.width, max(canvas.point(x, y)[1], 0)))
            depth = (before.height / TILE + 0.4) * (blend / _SINKING) ** 2
            self._hero.draw(canvas, before.body, before.body, 1, height=before.height, feet=(x, y + depth))
            canvas.surface.set_clip(clip)
            return
        for lag in range(6, -1, -1):
            flown = ease(max((blend - _SINKING) / (1 - _SINKING) - lag * 0.04, 0))
            (left, top), size = Vector2(x, y + 0.5).lerp(_middle(after), flown), 1.1 - lag / 8
            canvas.mark("ui/twinkle", left, top, size, TEAL if lag else PAPER)

    def effects(self, before: State, action: str, after: State) -> Iterable[Effect]:
        if _took_pipe(before, after):
            yield Effect("pipe", _feet(before), 10, TEAL)
            return
        yield from _body_effects(before, after)
        room, old, new = after.scene.room, before.scene.marks, after.scene.marks
        for column, row in new.broken - old.broken:
            yield Effect("break", (room.box.left + column + 0.5, room.box.top + row + 0.5), 18, MIST)
        for char in set(new.pressed) - set(old.pressed):
            yield Effect("switch", _middle(after), 20, colour_of(char))
        if after.status is WON:
            yield Effect(None, _middle(after), 40, TEAL)


def _body_effects(before: State, after: State) -> Iterable[Effect]:
    old, new = before.body, after.body
    if after.height > before.height:
        yield Effect("power", _middle(after), 22, PINK)
    elif after.shield == STAR_FRAMES:
        yield Effect("power", _middle(after), 22, _STARLIGHT)
    elif after.height < before.height or after.status is BURNED:
        yield Effect("hurt", _middle(after), 22, ORANGE)
    elif new.vy < 0 <= old.vy:
        yield Effect("jump", _feet(before), 3, WOOD)
    elif old.mode == AIR and new.mode == STAND:
        yield Effect("land", _feet(after), old.vy // 5, WOOD)
    elif old.vy < -1 and new.vy == 0:
        yield Effect("bump")


def _draw_starlight(canvas: Canvas, x: float, y: float, state: State) -> None:
    """A ring of sparks round the hero, which go out one by one."""
    radius, sparks = 1.2 if state.height == TALL else 0.85, 12
    canvas.glow("palace/glow", x, y, 4, _STARLIGHT)
    for spark in range(-(-sparks * state.shield // STAR_FRAMES)):
        left, top = Vector2(x, y) + Vector2(0, -radius).rotate(360 * spark / sparks)
        size = 0.5 if spark == state.shield // 4 % sparks else 0.36
        canvas.mark("ui/twinkle", left, top, size)


def _took_pipe(before: State, after: State) -> bool:
    return after.scene.trips == before.scene.trips + 1 and after.clock == 0


def _feet(state: State) -> Point:
    left, top, _, _ = state.scene.room.box
    return left + state.body.x / TILE, top + state.body.y / TILE


def _middle(state: State) -> Point:
    x, y = _feet(state)
    return x, y - state.height / TILE / 2


LOOK = Look(**vars(TEXTS), accent=VIOLET, view=PalaceView, picture=picture)
