"""What the menu screens share: the backdrop, and a heading with the way back."""

import math

from pygame import FRect, Surface

from game.ui.app import App
from game.ui.cache import cached_surface
from game.ui.gui import Gui
from game.ui.sprites import gradient, sprite
from game.ui.theme import DUSK, MIST, NIGHT, PAPER, VIOLET, Colour, mix


@cached_surface
def _backdrop(size: tuple[int, int], accent: Colour) -> Surface:
    """A field of tiles that fades out from two corners."""
    surface = gradient(size, mix(DUSK, accent, 0.09), NIGHT).copy()
    pitch = max(size[1] // 13, 8)
    for y in range(0, size[1], pitch):
        for x in range(0, size[0], pitch):
            corner = min(math.hypot(size[0] - x, y), math.hypot(x, size[1] - y)) / size[1]
            side = round(pitch * 0.8 * (1 - corner / 0.72))
            if side > 2:
                tile = sprite("ui/spark", (side, side), accent, alpha=13)
                surface.blit(tile, tile.get_rect(center=(x + pitch / 2, y + pitch / 2)))
    return surface


def draw_backdrop(gui: Gui, accent: Colour = VIOLET) -> FRect:
    """Returns the area for content: centred, and no wider than reads well."""
    gui.surface.blit(_backdrop(gui.surface.size, accent))
    return FRect(0, 0, min(gui.area.width - 72, 1180), min(gui.area.height - 40, 720)).move_to(center=gui.area.center)


def draw_page(app: App, gui: Gui, title: str, subtitle: str = "", accent: Colour = VIOLET) -> FRect:
    """Returns the area below the heading. Leaves the scene when the player goes back."""
    area = draw_backdrop(gui, accent)
    back = FRect(area.left, area.top + 8, 44, 44)
    touch = gui.touch("back", back, focusable=False)
    gui.plate(back, mix(DUSK, PAPER, 0.2 if touch.lit else 0.08), 22)
    gui.sprite("ui/chevron", back.inflate(-24, -24), angle=180)
    width = gui.text(title, (back.right + 16, back.centery), 32, bold=True, room=area.width - 70)
    gui.text(subtitle, (back.right + 34 + width, back.centery + 4), 17, MIST, room=area.width - width - 84)
    if touch.activated or gui.cancelled:
        app.pop()
    return FRect(area.left, area.top + 72, area.width, area.height - 80)
