"""Words in the window."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import pygame
from pygame import FRect, Surface, Vector2

from game.modes.words.art import Sight, colour_of, picture, unit_picture
from game.modes.words.garden import draw_fireflies, draw_surroundings
from game.modes.words.laws import Laws
from game.modes.words.motion import Motion, motion_between
from game.modes.words.pointing import steps_towards
from game.modes.words.rule_list import draw_rule_list
from game.modes.words.rules import WordsRules
from game.modes.words.scenery import Scenery, depth, places_in_cell, sight_of
from game.modes.words.state import State
from game.modes.words.texts import TEXTS
from game.modes.words.units import DIRECTIONS, FLOAT, SINK, WAIT, WIN, YOU
from game.play.gadgets import Gadget
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, Point
from game.ui.idle import is_blinking
from game.ui.theme import PAPER, VIOLET, YELLOW, ease
from game.ui.tile_field import DETAIL_SCALE
from game.ui.view import Button, Effect, Look, Pointer, Shot, Sound, View

_ACTIONS = {Button(facing): action for action, facing in DIRECTIONS.items()} | {Button.PRIMARY: WAIT}
_SIGHT_RANGE = 14, 9
_MOST_BURSTS = 12


class WordsView(View[State]):
    scales = (34, 76)
    aside_width = 196

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        assert isinstance(puzzle.rules, WordsRules)
        self._rules = puzzle.rules
        self._board = puzzle.rules.board
        self._last_motion: tuple[State, State, Motion | None] | None = None
        self._pointed: tuple[State, int, list[str]] | None = None
        self._rule_list: tuple[Laws, float, Surface] | None = None
        self._gaze = ""
        self._followed = next(iter(puzzle.rules.start().active_cells()), self._board.cell(0, 0))

    @cached_property
    def _scenery(self) -> Scenery:
        return Scenery(self._rules.start())

    def shot(self, state: State) -> Shot:
        if yours := state.your_cells():
            self._followed = yours[0]
        return Shot(self.extent().inflate(1, 1), FRect(self._board.place(self._followed), (1, 1)).inflate(_SIGHT_RANGE))

    def sign(self, gadget: Gadget, state: State) -> Point | None:
        """A literal's label goes on the hedge beside its token, and a clause's on the hedge across from it."""
        if gadget.role not in ("literal", "clause"):
            return None
        left, top, _, _ = gadget.box
        corner = self._board.stack(self._board.cell(left, top)) if self._board.box.holds(left, top) else ()
        going_up = any(unit.noun == "HEDGE" for unit in corner)
        if gadget.role == "literal":
            return left + 1.85, top + (2.42 if going_up else 0.42)
        return left + 3.6, top + (0.42 if going_up else 2.42)

    def caption(self, state: State) -> str:
        return "" if state.your_cells() else "Nothing is YOU: undo to go back"

    def draw_aside(self, surface: Surface, state: State, ui: float) -> None:
        kept = self._rule_list
        if not (kept and kept[0] is state.laws and (kept[1], kept[2].size) == (ui, surface.size)):
            kept = self._rule_list = state.laws, ui, surface.copy()
            draw_rule_list(kept[2], state.laws, ui)
        surface.blit(kept[2])

    def _motion(self, before: State, after: State) -> Motion | None:
        kept = self._last_motion
        if not (kept and kept[0] is before and kept[1] is after):
            kept = self._last_motion = before, after, motion_between(before, after)
        return kept[2]

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        motion = self._motion(before, after) if blend < 1 and before is not after else None
        busy = motion.arrivals.keys() if motion else frozenset()
        self._scenery.follow(after, busy)
        draw_surroundings(canvas, self.extent())
        self._scenery.draw(canvas)
        if canvas.scale < DETAIL_SCALE:
            if after.walker:
                centre = canvas.point(*self._middle(after.cell))
                pygame.draw.circle(canvas.surface, PAPER, centre, max(canvas.scale * 0.6, 3))
            return
        self._draw_way(canvas, after)
        seen = canvas.visible_cells()
        for cell in self._scenery.lively - busy:
            if seen.holds(*(place := self._board.place(cell))):
                for sight, offset, share in places_in_cell(self._scenery.sights(cell)):
                    self._draw_unit(canvas, sight, Vector2(place) + Vector2(offset), share)
        if motion:
            self._draw_motion(canvas, motion, after.laws, blend)
        if after.walker and after.cell not in busy:
            self._draw_unit(canvas, sight_of(after.walker, after.laws), Vector2(self._board.place(after.cell)))
        draw_fireflies(canvas)

    def _draw_motion(self, canvas: Canvas, motion: Motion, laws: Laws, blend: float) -> None:
        bodies = [body for bodies in motion.arrivals.values() for body in bodies] + motion.casualties
        sights = [sight_of(b.unit._replace(facing=b.facing), laws, self._scenery.is_lit(b.cell)) for b in bodies]
        for sight, body in sorted(zip(sights, bodies, strict=True), key=lambda pair: depth(pair[0])):
            place = Vector2(self._board.place(body.origin)).lerp(self._board.place(body.cell), ease(blend))
            if sight.traits & YOU and body.origin != body.cell:
                place.y -= 0.16 * math.sin(math.pi * blend)
            share = round(1 - blend**3, 1) if body.gone else 1
            self._draw_unit(canvas, sight, place + Vector2((1 - share) / 2), share)

    def _draw_unit(self, canvas: Canvas, sight: Sight, place: Vector2, share: float = 1) -> None:
        (x, y), time = place, canvas.time
        if sight.traits & WIN:
            canvas.glow("words/glow", x + 0.5, y + 0.5, 2, YELLOW)
        if sight.traits & FLOAT:
            canvas.sprite("words/shadow", x, y)
            y -= 0.2 + 0.05 * math.sin(2.5 * time + x)
        elif sight.traits & YOU:
            y -= 0.02 * (1 + math.sin(3 * time))
        awake = sight.traits & YOU and not is_blinking(time)
        gaze = self._gaze if awake and sight.name == "OWL" else None
        canvas.surface.blit(unit_picture(sight, max(round(canvas.scale * share), 1), gaze), canvas.point(x, y))
        if sight.traits & WIN:
            for across, down, phase in ((0.1, 0.16, 1), (0.88, 0.1, 3), (0.94, 0.8, 5)):
                side = round(0.2 + 0.1 * math.sin(3 * time + phase), 2)
                canvas.mark("ui/twinkle", x + across, y + down, side, YELLOW)

    def _draw_way(self, canvas: Canvas, state: State) -> None:
        """The steps that a click would take."""
        if not (self._pointed and self._pointed[0] is state):
            return
        _, target, actions = self._pointed
        if actions and actions != [WAIT]:
            canvas.outline(FRect(self._board.place(target), (1, 1)), VIOLET)
            cell = state.cell
            for action in actions if state.walker else ():
                cell += self._board.steps[action]
                canvas.sprite("words/footprint", *self._board.place(cell), tint=VIOLET)

    def press(self, button: Button, held: frozenset[Button], state: State) -> Sequence[str]:
        return [_ACTIONS[button]] if button in _ACTIONS else []

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        column, row = math.floor(pointer.x), math.floor(pointer.y)
        if not self._board.box.holds(column, row):
            self._pointed = None
            return []
        target = self._board.cell(column, row)
        if not (self._pointed and self._pointed[0] is state and self._pointed[1] == target):
            self._pointed = state, target, steps_towards(self._rules, state, target)
        return self._pointed[2] if pointer.kind == "down" else []

    def effects(self, before: State, action: str, after: State) -> Iterable[Effect]:
        self._gaze = action if action in DIRECTIONS else ""
        if after is before:
            return [] if action == WAIT else [Effect("bump")]
        motion = self._motion(before, after)
        return [*(self._motion_effects(motion, after.laws) if motion else ()), *self._rule_effects(before, after)]

    def _motion_effects(self, motion: Motion, laws: Laws) -> Iterator[Effect]:
        if movers := motion.movers:
            yield Effect("step" if all(laws[body.unit.noun] & YOU for body in movers) else "push")
        for body in motion.casualties[:_MOST_BURSTS]:
            traits = laws[body.unit.noun]
            sound: Sound = "hurt" if traits & YOU else "splash" if traits & SINK else "break"
            yield Effect(sound, self._middle(body.cell), 14, colour_of(body.unit.name))

    def _rule_effects(self, before: State, after: State) -> Iterator[Effect]:
        if after.laws is before.laws:
            return
        old, new = set(before.laws.written()), set(after.laws.written())
        changed = [cell for cell in after.changes.differences(before.changes) if after.ground(cell)]
        if changed and new >= old:
            yield Effect("rule", self._middle(changed[0]), 16, YELLOW)
        else:
            yield Effect("rule" if new - old else "switch")

    def _middle(self, cell: int) -> Point:
        column, row = self._board.place(cell)
        return column + 0.5, row + 0.5


LOOK = Look(**vars(TEXTS), accent=VIOLET, view=WordsView, picture=picture)
