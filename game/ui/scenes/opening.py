"""From a file or a formula to a scene. `prepare` does the slow half, which needs no window."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.budget import Budget
from game.errors import InputError
from game.logic.dimacs import read_dimacs
from game.logic.formula import Formula
from game.maps.reader import MAP_SUFFIXES
from game.modes import mode_named
from game.play.hints import solution_session
from game.play.puzzle import Puzzle, formula_puzzle, open_puzzle
from game.play.recordings import played_actions
from game.play.replay_file import read_replay
from game.play.session import Session
from game.store.progress import puzzle_of_replay, session_of_save
from game.ui.app import App
from game.ui.level.stage import Stage
from game.ui.scenes.dialogs import Waiting
from game.ui.view import look_of


class Request(NamedTuple):
    """`announce` prints a win on standard output. `sequel` makes the request that follows a win."""

    source: str | Path | Formula
    mode: str | None = None
    watch: bool = False
    announce: bool = False
    title: str = ""
    sequel: Callable[[], "Request"] | None = None


class Opened(NamedTuple):
    """With no session, the player's own is resumed. `save` is the saved game that the session was read from."""

    request: Request
    stage: Stage
    session: Session | None = None
    save: Path | None = None


def stage_of(puzzle: Puzzle) -> Stage:
    return Stage(look_of(puzzle.mode.name).view(puzzle))


def prepare(request: Request, budget: Budget) -> Opened | Formula:
    """A formula with no mode stays a formula, for the player to pick a game."""
    source = request.source
    if not isinstance(source, Formula):
        path = Path(source)
        if path.suffix.lower() == ".replay":
            return _open_replay(request, path)
        if path.suffix.lower() in (*MAP_SUFFIXES, ".json", ".xml"):
            return _open_puzzle(request, open_puzzle(path), budget)
        source = read_dimacs(path)
        request = request._replace(source=source, title=path.name)
    if request.mode is None:
        if request.watch:
            raise InputError("to watch a formula's solution, name the game with --mode")
        return source
    return _open_puzzle(request, formula_puzzle(mode_named(request.mode), source, request.title or "Formula"), budget)


def _open_puzzle(request: Request, puzzle: Puzzle, budget: Budget) -> Opened:
    if request.mode not in (None, puzzle.mode.name):
        raise InputError(f"{request.source}: this is a {puzzle.mode.name} map; --mode applies only to formulas")
    session = solution_session(puzzle, budget) if request.watch else None
    return Opened(request, stage_of(puzzle), session)


def _open_replay(request: Request, path: Path) -> Opened:
    replay = read_replay(path)
    puzzle = puzzle_of_replay(replay, path)
    if replay.cursor is not None and not request.watch:
        return Opened(request, stage_of(puzzle), session_of_save(puzzle, replay), path)
    session = Session(puzzle, played_actions(replay, puzzle))
    session.seek(0)
    return Opened(request._replace(watch=True), stage_of(puzzle), session)


def open_request(app: App, request: Request) -> None:
    def work(budget: Budget) -> Opened | Formula:
        prepared = prepare(request, budget)
        return prepared if isinstance(prepared, Formula) else _resumed(app, prepared)

    # What is being played is saved first, in case the request is for the same level.
    for scene in app.scenes:
        scene.save()
    app.push(Waiting(app, "Opening", work, lambda prepared: show(app, prepared)))


def _resumed(app: App, opened: Opened) -> Opened:
    puzzle = opened.stage.view.puzzle
    if opened.session and not (opened.save and app.progress.is_present_save(opened.save, puzzle)):
        return opened
    return Opened(opened.request, opened.stage, app.progress.resume(puzzle))


def show(app: App, prepared: Opened | Formula) -> None:
    """Open it in place of any level that is open."""
    # The scenes open further levels through this module, so it imports them late.
    from game.ui.scenes.level_scene import LevelScene
    from game.ui.scenes.play import Play
    from game.ui.scenes.watch import Watch
    from game.ui.scenes.workshop import Workshop

    levels = [depth for depth, scene in enumerate(app.scenes) if isinstance(scene, LevelScene)]
    app.close_down_to(min(levels, default=len(app.scenes)))
    if isinstance(prepared, Formula):
        app.push(Workshop(app, prepared))
        return
    request, stage, session, save = _resumed(app, prepared)
    assert session is not None
    if save:
        app.progress.keep_present_save(session.puzzle)
    for warning in request.source.warnings if isinstance(request.source, Formula) else ():
        app.notify(f"In this file, {warning}.")
    app.push((Watch if request.watch else Play)(app, request, stage, session))
