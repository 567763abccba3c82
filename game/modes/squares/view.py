"""Squares in the window."""

import math
from collections.abc import Iterable, Sequence

from pygame import FRect, Surface, Vector2

from game.maps.grid import Grid
from game.maps.level import FACINGS, Box
from game.modes.squares.art import colour_of, dot_picture, picture, square_picture
from game.modes.squares.pieces import ARROWS, dot, square
from game.modes.squares.rules import HEADINGS, SquaresRules, State, cell_of, spot_of
from game.play.gadgets import Gadget
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, Point
from game.ui.sprites import sprite
from game.ui.theme import BLUE, DUSK, PAPER, SLATE, STONE, ease, mix
from game.ui.tile_field import DETAIL_SCALE, TileField
from game.ui.view import Button, Effect, Lesson, Look, Pointer, Shot, Stop, View

_ANGLES = dict(zip(HEADINGS, (0, 90, 180, 270), strict=True))
_VECTORS = dict(zip(HEADINGS, FACINGS.values(), strict=True))
_MARGIN = 3


class SquaresView(View[State]):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        assert isinstance(puzzle.rules, SquaresRules)
        rules = self._rules = puzzle.rules
        self._dots = {square: cell_of(home) for square, home in enumerate(rules.homes) if home is not None}
        self._dot_rects = [FRect(cell, (1, 1)) for cell in self._dots.values()]
        self._dot_owners = list(self._dots)
        cells = [*self._dots.values(), *(cell_of(spot) for spot, _ in rules.starts)]
        self._used = Box.around([rules.arrows.box, *(Box(*cell) for cell in cells)])
        arrows = Grid(rules.arrows.box, rules.arrows.cells)
        self._arrows = TileField(arrows, self._arrow_tile, dict.fromkeys(ARROWS, SLATE))
        self._shown = rules.start()
        self._rects = [FRect(cell_of(spot), (1, 1)) for spot, _ in rules.starts]
        self._selected: int | None = None
        self._dragging = False

    def _arrow_tile(self, column: int, row: int, size: int) -> Surface:
        return picture(ARROWS[chr(self._rules.arrows.at(column, row))], size)

    def extent(self) -> FRect:
        return FRect(self._used)

    def shot(self, state: State) -> Shot:
        followed = state.active if self._selected is None or self._dragging else self._selected
        subject = FRect(cell_of(state.place(followed)[0]), (1, 1))
        self._follow(state)
        everything = self.extent().unionall(self._rects) if len(self._rects) < 200 else self.extent()
        return Shot(everything.union(subject).inflate(1.6, 1.6), subject.inflate(2 * _MARGIN, 2 * _MARGIN))

    def sign(self, gadget: Gadget, state: State) -> Point | None:
        left, top, _, _ = gadget.box
        if gadget.role == "literal":
            return left + 0.5, top + (1.5 if gadget.clause else -0.4)
        return None

    def caption(self, state: State) -> str:
        return f"{state.strays} to bring home" if state.strays else ""

    def _follow(self, state: State) -> None:
        """Bring the squares' rectangles up to date, at the cost of what moved."""
        for moved in self._moved(self._shown, state):
            self._rects[moved].topleft = cell_of(state.place(moved)[0])
        self._shown = state

    def _moved(self, before: State, after: State) -> set[int]:
        suspects = {before.active, after.active, *before.places.differences(after.places)}
        return {square for square in suspects if before.place(square) != after.place(square)}

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        canvas.sky(mix(DUSK, BLUE, 0.06), DUSK)
        self._follow(after)
        size, visible = max(round(canvas.scale), 2), canvas.visible().inflate(2, 2)
        if canvas.scale >= 2 * DETAIL_SCALE:
            _draw_lattice(canvas)
        self._arrows.draw(canvas)
        labels = self._rules.labels
        dots = (self._dot_owners[index] for index in visible.collidelistall(self._dot_rects))
        if canvas.scale >= 4:
            canvas.surface.fblits([(dot_picture(labels[d], size), canvas.point(*self._dots[d])) for d in dots])
        self._draw_selection(canvas, after)
        moving = self._moved(before, after) if blend < 1 else set()
        for square_number in visible.collidelistall(self._rects):
            if square_number in moving:
                self._draw_moving(canvas, square_number, before, after, ease(blend))
            elif canvas.scale < 4:
                canvas.surface.fill(colour_of(labels[square_number]), canvas.rect(self._rects[square_number]))
            else:
                spot, heading = after.place(square_number)
                image = self._picture(square_number, spot, _ANGLES[heading], size)
                canvas.surface.blit(image, canvas.point(*cell_of(spot)))

    def _picture(self, square_number: int, spot: int, angle: int, size: int) -> Surface:
        label, home = self._rules.labels[square_number], spot == self._rules.homes[square_number]
        if home and spot == self._rules.starts[square_number][0] and self.puzzle.formula:
            return square_picture("B1", angle, size, plain=True)
        return square_picture(label, angle, size, home)

    def _draw_moving(self, canvas: Canvas, square_number: int, before: State, after: State, blend: float) -> None:
        (old_spot, old_heading), (spot, heading) = before.place(square_number), after.place(square_number)
        turn = (_ANGLES[heading] - _ANGLES[old_heading] + 90) % 360 - 90
        angle = (_ANGLES[old_heading] + 15 * round(turn * blend / 15)) % 360
        image = square_picture(self._rules.labels[square_number], angle, max(round(canvas.scale), 2))
        canvas.surface.blit(image, canvas.point(*Vector2(cell_of(old_spot)).lerp(cell_of(spot), blend)))

    def _draw_selection(self, canvas: Canvas, state: State) -> None:
        """Light the selected square's dot, and the way that it would go on its own."""
        if self._selected is None:
            return
        spot, heading = state.place(self._selected)
        colour = colour_of(self._rules.labels[self._selected])
        canvas.outline(FRect(cell_of(spot), (1, 1)).inflate(0.08, 0.08), PAPER)
        if self._selected in self._dots:
            canvas.outline(FRect(self._dots[self._selected], (1, 1)), colour)
        for fade in range(4):
            spot += heading
            heading = self._rules.arrow_at(spot) or heading
            canvas.sprite("squares/trail", *cell_of(spot), tint=colour, alpha=200 - 45 * fade)

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        cell = math.floor(pointer.x), math.floor(pointer.y)
        if pointer.kind == "drag":
            return self._clicks_towards(cell, state)
        self._selected = state.occupant(spot_of(*cell))
        self._dragging = pointer.kind == "down" and self._selected is not None
        return [self._rules.labels[self._selected]] if self._dragging and self._selected is not None else []

    def _clicks_towards(self, cell: tuple[int, int], state: State) -> list[str]:
        """Click the dragged square for as long as that brings it nearer to the pointer."""
        clicks: list[str] = []
        while self._dragging and self._selected is not None and state.strays:
            spot, heading = state.place(self._selected)
            if (Vector2(cell) - cell_of(spot)).dot(_VECTORS[heading]) <= 0:
                break
            clicks.append(self._rules.labels[self._selected])
            state = self._rules.step(state, clicks[-1])
        return clicks

    def press(self, button: Button, held: frozenset[Button], state: State) -> Sequence[str]:
        self._follow(state)
        if self._selected is None:
            self._selected = state.active
        elif button in FACINGS:
            self._selected = self._nearest(self._selected, FACINGS[button])
        elif button in (Button.TURN_LEFT, Button.TURN_RIGHT):
            self._selected = (self._selected + (1 if button is Button.TURN_RIGHT else -1)) % len(self._rects)
        elif button is Button.PRIMARY:
            return [self._rules.labels[self._selected]]
        return []

    def _nearest(self, selected: int, direction: tuple[int, int]) -> int:
        def distance(other: int) -> float:
            offset = Vector2(self._rects[other].topleft) - self._rects[selected].topleft
            ahead = offset.dot(direction)
            return ahead + 2 * abs(offset.cross(direction)) if ahead > 0 else math.inf

        nearest = min(range(len(self._rects)), key=distance)
        return nearest if distance(nearest) < math.inf else selected

    def effects(self, before: State, action: str, after: State) -> Iterable[Effect]:
        moved = self._moved(before, after)
        yield Effect("push" if len(moved) > 1 else "step")
        for square_number in moved:
            spot, heading = after.place(square_number)
            column, row = cell_of(spot)
            if spot == self._rules.homes[square_number]:
                yield Effect("home", (column + 0.5, row + 0.5), 12, colour_of(self._rules.labels[square_number]))
            elif heading != before.place(square_number)[1]:
                yield Effect("turn")


