"""Rings in the window."""

import math
from collections.abc import Iterable

from pygame import SRCALPHA, FRect, Rect, Surface

from game.modes.platformer.body import AIR, CLING, SMALL, STAND, TILE
from game.modes.platformer.buttons import PULL, TURN_LEFT, TURN_RIGHT
from game.modes.platformer.controls import Controls
from game.modes.platformer.hero import Hero
from game.modes.rings import art
from game.modes.rings.chart import TowerChart
from game.modes.rings.pieces import BACK, FRONT
from game.modes.rings.previews import FacePreviews
from game.modes.rings.revolve import revolve
from game.modes.rings.rules import Picture, RingsRules, State
from game.modes.rings.scenery import Scenery
from game.modes.rings.seascape import draw_sea, draw_sky
from game.modes.rings.texts import TEXTS
from game.play.gadgets import Gadget
from game.play.puzzle import Puzzle
from game.ui.cache import SurfaceCache
from game.ui.canvas import Canvas, Point
from game.ui.theme import GREEN, MIST, NIGHT, PAPER, PINK, TEAL, series_colour
from game.ui.view import Button, Effect, Look, Shot, View

#: A tower up to this many cells wide is shown whole from its turnstiles. A longer one gets a chart.
_WIDEST_SHOWN_WHOLE = 64
_TALLEST_SHOWN_WHOLE = 30
_CHART_SIZE = 21, 9
#: How much of a quarter turn a refused one swings through.
_REFUSED_SWING = 0.13


