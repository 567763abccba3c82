"""A Tiled file to a `Level`."""

import math
import os
import re
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element

from game import limits
from game.errors import InputError, MapError, Problem, quoted
from game.files import FilePath, decode, naming, read_bytes
from game.maps.cells import Cells, chunks, decode_cells
from game.maps.document import LARGEST_NUMBER, number, parse_document, read_document, whole
from game.maps.level import Box, Layer, Level, ObjectLayer, Piece, Placed, TileLayer, used_box
from game.maps.normalise import TILE_NUMBER, FlatLayer, Normaliser, class_of, flat_layers, properties_of
from game.maps.tiles import Tile, resolve_tiles
from game.memory import collector_paused

MAP_SUFFIXES = (".tmx", ".tmj")

_GEOMETRY = ("x", "y", "width", "height", "rotation")


@collector_paused()
def read_map(path: FilePath) -> Level:
    with naming(path):
        return _MapReader(read_document(Path(path), "map"), Path(path).parent).level()


@collector_paused()
def parse_map(data: bytes, folder: Path = Path()) -> Level:
    return _MapReader(parse_document(data, "map"), folder).level()


def is_map(path: Path) -> bool:
    """By its name; Tiled also saves maps as `.json`, which must be told from other JSON by its content."""
    with suppress(OSError, InputError):
        if path.suffix.lower() == ".json" and path.is_file():
            return bool(re.search(r'"type"\s*:\s*"map"', decode(read_bytes(path, limits.MAP_BYTES))))
        return path.suffix.lower() in MAP_SUFFIXES and path.is_file()
    return False


def maps_in(folder: Path, strict: bool = False) -> list[Path]:
    """The maps in a folder and below it, by name. Hidden names and links to folders are passed over.

    So is a folder that is missing or cannot be read, unless `strict`.
    """

    def unreadable(error: OSError) -> None:
        if strict:
            raise error

    paths = []
    for parent, folders, files in os.walk(folder, onerror=unreadable):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(filter(is_map, paths))


