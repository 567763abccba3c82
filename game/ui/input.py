"""Keyboard, mouse and gamepad events, gathered into one `Input` a frame."""

from collections import deque
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Literal

import pygame
from pygame._sdl2 import controller

from game.ui.bindings import Bindings, Command, Intent
from game.ui.view import Button

_REPEAT_DELAY, _REPEAT_EVERY = 0.24, 0.09
_REPEATING = {*Button, Command.UNDO, Command.REDO, Command.ZOOM_IN, Command.ZOOM_OUT} - {
    Button.GRIP,
    Button.SECONDARY,
    Button.TURN_LEFT,
    Button.TURN_RIGHT,
}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "rs",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
#: The buttons that an axis stands for when pushed to its low and its high end.
_PAD_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("", "lt"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("", "rt"),
}
#: What follows a key press and belongs to its frame.
_TRAILING = pygame.TEXTINPUT, pygame.KEYUP
_NOWHERE = -1, -1
_PUSHED, _RELEASED = 18_000, 12_000


#: How many presses a frame takes. Taking one keeps quick ones in order; those not taken wait their turn.
Appetite = Literal["none", "one", "all"]


@dataclass
class Input:
    """One frame's input. Positions are in the surface's pixels."""

    mouse: tuple[int, int] = _NOWHERE
    moved: tuple[int, int] = (0, 0)
    #: What the left button did, whether it is down, and whether the right or middle one is.
    click: Literal["down", "up"] | None = None
    dragging: bool = False
    panning: bool = False
    wheel: float = 0
    #: Intents that went down this frame, and the one that repeats because it is held.
    pressed: list[Intent] = field(default_factory=list)
    repeated: Intent | None = None
    held: frozenset[Intent] = frozenset()
    #: The key or pad button that went down or repeats, for text fields and rebinding.
    source: str = ""
    control: bool = False
    text: str = ""
    dropped: str | None = None
    quit: bool = False
    lost_focus: bool = False
    #: Whether anything at all happened.
    lively: bool = False

    def __contains__(self, intent: Intent) -> bool:
        """Whether it was pressed, or repeats."""
        return intent in self.pressed or intent == self.repeated

    @property
    def held_buttons(self) -> frozenset[Button]:
        return frozenset(intent for intent in self.held if isinstance(intent, Button))


def _key_name(event: pygame.Event) -> str:
    """On a layout with no Latin letters, a letter key has the name of its place on a US keyboard."""
    if 127 < event.key < 0x10000 and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return ascii_lowercase[int(event.scancode) - pygame.KSCAN_A]
    return pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()


class Devices:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = bindings
        self.using_pad = False
        self._backlog: deque[pygame.Event] = deque()
        self._down: set[str] = set()
        self._repeat_source, self._repeat_in = "", 0.0
        self._pads: dict[int, controller.Controller] = {}
        self._axes: dict[int, str] = {}
        self._last = Input()
        controller.init()

    def let_go(self) -> None:
        """Count every key and button as released, so that what was held for one purpose serves no other."""
        self._down.clear()
        self._last.dragging = self._last.panning = False

    def wait(self, seconds: float) -> None:
        """Sleep until something happens."""
        if not self._backlog and (event := pygame.event.wait(round(seconds * 1000))):
            self._backlog.append(event)

    def poll(self, seconds: float, density: float, appetite: Appetite) -> Input:
        last = self._last
        now = self._last = Input(last.mouse, dragging=last.dragging, panning=last.panning)
        self._backlog.extend(pygame.event.get())
        while self._backlog and appetite != "none" and not (now.click or now.dropped):
            if (now.source or now.text) and appetite == "one" and self._backlog[0].type not in _TRAILING:
                break
            now.lively = True
            self._take(self._backlog.popleft(), now, density)
        now.control |= last.control and not now.source
        # A window that opens under a resting pointer is told of it as if it had moved.
        if last.mouse != _NOWHERE:
            now.moved = now.mouse[0] - last.mouse[0], now.mouse[1] - last.mouse[1]
        now.held = frozenset(self.bindings.intents[each] for each in self._down if each in self.bindings.intents)
        self._repeat_in -= seconds
        if not now.source and not self._backlog and self._repeat_source in self._down and self._repeat_in <= 0:
            self._repeat_in, now.source, now.lively = _REPEAT_EVERY, self._repeat_source, True
            intent = self.bindings.intents.get(now.source)
            now.repeated = intent if intent in _REPEATING else None
        return now

    def _take(self, event: pygame.Event, now: Input, density: float) -> None:
        match event.type:
            case pygame.KEYDOWN if not event.mod & pygame.KMOD_LALT:
                self.using_pad, now.control = False, bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
                self._press(_key_name(event), now)
            case pygame.KEYUP:
                self._down.discard(_key_name(event))
            case pygame.TEXTINPUT:
                now.text += event.text
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._take_mouse(event, now, density)
            case pygame.MOUSEWHEEL:
                now.wheel += event.y
            case pygame.DROPFILE:
                now.dropped = event.file
            case pygame.QUIT | pygame.WINDOWCLOSE:
                now.quit = True
            case pygame.WINDOWFOCUSLOST | pygame.CONTROLLERDEVICEREMOVED:
                now.lost_focus = True
                self.let_go()
            case _:
                self._take_pad(event, now)

    def _take_mouse(self, event: pygame.Event, now: Input, density: float) -> None:
        now.mouse = round(event.pos[0] * density), round(event.pos[1] * density)
        if event.type != pygame.MOUSEMOTION:
            down = event.type == pygame.MOUSEBUTTONDOWN
            self.using_pad = False
            if event.button == pygame.BUTTON_LEFT:
                now.click, now.dragging = "down" if down else "up", down
            elif event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
                now.panning = down

    def _take_pad(self, event: pygame.Event, now: Input) -> None:
        if event.type == pygame.CONTROLLERDEVICEADDED and controller.is_controller(event.device_index):
            self._pads[event.device_index] = controller.Controller(event.device_index)
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in _PAD_BUTTONS:
            self.using_pad = True
            self._press(f"pad {_PAD_BUTTONS[event.button]}", now)
        elif event.type == pygame.CONTROLLERBUTTONUP and event.button in _PAD_BUTTONS:
            self._down.discard(f"pad {_PAD_BUTTONS[event.button]}")
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _PAD_AXES:
            was = self._axes.get(event.axis, "")
            pushed = abs(event.value) > (_RELEASED if was else _PUSHED)
            name = self._axes[event.axis] = _PAD_AXES[event.axis][event.value > 0] if pushed else ""
            if name != was:
                self._down.discard(f"pad {was}")
                if name:
                    self.using_pad = True
                    self._press(f"pad {name}", now)

    def _press(self, source: str, now: Input) -> None:
        self._down.add(source)
        now.source = source
        intent = self.bindings.intents.get(source)
        if intent is not Button.GRIP:
            self._repeat_source, self._repeat_in = source, _REPEAT_DELAY
        if intent:
            now.pressed.append(intent)
