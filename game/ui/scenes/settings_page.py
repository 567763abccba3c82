"""The settings, and rebinding."""

from pygame import FRect

from game.paths import user_folder
from game.store.settings import STEPS
from game.ui.app import App, Scene
from game.ui.bindings import DEFAULTS, FIXED, Command, Intent
from game.ui.gui import Gui, grid
from game.ui.scenes.dialogs import Dialog
from game.ui.scenes.page import draw_page
from game.ui.theme import GREY, MIST

_LABELS = {
    "full_screen": "Full screen",
    "text_size": "Text size",
    "effects_volume": "Game sounds",
    "menu_volume": "Menu sounds",
    "reduced_motion": "Reduced motion",
    "game_speed": "Speed of real time",
    "overlay": "Formula and minimap",
    "verdicts": "Tell me when I have lost",
}


class SettingsPage(Scene):
    def frame(self, gui: Gui, seconds: float) -> None:
        area = draw_page(self.app, gui, "Settings")
        *cells, keys, _ = grid((*area.topleft, area.width, min(area.height - 40, 360)), 2, 5, 14)
        for (name, label), cell in zip(_LABELS.items(), cells, strict=True):
            value = getattr(self.app.settings, name)
            if step := gui.stepper(label, f"{value}%" if name in STEPS else "on" if value else "off", cell):
                steps = STEPS.get(name, (False, True))
                index = steps.index(value) + step
                stays = name.endswith("volume") and not 0 <= index < len(steps)
                self.app.change(name, value if stays else steps[index % len(steps)])
        if gui.button("Keys and pad buttons…", keys):
            self.app.push(BindingsPage(self.app))
        gui.text(f"Saves and settings are in {user_folder()}", (area.left, area.bottom - 12), 14, GREY, room=area.width)


class BindingsPage(Scene):
    def frame(self, gui: Gui, seconds: float) -> None:
        area = draw_page(self.app, gui, "Keys and pad buttons", "Pick one, then press its new key or button")
        cells = grid(area, 3, len(DEFAULTS) // 3 + 1, 8)
        for (intent, (label, _)), cell in zip(DEFAULTS.items(), cells, strict=False):
            if gui.card(intent, cell).activated:
                self.app.push(Rebinding(self.app, intent))
            x = cell.right - 10
            for pad in (True, False):
                if name := self.app.devices.bindings.label(intent, pad):
                    name = f"pad {name}" if pad else name
                    x -= gui.keycap_width(name) + 4
                    gui.keycap(name, (x + 4, cell.centery))
            gui.text(label, (cell.left + 14, cell.centery), 16, MIST, room=x - cell.left - 16)
        if gui.button("Reset all", FRect(cells[-1])):
            self.app.change("bindings", {})


class Rebinding(Dialog):
    def __init__(self, app: App, intent: Intent) -> None:
        super().__init__(app)
        self._intent = intent

    def frame(self, gui: Gui, seconds: float) -> None:
        area = self.panel(gui, 480, 70)
        gui.text(DEFAULTS[self._intent][0], (area.centerx, area.top + 16), 24, bold=True, anchor="center")
        text = f"Press a key or a pad button. {self.app.key_for(Command.BACK)} keeps the old one."
        gui.text(text, area.midbottom, 16, MIST, anchor="center")
        source = gui.input.source
        if source and source not in FIXED:
            self.app.change("bindings", self.app.devices.bindings.rebound(self._intent, source))
        if source or gui.input.click == "up":
            self.app.pop()
