"""What a mode gives the window: a `View` of one level, and the `Look` of the mode as a whole."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from typing import Any, ClassVar, Generic, Literal, NamedTuple

from pygame import FRect, Surface

from game.maps.level import Piece
from game.play.gadgets import Gadget
from game.play.mode import S
from game.play.puzzle import Puzzle
from game.ui.canvas import Canvas, Point
from game.ui.theme import PAPER, Colour

STEP_SECONDS = 0.11


class Button(StrEnum):
    """What a key or a pad button means to a mode. The directions are named as Tiled's facings."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    PRIMARY = "primary"  # Space
    SECONDARY = "secondary"  # X
    GRIP = "grip"  # Shift, held
    TURN_LEFT = "turn_left"  # Q
    TURN_RIGHT = "turn_right"  # E


class Pointer(NamedTuple):
    """The left mouse button, at a world position. All actions from one `down` to its `up` undo together."""

    kind: Literal["hover", "down", "drag", "up"]
    x: float
    y: float


class Shot(NamedTuple):
    """The camera fits `area` if that is readable. If not, it follows `subject`, which always stays in view."""

    area: FRect
    subject: FRect


Sound = Literal[
    "step", "push", "turn", "home", "jump", "land", "bump", "pipe", "switch", "power", "hurt", "break",
    "collapse", "splash", "capture", "check", "rule", "refuse", "win", "lose", "click", "undo",
]  # fmt: skip


class Effect(NamedTuple):
    """A sound, a burst of particles at a world position, or both."""

    sound: Sound | None
    at: Point = (0, 0)
    particles: int = 0
    colour: Colour = PAPER


class View(ABC, Generic[S]):
    """Holds selection and caches only, nothing that undo restores.

    Undo, restart and the timeline can hand it any two states. It is made off the main thread, so it draws
    nothing until asked.
    """

    #: Pixels to a cell, in a 1280 x 720 window: the least that is readable, and the most that looks right.
    scales: ClassVar[tuple[float, float]] = (26, 84)
    #: The width, in interface units, of a panel to the left of the level that `draw_aside` fills.
    aside_width: ClassVar[int] = 0
    #: Preferences that are on or off, and the labels of the buttons that the window shows for them.
    switches: ClassVar[Mapping[str, str]] = {}

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        #: JSON values that the window remembers for this mode, such as a choice of symbols.
        self.preferences: dict[str, Any] = {}
        #: The gadget that the camera has flown to, which a view that hides things should uncover.
        self.visited: Gadget | None = None

    @abstractmethod
    def draw(self, canvas: Canvas, before: S, after: S, blend: float) -> None:
        """Paint the whole canvas, background included, `blend` (0 to 1) of the way through a step."""

    def draw_aside(self, surface: Surface, state: S, ui: float) -> None:
        """Paint the side panel, whose background is already filled."""
        return

    @abstractmethod
    def shot(self, state: S) -> Shot: ...

    def extent(self) -> FRect:
        """The whole level in the world."""
        return FRect(self.puzzle.level.box)

    def bounds(self, gadget: Gadget) -> FRect:
        """A gadget in the world."""
        return FRect(gadget.box)

    def sign(self, gadget: Gadget, state: S) -> Point | None:
        """Where the window centres a gadget's label, or None for no label."""
        return self.bounds(gadget).midtop if gadget.role in ("literal", "clause") else None

    def sign_reach(self, gadget: Gadget) -> float:
        """How many cells a label may reach to the left of its place. A longer one grows to the right."""
        return math.inf

    def caption(self, state: S) -> str:
        """A few words on the state of play, for the top bar."""
        return ""

    def press(self, button: Button, held: frozenset[Button], state: S) -> Sequence[str]:
        """Turn-based: the actions for a press, or for its repeats while held. They undo together."""
        return ()

    def point(self, pointer: Pointer, state: S) -> Sequence[str]:
        """Turn-based: the actions for the mouse."""
        return ()

    def frame(self, held: frozenset[Button], pressed: frozenset[Button], state: S) -> str:
        """Real time: this frame's action. `pressed` went down since the last frame, however briefly."""
        return "."

    def duration(self, before: S, after: S) -> float:
        """Seconds to animate a step. In real time it is 0, except for what pauses the game, such as a pipe."""
        return 0 if self.puzzle.mode.real_time else STEP_SECONDS

    def effects(self, before: S, action: str, after: S) -> Iterable[Effect]:
        """What a step played forwards sounds like. A refused action comes here too, with `after is before`."""
        return ()


class Lesson(NamedTuple):
    """One rule on the help page, with pictures of the pieces that it is about."""

    pieces: Sequence[Piece]
    text: str


class Stop(NamedTuple):
    """A stop of the proof tour: a gadget role, and two sentences on what such a gadget forces."""

    role: str
    title: str
    text: str


@dataclass(frozen=True)
class Texts:
    """`TEXTS` in a mode's `texts` module: all that the window says about the mode."""

    title: str
    tagline: str
    #: Buttons, or a word such as "Click", and what they do. The first few show under the level.
    controls: Sequence[tuple[Sequence[Button] | str, str]]
    lessons: Sequence[Lesson]
    #: Has a stop for each of `variable`, `literal` and `clause` that the mode's gadgets use, and may have more.
    tour: Sequence[Stop]
    #: Why a win is exactly a satisfying assignment.
    conclusion: str
    #: The published proof, and where this construction departs from it.
    source: str
    departures: str


@dataclass(frozen=True)
class Look(Texts):
    """`LOOK` in a mode's `view` module. The mode's sprite sheet also has an `emblem`, 160 x 100."""

    accent: Colour
    view: Callable[[Puzzle], View[Any]]
    #: A piece as a square picture of the given size, for Tiled's tileset and the help page.
    picture: Callable[[Piece, int], Surface]


def look_of(mode_name: str) -> Look:
    look: Look = import_module(f"game.modes.{mode_name}.view").LOOK
    return look
