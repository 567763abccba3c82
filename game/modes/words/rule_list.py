"""The side panel: the rules in force."""

from collections.abc import Iterable

from pygame import Rect, Surface

from game.modes.words.art import Sight, colour_of, is_token, unit_picture
from game.modes.words.grammar import Rule
from game.modes.words.laws import Laws
from game.ui.sprites import plate
from game.ui.text import shortened, text_line, text_width
from game.ui.theme import GREY, MIST, PAPER, SLATE, mix

_MARGIN, _ROW, _TEXT, _TOKEN = 10, 32, 14, 34
_MOST_TOKEN_ROWS = 6


def draw_rule_list(surface: Surface, laws: Laws, ui: float) -> None:
    rules = sorted(
        laws.written(), key=lambda rule: (rule.target != "YOU", rule.target != "WIN", len(rule.subject), rule)
    )
    deadly = [rule.subject for rule in rules if rule == Rule(rule.subject, "IS", "DEFEAT") and is_token(rule.subject)]
    # A formula's level can have hundreds of such rules, so past a few they are shown by their tokens alone.
    tokens = sorted(deadly, key=lambda noun: int(noun[1:])) if len(deadly) > _MOST_TOKEN_ROWS else []
    grouped = {Rule(noun, "IS", "DEFEAT") for noun in tokens}
    area = surface.get_rect().inflate(-2 * _MARGIN * ui, -2 * _MARGIN * ui)
    _heading(surface, area, "RULES IN FORCE" if rules else "NO RULES", ui)
    listed = [rule for rule in rules if rule not in grouped]
    for number, rule in enumerate(listed):
        if area.height < 2 * _ROW * ui and number < len(listed) - 1:
            _heading(surface, area, f"and {len(rules) - number} more", ui)
            return
        _rule(surface, _take(area, _ROW * ui), rule, laws.is_cancelled(rule), ui)
    if tokens:
        _take(area, _MARGIN * ui)
        _heading(surface, area, "THESE ARE DEFEAT", ui)
        _tokens(surface, area, tokens, ui)


def _take(area: Rect, height: float) -> Rect:
    """Cut a row off the top of the area."""
    row = Rect(area.topleft, (area.width, round(height)))
    area.update(area.left, row.bottom, area.width, area.height - row.height)
    return row


def _heading(surface: Surface, area: Rect, text: str, ui: float) -> None:
    surface.blit(text_line(text, round(12 * ui), MIST, True), _take(area, 24 * ui))


def _rule(surface: Surface, row: Rect, rule: Rule, cancelled: bool, ui: float) -> None:
    card = Rect(row.topleft, (row.width, row.height - round(4 * ui)))
    surface.blit(plate(card.size, SLATE, round(7 * ui)), card)
    if not rule.others:
        icon = unit_picture(Sight(rule.subject, rule.subject == "TEXT"), round(card.height - 4 * ui))
        surface.blit(icon, icon.get_rect(midleft=(card.left + 4 * ui, card.centery)))
    left = x = card.left + round(card.height + 5 * ui)
    room = card.right - left - round(5 * ui)
    words = [shortened(word, round(_TEXT * ui), room // 2, True) for word in str(rule).split()]
    size = _fitting_size(words, room, ui)
    for word, whole in zip(words, str(rule).split(), strict=True):
        line = text_line(word, size, GREY if cancelled else mix(colour_of(whole), PAPER, 0.2), True)
        surface.blit(line, line.get_rect(midleft=(x, card.centery)))
        x += text_width(f"{word}  ", size, True)
    if cancelled:
        surface.fill(PAPER, (left, card.centery, x - left, max(round(1.5 * ui), 1)))


def _fitting_size(words: Iterable[str], room: int, ui: float) -> int:
    size = round(_TEXT * ui)
    return min(size, size * room // max(text_width("  ".join(words), size, True), 1))


def _tokens(surface: Surface, area: Rect, nouns: list[str], ui: float) -> None:
    size = round(_TOKEN * ui)
    across = max(area.width // size, 1)
    shown = nouns[: across * max((area.height - round(24 * ui)) // size, 0)]
    for number, noun in enumerate(shown):
        down, along = divmod(number, across)
        surface.blit(unit_picture(Sight(noun, False), size), (area.left + along * size, area.top + down * size))
    _take(area, -(-len(shown) // across) * size + 4 * ui)
    if len(shown) < len(nouns):
        _heading(surface, area, f"and {len(nouns) - len(shown)} more", ui)
