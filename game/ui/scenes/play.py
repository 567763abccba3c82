"""Playing a level."""

from collections.abc import Callable, Sequence
from functools import partial

from game.errors import InputError, MapError
from game.maps.level import Box
from game.play.advice import Advice
from game.play.gadgets import Gadget
from game.play.hints import Hint, back_to_footing, back_to_last_choice
from game.play.mode import PLAYING, Verdict
from game.play.puzzle import open_puzzle
from game.play.session import Session
from game.store.progress import carried_over
from game.ui.app import App
from game.ui.bindings import Command
from game.ui.gui import Gui
from game.ui.input import Appetite
from game.ui.level.coach import Coach
from game.ui.level.formula_panel import Part
from game.ui.level.lookout import Lookout
from game.ui.level.news import news
from game.ui.level.playback import Playback
from game.ui.level.player_input import PlayerInput
from game.ui.level.reloader import Reloader
from game.ui.level.stage import Stage
from game.ui.scenes import level_menu
from game.ui.scenes.level_scene import LevelScene
from game.ui.scenes.opening import Request, stage_of
from game.ui.scenes.victory import Victory
from game.ui.theme import ORANGE, Colour

_SAVE_EVERY = 2
_CELEBRATION = 0.9
#: In real time: the frames that a tap of undo takes back, and that each frame of holding it does.
_REWIND_TAP, _REWIND_HELD = 12, 2


