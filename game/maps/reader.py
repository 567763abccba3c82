"""A Tiled file to a `Level`. pytmx resolves tilesets, flips, properties and objects."""

import math
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from game import limits
from game.errors import MapError, Problem, quoted
from game.files import FilePath, naming
from game.maps.cells import EMPTY, CellDecoder, chunks, distinct_chars
from game.maps.document import number, parse_document, read_document, whole
from game.maps.level import FACINGS, Box, Layer, Level, ObjectLayer, Piece, Placed, TileLayer, Value
from game.maps.normalise import (
    FLIP_FLAGS,
    PROPERTY_PREFIX,
    TILE_NUMBER,
    FlatLayer,
    Normaliser,
    flat_layers,
    plain_properties,
)

MAP_SUFFIXES = (".tmx", ".tmj")

_FACING_OF = {vector: name for name, vector in FACINGS.items()}


def read_map(path: FilePath) -> Level:
    with naming(path):
        return _MapReader(read_document(Path(path), "map"), Path(path).parent).level()


def parse_map(data: bytes, folder: Path = Path()) -> Level:
    return _MapReader(parse_document(data, "map"), folder).level()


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
        self._require_limits()
        self.normaliser = Normaliser(root, folder)
        self.decoder = CellDecoder()

    def _require_limits(self) -> None:
        boxes = [box for layer in self.flat for box, _ in chunks(layer.element, self.infinite)]
        limits.require(sum(box.width * box.height for box in boxes), limits.CELLS, "cells")
        limits.require(sum(len(layer.element) for layer in self.flat), limits.OBJECTS, "objects")
        if not self.infinite:
            _require_box(self.size)

    def level(self) -> Level:
        decoded = [self.decoder.decode(layer.element, self.infinite) for layer in self.flat]
        used = [distinct_chars(cells) - {EMPTY} for _, cells in decoded]
        chars = sorted(set().union(*used))
        unknown = {char for char in chars if self.normaliser.tileset_of(self.decoder.gid(char)) is None}
        tiled = self._load([self.decoder.gid(char) & (FLIP_FLAGS | TILE_NUMBER) for char in chars])
        meanings = dict(zip(chars, tiled.layers[0].data[0][1:], strict=True))
        pieces = {char: _turned(_tile(tiled, gid), _flips(tiled, gid)) for char, gid in meanings.items()}
        groups = iter(tiled.layers[1:])
        layers: list[Layer] = []
        for flat, (box, cells), present in zip(self.flat, decoded, used, strict=True):
            name = flat.element.get("name", "")
            if flat.element.tag == "objectgroup":
                placed = (self._placed(tiled, each, flat) for each in next(groups))
                layers.append(ObjectLayer(name, [each for each in placed if each.piece.kind], flat.hidden))
                continue
            right, down = (round(pixels / size) for pixels, size in zip(flat.offset, self.tile_size, strict=True))
            legend = {char: pieces[char] for char in sorted(present) if pieces[char].kind}
            layer = TileLayer(name, Box(box.left + right, box.top + down, *box[2:]), cells, legend, flat.hidden)
            for char in sorted(present & unknown):
                text = f"tile number {self.decoder.gid(char) & TILE_NUMBER} is in no tileset"
                raise MapError([Problem(text, name, layer.cell_at(cells.index(char)))])
            layers.append(layer)
        box = used_box(layers) if self.infinite else self.size
        _require_box(box)
        return Level(box, layers, _properties(tiled.properties), self.infinite)

    def _load(self, gids: list[int]) -> Any:
        """The pytmx map of one row that holds each distinct tile once, and all the objects."""
        # pytmx imports pygame, which would print a banner among our results.
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pytmx

        root = Element("map", width="1", height="1")
        root.append(plain_properties(self.root))
        root.extend(list(self.normaliser.plain_tilesets()))
        row = SubElement(root, "layer", width=str(len(gids) + 1), height="1")
        SubElement(row, "data", encoding="csv").text = ",".join(map(str, [0, *gids]))
        for flat in self.flat:
            if flat.element.tag == "objectgroup":
                objects = [self.normaliser.plain_object(each) for each in flat.element.findall("object")]
                SubElement(root, "objectgroup").extend(objects)
        try:
            return pytmx.TiledMap(allow_duplicate_names=True, invert_y=False).parse_xml(root)
        except ValueError as error:
            raise MapError(f"a property's value does not fit its type ({error})") from None

    def _placed(self, tiled: Any, item: Any, flat: FlatLayer) -> Placed:
        name = flat.element.get("name", "")
        own = _properties(item.properties)
        if not item.gid:
            box = self._box(item, (0, 0), (item.width, item.height), flat)
            return Placed(Piece.of(item.type, **own), box, item.id, item.name, None, name)
        tileset = self.normaliser.tileset_of(tiled.tiledgidmap.get(item.gid, 0))
        alignment = "unspecified" if tileset is None else tileset.element.get("objectalignment", "unspecified")
        size = item.width or self.tile_size[0], item.height or self.tile_size[1]
        box = self._box(item, _anchor(alignment), size, flat)
        if tileset is None:
            raise MapError([Problem("this object's tile is in no tileset", name, box.corner)])
        tile = _tile(tiled, item.gid)
        piece = Piece.of(item.type or tile.kind, **own)
        if PROPERTY_PREFIX + "facing" not in item.own_names:  # A typed facing is not turned again.
            piece = _turned(piece, _flips(tiled, item.gid), round(item.rotation / 90))
        return Placed(piece, box, item.id, item.name, tile, name)

    def _box(self, item: Any, anchor: tuple[float, float], size: tuple[float, float], flat: FlatLayer) -> Box:
        """The cells that an object covers. One that is about a cell in size is the cell under its centre."""
        cos, sin = math.cos(math.radians(item.rotation)), math.sin(math.radians(item.rotation))
        right, down = (0.5 - anchor[0]) * size[0], (0.5 - anchor[1]) * size[1]
        column = (item.x + flat.offset[0] + right * cos - down * sin) / self.tile_size[0]
        row = (item.y + flat.offset[1] + right * sin + down * cos) / self.tile_size[1]
        across, along = size if abs(cos) >= abs(sin) else size[::-1]
        width, height = max(1, round(across / self.tile_size[0])), max(1, round(along / self.tile_size[1]))
        box = Box(math.floor(column - (width - 1) / 2), math.floor(row - (height - 1) / 2), width, height)
        _require_box(box)
        return box


