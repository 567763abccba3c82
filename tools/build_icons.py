"""Draw the program's icons from the sprite `ui/icon`: `python -m tools.build_icons`."""

import pygame
from PIL import Image

from game.paths import ASSETS
from game.ui.sprites import sprite

if __name__ == "__main__":
    icon = Image.frombytes("RGBA", (1024, 1024), pygame.image.tobytes(sprite("ui/icon", (1024, 1024)), "RGBA"))
    icon.save(ASSETS / "icons" / "hardmode.icns")
    icon.save(ASSETS / "icons" / "hardmode.ico")
    icon.resize((256, 256), Image.Resampling.LANCZOS).save(ASSETS / "icons" / "hardmode.png")
