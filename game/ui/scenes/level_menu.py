"""The menu of a level that is being played, and the commands that lead to other screens."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.budget import Budget
from game.errors import InputError
from game.files import first_free
from game.modes import MODE_NAMES
from game.paths import user_folder
from game.play.hints import solution_session
from game.play.recordings import write_replay
from game.play.session import Session
from game.store.shelves import shipped_name
from game.ui.bindings import Command
from game.ui.level.stage import Stage
from game.ui.scenes.dialogs import Item, Menu, Waiting
from game.ui.scenes.opening import Request, open_request, stage_of
from game.ui.scenes.rules_page import RulesPage
from game.ui.scenes.settings_page import SettingsPage
from game.ui.scenes.tour import Tour, prepare_tour
from game.ui.scenes.watch import Watch
from game.ui.view import look_of

if TYPE_CHECKING:
    from game.ui.scenes.play import Play


def commands(play: "Play") -> dict[Command, Callable[[], None]]:
    return {
        Command.BACK: partial(_open_menu, play),
        Command.HELP: lambda: play.app.push(RulesPage(play.app, play.look)),
        Command.WATCH: partial(_watch, play),
        Command.TOUR: partial(_tour, play),
        Command.RECORD: partial(_record, play),
    }


def _open_menu(play: "Play") -> None:
    app, run = play.app, play.commands()

    def item(label: str, command: Command) -> Item:
        return Item(label, run[command], command)

    items = [
        Item("Resume", lambda: None, Command.BACK),
        Item("Leave the level", app.pop),
        item("Restart", Command.RESTART),
        item("Rules", Command.HELP),
        item("Back to a sure win", Command.RESCUE),
        item("Watch the solution", Command.WATCH),
        Item("See the whole level", play.stage.toggle_overview, Command.MAP),
        item("Record this play", Command.RECORD),
    ]
    if play.puzzle.guide:
        items += [
            item("On to the next choice", Command.NEXT_CHOICE),
            item("Back to the last choice", Command.LAST_CHOICE),
            Item("Show or hide the formula", play.toggle_overlay, Command.OVERLAY),
            item("Tour the proof", Command.TOUR),
            Item("Same formula, another game", partial(_switch_game, play)),
        ]
    app.push(Menu(app, play.puzzle.title, [*items, Item("Settings", lambda: app.push(SettingsPage(app)))]))


def _switch_game(play: "Play") -> None:
    app, puzzle = play.app, play.puzzle
    assert puzzle.formula is not None
    requests = {
        name: Request(puzzle.formula, name, title=puzzle.title) for name in MODE_NAMES if name != puzzle.mode.name
    }
    items = [Item(look_of(name).title, partial(open_request, app, request)) for name, request in requests.items()]
    app.push(Menu(app, "Play it as", items))


def _watch(play: "Play") -> None:
    app, puzzle = play.app, play.puzzle
    request = play.request._replace(announce=False)

    def work(budget: Budget) -> tuple[Stage, Session]:
        session = solution_session(puzzle, budget)
        return stage_of(puzzle), session

    app.push(Waiting(app, "Solving", work, lambda solved: app.push(Watch(app, request, *solved))))


def _tour(play: "Play") -> None:
    app = play.app
    if play.puzzle.guide is None:
        app.notify("Only a level that is made from a formula has a proof to tour.")
    else:
        work = partial(prepare_tour, play.puzzle)
        app.push(Waiting(app, "Preparing the tour", work, lambda tour: app.push(Tour(app, play.request, *tour))))


def _record(play: "Play") -> None:
    """Beside a designer's map, as its next test; for a shipped level, in the user's folder."""
    puzzle, session = play.puzzle, play.session
    if puzzle.path is None:
        play.app.notify("This level has no map to record beside. Export it from the workshop first.")
        return
    folder = user_folder() / "recordings" if shipped_name(puzzle.path) else puzzle.path.parent
    stem = puzzle.path.stem
    path = first_free(folder, lambda number: f"{stem}.replay" if number == 1 else f"{stem}.{number}.replay")
    try:
        write_replay(path, puzzle, session.attempt, session.status.outcome)
    except InputError as error:
        play.app.notify(f"The play could not be recorded: {error}")
    else:
        play.app.notify(f"Recorded as {path}, expecting “{session.status.outcome}”.")