class RingsView(View[State]):
    """Its world is the tower's cells, which differ from Tiled's only on an infinite map."""

    scales = (26, 60)

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        assert isinstance(puzzle.rules, RingsRules)
        self._rules, self._tower = puzzle.rules, puzzle.rules.tower
        tower = self._tower
        self._scenery = Scenery(tower, puzzle.gadgets)
        self._hero = Hero(left=self._scenery.of_formula and any(x < tower.start[0] for x, _ in tower.cubes))
        self._controls = Controls()
        self._flats = SurfaceCache(9_000_000)
        self._surroundings = [FRect(cell, (1, 1)).inflate(7, 9) for cell in tower.turnstiles]
        gaps = [int(self.bounds(gadget).centerx) for gadget in puzzle.gadgets if gadget.role == "clause"]
        gaps = [column for column in gaps if 0 <= column < tower.box.width]
        long = self._scenery.of_formula and gaps and tower.box.width > _WIDEST_SHOWN_WHOLE
        self._chart = TowerChart(gaps) if long else None

    def extent(self) -> FRect:
        whole = FRect(self._tower.box).union(FRect(self._scenery.core).inflate(2, 1).move(0, -0.5))
        return whole.union(self._chart_place(self._rules.start())) if self._chart else whole

    def bounds(self, gadget: Gadget) -> FRect:
        return FRect(gadget.box).move(-self._tower.corner[0], -self._tower.corner[1])

    def sign(self, gadget: Gadget, state: State) -> Point | None:
        place = self.bounds(gadget)
        if gadget.role == "literal":
            # A clause may hold a variable in both signs.
            return place.centerx - (1.5 if gadget.literal < 0 else 0), place.centery
        return (place.centerx, place.top - 1.4) if gadget.role == "clause" else None

    def shot(self, state: State) -> Shot:
        area = self.extent().inflate(0.6, 1.4)
        if self._chart:
            # Room under the deck for the window's minimap.
            area.height += 1.5
        # A low tower gets more sky, not more sea.
        area = area.union(FRect(0, 0, 1, min(area.width, _WIDEST_SHOWN_WHOLE) / 2).move_to(bottomleft=area.bottomleft))
        subject = FRect(0, 0, 16, 9).move_to(center=_middle(state)).clamp(area).clip(area)
        if self._is_choosing(state):
            if self._chart:
                if self._tower.box.height <= _TALLEST_SHOWN_WHOLE:
                    top = self._scenery.core.top - 1
                    subject.top, subject.height = top, area.bottom - top
                subject = subject.union(self._chart_place(state).inflate(1, 1))
            elif self._tower.box.width <= _WIDEST_SHOWN_WHOLE:
                subject = area
        return Shot(area, subject)

    def _is_choosing(self, state: State) -> bool:
        return state.body.mode != CLING and FRect(_middle(state), (0.1, 0.1)).collidelist(self._surroundings) >= 0

    def _chart_place(self, state: State) -> FRect:
        """In the sky over the deck, where it keeps up with the hero."""
        (width, height), box = _CHART_SIZE, self._tower.box
        left = max(min(_middle(state)[0] - width / 2, box.right - width), self._scenery.core.right + 1.5)
        return FRect(left, box.bottom - 4.5 - height, width, height)

    def caption(self, state: State) -> str:
        ring = self._rules.ring_at_hand(state)
        face = state.picture.face_of(ring)
        if ring is None:
            return f"{art.MARKS[face].capitalize()} side"
        if not self._scenery.of_formula:
            return f"Ring {self._scenery.labels[ring]}: {art.MARKS[face]} side out"
        return f"{self._scenery.labels[ring]} is " + {FRONT: "true", BACK: "false"}.get(face, "half turned")

    def frame(self, held: frozenset[Button], pressed: frozenset[Button], state: State) -> str:
        return self._controls.action(held, pressed, state.body)

    def duration(self, before: State, after: State) -> float:
        if after.refused:
            return 0.22
        if _has_fallen(before, after) or after.picture == before.picture:
            return 0
        return 0.3 if after.picture.camera == before.picture.camera else 0.42

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        leaving, coming, turn = self._turning(before, after, blend)
        swinging = turn != 0 and coming.camera != leaving.camera
        draw_sky(canvas, leaving.camera + (turn if swinging else 0), self._tower.box.bottom)
        ring = self._rules.ring_at_hand(before if turn else after)
        if swinging:
            core = self._scenery.core
            if self._scenery.of_formula:
                self._draw_shores(canvas, after.picture)
            place = FRect(core.left, core.top - 1, core.width, core.height + 1)
            self._revolve(canvas, place, None, (leaving, coming), turn)
        elif turn and ring is not None:
            self._scenery.draw(canvas, after.picture, without=ring)
            place = FRect(self._tower.rings[ring])
            canvas.fill(place, NIGHT)
            self._revolve(canvas, place, ring, (leaving, coming), turn)
        else:
            self._scenery.draw(canvas, after.picture)
            if ring is not None:
                canvas.outline(self._tower.rings[ring], PAPER)
        if self._chart and after.body.x >= TILE * (self._scenery.core.right - 1):
            self._chart.draw(canvas, self._chart_place(after), after.picture, ring)
        self._hero.draw(canvas, before.body, after.body, blend)
        draw_sea(canvas, self._tower.box.bottom)

    def _draw_shores(self, canvas: Canvas, picture: Picture) -> None:
        """The cube and the deck, which stay while the tower between them swings."""
        box, core = self._tower.box, self._scenery.core
        for left, right, top in ((-1, core.left, core.top), (core.right, box.right, 0)):
            if rect := canvas.rect((left, top, right - left, box.bottom - top)).clip(canvas.surface.get_rect()):
                self._scenery.draw(canvas.part(rect, canvas.surface.subsurface(rect)), picture)

    def _turning(self, before: State, after: State, blend: float) -> tuple[Picture, Picture, float]:
        """The two pictures, and how far round towards the second: up to 1, or to -1 for a turn to the left."""
        if blend < 1:
            for request, way in ((PULL, 1), (TURN_RIGHT, 1), (TURN_LEFT, -1)):
                if after.refused == request and (asked := self._rules.asked(before, request)):
                    spring = math.sin(math.pi * blend**0.6)
                    return after.picture, asked, way * _REFUSED_SWING * spring
                turned = before.body == after.body and before.picture != after.picture
                if turned and self._rules.asked(before, request) == after.picture:
                    return before.picture, after.picture, way * max(blend * blend * (3 - 2 * blend), 0.001)
        return after.picture, after.picture, 0

    def _revolve(
        self, canvas: Canvas, place: FRect, ring: int | None, pictures: tuple[Picture, Picture], turn: float
    ) -> None:
        """What is in view of a ring, or of the whole tower, turns as one box, however far it goes on."""
        if rect := canvas.rect(place).clip(canvas.surface.get_rect()):
            leaving, coming = (self._flat(canvas, rect, ring, picture) for picture in pictures)
            revolve(canvas.surface, rect, leaving, coming, turn, min(0.2 + 0.8 * canvas.scale / rect.height, 0.9))

    def _flat(self, canvas: Canvas, rect: Rect, ring: int | None, picture: Picture) -> Surface:
        key = picture, ring, canvas.origin, canvas.scale, *rect
        if (flat := self._flats.get(key)) is None:
            flat = self._flats.put(key, Surface(rect.size, SRCALPHA))
            if ring is None:
                self._scenery.draw(canvas.part(rect, flat), picture)
            else:
                self._scenery.draw_ring(canvas.part(rect, flat), picture, ring)
        return flat

    def effects(self, before: State, action: str, after: State) -> Iterable[Effect]:
        old, new = before.body, after.body
        feet = new.x / TILE, new.y / TILE
        if after.won:
            yield Effect(None, _middle(after), 30, PINK)
        if after.refused:
            yield Effect("refuse")
        if _has_fallen(before, after):
            yield Effect("splash", (old.x / TILE, self._tower.box.bottom - 0.5), 24, TEAL)
            yield Effect(None, _middle(after), 10, PAPER)
        elif after.picture.camera != before.picture.camera:
            yield Effect("turn")
        elif after.picture != before.picture:
            ring = self._rules.ring_at_hand(before) or 0
            yield Effect("switch", (feet[0], feet[1] - 1.4), 8, series_colour(ring + 1))
        elif new.vy < 0 <= old.vy:
            yield Effect("jump")
        elif old.mode == AIR and new.mode == STAND:
            yield Effect("land", feet, 5, MIST)
        elif old.mode != CLING and new.mode == CLING:
            yield Effect("step", _middle(after), 4, GREEN)


class PreviewingView(RingsView):
    """A designed level, whose puzzle is to find the places where two views agree."""

    aside_width = 190

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        self._previews = FacePreviews(self._rules, self._scenery)

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        super().draw(canvas, before, after, blend)
        if before.body == after.body and before.picture == after.picture:
            x, y = _middle(after)
            for request, way in ((TURN_LEFT, -1), (TURN_RIGHT, 1)):
                if self._rules.would_turn(after, request):
                    reach = way * (0.85 + 0.05 * math.sin(4 * canvas.time))
                    canvas.sprite("rings/chevron", x + reach - 0.18, y - 0.3, 0.36, 0.36, mirror=way < 0, alpha=210)

    def draw_aside(self, surface: Surface, state: State, ui: float) -> None:
        self._previews.draw(surface, state, ui)


def _middle(state: State) -> Point:
    return state.body.x / TILE, (state.body.y - SMALL / 2) / TILE


def _has_fallen(before: State, after: State) -> bool:
    return before.body.y - after.body.y > TILE


def _view(puzzle: Puzzle) -> RingsView:
    return RingsView(puzzle) if puzzle.gadgets else PreviewingView(puzzle)


LOOK = Look(**vars(TEXTS), accent=TEAL, view=_view, picture=art.picture)