def _draw_lattice(canvas: Canvas) -> None:
    """A pin in every cell, out to the window's edge: the board has none."""
    seen, size = canvas.visible_cells(), int(canvas.scale)
    pin = sprite("squares/trail", (size // 2, size // 2), STONE)
    left, top = canvas.point(seen.left + 0.25, seen.top + 0.25)
    canvas.surface.fblits([(pin, (left + x * size, top + y * size)) for x, y in Box(0, 0, *seen[2:]).cells()])


LOOK = Look(
    title="Squares",
    tagline="Click, push and turn them home",
    accent=BLUE,
    view=SquaresView,
    picture=picture,
    controls=(
        ("Click", "move a square"),
        ("Drag", "move it further"),
        ((Button.LEFT, Button.RIGHT, Button.UP, Button.DOWN), "pick a square"),
        ((Button.PRIMARY,), "move it"),
        ((Button.TURN_LEFT, Button.TURN_RIGHT), "pick the previous or next square"),
    ),
    lessons=(
        Lesson((square("red", "right"), dot("red")), "Bring every square to the dot with its colour and letter."),
        Lesson((square("blue", "down"),), "A click moves a square one cell the way it points."),
        Lesson((square("red", "right"), square("blue", "up")), "It pushes the whole line of squares ahead."),
        Lesson((ARROWS["v"],), "A square that lands on an arrow, clicked or pushed, turns that way."),
        Lesson((square("grey", "left"),), "A square with no dot may end anywhere. The board has no edge."),
    ),
    tour=(
        Stop(
            "variable",
            "A variable is a choice of column",
            "X drops straight down for false, or P first pushes it two cells left for true. "
            "Nothing here moves right or up, so the choice is for good.",
        ),
        Stop(
            "literal",
            "A literal is a gap in the arrows",
            "X can push a clause's square C down to its lower row. "
            "An arrow turns C for ever on the way, except in the column of one of the clause's literals.",
        ),
        Stop(
            "clause",
            "A clause needs one such push",
            "D gets home only if C pushes it along the lower row. "
            "So some X must have come down the column of one of this clause's literals.",
        ),
    ),
    conclusion="Each X keeps to one column, and every clause needs an X in the column of one of its literals. "
    "So the columns of any win satisfy the formula, and any satisfying assignment shows which columns to take.",
    source="The paper “The ‘Game about Squares’ is NP-hard”, on the game by Andrey Shevchuk.",
    departures="The paper's text swaps left and right in two places, and leaves no cell for the last P. "
    "Here the clause squares start one column further right, and a clause may hold a variable in both signs.",
)
