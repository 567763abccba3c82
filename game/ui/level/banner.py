"""The strip of news above the stage. It keeps its place, so that the level never moves under the mouse."""

from typing import NamedTuple

from pygame import FRect

from game.ui.bindings import Command
from game.ui.gui import Gui
from game.ui.theme import NIGHT, PAPER, SLATE, STONE, Colour, mix

HEIGHT = 44


class Banner(NamedTuple):
    text: str
    icon: str
    colour: Colour
    offer: tuple[str, Command] | None = None


def draw_banner(gui: Gui, top: float, banner: Banner, key: str = "") -> Command | None:
    """Returns the offered command if it was clicked."""
    area = FRect(0, top, gui.area.width + 1, HEIGHT)
    gui.fill(area, mix(NIGHT, banner.colour, 0.16))
    turning = round(gui.time * 24) % 24 * 15 if banner.icon == "spinner" else 0
    gui.sprite(f"ui/{banner.icon}", (15, area.centery - 9, 18, 18), banner.colour, turning)
    label = banner.offer[0] if banner.offer else ""
    button = FRect(0, top + 6, gui.width(label, 15) + gui.width(key, 13, True) + 42 if label else 0, HEIGHT - 12)
    room = area.width - 70 - button.width
    size = 17 if len(gui.lines(banner.text, room, 17)) < 2 else 14
    lines = gui.lines(banner.text, room, size)[:2]
    tall = len(lines) * size * 1.4
    gui.paragraph(banner.text, (42, area.centery - tall / 2, room, tall), size, PAPER)
    if banner.offer is None:
        return None
    button.left = 58 + max((gui.width(line, size) for line in lines), default=0)
    touch = gui.touch("offer", button, focusable=False)
    gui.plate(button, STONE if touch.lit else SLATE, 8)
    x = button.left + 6 + (gui.keycap(key, (button.left + 6, button.centery)) if key else 8)
    gui.text(label, (x + 8, button.centery), 15)
    return banner.offer[1] if touch.activated else None
