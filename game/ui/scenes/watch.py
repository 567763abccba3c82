"""Watching a solution or a replay."""

import math
from functools import partial

from game.play.mode import WON
from game.play.session import Session
from game.ui.app import App
from game.ui.bindings import Command
from game.ui.gui import Gui
from game.ui.level.banner import Banner
from game.ui.level.stage import Stage
from game.ui.scenes.level_scene import LevelScene
from game.ui.scenes.opening import Request
from game.ui.scenes.victory import Victory
from game.ui.theme import RED
from game.ui.view import Button

_SLOWEST, _FASTEST = 0.25, 4096
#: A long solution starts fast enough to end in about this many seconds.
_PATIENCE = 40


class Watch(LevelScene):
    def __init__(self, app: App, request: Request, stage: Stage, session: Session) -> None:
        super().__init__(app, request, stage, session)
        self.playback.roll(2 ** (math.ceil(self.playback.leisurely(_PATIENCE)) - 1).bit_length(), delay=0.6)
        self._ended = False

    def frame(self, gui: Gui, seconds: float) -> None:
        playback, session = self.playback, self.session
        playback.update(seconds)
        note = f"watching  ·  {session.cursor:,} of {len(session.actions):,}  ·  speed ×{playback.speed:g}"
        buttons = [("Slower", Button.DOWN), ("Faster", Button.UP), ("Back", Button.LEFT), ("Step", Button.RIGHT)]
        pause = "Pause" if playback.rolling else "Play", Button.PRIMARY
        self.draw_top_bar(gui, note, [*buttons, pause, ("Leave", Command.BACK)])
        self._steer(gui)
        self.draw_level(gui, seconds, playback)
        self.draw_bottom_bar(gui, [("Drag", "the bar to scrub"), ((Command.MAP,), "whole level"), ("Wheel", "zoom")])
        reason = session.status.reason
        self.draw_banner(gui, Banner(reason, "broken", RED) if reason else self.plain_banner())
        ended = session.status is WON and not playback.moving and gui.focus.armed != "timeline"
        if gui.cancelled:
            self.app.pop()
        elif ended and not self._ended:
            self.announce_win()
            self.app.speaker.play("win")
            self.app.push(Victory(self.app, self, self._from_the_start, None))
        self._ended = ended

    def _from_the_start(self) -> None:
        self.playback.jump(partial(self.session.seek, 0))
        self.playback.rolling = True

    def _steer(self, gui: Gui) -> None:
        input, playback = gui.input, self.playback
        faster = (Button.UP in input.pressed) - (Button.DOWN in input.pressed)
        playback.speed = min(max(playback.speed * 2.0**faster, _SLOWEST), _FASTEST)
        if step := (Button.RIGHT in input) - (Button.LEFT in input):
            playback.jump(partial(self.session.seek, self.session.cursor + step))
        if gui.confirmed or Button.PRIMARY in input.pressed:
            self.stage.camera.follow()
            playback.rolling = not playback.rolling
            if self.session.cursor == len(self.session.actions):
                self._from_the_start()