class Play(LevelScene):
    def __init__(self, app: App, request: Request, stage: Stage, session: Session) -> None:
        super().__init__(app, request, stage, session)
        self._saved: object = self._fingerprint() if session.best_win is None else None
        self._since_save = 0.0
        path = self.puzzle.path
        self._reloader = Reloader(path, lambda: stage_of(open_puzzle(path))) if path else None

    def set_level(self, stage: Stage, session: Session) -> None:
        super().set_level(stage, session)
        self.coach, self.lookout = Coach(session), Lookout(session)
        self.player = PlayerInput(stage, self.playback)
        self._preview: Playback | None = None
        self._since_win: float | None = None

    @property
    def busy(self) -> bool:
        working = bool(self.coach.doing) or self.lookout.busy or (self._reloader is not None and self._reloader.busy)
        return super().busy or working or self.player.running or self._preview is not None

    @property
    def appetite(self) -> Appetite:
        return "all" if self.player.running else "one"

    @property
    def advice(self) -> Advice | None:
        """What is proved of the present position, or that nothing could be."""
        asked = self.coach.advice
        return asked if asked and asked.verdict is not Verdict.UNKNOWN else self.lookout.loss or asked

    def _fingerprint(self) -> object:
        return self.session.moment, len(self.session.actions)

    def save(self) -> None:
        self._since_save = 0
        if self._saved != self._fingerprint():
            self._saved = self._fingerprint()
            self.app.progress.save(self.session)
        remembered = self.app.settings.preferences
        if self.stage.view.preferences != remembered.get(self.puzzle.mode.name, {}):
            self.app.change("preferences", {**remembered, self.puzzle.mode.name: dict(self.stage.view.preferences)})

    def reveal(self) -> None:
        self.player.running = False

    def close(self) -> None:
        self.coach.stop()
        self.lookout.stop()
        try:
            self.playback.finish()
        finally:
            self.save()

    def commands(self) -> dict[Command, Callable[[], None]]:
        session = self.session
        return {
            Command.RESTART: partial(self._jump, session.restart),
            Command.HINT: partial(self.coach.next_hint, self._give_hint),
            Command.RESCUE: partial(self.coach.find_rescue, self._rescue),
            Command.NEXT_CHOICE: partial(self.coach.find_chores, self._do_chores),
            Command.LAST_CHOICE: partial(self._jump, partial(back_to_last_choice, session)),
            **level_menu.commands(self),
        }

    def frame(self, gui: Gui, seconds: float) -> None:
        buttons = [("Undo", Command.UNDO), ("Redo", Command.REDO), ("Restart", Command.RESTART), ("Hint", Command.HINT)]
        self.draw_top_bar(gui, self._note(), [*buttons, ("Rules", Command.HELP), ("Menu", Command.BACK)])
        self._move_on(gui, seconds)
        advice, hint, error = self.advice, self.coach.hint, self._reloader.error if self._reloader else None
        self.draw_level(
            gui,
            seconds,
            self._preview or self.playback,
            advised=Part(hint.clause, hint.literal) if hint else None,
            core=advice.core.clauses if advice and advice.core else (),
            marked=_broken_cells(error),
        )
        waiting = self.session.status is PLAYING and not (self.player.running or self.playback.moving or self._preview)
        if self.puzzle.mode.real_time and waiting:
            self.draw_prompt(gui, "Go on with" if self.session.cursor > self.session.attempt_start else "Start with")
        chore = [((Command.NEXT_CHOICE,), "on to the next choice")] if self.puzzle.guide else []
        self.draw_bottom_bar(gui, [*self.look.controls[:3], *chore, *self.look.controls[3:]])
        self.draw_banner(gui, news(self.session, self.coach, advice, error) or self.plain_banner())
        self._obey(gui)
        self._keep_up(seconds)
        if self.app.scenes[-1] is self:
            self._celebrate(seconds)

    def _move_on(self, gui: Gui, seconds: float) -> None:
        live = None
        if gui.input.lost_focus or gui.focus.armed == "timeline":
            self.player.running = False
        if self.puzzle.mode.real_time:
            self.playback.speed = self.app.settings.game_speed / 100
            live = self.player.live_frames(gui)
        else:
            self.player.take_turns(gui)
        self.playback.update(seconds, live)
        if gui.input.pressed or gui.input.click == "down" or self.coach.hint is None:
            self._preview = None
        if self._preview:
            self._preview.update(seconds)
            self._preview = self._preview if self._preview.moving else None

    def _keep_up(self, seconds: float) -> None:
        """The coach, the lookout, the designer's file and the save."""
        self.coach.update()
        if not self.app.settings.verdicts:
            self.lookout.stop()
        elif not self.playback.queued:
            self.lookout.update(seconds)
        if self._reloader and (stage := self._reloader.poll()):
            self._reload(stage)
        self._since_save += seconds
        if self._since_save > _SAVE_EVERY + len(self.session.actions) / 20_000:
            self.save()

    def _reload(self, stage: Stage) -> None:
        self.close()
        old, stage.camera = self.session, self.stage.camera
        self.set_level(stage, carried_over(stage.view.puzzle, old.actions, old.joined, old.cursor))
        self._saved = None
        if len(self.session.actions) < len(old.actions):
            self.app.progress.keep_present_save(self.puzzle)
        self.app.notify(f"Reloaded, and replayed {self.puzzle.mode.amount(len(self.session.attempt))}.")

    def _celebrate(self, seconds: float) -> None:
        if not self.session.finished or self.playback.moving or self.focus.armed == "timeline":
            self._since_win = None
        elif self._since_win is None:
            self._since_win = 0
            self.save()
            self.announce_win()
            self.app.speaker.play("win")
            if not self.app.settings.reduced_motion:
                self.stage.celebrate()
        elif self._since_win < _CELEBRATION:
            self._since_win += seconds
            if self._since_win >= _CELEBRATION:
                run = self.commands()
                self.app.push(Victory(self.app, self, run[Command.RESTART], run[Command.RECORD]))

    def _obey(self, gui: Gui) -> None:
        input, session = gui.input, self.session
        for command, direction, move in ((Command.UNDO, -1, session.undo), (Command.REDO, 1, session.redo)):
            if self.puzzle.mode.real_time and (command in input.pressed or command in input.held):
                frames = _REWIND_TAP if command in input.pressed else _REWIND_HELD
                self._jump(partial(session.seek, session.cursor + direction * frames))
            elif command in input:
                self._jump(move)
                self.app.speaker.play("undo")
        for command, run in self.commands().items():
            if command in input.pressed:
                self.player.running = False
                self.playback.finish()
                run()

    def _jump(self, move: Callable[[], None]) -> None:
        self.player.running = False
        self.playback.jump(move)
        self.stage.camera.follow()

    def _play_for_player(self, actions: Sequence[str]) -> None:
        self.player.running = False
        self.stage.camera.follow()
        self.playback.perform(actions)

    def _give_hint(self, hint: Hint) -> None:
        self.stage.camera.follow()
        if hint.play:
            self._play_for_player(hint.actions)
        elif hint.actions:
            shown = Session(self.puzzle, hint.actions, (self.session.state, self.session.choices))
            shown.seek(0)
            self._preview = Playback(shown, self.stage.view)
            self._preview.roll(self._preview.leisurely(3), linger=0.7)

    def _rescue(self, position: int | None) -> None:
        if position is None:
            self.app.notify("No earlier position is known to be winnable.")
        elif position == self.session.cursor:
            self.coach.say("This position can still be won.")
        else:
            self._jump(partial(back_to_footing, self.session, position))
            self.coach.say("From here a win is certain.")

    def _do_chores(self, actions: list[str]) -> None:
        if actions:
            self._play_for_player(actions)
        else:
            self.coach.say("The next move is yours to choose.")

    def _note(self) -> str:
        played, par = self.session.cursor - self.session.attempt_start, self.puzzle.level.properties.get("par")
        parts = [self.puzzle.mode.amount(played), f"par {par}" if par and not self.puzzle.mode.real_time else ""]
        return "  ·  ".join(filter(None, [*parts, self.stage.view.caption(self.session.state)]))


def _broken_cells(error: InputError | None) -> list[tuple[Gadget, Colour]]:
    problems = error.problems[:50] if isinstance(error, MapError) else []
    return [(Gadget("problem", Box(*problem.cell)), ORANGE) for problem in problems if problem.cell]