def used_box(layers: list[Layer]) -> Box:
    boxes = [layer.box for layer in layers if isinstance(layer, TileLayer)]
    boxes += [each.box for layer in layers if isinstance(layer, ObjectLayer) for each in layer.objects]
    return Box.around(boxes)


def _require_box(box: Box) -> None:
    limits.require(box.width * box.height, limits.CELLS, "cells")
    reach = max(box.right, box.bottom, -box.left, -box.top)
    limits.require(reach, limits.MAP_SIDE, "cells from the map's origin")


def _anchor(alignment: str) -> tuple[float, float]:
    """The point of a tile object that its x and y name, as fractions of its size."""
    if alignment == "unspecified":
        return 0, 1
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5


def _properties(found: Mapping[str, Value | None]) -> dict[str, Value]:
    return {
        name.removeprefix(PROPERTY_PREFIX): "" if value is None else value
        for name, value in found.items()
        if name.startswith(PROPERTY_PREFIX)
    }


def _tile(tiled: Any, gid: int) -> Piece:
    found = tiled.tile_properties.get(gid, {})
    return Piece.of(found.get("type", ""), **_properties(found))


def _flips(tiled: Any, gid: int) -> tuple[bool, bool, bool]:
    registered = dict(tiled.gidmap[tiled.tiledgidmap.get(gid, 0)])
    horizontal, vertical, diagonal = registered.get(gid, (False, False, False))
    return horizontal, vertical, diagonal


def _turned(piece: Piece, flips: tuple[bool, bool, bool], quarter_turns: int = 0) -> Piece:
    """Turn `facing` as Tiled turns the picture. A tile that has none is taken to face right."""
    facing = piece.text("facing").strip().lower() or "right"
    if facing not in FACINGS or not (any(flips) or quarter_turns % 4):
        return piece
    horizontal, vertical, diagonal = flips
    x, y = FACINGS[facing][:: -1 if diagonal else 1]
    x, y = -x if horizontal else x, -y if vertical else y
    for _ in range(quarter_turns % 4):
        x, y = -y, x
    return piece.having(facing=_FACING_OF[x, y])