class _MapReader:
    def __init__(self, root: Element, folder: Path) -> None:
        if (orientation := root.get("orientation", "orthogonal")) != "orthogonal":
            raise MapError(f"the map is {quoted(orientation)}, and only orthogonal maps can be played")
        self.root = root
        self.infinite = root.get("infinite") in ("1", "true")
        self.tile_size = number(root, "tilewidth"), number(root, "tileheight")
        self.size = Box(0, 0, whole(root, "width", 0), whole(root, "height", 0))
        if min(self.tile_size) < 1 or (not self.infinite and min(self.size[2:]) < 1):
            raise MapError("the map and its tiles need a size of at least 1")
        self.flat = list(flat_layers(root))
        self.chunks = [chunks(layer.element, self.infinite) for layer in self.flat]
        self._require_limits()
        self.normaliser = Normaliser(root, folder)
        self.problems: list[Problem] = []

    def _require_limits(self) -> None:
        boxes = [[box for box, _ in parts] for parts in self.chunks]
        # Chunks that lie far apart take the memory of the rectangle round them; chunks that overlap, their own.
        held = sum(max(Box.around(each).area, sum(box.area for box in each)) for each in boxes)
        limits.require(held, limits.CELLS, "cells")
        limits.require(sum(len(layer.element) for layer in self.flat), limits.OBJECTS, "objects")
        for each in boxes if self.infinite else [[self.size], *boxes]:
            _require_box(Box.around(each))

    def level(self) -> Level:
        cells = [
            decode_cells(flat.element, parts, self.infinite) for flat, parts in zip(self.flat, self.chunks, strict=True)
        ]
        objects = [list(map(self.normaliser.merged, flat.element.findall("object"))) for flat in self.flat]
        gids = {gid for each in cells for gid in each.gids.values()}
        gids |= {whole(element, "gid", 0) for each in objects for element in each}
        tiles = resolve_tiles(sorted(gids - {0}), self.normaliser)
        layers: list[Layer] = []
        for flat, own_cells, own_objects in zip(self.flat, cells, objects, strict=True):
            if flat.element.tag == "layer":
                layers.append(self._tile_layer(flat, own_cells, tiles))
            else:
                placed = (self._placed(flat, element, tiles) for element in own_objects)
                layers.append(ObjectLayer(flat.name, list(filter(None, placed)), flat.hidden))
        if self.problems:
            raise MapError(self.problems)
        used = used_box(layers)
        _require_reach(used)
        box = used if self.infinite else self.size
        _require_box(box)
        return Level(box, layers, properties_of(self.root), self.infinite)

    def _tile_layer(self, flat: FlatLayer, cells: Cells, tiles: dict[int, Tile]) -> TileLayer:
        right, down = (math.floor(shift / size + 0.5) for shift, size in zip(flat.offset, self.tile_size, strict=True))
        box = cells.box._replace(left=cells.box.left + right, top=cells.box.top + down)
        known = {char: tiles[gid] for char, gid in cells.gids.items() if gid in tiles}
        legend = {char: tile.turned(tile.piece) for char, tile in known.items() if tile.piece.kind}
        layer = TileLayer(flat.name, box, cells.text, legend, flat.hidden)
        faults = {
            char: f"tile number {gid & TILE_NUMBER} is in no tileset"
            for char, gid in cells.gids.items()
            if char not in known and gid & TILE_NUMBER
        }
        self.problems += layer.problems(faults)
        return layer

    def _placed(self, flat: FlatLayer, element: Element, tiles: dict[int, Tile]) -> Placed | None:
        """None for decoration, such as a designer's note."""
        gid = whole(element, "gid", 0)
        tile = tiles.get(gid)
        kind = class_of(element) or (tile.piece.kind if tile else "")
        if not kind and (tile or not gid):
            return None
        x, y, width, height, rotation = _geometry(element)
        size = (width or self.tile_size[0], height or self.tile_size[1]) if gid else (width, height)
        anchor = tile.anchor if tile else (0, 1 if gid else 0)
        box = self._box((x + flat.offset[0], y + flat.offset[1]), size, anchor, rotation)
        if gid and not tile:
            self.problems.append(Problem("this object's tile is in no tileset", flat.name, box.corner))
        elif element.find("polygon") is not None or element.find("polyline") is not None:
            self.problems.append(Problem("a polygon cannot be a piece; draw a rectangle", flat.name, box.corner))
        own = properties_of(element)
        piece = Piece(kind, tuple(sorted((dict(tile.piece.properties) | own if tile else own).items())))
        if tile and "facing" not in own:  # A typed facing is not turned again.
            piece = tile.turned(piece, round(rotation / 90))
        return Placed(piece, box, whole(element, "id", 0), element.get("name", ""), tile and tile.piece, flat.name)

    def _box(
        self, point: tuple[float, float], size: tuple[float, float], anchor: tuple[float, float], rotation: float
    ) -> Box:
        """The cells that an object covers. One that is about a cell in size is the cell under its centre."""
        right, down = (0.5 - anchor[0]) * size[0], (0.5 - anchor[1]) * size[1]
        if rotation:
            # Rounded, so that a quarter turn is exact and a centre on a cell's edge falls on one side of it.
            cos, sin = round(math.cos(math.radians(rotation)), 9), round(math.sin(math.radians(rotation)), 9)
            right, down = right * cos - down * sin, right * sin + down * cos
            size = size if abs(cos) >= abs(sin) else (size[1], size[0])
        across, along = self.tile_size
        width, height = round(abs(size[0]) / across) or 1, round(abs(size[1]) / along) or 1
        left, top = (point[0] + right) / across - (width - 1) / 2, (point[1] + down) / along - (height - 1) / 2
        return Box(math.floor(left), math.floor(top), width, height)


def _geometry(element: Element) -> list[float]:
    """As `number` gives them, which is asked only to word an error, since maps have many objects."""
    try:
        values = [float(element.get(name, 0)) for name in _GEOMETRY]
        if math.hypot(*values) < LARGEST_NUMBER:
            return values
    except ValueError:
        pass
    return [number(element, name, 0) for name in _GEOMETRY]


def _require_box(box: Box) -> None:
    limits.require(box.area, limits.CELLS, "cells")
    _require_reach(box)


def _require_reach(box: Box) -> None:
    limits.require(max(box.right, box.bottom, -box.left, -box.top), limits.MAP_SIDE, "cells from the map's origin")
