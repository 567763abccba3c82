"""Buttons and the mouse, as moves."""

from collections.abc import Callable, Sequence

from game.budget import Budget
from game.modes.towers.pieces import LOOSE
from game.modes.towers.projection import unproject
from game.modes.towers.rules import LET_GO, State, TowersRules
from game.modes.towers.search import walk
from game.modes.towers.space import HEADINGS, LETTERS, UP
from game.play.mode import PLAYING
from game.ui.canvas import Point
from game.ui.view import Button, Pointer

_LETTERS = {Button.UP: "n", Button.RIGHT: "e", Button.DOWN: "s", Button.LEFT: "w"}
#: A click must not hold up the window, even when it is on a block that cannot be reached.
_WALK_SECONDS = 0.1
#: How far the pointer goes, in cells, to drag something by one.
_DRAG = 0.65


def pressed(rules: TowersRules, button: Button, held: frozenset[Button], state: State) -> list[str]:
    if button is Button.SECONDARY:
        return [LET_GO]
    if button not in _LETTERS:
        return []
    letter = _LETTERS[button]
    if Button.GRIP not in held or state.grip:
        return [letter]
    shove = letter.upper()
    if rules.step(state, shove) is state:
        # A push leaves the climber where he was, so a held shove follows the block and pushes again.
        closer = rules.step(state, letter)
        level = closer.spot == state.spot + HEADINGS[letter] and closer.status is PLAYING and not closer.worn
        if level and rules.step(closer, shove).shoved:
            return [letter, shove]
    return [shove]


class Mouse:
    """A click on a block walks there, and one on the hanging climber lets go.

    Dragging the climber moves him step by step. Dragging a loose block pushes or pulls it.
    """

    def __init__(self, rules: TowersRules, pick: Callable[[Point, State], int | None]) -> None:
        """`pick` gives the spot of the climber or the block that is seen at a world position."""
        self._rules, self._pick = rules, pick
        self.pointed: int | None = None
        self._anchor: Point | None = None
        self._has_climber = self._dragged = False

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        position = pointer.x, pointer.y
        if pointer.kind == "drag":
            return self._drag(unproject(position, 0), state)
        if pointer.kind == "up":
            clicked, self._anchor = self._anchor is not None and not self._dragged, None
            return self._click(state) if clicked else ()
        self.pointed = self._pick(position, state)
        if pointer.kind == "down":
            self._anchor, self._dragged = unproject(position, 0), False
            self._has_climber = self.pointed == state.spot
        return ()

    def _click(self, state: State) -> Sequence[str]:
        if self._has_climber:
            return [LET_GO] if state.grip else []
        if self.pointed is None:
            return []
        return list(walk(self._rules, state, self.pointed + UP, Budget(_WALK_SECONDS)) or ())

    def _drag(self, ground: Point, state: State) -> list[str]:
        actions: list[str] = []
        while self._anchor and state.status is PLAYING:
            east, south = ground[0] - self._anchor[0], ground[1] - self._anchor[1]
            if max(abs(east), abs(south)) < _DRAG:
                break
            letter = ("e" if east > 0 else "w") if abs(east) > abs(south) else "s" if south > 0 else "n"
            moves = [letter] if self._has_climber else self._shove(HEADINGS[letter], state)
            if not moves:
                self._anchor = None
                break
            for move in moves:
                state = self._rules.step(state, move)
            actions += moves
            column, row = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}[letter]
            self._anchor, self._dragged = (self._anchor[0] + column, self._anchor[1] + row), True
            self.pointed = None if self._has_climber or self.pointed is None else self.pointed + HEADINGS[letter]
        return actions

    def _shove(self, heading: int, state: State) -> list[str]:
        """Walk to the nearest place from which the pointed block can be moved that way, and move it."""
        block, shove = self.pointed, LETTERS[heading].upper()
        if block is None or state.blocks.at(block) != LOOSE:
            return []

        def in_place(node: State) -> bool:
            after = self._rules.step(node, shove) if node.status is PLAYING else node
            return after is not node and block in after.shoved

        way = walk(self._rules, state, block, Budget(_WALK_SECONDS), in_place)
        return [] if way is None else [*way, shove]
