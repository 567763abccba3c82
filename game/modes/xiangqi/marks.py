"""What is drawn over the board to explain it: the checks on offer, the hand, and the line of a check."""

from typing import NamedTuple

import pygame
from pygame import Vector2

from game.maps.grid import EMPTY
from game.modes.xiangqi.art import INK, draw_piece
from game.modes.xiangqi.board import BLACK, RED, opponent
from game.modes.xiangqi.hand import Hand
from game.modes.xiangqi.moves import checkers, path
from game.modes.xiangqi.rules import MATED, State, XiangqiRules
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.theme import GREEN, NIGHT, ORANGE, PAPER, YELLOW, Colour, mix

_FIRE = mix(theme.RED, (255, 0, 0), 0.5)


class Strike(NamedTuple):
    """A check as it was given. `way` is a cannon's screen or a horse's leg."""

    attacker: int
    piece: int
    way: int | None
    king: int
    screened: bool


def strikes(rules: XiangqiRules, state: State) -> list[Strike]:
    """The checks that Red's last move gave, or Black's mate in answer to a move that gave none."""
    if not state.turn:
        return []
    board, side = rules.board(state), BLACK if state.status is MATED else RED
    taken_back = state.turn[1:] if side is RED else ()
    # The check is looked at with Black's reply taken back, which is then played again.
    for entry in taken_back:
        board.history.append(entry)
        board.undo()
    found = []
    king = board.kings[opponent(side).king]
    for attacker in checkers(board, side):
        piece, between = board.cells[attacker], path(board, attacker, king)
        screened = piece == side.cannon
        way = board.beyond(king, between.step) if screened else between[0] if piece == side.horse else None
        found.append(Strike(attacker, piece, way, king, screened))
    for origin, target, _ in taken_back:
        board.play((origin, target))
    board.history.clear()
    return found


def _line(canvas: Canvas, start: Vector2, end: Vector2, colour: Colour, width: float) -> None:
    if start != end:
        aside = (end - start).normalize().rotate(90) * max(width, 1.5 / canvas.scale) / 2
        corners = [canvas.origin + at * canvas.scale for at in (start + aside, end + aside, end - aside, start - aside)]
        pygame.draw.polygon(canvas.surface, colour, corners)
        if start.x != end.x and start.y != end.y:
            pygame.draw.aalines(canvas.surface, colour, True, corners)


def _mark(canvas: Canvas, name: str, centre: Vector2, colour: Colour = PAPER, size: float = 1) -> None:
    canvas.mark(f"xiangqi/{name}", centre.x, centre.y, size, colour)


def draw_strike(canvas: Canvas, hand: Hand, strike: Strike, reach: float, past: bool) -> None:
    """A beam that has gone `reach` of the way to the king. Once Black has answered, it is a thin trace."""
    start, end = hand.pinned(strike.attacker), hand.pinned(strike.king)
    stops = [start, end] if strike.way is None else [start, hand.pinned(strike.way), end]
    if strike.screened:
        _mark(canvas, "brackets", stops[1], ORANGE, 0.98)
    if strike.screened or strike.way is None:
        legs = [(start.move_towards(end, 0.45), end)]
    else:
        legs = [(start.move_towards(stops[1], 0.45), stops[1]), (stops[1], end)]
    legs[-1] = legs[-1][0], end.move_towards(legs[-1][0], 0.45 * (not past))
    for number, (near, far) in enumerate(legs):
        tip = near.lerp(far, min(max(reach * len(legs) - number, 0), 1))
        for colour, width in ((_FIRE, 0.06),) if past else ((_FIRE, 0.17), (YELLOW, 0.06)):
            _line(canvas, near, tip, colour, width)
    if past:
        _mark(canvas, "dot", end, _FIRE)
    _mark(canvas, "ring", start, _FIRE)


def draw_pinned_piece(canvas: Canvas, hand: Hand, spot: int, piece: int, western: bool) -> None:
    """A piece that is off the screen, shown at the edge."""
    if (place := hand.pinned(spot)) != hand.centre(spot) and piece != EMPTY:
        _line(canvas, place, place.move_towards(hand.centre(spot), 1), PAPER, 0.2)
        draw_piece(canvas, chr(piece), place, western)


def draw_offers(canvas: Canvas, rules: XiangqiRules, hand: Hand, state: State, western: bool) -> None:
    """Each check on offer: a dotted way from its piece to a plus if it is safe, or a warning if Black can capture."""
    offers = {move: safe for move, safe in hand.offers(state).items() if hand.held in (None, move[0])}
    for (origin, target), safe in reversed(offers.items()):
        start, end = hand.pinned(origin), hand.pinned(target)
        colour = mix(GREEN if safe else ORANGE, NIGHT, 0.3)
        if hand.hovered in (origin, target) or hand.cursor == target:
            _line(canvas, start.move_towards(end, 0.48), end, colour, 0.1)
        else:
            _draw_dots(canvas, start, end, colour)
        draw_pinned_piece(canvas, hand, origin, rules.piece_at(state, origin), western)
        if hand.held is None:
            _mark(canvas, "ring", start, GREEN if safe else YELLOW)
    for (_, target), safe in reversed(offers.items()):
        end, size = hand.pinned(target), 0.8 if canvas.scale > 40 * canvas.ui else 1.1
        if rules.piece_at(state, target) != EMPTY and end == hand.centre(target):
            end, size = end + Vector2(0.3, -0.3), size * 0.75
        _mark(canvas, "safe" if safe else "sacrifice", end, size=size)


def _draw_dots(canvas: Canvas, start: Vector2, end: Vector2, colour: Colour) -> None:
    """They march from the piece to its target."""
    spacing = 0.3
    for number in range(int((start.distance_to(end) - 0.7) / spacing) + 1):
        along = 0.5 + spacing * (number + canvas.time * 1.5 % 1)
        _mark(canvas, "dot", start.move_towards(end, along), colour, 0.5)


def draw_hand(canvas: Canvas, rules: XiangqiRules, hand: Hand, state: State) -> None:
    """The moves of the held piece that give no check, and the cursor."""
    visible, offers = canvas.visible(), hand.checks(state)
    for target in hand.targets:
        if visible.collidepoint(centre := hand.centre(target)) and (hand.held, target) not in offers:
            empty = rules.piece_at(state, target) == EMPTY
            _mark(canvas, "dot" if empty else "ring", centre, INK if empty else theme.MIST, 0.8 if empty else 1)
    if hand.cursor is not None:
        _mark(canvas, "brackets", hand.pinned(hand.cursor), PAPER, 1.1)
