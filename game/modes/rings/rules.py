"""You can turn wherever both views hold you.

The *picture* is the only world that the body meets: the camera's face, except inside a ring, which shows
the face that is as many quarter turns further on as its turnstile has been pulled.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from game.maps.level import Level
from game.modes.platformer import body as physics
from game.modes.platformer.body import CLING, HALF_WIDTH, SMALL, STAND, TILE, Body, Terrain
from game.modes.platformer.buttons import BUTTONS, PULL, TURN_LEFT, TURN_RIGHT
from game.modes.platformer.search import steering
from game.modes.rings.tower import Tower, read_tower
from game.play.mode import PLAYING, WON, Status

REQUESTS = PULL | TURN_LEFT | TURN_RIGHT
CUBE, TURNSTILE = b"*T"

_KINDS = bytes({"#": physics.SOLID, "=": physics.LEDGE, "v": physics.VINE}.get(chr(code), 0) for code in range(256))


@dataclass(unsafe_hash=True, slots=True)
class Picture:
    tower: Tower = field(compare=False, repr=False)
    camera: int
    turns: bytes
    terrain: Terrain = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        _, _, width, height = self.tower.box
        self.terrain = Terrain(width, height, lambda row: self.row(row).translate(_KINDS))

    def face_of(self, ring: int | None) -> int:
        """The face that a ring shows; with None, the face outside all rings."""
        return self.camera if ring is None else (self.camera + self.turns[ring]) % 4

    def at(self, column: int, row: int) -> int:
        return self.tower.faces[self.face_of(self.tower.ring_at(column, row))].at(column, row)

    def row(self, row: int, left: int = 0, right: int | None = None) -> bytes:
        """The tile codes of a row, or of its columns from `left` up to `right`."""
        tower, width = self.tower, self.tower.box.width
        start, right = row * width, width if right is None else right
        cells = tower.faces[self.camera].cells[start + left : start + right]
        for ring in tower.rings_in_row.get(row, ()):
            first, last = max(tower.rings[ring].left, left), min(tower.rings[ring].right, right)
            if first < last:
                cells[first - left : last - left] = tower.faces[self.face_of(ring)].cells[start + first : start + last]
        return bytes(cells)


class State(NamedTuple):
    """`refused` is the button whose turn the last frame refused. It is there to be shown, and affects nothing."""

    body: Body
    picture: Picture
    won: bool = False
    refused: int = 0


# Twice as fast as calling `State`.
_state: Callable[[tuple[Body, Picture, bool, int]], State] = partial(tuple.__new__, State)


def standing_in(column: int, row: int) -> Body:
    return Body(TILE * column + TILE // 2, TILE * (row + 1), STAND)


class RingsRules:
    def __init__(self, level: Level) -> None:
        tower = self.tower = read_tower(level)
        self.doubts = tower.doubts
        self.picture = lru_cache(256)(partial(Picture, tower))
        self._drowned_at = TILE * tower.box.height + SMALL
        self._cube_columns = {column for column, _ in tower.cubes}

    def start(self) -> State:
        return self.ashore(bytes(len(self.tower.rings)))

    def ashore(self, turns: bytes) -> State:
        """Where a fall in the water leads. The rings keep their turns."""
        return State(standing_in(*self.tower.start), self.picture(0, turns))

    def step(self, state: State, action: str) -> State:
        body, picture, _, _ = state
        buttons, refused = BUTTONS[action], 0
        if requests := buttons & REQUESTS:
            first = requests & -requests
            if asked := self.asked(state, first):
                if self.holds(asked, body):
                    return State(body, asked, self._covers_cube(asked, body))
                refused = first
        body = physics.step(picture.terrain, body, buttons)[0]
        x, y = body[0], body[1]
        if y >= self._drowned_at:
            body, picture, _, _ = self.ashore(picture.turns)
            return State(body, picture, self._covers_cube(picture, body))
        near_cube = (x - HALF_WIDTH) >> 5 in self._cube_columns or (x + HALF_WIDTH - 1) >> 5 in self._cube_columns
        return _state((body, picture, near_cube and self._covers_cube(picture, body), refused))

    def ring_at_hand(self, state: State) -> int | None:
        """The ring whose turnstile the hero can pull."""
        cell = physics.hand(state.body.x, state.body.y)
        ring = self.tower.turnstiles.get(cell) if state.body.mode == STAND else None
        return ring if ring is not None and state.picture.at(*cell) == TURNSTILE else None

    def asked(self, state: State, request: int) -> Picture | None:
        """The picture that a button asks for; None for a pull with no turnstile at hand."""
        camera, turns = state.picture.camera, state.picture.turns
        if request != PULL:
            return self.picture((camera + (1 if request == TURN_RIGHT else -1)) % 4, turns)
        if (ring := self.ring_at_hand(state)) is None:
            return None
        return self.picture(camera, turns[:ring] + bytes([(turns[ring] + 1) % 4]) + turns[ring + 1 :])

    def holds(self, picture: Picture, body: Body) -> bool:
        """The hold rule."""
        terrain, (x, y, mode, *_) = picture.terrain, body
        if mode == STAND:
            return physics.on_floor(terrain, x, y) and physics.free(terrain, x, y)
        return mode == CLING and physics.on_vine(terrain, x, y) and physics.free(terrain, x, y)

    def would_turn(self, state: State, request: int) -> Picture | None:
        """The picture that a button would bring, if it would be granted."""
        asked = self.asked(state, request)
        return asked if asked and self.holds(asked, state.body) else None

    def _covers_cube(self, picture: Picture, body: Body) -> bool:
        return any(
            picture.at(column, row) == CUBE for column in physics.columns(body.x) for row in physics.rows(body.y)
        )

    def status(self, state: State) -> Status:
        return WON if state.won else PLAYING

    def is_action(self, text: str) -> bool:
        return text in BUTTONS

    def actions(self, state: State) -> Iterable[str]:
        return dict.fromkeys((*steering(state.body), "U", "A", "Q", "E"))

    def key(self, state: State) -> Hashable:
        return state.body, state.picture.camera, state.picture.turns

    def essence(self) -> Sequence[object]:
        tower = self.tower
        rings, turnstiles = [tuple(ring) for ring in tower.rings], sorted(tower.turnstiles.items())
        return tuple(tower.box), *(face.cells for face in tower.faces), rings, turnstiles, tower.start
