"""What a mode is. `S` is a mode's state: immutable, and holding everything that undo restores.

`Rules` come from a level and never see a formula. A `Guide` knows the formula of a generated level, and
only ever advises: whatever it proposes is replayed through the rules before anyone is told.
Variables, literals and clauses here are those of a compact formula; clauses are numbered from 1.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from game.budget import Budget
from game.errors import Problem
from game.logic.formula import Assignment, Clause, Formula
from game.maps.level import Level, Piece
from game.maps.vocabulary import Vocabulary

S = TypeVar("S")


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


class Status(NamedTuple):
    """`reason` is a sentence for the player who has lost."""

    outcome: Outcome
    reason: str = ""


PLAYING = Status(Outcome.PLAYING)
WON = Status(Outcome.WON)


class Rules(Protocol[S]):
    """Made from a level that the vocabulary has checked; raises `MapError` with every problem it finds.

    The window and a solver thread share one instance, so any cache must be safe for that.
    """

    #: What has a meaning, so that the level plays, but is likely a slip: no goal, say. `check` reports these.
    doubts: Sequence[Problem]

    def start(self) -> S: ...

    def step(self, state: S, action: str) -> S:
        """Pure. A refused action returns `state` itself. Called only while playing, with an `is_action`."""

    def status(self, state: S) -> Status:
        """Returns the constants `PLAYING` and `WON` themselves. Called after every step."""

    def is_action(self, text: str) -> bool:
        """Whether `text` is an action of this level, even if the rules would always refuse it."""

    def actions(self, state: S) -> Iterable[str]:
        """Enough actions to reach every state that one action can."""

    def key(self, state: S) -> Hashable:
        """Equal for states from which play goes on in the same way, however they were reached."""

    def essence(self) -> Sequence[object]:
        """All that the rules took from the level, in one canonical order; bytes, or plain values to `repr`.

        Its digest decides whether a map is still the reduction of its formula, and whether a save fits.
        """


class Choices(NamedTuple):
    """The literals that a play has chosen, for good or for now, and the clause it passed last."""

    final: Assignment = frozenset()
    tentative: Assignment = frozenset()
    clause: int = 0

    @property
    def literals(self) -> Assignment:
        return self.final | self.tentative

    def choosing(self, literal: int) -> "Choices":
        """With a final choice, unless its variable has one already."""
        if literal in self.final or -literal in self.final:
            return self
        return self._replace(final=self.final | {literal})

    def passing(self, clause: int) -> "Choices":
        return self if clause == self.clause else self._replace(clause=clause)


class Leg(NamedTuple):
    """A stretch of play: it may set `literal` (a real choice), pass `clause`, both, or be a chore."""

    actions: Sequence[str]
    literal: int = 0
    clause: int = 0


class Guide(ABC, Generic[S]):
    """The proof's two directions for one generated level: assignment to play, and play to assignment."""

    def __init__(self, formula: Formula) -> None:
        self.formula = formula

    @abstractmethod
    def observe(self, so_far: Choices, before: S, after: S) -> Choices:
        """Folded over every step, so it must be cheap. Returns `so_far` itself when nothing changed."""

    @abstractmethod
    def route(self, values: Assignment, state: S, budget: Budget) -> Iterator[Leg]:
        """The way on from any position, for values of all variables that agree with the final choices.

        Off the constructed route it finds its way back, by search if need be. It stops early where it
        knows no way on, as at the first clause that `values` leave false. A win comes on its last action.
        """

    def dead_end(self, state: S) -> str | None:
        """Why no play from here can win, if that is certain whatever the formula says."""
        return None

    def still_needed(self, state: S) -> Sequence[Clause]:
        """Clause by clause, the literals that can still serve it. Any win makes one of each true."""
        return self.formula.clauses


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Finding(NamedTuple):
    """What a search found. `UNWINNABLE` and `shortest` are claimed only when proved."""

    verdict: Verdict
    actions: Sequence[str] = ()
    shortest: bool = False
    mate_in: int | None = None


class Size(NamedTuple):
    """A level's size, known before it is built. `cells` (all layers) and `objects` may be upper bounds."""

    width: int
    height: int
    cells: int
    objects: int = 0


@dataclass(frozen=True)
class Mode:
    """One game, as `MODE` in its package. Its look is `LOOK` in the package's `view` module."""

    name: str
    #: What one action is called, in the plural: "clicks".
    unit: str
    real_time: bool
    vocabulary: Vocabulary
    #: The tiles that designers paint with, in the tileset's order.
    palette: Sequence[Piece]
    rules: Callable[[Level], Rules[Any]]
    #: Takes this mode's rules, a state that is still playing, and a budget.
    search: Callable[[Any, Any, Budget], Finding]
    size: Callable[[Formula], Size]
    #: The level of a compact formula, with its `gadget_layer`.
    reduce: Callable[[Formula], Level]
    #: Takes a compact formula and the rules of its level.
    guide: Callable[[Formula, Any], Guide[Any]]
    #: A small winnable level with all the layers that a designer needs.
    starter: Callable[[], Level]
    #: A level from a position in the game's own notation, where it has one.
    from_fen: Callable[[str], Level] | None = None
    #: In real time: whether the hero has a footing in this state, so that a player can take over from a hint.
    at_rest: Callable[[Any], bool] = lambda state: True

    def amount(self, actions: int) -> str:
        """A play's length for players: "1 click", "12 clicks", or in real time "3.5 s"."""
        if self.real_time:
            return f"{actions / 60:.1f} s"
        return f"{actions:,} {self.unit.removesuffix('s') if actions == 1 else self.unit}"
