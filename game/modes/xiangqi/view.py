"""Xiangqi in the window. One step shows Red's move, then its check, then Black's reply."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from pygame import FRect, Vector2

from game.maps.grid import EMPTY
from game.modes.xiangqi import marks
from game.modes.xiangqi.art import draw_black_king, draw_piece, picture
from game.modes.xiangqi.board import BLACK
from game.modes.xiangqi.hand import Hand
from game.modes.xiangqi.layout import ROOK_ROW
from game.modes.xiangqi.rules import MATED, State, XiangqiRules
from game.modes.xiangqi.scenery import Scenery
from game.modes.xiangqi.table import MARGIN
from game.modes.xiangqi.texts import TEXTS
from game.play.gadgets import Gadget
from game.play.mode import PLAYING, WON, Outcome
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, Point
from game.ui.theme import MIST, RED, WOOD, ease
from game.ui.tile_field import DETAIL_SCALE
from game.ui.view import Button, Effect, Look, Pointer, Shot, View

# The shares of a step at which Red has landed, the check has struck, and Black sets off.
_LANDED, _STRUCK, _ANSWERED = 0.35, 0.5, 0.68
#: The camera takes in a checking piece up to this many cells from the king. A further one is pinned to the edge.
_FURTHEST = 32
#: In cells.
_KINGS_ROOM, _TALL_BOARD, _MINIMAP_ROWS = 13, 30, 6


class XiangqiView(View[State]):
    scales = 30, 72
    switches: ClassVar[Mapping[str, str]] = {"western": "Western symbols"}

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle)
        assert isinstance(puzzle.rules, XiangqiRules)
        self._rules = puzzle.rules
        self._scenery = Scenery(puzzle, self._rules)
        self._hand = Hand(self._rules)
        self._struck: tuple[State, list[marks.Strike]] = self._rules.start(), []

    @property
    def _western(self) -> bool:
        return self.preferences.get("western") is True

    def _strikes(self, state: State) -> list[marks.Strike]:
        if self._struck[0] is not state:
            self._struck = state, marks.strikes(self._rules, state)
        return self._struck[1]

    def shot(self, state: State) -> Shot:
        hand, strikes = self._hand, self._strikes(state)
        hand.follow(state)
        board = self.extent().inflate(2 * MARGIN + 0.5, 2 * MARGIN + 0.5)
        # On a tall board the camera may go past the bottom, so that the minimap hides nothing there.
        board.height += _MINIMAP_ROWS * (board.height > _TALL_BOARD)
        king = hand.centre(strikes[0].king if state.status is MATED else state.king)
        subject = FRect(0, 0, _KINGS_ROOM, _KINGS_ROOM).move_to(center=king)
        spots = [strike.attacker for strike in strikes] + ([] if hand.cursor is None else [hand.cursor])
        near = [place for place in map(hand.centre, spots) if place.distance_to(king) <= _FURTHEST]
        return Shot(board, subject.unionall([FRect(0, 0, 3, 3).move_to(center=place) for place in near]).clip(board))

    def sign(self, gadget: Gadget, state: State) -> Point | None:
        """A literal's row is labelled on the side where the king is."""
        box = gadget.box
        if gadget.role == "clause":
            return box.left - 1.5, box.top + 0.5
        if gadget.role != "literal":
            return None
        if not gadget.clause:
            row = box.bottom + 1 if self._hand.centre(state.king).y > box.bottom - 12 else ROOK_ROW + 1
            return box.left + 0.5, row + 0.5
        on_left = self._hand.centre(state.king).x < 6
        return (box.left + 0.5 if on_left else box.right - 10), box.top + 0.5

    def caption(self, state: State) -> str:
        if state.status is not PLAYING:
            return "Checkmate" if state.status is WON else ""
        return "" if self._hand.checks(state) else "No check is left: undo"

    def press(self, button: Button, held: frozenset[Button], state: State) -> Sequence[str]:
        if button is Button.TURN_RIGHT:
            self.preferences["western"] = not self._western
            return []
        return self._hand.press(button, state)

    def point(self, pointer: Pointer, state: State) -> Sequence[str]:
        return self._hand.point(pointer, state)

    def duration(self, before: State, after: State) -> float:
        return 0.3 if self._rules.is_large and after.status is PLAYING else 0.8

    def effects(self, before: State, action: str, after: State) -> Iterable[Effect]:
        if after is before:
            yield Effect("refuse")
            return
        yield Effect("step" if after.status.outcome is Outcome.LOST else "check")
        for (_, target, captured), colour in zip(after.turn, (MIST, RED), strict=False):
            if captured != EMPTY:
                place = self._hand.centre(target)
                yield Effect("capture", (place.x, place.y), 10, colour)

    def draw(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        self._hand.follow(after)
        self._hand.window = canvas.visible()
        if blend < 1 and self._follows(before, after):
            self._draw_turn(canvas, before, after, blend)
        else:
            self._draw_at_rest(canvas, after)

    def _follows(self, before: State, after: State) -> bool:
        """Whether the turn recorded in `after` was played from `before`. Anything else, such as undo, is a cut."""
        touched = {spot for move in after.turn for spot in move[:2]}
        if not touched or self._rules.piece_at(before, after.turn[0][0]) == EMPTY:
            return False
        return before is not after and touched.issuperset(after.changes.differences(before.changes))

    def _draw_at_rest(self, canvas: Canvas, state: State) -> None:
        hand, rules, strikes = self._hand, self._rules, self._strikes(state)
        self._scenery.draw(canvas, state, {state.king, hand.held or state.king}, self._western)
        if canvas.scale >= DETAIL_SCALE:
            for strike in strikes:
                if rules.piece_at(state, strike.attacker) == strike.piece:
                    marks.draw_pinned_piece(canvas, hand, strike.attacker, strike.piece, self._western)
                    marks.draw_strike(canvas, hand, strike, 1, past=state.status is PLAYING)
        self._draw_king(canvas, state, hand.centre(state.king), alarmed=False, beaten=state.status is WON)
        if canvas.scale >= DETAIL_SCALE and state.status is PLAYING:
            marks.draw_offers(canvas, rules, hand, state, self._western)
            marks.draw_hand(canvas, rules, hand, state)
        if hand.held is not None:
            place = hand.dragged_to or hand.centre(hand.held)
            draw_piece(canvas, chr(rules.piece_at(state, hand.held)), place, self._western, lift=1)

    def _draw_turn(self, canvas: Canvas, before: State, after: State, blend: float) -> None:
        hand, strikes = self._hand, self._strikes(after)
        pieces = {spot: self._rules.piece_at(before, spot) for move in after.turn for spot in move[:2]}
        pieces[before.king] = BLACK.king
        shares = min(blend / _LANDED, 1), max((blend - _ANSWERED) / (1 - _ANSWERED), 0)
        flying: list[tuple[int, Vector2, float]] = []
        for (origin, target, _), share in zip(after.turn, shares, strict=False):
            if share == 1:
                pieces[origin], pieces[target] = EMPTY, pieces[origin]
            elif share:
                place = hand.centre(origin).lerp(hand.centre(target), ease(share))
                flying.append((pieces[origin], place, math.sin(math.pi * share)))
                pieces[origin] = EMPTY
        changed = {spot for spot, piece in pieces.items() if piece != self._rules.piece_at(before, spot)}
        lifted = changed | {before.king}
        self._scenery.draw(canvas, before, lifted, self._western)
        resting = [(pieces[spot], hand.centre(spot), 0.0) for spot in lifted if pieces[spot] != EMPTY]
        checked = blend > _LANDED and after.status.outcome is not Outcome.LOST
        for piece, place, lift in resting + flying:
            if piece == BLACK.king:
                self._draw_king(canvas, after, place - Vector2(0, 0.2 * lift), alarmed=checked, beaten=False)
            else:
                draw_piece(canvas, chr(piece), place, self._western, lift)
        for strike in strikes if checked and canvas.scale >= DETAIL_SCALE else ():
            marks.draw_pinned_piece(canvas, hand, strike.attacker, strike.piece, self._western)
            marks.draw_strike(canvas, hand, strike, (blend - _LANDED) / (_STRUCK - _LANDED), past=False)

    def _draw_king(self, canvas: Canvas, state: State, place: Vector2, alarmed: bool, beaten: bool) -> None:
        watched = self._hand.held or (state.turn[0][1] if state.turn else None)
        gaze = Vector2(0, 1) if watched is None else self._hand.centre(watched) - place
        canvas = canvas.magnified(place.x, place.y, self._scenery.piece_size(canvas))
        draw_black_king(canvas, place, self._western, gaze, alarmed or self._hand.held is not None, beaten)


LOOK = Look(**vars(TEXTS), accent=WOOD, view=XiangqiView, picture=picture)
