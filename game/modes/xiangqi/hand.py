"""The player's hand: picking a piece up and putting it down, by mouse or by cursor."""

import math
from collections.abc import Sequence

from pygame import FRect, Vector2

from game.maps.level import FACINGS
from game.modes.xiangqi.board import RED, Move
from game.modes.xiangqi.forced import forced_checks, is_safe
from game.modes.xiangqi.moves import checks, legal_targets
from game.modes.xiangqi.rules import State, XiangqiRules
from game.ui.view import Button, Pointer


class Hand:
    """Any new position empties the hand, so undo leaves nothing held."""

    def __init__(self, rules: XiangqiRules) -> None:
        self._rules = rules
        self._state: State | None = None
        self._checks: dict[Move, bool] | None = None
        #: The spot of the piece that is held, and where it may go.
        self.held: int | None = None
        self.targets: Sequence[int] = ()
        self.cursor: int | None = None
        self.hovered: int | None = None
        self.dragged_to: Vector2 | None = None
        self._pressed: int | None = None
        #: The part of the world on the screen. What matters and lies outside is pinned to its edge.
        self.window: FRect | None = None

    def follow(self, state: State) -> None:
        if state is not self._state:
            self._state, self._checks = state, None
            self._hold(None, state)
            if self.cursor is not None:
                self.cursor = state.king if self._rules.is_large or not state.turn else state.turn[0][1]

    def checks(self, state: State) -> dict[Move, bool]:
        """Red's checks, safe ones first, and whether each is safe."""
        self.follow(state)
        if self._checks is None:
            board = self._rules.board(state)
            found = [(check, is_safe(board, check)) for check in checks(board, RED)]
            self._checks = dict(sorted(found, key=lambda entry: not entry[1]))
        return self._checks

    def offers(self, state: State) -> dict[Move, bool]:
        """The checks that are marked. Sacrifices off the screen are many, and would crowd its edge."""
        return {
            move: safe
            for move, safe in self.checks(state).items()
            if safe or move[0] == self.held or self.pinned(move[1]) == self.centre(move[1])
        }

    def centre(self, spot: int) -> Vector2:
        column, row = self._rules.shape.cell(spot)
        return Vector2(column + 0.5, row + 0.5)

    def pinned(self, spot: int) -> Vector2:
        """Where a spot is shown: where it is, or at the nearest edge of the window."""
        centre, window = self.centre(spot), self.window
        if window is None or window.collidepoint(centre):
            return centre
        inner = window.inflate(-1.6, -1.6)
        return Vector2(min(max(centre.x, inner.left), inner.right), min(max(centre.y, inner.top), inner.bottom))

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        """A piece is picked up as the button goes down. Moves wait for its release, as a drag would skip them."""
        place = Vector2(pointer.x, pointer.y)
        spot = self.hovered = self._spot_at(place, state)
        if pointer.kind == "down":
            self.cursor, self._pressed = None, spot
            if spot is None or (self._is_own(spot, state) and spot != self.held):
                self._hold(spot, state)
                self._pressed = None
        elif pointer.kind == "drag" and self.held is not None and self._pressed in (None, self.held):
            self.dragged_to = place if self.dragged_to or spot != self.held else None
        elif pointer.kind == "up":
            dropped, pressed = self.dragged_to is not None, self._pressed
            self.dragged_to = self._pressed = None
            if dropped:
                return self._touch(spot, state) if spot in self.targets else []
            return [] if pressed is None else self._touch(pressed, state)
        return []

    def _is_own(self, spot: int | None, state: State) -> bool:
        return spot is not None and self._rules.piece_at(state, spot) in RED.pieces

    def _spot_at(self, place: Vector2, state: State) -> int | None:
        for origin, target in self.offers(state):
            for spot in (target, origin):
                if self.pinned(spot).distance_to(place) < 0.5:
                    return spot
        cell = math.floor(place.x), math.floor(place.y)
        return self._rules.shape.spot(*cell) if self._rules.shape.box.holds(*cell) else None

    def press(self, button: Button, state: State) -> Sequence[str]:
        self.follow(state)
        self.hovered = None
        if button is Button.SECONDARY:
            return forced_checks(self._rules, state)
        if button is Button.TURN_LEFT or (button is Button.PRIMARY and self.cursor is None):
            self._offer_next_check(state)
        elif button is Button.PRIMARY:
            return self._touch(self.cursor, state)
        elif button in FACINGS:
            column, row = self._rules.shape.cell(self.cursor or self.held or state.king)
            across, down = FACINGS[button]
            if self._rules.shape.box.holds(column + across, row + down):
                self.cursor = self._rules.shape.spot(column + across, row + down)
        return []

    def _offer_next_check(self, state: State) -> None:
        if moves := list(self.checks(state)):
            offered = next((index for index, move in enumerate(moves) if move == (self.held, self.cursor)), -1)
            origin, self.cursor = moves[(offered + 1) % len(moves)]
            self._hold(origin, state)

    def _touch(self, spot: int | None, state: State) -> Sequence[str]:
        """Put the held piece down, pick one up, take the one check marked here, or prod the king."""
        held, marked = self.held, [move for move in self.checks(state) if move[1] == spot]
        if held is not None and spot is not None and spot in self.targets:
            return [self._rules.action_of((held, spot))]
        self._hold(spot if self._is_own(spot, state) and spot != held else None, state)
        if held is None and len(marked) == 1:
            return [self._rules.action_of(marked[0])]
        return forced_checks(self._rules, state) if held is None and spot == state.king else []

    def _hold(self, spot: int | None, state: State) -> None:
        self.held, self.dragged_to = spot, None
        self.targets = () if spot is None else legal_targets(self._rules.board(state), spot, RED)
