"""A `Level` to a TMX document with its tileset embedded."""

import base64
import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from game.maps.level import Level, ObjectLayer, Piece, Placed, TileLayer, Value
from game.maps.vocabulary import Vocabulary

TILE_PIXELS = 32
TILESET_COLUMNS = 8

_TYPES = {bool: "bool", int: "int", float: "float"}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_READABLE_CELLS = 4096


class Tileset(NamedTuple):
    name: str
    tiles: tuple[Piece, ...]

    @classmethod
    def of(cls, name: str, palette: Iterable[Piece], level: Level) -> "Tileset":
        """The tiles that designers paint with, then any others that the level uses."""
        tiles = list(palette)
        for layer in level.layers:
            if isinstance(layer, TileLayer):
                tiles += layer.legend.values()
            else:
                tiles += (placed.tile for placed in layer.objects if placed.tile)
        return cls(name, tuple(dict.fromkeys(tiles)))

    @property
    def picture_name(self) -> str:
        """Named after its tiles, so that maps in one folder share a picture or leave each other's alone."""
        return f"{self.name}-tiles-{sha256(repr(self.tiles).encode()).hexdigest()[:8]}.png"

    @property
    def pixels(self) -> tuple[int, int]:
        return TILESET_COLUMNS * TILE_PIXELS, max(1, -(-len(self.tiles) // TILESET_COLUMNS)) * TILE_PIXELS


def format_map(level: Level, tileset: Tileset, vocabulary: Vocabulary) -> bytes:
    objects = [placed for layer in level.layers if isinstance(layer, ObjectLayer) for placed in layer.objects]
    first_free_id = max((placed.id for placed in objects), default=0) + 1
    free_ids = iter(range(first_free_id, first_free_id + len(objects) + 1))
    root = _element(None, "map", version="1.8", orientation="orthogonal", renderorder="right-down")
    _set(root, width=level.box.width, height=level.box.height, tilewidth=TILE_PIXELS, tileheight=TILE_PIXELS)
    _set(root, infinite=int(level.infinite), backgroundcolor="#151827", nextlayerid=len(level.layers) + 1)
    _add_properties(root, sorted(level.properties.items()))
    _add_tileset(root, tileset)
    gids = {piece: gid for gid, piece in enumerate(tileset.tiles, 1)}
    for layer_id, layer in enumerate(level.layers, 1):
        tag = "layer" if isinstance(layer, TileLayer) else "objectgroup"
        element = _element(root, tag, id=layer_id, name=layer.name)
        if layer.hidden:
            _set(element, visible=0)
        if isinstance(layer, TileLayer):
            _add_cells(element, layer, gids, level)
        else:
            for placed in layer.objects:
                _add_object(element, placed, placed.id or next(free_ids), gids, vocabulary)
    _set(root, nextobjectid=next(free_ids))
    indent(root, " ")
    text = _NOT_XML.sub("\ufffd", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _element(parent: Element | None, tag: str, **attributes: Value) -> Element:
    texts = {name: str(value) for name, value in attributes.items()}
    return Element(tag, texts) if parent is None else SubElement(parent, tag, texts)


def _set(element: Element, **attributes: Value) -> None:
    element.attrib.update({name: str(value) for name, value in attributes.items()})


def _add_properties(owner: Element, properties: Sequence[tuple[str, Value]], references: Sequence[str] = ()) -> None:
    if not properties:
        return
    group = SubElement(owner, "properties")
    for name, value in properties:
        item = SubElement(group, "property", name=name)
        if not isinstance(value, str):
            item.set("type", "object" if name in references else _TYPES[type(value)])
            item.set("value", str(value).lower())
        elif "\n" in value and "\r" not in value:
            item.text = value
        else:
            item.set("value", value)


def _add_tileset(root: Element, tileset: Tileset) -> None:
    width, height = tileset.pixels
    element = _element(root, "tileset", firstgid=1, name=tileset.name, columns=TILESET_COLUMNS)
    _set(element, tilewidth=TILE_PIXELS, tileheight=TILE_PIXELS, tilecount=width * height // TILE_PIXELS**2)
    _element(element, "image", source=tileset.picture_name, width=width, height=height)
    for number, piece in enumerate(tileset.tiles):
        _add_properties(_element(element, "tile", id=number, type=piece.kind), piece.properties)


class _Gids(dict[int, int]):
    def __missing__(self, key: int) -> int:
        return 0


def _add_cells(element: Element, layer: TileLayer, gids: Mapping[Piece, int], level: Level) -> None:
    """An infinite map's layer is one chunk, so only its used rectangle is written."""
    cells = layer.cells.translate(_Gids({ord(char): gids[piece] for char, piece in layer.legend.items()}))
    left, top, width, height = layer.box
    _set(element, width=width, height=height)
    holder = data = SubElement(element, "data")
    if level.infinite and cells:
        holder = _element(data, "chunk", x=left, y=top, width=width, height=height)
    elif left or top:
        _set(element, offsetx=left * TILE_PIXELS, offsety=top * TILE_PIXELS)
    if level.box.width * level.box.height <= _READABLE_CELLS and len(level.layers) < 40:
        rows = (",".join(map(str, map(ord, cells[row * width : (row + 1) * width]))) for row in range(height))
        data.set("encoding", "csv")
        holder.text = "\n" + ",\n".join(rows) + "\n"
    else:
        _set(data, encoding="base64", compression="zlib")
        holder.text = base64.b64encode(zlib.compress(cells.encode("utf-32-le", "surrogatepass"), 3)).decode()


def _add_object(
    parent: Element, placed: Placed, object_id: int, gids: Mapping[Piece, int], vocabulary: Vocabulary
) -> None:
    piece, box = placed.piece, placed.box
    element = _element(parent, "object", id=object_id, type=piece.kind, x=box.left * TILE_PIXELS)
    _set(element, y=(box.bottom if placed.tile else box.top) * TILE_PIXELS)
    _set(element, width=box.width * TILE_PIXELS, height=box.height * TILE_PIXELS)
    if placed.name:
        element.set("name", placed.name)
    inherited = placed.tile.properties if placed.tile else ()
    if placed.tile:
        element.set("gid", str(gids[placed.tile]))
    references = [name for name, spec in vocabulary.kinds.get(piece.kind, {}).items() if spec.type == "object"]
    _add_properties(element, [item for item in piece.properties if item not in inherited], references)
