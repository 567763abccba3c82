"""The player's hand: which square the mouse or the keys have picked, and the clicks that they make."""

import math
from collections.abc import Sequence

from pygame import Vector2

from game.maps.level import FACINGS, Cell
from game.modes.squares.art import is_blocker
from game.modes.squares.rules import HEADINGS, SquaresRules, State, cell_of, spot_of
from game.ui.view import Button, Pointer

_VECTORS = dict(zip(HEADINGS, FACINGS.values(), strict=True))


class Hand:
    def __init__(self, rules: SquaresRules) -> None:
        self._rules = rules
        labels = rules.labels
        #: Blockers come last, and X2 before X10.
        self._order = sorted(
            range(len(labels)), key=lambda n: (is_blocker(labels[n]), labels[n][0], len(labels[n]), labels[n])
        )
        self.picked: int | None = None
        self._hovered: int | None = None
        #: While the button is down on a square: that square, and the cell pressed until the pointer leaves it.
        self._dragged: int | None = None
        self._pressed: Cell | None = None

    @property
    def lit(self) -> int | None:
        return self.picked if self._hovered is None else self._hovered

    @property
    def dragging(self) -> bool:
        return self._dragged is not None

    def notice_click(self, square: int) -> None:
        """Whatever moved a square, be it a hint or undo, the hand goes on from there."""
        self.picked, self._hovered = square, None
        if square != self._dragged:
            self._dragged = None

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        cell = math.floor(pointer.x), math.floor(pointer.y)
        if pointer.kind == "down":
            return self._grab(cell, state)
        if pointer.kind != "drag":
            self._dragged, self._hovered = None, state.occupant(spot_of(*cell))
        elif self._dragged is not None and cell != self._pressed:
            self._pressed = None
            return self._towards(self._dragged, cell, state)[0]
        return []

    def _grab(self, cell: Cell, state: State) -> list[str]:
        self._pressed, self._hovered = cell, None
        self._dragged = state.occupant(spot_of(*cell))
        if self._dragged is not None:
            self.picked = self._dragged
            return [self._rules.labels[self._dragged]]
        if self.picked is not None:
            clicks, reached = self._towards(self.picked, cell, state)
            if reached == cell:
                self._dragged = self.picked
                return clicks
        return []

    def _towards(self, square: int, cell: Cell, state: State) -> tuple[list[str], Cell]:
        """Click a square for as long as that brings it nearer to a cell. Also returns where it ends."""
        clicks: list[str] = []
        spot, heading = state.place(square)
        while (Vector2(cell) - cell_of(spot)).dot(_VECTORS[heading]) > 0:
            clicks.append(self._rules.labels[square])
            spot += heading
            heading = self._rules.arrow_at(spot) or heading
        return clicks, cell_of(spot)

    def press(self, button: Button, state: State) -> Sequence[str]:
        """The first press only picks a square, so that nothing moves unseen."""
        self.picked, self._hovered, self._dragged = self.lit, None, None
        if self.picked is None:
            strays = [n for n in self._order if state.place(n)[0] != self._rules.homes[n]]
            self.picked = min(strays or self._order, key=lambda square: state.place(square)[0])
        elif button in FACINGS:
            self.picked = self._nearest(self.picked, FACINGS[button], state)
        elif button in (Button.TURN_LEFT, Button.TURN_RIGHT):
            place = self._order.index(self.picked) + (1 if button is Button.TURN_RIGHT else -1)
            self.picked = self._order[place % len(self._order)]
        elif button is Button.PRIMARY:
            return [self._rules.labels[self.picked]]
        return []

    def _nearest(self, picked: int, direction: Cell, state: State) -> int:
        """The nearest square that way, blockers aside."""
        origin = Vector2(cell_of(state.place(picked)[0]))
        distances = {}
        for square, label in enumerate(self._rules.labels):
            offset = cell_of(state.place(square)[0]) - origin
            if offset.dot(direction) > 0 and not is_blocker(label):
                distances[square] = offset.dot(direction) + 2 * abs(offset.cross(direction))
        return min(distances, key=distances.__getitem__, default=picked)
