"""Which keys and pad buttons do what. A *source* is pygame's name of a key, or `pad` and a button's name."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from game.ui.view import Button


class Command(StrEnum):
    """What the window itself responds to, in every mode."""

    CONFIRM = "confirm"
    BACK = "back"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    HINT = "hint"
    RESCUE = "rescue"
    NEXT_CHOICE = "next_choice"
    LAST_CHOICE = "last_choice"
    OVERLAY = "overlay"
    FIT = "fit"
    MAP = "map"
    ZOOM_IN = "zoom_in"
    ZOOM_OUT = "zoom_out"
    HELP = "help"
    WATCH = "watch"
    TOUR = "tour"
    RECORD = "record"
    FULL_SCREEN = "full_screen"


Intent = Button | Command

#: Each intent's description and default sources.
DEFAULTS: dict[Intent, tuple[str, tuple[str, ...]]] = {
    Button.LEFT: ("Left", ("left", "a", "pad left")),
    Button.RIGHT: ("Right", ("right", "d", "pad right")),
    Button.UP: ("Up", ("up", "w", "pad up")),
    Button.DOWN: ("Down", ("down", "s", "pad down")),
    Button.PRIMARY: ("Jump, pick, wait", ("space", "pad a")),
    Button.SECONDARY: ("Pull, let go, play on", ("x", "pad x")),
    Button.GRIP: ("Grip", ("left shift", "right shift", "pad rt")),
    Button.TURN_LEFT: ("Turn left", ("q", "pad lb")),
    Button.TURN_RIGHT: ("Turn right", ("e", "pad rb")),
    Command.UNDO: ("Undo", ("z", "pad b")),
    Command.REDO: ("Redo", ("y", "pad lt")),
    Command.RESTART: ("Restart", ("r",)),
    Command.HINT: ("Hint", ("h", "pad y")),
    Command.RESCUE: ("Back to a sure win", ("backspace",)),
    Command.NEXT_CHOICE: ("On to the next choice", ("n", "pad rs")),
    Command.LAST_CHOICE: ("Back to the last choice", ("p", "pad ls")),
    Command.OVERLAY: ("Show or hide the formula", ("tab",)),
    Command.FIT: ("Follow the play", ("f",)),
    Command.MAP: ("Whole level", ("m", "pad back")),
    Command.ZOOM_IN: ("Zoom in", ("=", "+", "[+]")),
    Command.ZOOM_OUT: ("Zoom out", ("-", "[-]")),
    Command.HELP: ("Rules", ("f1",)),
    Command.WATCH: ("Watch the solution", ("f2",)),
    Command.TOUR: ("Tour the proof", ("t",)),
    Command.RECORD: ("Record a test", ("f5",)),
    Command.FULL_SCREEN: ("Full screen", ("f11",)),
}
#: These cannot be rebound, so that the menus can always be left.
FIXED: dict[str, Intent] = {
    "return": Command.CONFIRM,
    "enter": Command.CONFIRM,
    "escape": Command.BACK,
    "pad start": Command.BACK,
}
_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "return": "Enter"}


def is_pad(source: str) -> bool:
    return source.startswith("pad ")


class Bindings:
    def __init__(self, changed: Mapping[str, Sequence[str]]) -> None:
        self.sources = {intent: list(changed.get(intent, usual)) for intent, (_, usual) in DEFAULTS.items()}
        self.intents = {source: intent for intent, sources in self.sources.items() for source in sources} | FIXED

    def rebound(self, intent: Intent, source: str) -> dict[str, list[str]]:
        """The settings with `source` in place of the intent's others of its device. A clash is a swap."""
        same_device = [each for each in self.sources[intent] if is_pad(each) == is_pad(source)]
        sources = {other: list(each) for other, each in self.sources.items()}
        if (owner := self.intents.get(source, intent)) != intent:
            sources[owner] = [each for each in sources[owner] if each != source] + same_device[:1]
        sources[intent] = [source, *(each for each in sources[intent] if each not in same_device)]
        return {str(other): each for other, each in sources.items() if tuple(each) != DEFAULTS[other][1]}

    def label(self, intent: Intent, pad: bool) -> str:
        """What to press on the device in use; empty if it has nothing for this."""
        source = next((s for s, bound in self.intents.items() if bound == intent and is_pad(s) == pad), "")
        name = source.removeprefix("pad ")
        name = name.removeprefix("left ").removeprefix("right ")
        return _LABELS.get(name, name.upper() if len(name) < 3 else name.capitalize())
