"""Sound effects. Having no sound card is no error."""

import time
from contextlib import suppress

import pygame

from game.paths import ASSETS
from game.store.settings import Settings
from game.ui.view import Sound

_LEAST_GAP = 0.05


class Speaker:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._played: dict[str, float] = {}
        with suppress(pygame.error):
            pygame.mixer.init(22050, channels=1, buffer=256)
            self._sounds = {path.stem: pygame.mixer.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}

    def play(self, name: Sound) -> None:
        volume = self._settings.menu_volume if name == "click" else self._settings.effects_volume
        if volume and name in self._sounds and time.monotonic() - self._played.get(name, 0) > _LEAST_GAP:
            self._played[name] = time.monotonic()
            self._sounds[name].set_volume(volume / 100)
            self._sounds[name].play()
