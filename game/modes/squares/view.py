"""Squares in the window."""

import math
from collections.abc import Iterable, Sequence

from pygame import FRect, Surface, Vector2

from game.maps.level import Box, Cell
from game.modes.squares.art import Mood, colour_of, dot_picture, is_blocker, mark_of, picture, square_picture
from game.modes.squares.floor import Floor, draw_backdrop
from game.modes.squares.hand import Hand
from game.modes.squares.overview import Overview
from game.modes.squares.rules import HEADINGS, SquaresRules, State, cell_of, spot_of
from game.modes.squares.texts import TEXTS
from game.play.gadgets import Gadget
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, Point
from game.ui.idle import is_blinking, sway
from game.ui.theme import BLUE, PAPER, ease
from game.ui.tile_field import DETAIL_SCALE
from game.ui.view import Button, Effect, Look, Pointer, Shot, View

_ANGLES = dict(zip(HEADINGS, (0, 90, 180, 270), strict=True))
#: Cells that the camera keeps in view round the square that it follows.
_ELBOW_ROOM = 3
#: With more squares than this, a level is too large for the camera to keep every one in view.
_FEW = 200
_TRAIL = 5


class SquaresView(View[State]):
    scales = (28, 92)

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        assert isinstance(puzzle.rules, SquaresRules)
        rules = self._rules = puzzle.rules
        self._hand = Hand(rules)
        self._colours = [colour_of(label) for label in rules.labels]
        self._dots = {square: cell_of(home) for square, home in enumerate(rules.homes) if home is not None}
        self._dot_owners = {home: square for square, home in enumerate(rules.homes) if home is not None}
        self._dot_rects = [FRect(cell, (1, 1)) for cell in self._dots.values()]
        self._dotted = list(self._dots)
        self._shown = rules.start()
        self._cells = [cell_of(spot) for spot, _ in rules.starts]
        self._rects = [FRect(cell, (1, 1)) for cell in self._cells]
        self._used = Box.around([rules.arrows.box, *(Box(*cell) for cell in (*self._dots.values(), *self._cells))])
        self._floor = Floor(self._used, rules.arrows, puzzle.gadgets)
        self._overview = Overview(self._used, rules.arrows, self._colours, self._dots)
        for square, cell in enumerate(self._cells):
            self._overview.put(square, cell)
        self._shot = self._framed(self._shown)

    def extent(self) -> FRect:
        return FRect(self._used)

    def shot(self, state: State) -> Shot:
        """It stands still during a drag, or the board would slide under the pointer and drag the square on."""
        self._follow(state)
        if not (self._hand.dragging and state.strays):
            self._shot = self._framed(state)
        return self._shot

    def _framed(self, state: State) -> Shot:
        """Round the square last picked or moved, and never the one that the pointer only passes over."""
        subject = self._rects[state.active if self._hand.picked is None else self._hand.picked]
        # A square can go one cell outside the level before the camera has to move.
        area = self.extent().inflate(2, 2).unionall(self._rects if len(self._rects) < _FEW else [subject])
        return Shot(area.inflate(0.3, 0.3), subject.inflate(2 * _ELBOW_ROOM, 2 * _ELBOW_ROOM))

    def sign(self, gadget: Gadget, state: State) -> Point | None:
        left, top, _, _ = gadget.box
        if gadget.role != "literal" or (gadget.clause and state.occupant(spot_of(left, top + 1)) is not None):
            return None
        return left + 0.5, top + (1.5 if gadget.clause else -0.45)

    def sign_reach(self, gadget: Gadget) -> float:
        """In a clause, a literal's blocker stands on its left."""
        return 0.5 if gadget.clause else math.inf

    def caption(self, state: State) -> str:
        return f"{state.strays} to bring home" if state.strays else ""

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        self._follow(state)
        return self._hand.point(pointer, state)

    def press(self, button: Button, held: frozenset[Button], state: State) -> Sequence[str]:
        self._follow(state)
        return self._hand.press(button, state)

    def _follow(self, state: State) -> None:
        """Bring what is kept about the squares up to date, at the cost of what moved."""
        if state is self._shown:
            return
        moved = _moved(self._shown, state)
        for square in moved:
            self._overview.clear(self._cells[square])
        for square in moved:
            self._rects[square].topleft = self._cells[square] = cell_of(state.place(square)[0])
            self._overview.put(square, self._cells[square])
        if moved:
            clicked = [square for square in (state.active, self._shown.active) if square in moved]
            self._hand.notice_click(clicked[0] if clicked else min(moved))
        self._shown = state

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        self._follow(after)
        draw_backdrop(canvas, drifters=not self.extent().contains(canvas.visible()))
        if canvas.scale < DETAIL_SCALE:
            self._overview.draw(canvas)
            self._draw_cursor(canvas, FRect(self._rects[after.active if self._hand.lit is None else self._hand.lit]))
            return
        self._floor.draw(canvas)
        visible = canvas.visible().inflate(2, 2)
        for index in visible.collidelistall(self._dot_rects):
            self._draw_dot(canvas, self._dotted[index])
        if self._hand.lit is not None and after.strays:
            self._draw_way(canvas, self._hand.lit, after)
        moving = _moved(before, after) if blend < 1 else set()
        for square in visible.collidelistall(self._rects):
            if square in moving:
                corner = self._draw_moving(canvas, square, before, after, ease(blend))
            else:
                corner = self._draw_resting(canvas, square, after)
            if square == self._hand.lit and after.strays:
                self._draw_cursor(canvas, FRect(corner, (1, 1)))

    def _draw_dot(self, canvas: Canvas, square: int) -> None:
        cell = self._dots[square]
        label = self._rules.labels[square]
        if self._cells[square] != cell or not is_blocker(label):
            if self._cells[square] == cell:
                canvas.glow("squares/glow", *_centre(cell), 2.2, self._colours[square])
            canvas.surface.blit(dot_picture(label, int(canvas.scale)), canvas.point(*cell))
            self._draw_arrow_under(canvas, self._rules.homes[square] or 0)

    def _draw_arrow_under(self, canvas: Canvas, spot: int) -> None:
        if heading := self._rules.arrow_at(spot):
            column, row = cell_of(spot)
            canvas.sprite("squares/arrow-under", column + 0.7, row + 0.7, 0.3, 0.3, angle=_ANGLES[heading])

    def _draw_resting(self, canvas: Canvas, square: int, state: State) -> Point:
        """A square, with badges for any arrow or other square's dot that it hides."""
        (spot, heading), (column, row) = state.place(square), self._cells[square]
        mood: Mood = "awake"
        if spot == self._rules.homes[square]:
            mood = "shut" if is_blocker(self._rules.labels[square]) else "glad"
        elif is_blinking(canvas.time, square):
            mood = "shut"
        canvas.surface.blit(self._picture(canvas, square, _ANGLES[heading], mood), canvas.point(column, row))
        self._draw_arrow_under(canvas, spot)
        if (owner := self._dot_owners.get(spot, square)) != square:
            canvas.sprite("squares/dot-under", column, row + 0.7, 0.3, 0.3, tint=self._colours[owner])
        return column, row

    def _draw_moving(self, canvas: Canvas, square: int, before: State, after: State, blend: float) -> Point:
        (old_spot, old_heading), heading = before.place(square), after.place(square)[1]
        turn = (_ANGLES[heading] - _ANGLES[old_heading] + 90) % 360 - 90
        angle = (_ANGLES[old_heading] + 15 * round(turn * blend / 15)) % 360
        start = Vector2(cell_of(old_spot))
        x, y = start.lerp(self._cells[square], blend)
        wake = start.lerp(self._cells[square], blend / 2)
        canvas.sprite("squares/glow", wake.x, wake.y, tint=self._colours[square])
        canvas.surface.blit(self._picture(canvas, square, angle, "awake"), canvas.point(x, y))
        return x, y

    def _picture(self, canvas: Canvas, square: int, angle: int, mood: Mood) -> Surface:
        label = self._rules.labels[square]
        unmarked = square not in self._dots or (is_blocker(label) and self._dots[square] == self._cells[square])
        return square_picture(self._colours[square], "" if unmarked else mark_of(label), angle, int(canvas.scale), mood)

    def _draw_way(self, canvas: Canvas, square: int, state: State) -> None:
        """Light a square's dot, and the way that it would go on its own."""
        colour, (spot, heading) = self._colours[square], state.place(square)
        if square in self._dots:
            swell = sway(canvas.time * 4, 0.04)
            canvas.outline(FRect(self._dots[square], (1, 1)).inflate(swell - 0.04, swell - 0.04), colour)
        for distance in range(_TRAIL):
            spot += heading
            heading = self._rules.arrow_at(spot) or heading
            if spot not in self._dot_owners:
                canvas.sprite("squares/trail", *cell_of(spot), tint=colour, alpha=230 - 40 * distance)

    def _draw_cursor(self, canvas: Canvas, rect: FRect) -> None:
        if self._hand.lit is not None:
            room = 7 * canvas.ui / canvas.scale
            canvas.outline(rect.inflate(room, room), PAPER)

    def effects(self, before: State, action: str, after: State) -> Iterable[Effect]:
        moved = _moved(before, after)
        yield Effect("push" if len(moved) > 1 else "step")
        for square in moved:
            spot, heading = after.place(square)
            centre = _centre(cell_of(spot))
            if spot == self._rules.homes[square]:
                yield Effect("home", centre, 14, self._colours[square])
            elif heading != before.place(square)[1]:
                yield Effect("turn", centre, 4)


def _centre(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


def _moved(before: State, after: State) -> set[int]:
    suspects = {before.active, after.active, *before.places.differences(after.places)}
    return {square for square in suspects if before.place(square) != after.place(square)}


LOOK = Look(**vars(TEXTS), accent=BLUE, view=SquaresView, picture=picture)
