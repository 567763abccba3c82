"""A mode's rules, with pictures, and its controls."""

from pygame import FRect

from game.ui.app import App, Scene
from game.ui.bindings import Command
from game.ui.gui import Gui
from game.ui.scenes.level_scene import control_labels, draw_keys
from game.ui.scenes.page import draw_page
from game.ui.theme import DUSK, GREY, MIST, NIGHT, PAPER
from game.ui.view import Look

_SHARED_CONTROLS = (
    ((Command.UNDO, Command.REDO), "undo and redo"),
    ((Command.RESTART,), "restart"),
    ((Command.HINT,), "a hint; again for more"),
    ((Command.MAP,), "see the whole level"),
    ("Wheel", "zoom; drag with the right button to pan"),
)
_LESSON = 68


class RulesPage(Scene):
    def __init__(self, app: App, look: Look) -> None:
        super().__init__(app)
        self.look = look

    def frame(self, gui: Gui, seconds: float) -> None:
        area = draw_page(self.app, gui, self.look.title, self.look.tagline, self.look.accent)
        left = FRect(area.topleft, (area.width * 0.63, area.height))
        self._draw_lessons(gui, left)
        self._draw_controls(gui, FRect(left.right + 36, area.top, area.width - left.width - 36, area.height))
        if self in self.app.scenes and (Command.HELP in gui.input.pressed or gui.confirmed):
            self.app.pop()

    def _draw_lessons(self, gui: Gui, area: FRect) -> None:
        lessons = self.look.lessons
        widest = max(len(lesson.pieces) for lesson in lessons)
        side = min(44, area.width * 0.26 / max(widest, 1))
        gui.scroll_by_keys("lessons")
        height = max(min(area.height / len(lessons), 84), _LESSON)
        for place, index in enumerate(gui.rows("lessons", area.inflate(0, 1), len(lessons), height)):
            row = FRect(area.left, area.top + place * height, area.width, height - 8)
            gui.plate(row, DUSK, 12)
            pictures = FRect(row.left + 8, row.centery - side / 2 - 4, widest * side + 8, side + 8)
            gui.plate(pictures, NIGHT, 8)
            pieces = lessons[index].pieces
            for number, piece in enumerate(pieces):
                rect = gui.pixels((pictures.centerx + (number - len(pieces) / 2) * side, pictures.top + 4, side, side))
                gui.surface.blit(self.look.picture(piece, rect.width), rect)
            room = row.right - pictures.right - 26
            size = next((size for size in (17, 15) if len(gui.lines(lessons[index].text, room, size)) <= 2), 13)
            tall = len(gui.lines(lessons[index].text, room, size)) * size * 1.4
            gui.paragraph(lessons[index].text, (pictures.right + 16, row.centery - tall / 2, room, tall), size, PAPER)

    def _draw_controls(self, gui: Gui, area: FRect) -> None:
        gui.text("CONTROLS", (area.left, area.top + 10), 12, GREY, bold=True)
        controls = [(control_labels(self.app, keys), text) for keys, text in (*self.look.controls, *_SHARED_CONTROLS)]
        y = area.top + 28
        for labels, text in controls:
            if labels and y < area.bottom - 20:
                x = area.left + draw_keys(gui, labels, (area.left, y + 11)) + 8
                y = gui.paragraph(text, (x, y, area.right - x, 66), 15, MIST) + min(area.height / 48, 14)
