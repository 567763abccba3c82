"""One mode through the whole window, on SDL's dummy display: all but the copy to the screen."""

import statistics
import time
from functools import partial

from game.play.session import Session
from game.ui.app import App
from game.ui.scenes.opening import Request, stage_of
from game.ui.scenes.watch import Watch
from game.ui.view import Button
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
        times = _frames(app, 60 + _FRAMES)[60:]
        figures = _median_and_99th(times)
        worst = max(worst[0], figures[0]), max(worst[1], figures[1])
        if zoom == 1:
            yield "frame at 100/430, ms: median, 99th", _milliseconds(figures)
    yield "the same at the worst zoom", _milliseconds(worst)
    yield "zooming and flying, ms: median, 99th, worst", _summary(_camera_moves(app, scene))
    yield "turning the view, ms: median, 99th, worst", _summary(_view_turns(app, scene))
    app.quit()


def _camera_moves(app: App, scene: Watch) -> list[float]:
    """The wheel out and in, a notch every tenth of a second; the whole level and back; three distant gadgets."""
    stage, gadgets = scene.stage, scene.puzzle.gadgets
    stage.camera.reset()
    app.step(1)
    times = []
    for factor in [0.8] * 8 + [1.25] * 12:
        stage.camera.zoom(factor, None, stage.extent)
        times += _frames(app, 6)
    flights = [partial(stage.visit, gadgets[len(gadgets) * sevenths // 7]) for sevenths in (1, 5, 3)]
    for move in (stage.camera.reset, stage.toggle_overview, stage.toggle_overview, *flights):
        move()
        times += _frames(app, 45)
    return times


def _view_turns(app: App, scene: Watch) -> list[float]:
    """In real time, the frames of what the turning buttons do at the start, if they do anything."""
    playback, session, view = scene.playback, scene.session, scene.stage.view
    playback.jump(partial(session.seek, 0))
    scene.stage.camera.reset()
    app.step(1)
    times: list[float] = []
    for button in [Button.TURN_LEFT, Button.TURN_RIGHT] * 4 if scene.puzzle.mode.real_time else ():
        before = session.state
        playback.perform([".", view.frame(frozenset(), frozenset([button]), before)])
        frames = _frames(app, 30)
        times += frames if view.duration(before, session.state) else []
    return times


def _frames(app: App, count: int) -> list[float]:
    return [_frame_seconds(app) for _ in range(count)]


def _frame_seconds(app: App) -> float:
    start = time.process_time()
    app.step(1 / 60)
    return time.process_time() - start


def _median_and_99th(times: list[float]) -> tuple[float, float]:
    return statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[98]


def _summary(times: list[float]) -> str:
    return _milliseconds((*_median_and_99th(times), max(times))) if times else "–"


def _milliseconds(figures: tuple[float, ...]) -> str:
    return ", ".join(f"{seconds * 1000:.1f}" for seconds in figures)
