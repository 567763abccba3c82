"""One mode through the whole window, on SDL's dummy display: all but the copy to the screen."""

import statistics
import time

from game.play.session import Session
from game.ui.app import App
from game.ui.scenes.opening import Request, stage_of
from game.ui.scenes.watch import Watch
from tools.benchmark.headless import Rows, solved

_FRAMES = 300

FIRST_FRAME = "from game import cli; from game.ui import launch; launch._run = lambda app: None; cli.main([])"


def frames(mode: str, seed: int) -> Rows:
    puzzle, actions = solved(mode, seed, "100/430")
    session, app = Session(puzzle, actions), App((1920, 1080))
    scene = Watch(app, Request(""), stage_of(puzzle), session)
    app.push(scene)
    worst = 0.0, 0.0
    # The usual view; then zoomed out, through the least scale with pictures, to the whole level.
    for zoom in (1, 0.5, 0.3, 0.1, 0.001):
        session.seek(len(actions) // 2)
        scene.playback.roll(1)
        scene.stage.camera.reset()
        app.step(1)
        scene.stage.camera.zoom(zoom, None, scene.stage.extent)
        times = [_frame_seconds(app) for _ in range(60 + _FRAMES)][60:]
        figures = statistics.median(times), statistics.quantiles(times, n=100)[98]
        worst = max(worst[0], figures[0]), max(worst[1], figures[1])
        if zoom == 1:
            yield "frame at 100/430, ms: median, 99th", _milliseconds(figures)
    yield "the same at the worst zoom", _milliseconds(worst)
    app.quit()


def _frame_seconds(app: App) -> float:
    start = time.process_time()
    app.step(1 / 60)
    return time.process_time() - start


def _milliseconds(figures: tuple[float, float]) -> str:
    return ", ".join(f"{seconds * 1000:.1f}" for seconds in figures)
