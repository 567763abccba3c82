"""The whole play as a bar to scrub, with a mark at each choice and each clause."""

from collections.abc import Sequence
from itertools import pairwise

from pygame import FRect, Surface

from game.play.session import Mark, Session
from game.ui.gui import Gui
from game.ui.theme import GREY, NIGHT, PAPER, SLATE, Colour, series_colour


class Timeline:
    def __init__(self) -> None:
        self._picture = Surface((0, 0))
        self._span = 0
        #: How many of the session's marks the picture shows, and the last of them.
        self._shown = 0
        self._last: Mark | None = None

    def draw(self, gui: Gui, area: FRect, session: Session, accent: Colour) -> int | None:
        """Returns the position that the player has dragged it to, if any."""
        # While a play grows, the bar's scale changes in steps, so that its marks are seldom redrawn.
        length = len(session.actions)
        step = max(1 << max(length.bit_length() - 6, 0), 1)
        span = max(-(-length // step) * step, 1)
        rect = gui.pixels(area)
        self._update_picture(session.marks, rect.size, span)
        gui.surface.blit(self._picture, rect)
        x = area.left + area.width * session.cursor / span
        gui.fill((area.left, area.centery - 2, area.width * length / span, 4), SLATE)
        gui.fill((area.left, area.centery - 2, x - area.left, 4), accent)
        touch = gui.touch("timeline", area.inflate(16, 6), focusable=False)
        radius = 8 if touch.lit else 6
        gui.plate((x - radius, area.centery - radius, 2 * radius, 2 * radius), PAPER, radius)
        if gui.input.dragging and gui.focus.armed == "timeline":
            return round((gui.mouse.x - area.left) / area.width * span)
        return None

    def _update_picture(self, marks: Sequence[Mark], size: tuple[int, int], span: int) -> None:
        """Choices stand above the bar, and clauses hang below it."""
        width, height = size
        grown = 0 < self._shown <= len(marks) and marks[self._shown - 1] is self._last
        if not grown or (size, span) != (self._picture.size, self._span):
            self._picture, self._span, self._shown = Surface(size), span, 1
            self._picture.fill(NIGHT)
            self._picture.fill(SLATE, (0, height // 2, width, 1))
        thick = max(height // 10, 2)
        for (_, earlier), (position, choices) in pairwise(marks[self._shown - 1 :]):
            x = min(width * position // span, width - thick)
            if choices.clause not in (0, earlier.clause):
                self._picture.fill(GREY, (x, height // 2, thick - 1, height * 2 // 5))
            if choices.final is not earlier.final or choices.tentative is not earlier.tentative:
                for literal in choices.literals - earlier.literals:
                    self._picture.fill(series_colour(abs(literal)), (x, 0, thick, height // 2))
        self._shown, self._last = len(marks), marks[-1]
