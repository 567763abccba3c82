"""One turn: YOU steps, MOVE steps, things transform, things are destroyed, and YOU may win."""

from collections.abc import Iterable, Sequence

from game.modes.words.stage import Body, Stage
from game.modes.words.state import State
from game.modes.words.units import (
    CHANGING,
    DEFEAT,
    DIRECTIONS,
    FLOAT,
    HOT,
    MELT,
    MOVE,
    OPEN,
    PUSH,
    SHUT,
    SINK,
    STOP,
    TEXT,
    WAIT,
    WIN,
    YOU,
    thing_unit,
    word_unit,
)
from game.play.mode import PLAYING, WON

_REVERSED = {"R": "L", "U": "D", "L": "R", "D": "U"}
_FACING_ORDER = {facing: rank for rank, facing in enumerate(DIRECTIONS)}
_DESTRUCTIVE = SINK | HOT | DEFEAT | SHUT


class Turn:
    """Played as it is made. `after` is the outcome; the bodies on `stage` and in `casualties` show how it came."""

    def __init__(self, state: State, action: str) -> None:
        stage = self.stage = Stage(state)
        self.casualties: list[Body] = []
        if action != WAIT:
            yours = stage.having(YOU)
            for body in yours:
                body.facing = action
            self._pass(yours)
        if movers := stage.having(MOVE):
            blocked = self._pass(movers)
            for body in blocked:
                body.facing = _REVERSED[body.facing]
            self._pass(blocked)
        stage.read_rules()
        for body in stage.having(CHANGING):
            self._replace(body, stage.laws.becomes(body.unit.noun))
        stage.read_rules()
        for cell in {body.cell for body in stage.having(_DESTRUCTIVE)}:
            self._destroy_in(stage.cells[cell])
        won = any(self._meeting(stage.cells[cell], YOU, WIN) for cell in {body.cell for body in stage.having(WIN)})
        stage.read_rules()
        self.after = stage.result(WON if won else PLAYING)

    def _traits(self, body: Body) -> int:
        return self.stage.laws[body.unit.noun]

    def _pass(self, movers: list[Body]) -> list[Body]:
        """Each mover tries one step, and no unit moves twice. Returns those that failed."""
        moved: set[Body] = set()
        if len(movers) > 1:
            movers = sorted(movers, key=self._priority)
        return [body for body in movers if not (body.gone or body in moved or self._step(body, moved))]

    def _priority(self, body: Body) -> tuple[int, int, int, str]:
        column, row = self.stage.state.board.place(body.cell)
        behind = {"R": -column, "U": row, "L": column, "D": -row}[body.facing]
        return _FACING_ORDER[body.facing], behind, body.cell, body.unit.kind

    def _step(self, mover: Body, moved: set[Body]) -> bool:
        stage, laws, facing = self.stage, self.stage.laws, mover.facing
        step = stage.state.board.steps[facing]
        line: list[Body] = []
        unlocked: list[Body] = []
        group, cell = [mover], mover.cell
        while group:
            line += group
            cell += step
            ahead = self._unpaired(group, stage.open(cell), unlocked)
            group = []
            for body in ahead:
                if laws[body.unit.noun] & STOP:
                    return False
                if laws[body.unit.noun] & PUSH:
                    group.append(body)
            if not moved.isdisjoint(group):
                return False
        for body in line:
            stage.take(body)
            stage.put(body, body.cell + step)
            body.facing = facing
        moved.update(line)
        self._destroy(unlocked)
        return True

    def _unpaired(self, movers: list[Body], ahead: list[Body], unlocked: list[Body]) -> list[Body]:
        """Those ahead that are left once OPEN and SHUT have paired off into `unlocked`."""
        for mover in movers:
            traits = self._traits(mover)
            fitting = (SHUT if traits & OPEN else 0) | (OPEN if traits & SHUT else 0)
            if fitting and (partner := self._partner(mover, ahead, fitting)):
                unlocked += mover, partner
                ahead = [body for body in ahead if body is not partner]
        return ahead

    def _partner(self, body: Body, others: Iterable[Body], wanted: int) -> Body | None:
        """The first of the others that has a wanted trait and agrees with the body on FLOAT."""
        height = self._traits(body) & FLOAT
        return next((o for o in others if self._traits(o) & wanted and self._traits(o) & FLOAT == height), None)

    def _meeting(self, bodies: list[Body], own: int, other: int) -> list[Body]:
        """Those with one trait that meet the other trait, be it in themselves."""
        return [body for body in bodies if self._traits(body) & own and self._partner(body, bodies, other)]

    def _destroy_in(self, bodies: list[Body]) -> None:
        self._destroy(self._sinking(bodies))
        self._destroy(self._meeting(bodies, MELT, HOT))
        self._destroy(self._meeting(bodies, YOU, DEFEAT))
        self._destroy(self._opening(bodies))

    def _sinking(self, bodies: list[Body]) -> list[Body]:
        sunk = []
        for height in (0, FLOAT):
            level = [body for body in bodies if self._traits(body) & FLOAT == height]
            if len(level) > 1 and any(self._traits(body) & SINK for body in level):
                sunk += level
        return sunk

    def _opening(self, bodies: list[Body]) -> list[Body]:
        paired: dict[Body, None] = {}
        shut = [body for body in bodies if self._traits(body) & SHUT]
        for body in sorted(shut, key=lambda body: (body.unit.kind, body.facing)):
            if body not in paired and (partner := self._partner(body, (b for b in bodies if b not in paired), OPEN)):
                paired |= {body: None, partner: None}
        return list(paired)

    def _destroy(self, bodies: list[Body]) -> None:
        for body in bodies:
            if not body.gone:
                self.casualties.append(body)
                self._replace(body, self.stage.laws.drops(body.unit.noun))

    def _replace(self, body: Body, nouns: Sequence[str]) -> None:
        self.stage.take(body)
        body.gone = True
        for noun in nouns:
            unit = word_unit(body.unit.noun, body.facing) if noun == TEXT else thing_unit(noun, body.facing)
            self.stage.create(unit, body.cell)
