"""Take the pictures of docs/images from the game itself: `python -m tools.build_pictures`."""

import contextlib
import os
import re
import shlex
import tempfile
from pathlib import Path

import pygame
from PIL import Image

import game
from game import cli
from game.budget import Budget
from game.logic.expression import parse_expression
from game.modes import MODE_NAMES
from game.paths import LEVELS
from game.ui.app import App
from game.ui.scenes.opening import Opened, Request, prepare, show
from game.ui.scenes.watch import Watch

IMAGES = Path(__file__).parent.parent / "docs" / "images"
#: The level that shows each game best.
SHOWN = {"squares": "09", "words": "08", "rings": "09", "towers": "08", "xiangqi": "08", "palace": "10"}
FORMULA = "(a | b) & (~a | ~b) & a"
TILE = 560, 336
FRAMES, FRAME_SECONDS = 20, 0.1


def watch(app: App, request: Request) -> Watch:
    opened = prepare(request, Budget(60))
    assert isinstance(opened, Opened)
    show(app, opened)
    scene = app.scenes[-1]
    assert isinstance(scene, Watch)
    return scene


def grab(surface: pygame.Surface, size: tuple[int, int]) -> Image.Image:
    whole = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    return whole.resize(size, Image.Resampling.LANCZOS)


def six_games(app: App) -> None:
    sheet = Image.new("RGB", (3 * TILE[0] + 12, 2 * TILE[1] + 6))
    for index, name in enumerate(MODE_NAMES):
        scene = watch(app, Request(next(LEVELS.glob(f"{name}/{SHOWN[name]}-*.tmx")), watch=True))
        scene.playback.stop()
        scene.session.seek(len(scene.session.actions) // 5)
        scene.playback.jump(lambda: None)
        for _ in range(30):
            app.step(0.1)
        stage = scene.stage.area
        middle = pygame.Rect(0, 0, stage.height * TILE[0] // TILE[1], stage.height).move_to(center=stage.center)
        sheet.paste(grab(app.surface.subsurface(middle), TILE), (index % 3 * (TILE[0] + 6), index // 3 * (TILE[1] + 6)))
    sheet.save(IMAGES / "modes.png", optimize=True)


def solving(app: App) -> None:
    frames = []
    for name in MODE_NAMES:
        scene = watch(app, Request(parse_expression(FORMULA), name, watch=True))
        scene.playback.stop()
        for frame in range(FRAMES):
            # Short of the last action, where the win screen would cover the level.
            scene.session.seek((len(scene.session.actions) - 1) * frame // (FRAMES - 1))
            scene.playback.jump(lambda: None)
            app.step(FRAME_SECONDS * 3)
            frames.append(grab(app.surface, (720, 405)))
        palette = frames[-FRAMES // 2].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
        frames[-FRAMES:] = [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames[-FRAMES:]]
    frames[0].save(IMAGES / "solving.gif", save_all=True, append_images=frames[1:], duration=170, loop=0, optimize=True)


def manual(scratch: Path) -> None:
    """What the commands on each mode's page draw, each starter, and two designed levels."""
    with contextlib.chdir(scratch):
        for name in MODE_NAMES:
            for line in re.findall("^hardmode (.*)", (IMAGES.parent / "modes" / f"{name}.md").read_text("utf-8"), re.M):
                cli.main(shlex.split(line, comments=True))
            game.new(name, f"starter-{name}.tmx")
            game.render(f"starter-{name}.tmx", f"starter-{name}.png")
        game.render(next(LEVELS.glob("palace/10-*.tmx")), "palace-level.png")
        game.render(next(LEVELS.glob("xiangqi/08-*.tmx")), "xiangqi-problem.png")
    for path in scratch.glob("*.png"):
        if "-tiles-" not in path.name:
            picture = Image.open(path).convert("RGB")
            picture.thumbnail((480, 360) if path.name.startswith("starter") else (1200, 760), Image.Resampling.LANCZOS)
            picture.save(IMAGES / path.name, optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", HARDMODE_DATA=scratch)
        window = App()
        window.settings.overlay = False
        six_games(window)
        window.settings.overlay = True
        solving(window)
        window.quit()
        manual(Path(scratch))
