"""A map as the rules take it: four faces, the rings, their turnstiles and the start."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from game.errors import MapError, Problem
from game.maps.grid import Grid, paint
from game.maps.level import Box, Cell, Layer, Level, ObjectLayer, Piece, Placed
from game.modes.rings.pieces import FACES, FRONT, GROUND
from game.play.landmarks import cells_with, only_start

# Water is only a picture.
_CODES = {piece.kind: char for char, piece in GROUND.items()} | {"water": "."}
# An infinite map ends where its pieces do, so it is given room for a jump from the highest of them.
_SKY = 4


@dataclass(frozen=True)
class Tower:
    """Cells are counted from the top left of the playing area, which is `corner` in Tiled."""

    corner: Cell
    faces: Sequence[Grid]
    #: Lowest first, then from the left.
    rings: Sequence[Box]
    ring_names: Sequence[str]
    rings_in_row: Mapping[int, Sequence[int]]
    #: The index of each turnstile's ring.
    turnstiles: Mapping[Cell, int]
    cubes: Sequence[Cell]
    start: Cell
    doubts: Sequence[Problem]

    @property
    def box(self) -> Box:
        return self.faces[FRONT].box

    def ring_at(self, column: int, row: int) -> int | None:
        return next((ring for ring in self.rings_in_row.get(row, ()) if self.rings[ring].holds(column, row)), None)


def read_tower(level: Level) -> Tower:
    problems: list[Problem] = []
    doubts: list[Problem] = []
    area = level.box
    if level.infinite:
        area = area._replace(top=area.top - _SKY, height=area.height + _SKY)
    faces = _faces(level, area, problems)
    rings = _rings(level, area, problems)
    turnstiles = _turnstiles(level, faces, rings, problems, doubts)
    start = _start(level, faces[FRONT], rings, problems)
    if not (cubes := sorted({cell for face in faces for cell in cells_with(face, b"*")})):
        doubts.append(Problem("there is no cube to reach"))
    if problems or start is None:
        raise MapError(problems)
    if faces[FRONT].at(*start.cell) == ord("*"):
        doubts.append(start.problem("the start is on a cube, so the first frame wins"))

    def inside(cell: Cell) -> Cell:
        return cell[0] - area.left, cell[1] - area.top

    boxes = [Box(*inside(ring.box.corner), ring.box.width, ring.box.height) for ring in rings]
    return Tower(
        area.corner,
        [Grid(Box(0, 0, area.width, area.height), face.cells) for face in faces],
        boxes,
        [ring.name for ring in rings],
        _by_row(boxes),
        {inside(cell): ring for cell, ring in turnstiles.items()},
        [inside(cell) for cell in cubes],
        inside(start.cell),
        doubts,
    )


def _faces(level: Level, area: Box, problems: list[Problem]) -> list[Grid]:
    """Ground belongs to the face that its layer is named after. An object in any other layer is on all four."""
    layers: dict[str, list[Layer]] = {name: [] for name in FACES}
    everywhere: list[Layer] = []
    for layer in level.layers:
        name = layer.name.strip().lower()
        if isinstance(layer, ObjectLayer):
            ground = [each for each in layer.objects if name in layers or each.piece.kind != "turnstile"]
            layers.get(name, everywhere).append(replace(layer, objects=ground))
        elif name in layers:
            layers[name].append(layer)
        elif stray := next(layer.pieces(_CODES.keys() - {"water"}), None):
            problems.append(stray.problem(f"this {stray.piece.kind} is on no face: use the layers {', '.join(FACES)}"))

    def code(piece: Piece) -> str:
        return _CODES.get(piece.kind, ".")

    found: list[Problem] = []
    faces = [paint(area, layers[name] + everywhere, code, found) for name in FACES]
    problems += dict.fromkeys(found)
    return faces


def _by_row(boxes: Sequence[Box]) -> dict[int, list[int]]:
    """The indices of the boxes in each row, from the left."""
    rows = defaultdict(list)
    for index, box in sorted(enumerate(boxes), key=lambda item: item[1].left):
        for row in range(box.top, box.bottom):
            rows[row].append(index)
    return dict(rows)


def _rings(level: Level, area: Box, problems: list[Problem]) -> list[Placed]:
    rings = sorted(level.pieces("ring"), key=lambda ring: (-ring.box.bottom, ring.box.left))
    problems += [ring.problem("this ring lies outside the map") for ring in rings if ring.box.within(area) != ring.box]
    boxes = [ring.box.within(area) for ring in rings]
    overlaps: dict[int, Cell] = {}
    for row, indices in sorted(_by_row(boxes).items()):
        covered_to = area.left
        for index in indices:
            if boxes[index].left < covered_to:
                overlaps.setdefault(index, (boxes[index].left, row))
            covered_to = max(covered_to, boxes[index].right)
    problems += [Problem("two rings overlap here", rings[index].layer, cell) for index, cell in overlaps.items()]
    return rings


def _turnstiles(
    level: Level, faces: Sequence[Grid], rings: Sequence[Placed], problems: list[Problem], doubts: list[Problem]
) -> dict[Cell, int]:
    indices = {ring.id: index for index, ring in enumerate(rings) if ring.id}
    tiles = {cell: name for name, face in zip(FACES, faces, strict=True) for cell in cells_with(face, b"T")}
    objects = (each for layer in level.layers if isinstance(layer, ObjectLayer) for each in layer.pieces({"turnstile"}))
    # On a face, an object that names no ring stands for the tile alone.
    links = [each for each in objects if each.piece.number("ring") or each.layer.strip().lower() not in FACES]
    turnstiles: dict[Cell, int] = {}
    for link in links:
        if (ring := indices.get(link.piece.number("ring"))) is None:
            problems.append(link.problem("this turnstile's property `ring` does not refer to a ring"))
        elif turnstiles.setdefault(link.cell, ring) != ring:
            problems.append(link.problem("turnstiles of two rings share this cell"))
        if link.cell not in tiles:
            doubts.append(link.problem("no face has a turnstile tile under this turnstile object"))
    linked = {link.cell for link in links}
    unlinked = "this turnstile tile needs a turnstile object over it, to name its ring"
    problems += [Problem(unlinked, name, cell) for cell, name in tiles.items() if cell not in linked]
    return turnstiles


def _start(level: Level, front: Grid, rings: Sequence[Placed], problems: list[Problem]) -> Placed | None:
    if not (start := only_start(level.pieces("start"), problems)):
        return None
    column, row = start.cell
    if not front.box.holds(column, row):
        problems.append(start.problem("the start lies outside the map"))
    elif front.at(column, row) == ord("#") or front.at(column, row + 1) not in b"#=":
        problems.append(start.problem("the start must be a free cell on a floor of the front face"))
    if any(ring.box.holds(column, row) or ring.box.holds(column, row + 1) for ring in rings):
        problems.append(start.problem("the start and the floor under it must be outside every ring"))
    return start
