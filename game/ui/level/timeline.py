"""The whole play as a bar to scrub, with a mark at each choice and each clause."""

from pygame import FRect, Surface

from game.play.session import Session
from game.ui.gui import Gui
from game.ui.theme import GREY, NIGHT, PAPER, SLATE, Colour, series_colour


class Timeline:
    def __init__(self) -> None:
        self._marks: Surface | None = None
        self._drawn_for: object = None

    def draw(self, gui: Gui, area: FRect, session: Session, accent: Colour) -> int | None:
        """Returns the position that the player has dragged it to, if any."""
        # While a play grows, the bar's scale changes in steps, so that its marks are seldom redrawn.
        length = len(session.actions)
        step = max(1 << max(length.bit_length() - 6, 0), 1)
        span = max(-(-length // step) * step, 1)
        rect = gui.pixels(area)
        if (key := (rect.size, span, len(session.marks), session.marks[-1])) != self._drawn_for or not self._marks:
            self._marks, self._drawn_for = _marks(session, rect.size, span), key
        gui.surface.blit(self._marks, rect)
        x = area.left + area.width * session.cursor / span
        gui.fill((area.left, area.centery - 2, area.width * length / span, 4), SLATE)
        gui.fill((area.left, area.centery - 2, x - area.left, 4), accent)
        touch = gui.touch("timeline", area.inflate(16, 6), focusable=False)
        radius = 8 if touch.lit else 6
        gui.plate((x - radius, area.centery - radius, 2 * radius, 2 * radius), PAPER, radius)
        if gui.input.dragging and gui.focus.armed == "timeline":
            return round((gui.mouse.x - area.left) / area.width * span)
        return None


def _marks(session: Session, size: tuple[int, int], span: int) -> Surface:
    """Choices stand above the bar, and clauses hang below it."""
    width, height = size
    surface = Surface(size)
    surface.fill(NIGHT)
    surface.fill(SLATE, (0, height // 2, width, 1))
    thick = max(height // 10, 2)
    for earlier, (position, choices) in zip(session.marks, session.marks[1:], strict=False):
        x = min(width * position // span, width - thick)
        if choices.clause not in (0, earlier.choices.clause):
            surface.fill(GREY, (x, height // 2, thick - 1, height * 2 // 5))
        if choices.final is not earlier.choices.final or choices.tentative is not earlier.choices.tentative:
            for literal in choices.literals - earlier.choices.literals:
                surface.fill(series_colour(abs(literal)), (x, 0, thick, height // 2))
    return surface
