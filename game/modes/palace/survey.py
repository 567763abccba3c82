"""From a level's tiles and objects to its rooms, with every problem found on the way."""

from collections import defaultdict
from dataclasses import replace

from game.errors import MapError, Problem
from game.maps.grid import EMPTY, paint
from game.maps.level import Box, Layer, Level, ObjectLayer, Placed
from game.modes.palace.fire import ANGLES, WHEEL_ANGLES, Bar
from game.modes.palace.pieces import CHARS, SWITCHES
from game.modes.palace.rooms import UNTOUCHED, BoxIndex, Outlet, Plan, Room
from game.modes.platformer.body import TALL, TILE, free
from game.play.landmarks import only_start

_PAINTABLE = ("start", "bar", "wheel")
_FITTINGS = ("room", "outlet", "pipe", *_PAINTABLE)


class Survey:
    """`rooms`, `start` and `doubts` of a level; raises `MapError`."""

    def __init__(self, level: Level) -> None:
        self._problems: list[Problem] = []
        self.doubts: list[Problem] = []
        self._fittings = _fittings(level)
        self._grid = paint(level.box, map(_ground, level.layers), lambda p: CHARS.get(p.kind, "."), self._problems)
        self._index = BoxIndex()
        self._find_rooms(level.box)
        self._fill_under_fittings()
        self.rooms = self._build_rooms()
        self._join_pipes()
        start = only_start(self._fittings["start"], self._problems)
        if not (start and (outlet := self._outlet(start))) or self._problems:
            raise MapError(dict.fromkeys(self._problems))
        self.start = outlet
        if not any(room.plan.has_flag for room in self.rooms):
            self.doubts.append(Problem("no room has a flag"))

    def _report(self, placed: Placed, text: str) -> None:
        self._problems.append(placed.problem(text))

    def _find_rooms(self, whole: Box) -> None:
        for placed in sorted(self._fittings["room"], key=lambda room: (room.box.top, room.box.left)):
            if placed.box.within(whole) != placed.box:
                self._report(placed, "this room reaches outside the map")
            elif not self._index.add(placed.box):
                self._report(placed, "this room overlaps another")

    def _locate(self, placed: Placed) -> tuple[int, Box] | None:
        """An object's room, and its place there."""
        number = self._index.around(placed.box)
        if number is None:
            self._report(placed, f"this {placed.piece.kind} lies in no room")
            return None
        room, (left, top, width, height) = self._index.boxes[number], placed.box
        return number, Box(left - room.left, top - room.top, width, height)

    def _fill_under_fittings(self) -> None:
        """Drawn over air, a pipe or an outlet is solid all the same, and so is a tile that is placed as an object."""
        grid = self._grid
        tiles = [placed for kind in _PAINTABLE for placed in self._fittings[kind] if _stands_for_tile(placed)]
        for placed in (*self._fittings["pipe"], *self._fittings["outlet"], *tiles):
            left, top, width, height = placed.box.within(grid.box)
            for row in range(top, top + height):
                start = grid.index(left, row)
                if EMPTY in (cells := grid.cells[start : start + width]):
                    grid.cells[start : start + width] = cells.replace(b".", b"#")

    def _build_rooms(self) -> list[Room]:
        bars: defaultdict[int, set[Bar]] = defaultdict(set)
        for placed in (*self._fittings["bar"], *self._fittings["wheel"]):
            if place := self._locate(placed):
                (number, box), piece = place, placed.piece
                pivot = box.left + box.width // 2, box.top + box.height // 2
                balls, angle, spin = piece.number("balls"), piece.number("angle"), piece.number("spin")
                for turn in WHEEL_ANGLES if piece.kind == "wheel" else (0,):
                    bars[number].add(Bar(*pivot, balls, (angle + turn) % ANGLES, spin))
        plans: dict[tuple[int, int, bytes, tuple[Bar, ...]], Plan] = {}
        rooms = []
        for number, box in enumerate(self._index.boxes):
            starts = (self._grid.index(box.left, row) for row in range(box.top, box.bottom))
            cells = b"".join(self._grid.cells[start : start + box.width] for start in starts)
            parts = box.width, box.height, cells, tuple(sorted(bars[number]))
            rooms.append(Room(number, box, plans.get(parts) or plans.setdefault(parts, Plan(*parts))))
        return rooms

    def _outlet(self, placed: Placed) -> Outlet | None:
        if not (place := self._locate(placed)):
            return None
        number, box = place
        room, outlet = self.rooms[number], Outlet(number, TILE * box.left + TILE * box.width // 2, TILE * box.bottom)
        if not free(room.plan.terrain(UNTOUCHED), outlet.x, outlet.top + TALL, TALL):
            self._report(placed, f"the tall hero needs two free cells under this {placed.piece.kind}")
        room.outlets[box] = outlet
        return outlet

    def _join_pipes(self) -> None:
        wanted = {placed.piece.number("to") for placed in self._fittings["pipe"]}
        outlets = [placed for placed in self._fittings["outlet"] if placed.id in wanted or not _stands_for_tile(placed)]
        targets = {placed.id: self._outlet(placed) for placed in (*outlets, *self._fittings["start"])}
        mouths = BoxIndex()
        for placed in self._fittings["pipe"]:
            place, target = self._locate(placed), placed.piece.number("to")
            if not target or target not in targets:
                self._report(placed, "this pipe leads nowhere: set its property `to` to an outlet")
            if placed.box.height > 1:
                self._report(placed, "a pipe's mouth is one row high")
            elif not mouths.add(placed.box):
                self._report(placed, "this pipe overlaps another")
            elif place and (outlet := targets.get(target)):
                self.rooms[place[0]].mouths[place[1]] = outlet
                if any(chr(self._grid.at(*cell)) in f"F{SWITCHES}" for cell in placed.box.cells()):
                    self.doubts.append(placed.problem("nobody can stand on this pipe: a switch or a flag is under it"))


def _stands_for_tile(placed: Placed) -> bool:
    """Such an object is ground, and a link as well only if a `to` makes it one."""
    return placed.tile is not None or placed.layer.strip().lower() == "tiles"


def _is_fitting(placed: Placed) -> bool:
    """Pipes and outlets are ground as tiles, and links as objects."""
    if placed.piece.kind == "pipe":
        return not _stands_for_tile(placed) or placed.piece.get("to") is not None
    return placed.piece.kind in _FITTINGS


def _fittings(level: Level) -> dict[str, list[Placed]]:
    found: dict[str, list[Placed]] = {kind: [] for kind in _FITTINGS}
    for layer in level.layers:
        pieces = layer.pieces() if isinstance(layer, ObjectLayer) else layer.pieces(_PAINTABLE)
        for placed in filter(_is_fitting, pieces):
            found[placed.piece.kind].append(placed)
    return found


def _ground(layer: Layer) -> Layer:
    if isinstance(layer, ObjectLayer):
        ground = (
            each
            for each in layer.pieces()
            if not _is_fitting(each) or (each.piece.kind == "outlet" and _stands_for_tile(each))
        )
        return replace(layer, objects=list(ground))
    return layer
