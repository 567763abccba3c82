"""A `Level` to a TMX document with its tileset embedded. It is written as text, which is several times faster
than building a tree; every text of a level passes through `_escaped`.
"""

import base64
import zlib
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from html import escape
from itertools import count
from typing import NamedTuple

from game.maps.document import NOT_XML
from game.maps.level import Level, ObjectLayer, Piece, Placed, TileLayer, Value
from game.maps.project import enum_name
from game.maps.vocabulary import Vocabulary

TILE_PIXELS = 32
TILESET_COLUMNS = 8

_TYPES = {bool: "bool", int: "int", float: "float"}
_READABLE_CELLS = 4096
_SLICE = 1 << 16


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


def format_map(level: Level, tileset: Tileset, vocabulary: Vocabulary, *, enums: bool = False) -> bytes:
    """With `enums`, properties name the enums of `format_project`; Tiled complains of them in another project."""
    return "\n".join(_MapWriter(level, tileset, vocabulary, enums).lines()).encode()


class _Gids(dict[int, int]):
    def __missing__(self, key: int) -> int:
        return 0


class _MapWriter:
    def __init__(self, level: Level, tileset: Tileset, vocabulary: Vocabulary, enums: bool) -> None:
        self.level, self.tileset, self.vocabulary, self.enums = level, tileset, vocabulary, enums
        self.gids: Mapping[Piece, int] = {piece: gid for gid, piece in enumerate(tileset.tiles, 1)}
        ids = [placed.id for layer in level.layers if isinstance(layer, ObjectLayer) for placed in layer.objects]
        first_free_id = max(ids, default=0) + 1
        self.free_ids, self.next_id = count(first_free_id), first_free_id + ids.count(0)

    def lines(self) -> Iterator[str]:
        level = self.level
        yield '<?xml version="1.0" encoding="UTF-8"?>'
        yield (
            f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{level.box.width}" '
            f'height="{level.box.height}" tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}" '
            f'infinite="{int(level.infinite)}" backgroundcolor="#151827" nextlayerid="{len(level.layers) + 1}" '
            f'nextobjectid="{self.next_id}">'
        )
        yield from self._properties("", sorted(level.properties.items()), " ")
        yield from self._tileset()
        for number, layer in enumerate(level.layers, 1):
            common = f'id="{number}" name="{_escaped(layer.name)}"' + ' visible="0"' * layer.hidden
            if isinstance(layer, TileLayer):
                yield from self._tile_layer(layer, common)
            else:
                yield f" <objectgroup {common}>"
                for placed in layer.objects:
                    yield from self._object(placed)
                yield " </objectgroup>"
        yield "</map>\n"

    def _properties(self, kind: str, properties: Iterable[tuple[str, Value]], indent: str) -> list[str]:
        lines = [f"{indent} {self._property(kind, name, value)}" for name, value in properties]
        return [f"{indent}<properties>", *lines, f"{indent}</properties>"] if lines else []

    def _property(self, kind: str, name: str, value: Value) -> str:
        spec = (self.vocabulary.kinds.get(kind, {}) if kind else self.vocabulary.map_properties).get(name)
        start = f'<property name="{_escaped(name)}"'
        if not isinstance(value, str):
            type_name = "object" if spec and spec.type == "object" else _TYPES[type(value)]
            return f'{start} type="{type_name}" value="{str(value).lower()}"/>'
        if self.enums and spec and spec.choices:
            start += f' propertytype="{enum_name(self.vocabulary, kind, name)}"'
        if "\n" in value and value.strip():
            return f"{start}>{_escaped(value).replace('&#10;', chr(10))}</property>"
        return f'{start} value="{_escaped(value)}"/>'

    def _tileset(self) -> Iterator[str]:
        width, height = self.tileset.pixels
        yield (
            f' <tileset firstgid="1" name="{_escaped(self.tileset.name)}" columns="{TILESET_COLUMNS}" '
            f'tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}" tilecount="{width * height // TILE_PIXELS**2}">'
        )
        yield f'  <image source="{_escaped(self.tileset.picture_name)}" width="{width}" height="{height}"/>'
        for number, piece in enumerate(self.tileset.tiles):
            yield f'  <tile id="{number}" type="{_escaped(piece.kind)}">'
            yield from self._properties(piece.kind, piece.properties, "   ")
            yield "  </tile>"
        yield " </tileset>"

    def _tile_layer(self, layer: TileLayer, common: str) -> Iterator[str]:
        """An infinite map's layer is one chunk, so only its used rectangle is written."""
        cells = layer.cells.translate(_Gids({ord(char): self.gids[piece] for char, piece in layer.legend.items()}))
        left, top, width, height = layer.box
        size = f'width="{width}" height="{height}"'
        if self.level.box.area <= _READABLE_CELLS and len(self.level.layers) < 40:
            encoding, text = 'encoding="csv"', _csv(cells, width)
        else:
            encoding, text = 'encoding="base64" compression="zlib"', _packed(cells)
        if self.level.infinite:
            text = f'<chunk x="{left}" y="{top}" {size}>{text}</chunk>' if cells else ""
        elif left or top:
            size += f' offsetx="{left * TILE_PIXELS}" offsety="{top * TILE_PIXELS}"'
        yield f" <layer {common} {size}>"
        yield f"  <data {encoding}>{text}</data>"
        yield " </layer>"

    def _object(self, placed: Placed) -> list[str]:
        piece, (left, top, width, height), tile = placed.piece, placed.box, placed.tile
        start = f'  <object id="{placed.id or next(self.free_ids)}"'
        if placed.name:
            start += f' name="{_escaped(placed.name)}"'
        start += f' type="{_escaped(piece.kind)}"' + (f' gid="{self.gids[tile]}"' if tile else "")
        start += f' x="{left * TILE_PIXELS}" y="{(top + height if tile else top) * TILE_PIXELS}"'
        start += f' width="{width * TILE_PIXELS}" height="{height * TILE_PIXELS}"'
        own = [item for item in piece.properties if item not in tile.properties] if tile else piece.properties
        return [f"{start}>", *self._properties(piece.kind, own, "   "), "  </object>"] if own else [f"{start}/>"]


def _csv(cells: str, width: int) -> str:
    rows = (",".join(map(str, map(ord, cells[start : start + width]))) for start in range(0, len(cells), width or 1))
    return "\n" + ",\n".join(rows) + "\n"


def _packed(cells: str) -> str:
    packer = zlib.compressobj(3)
    slices = (cells[start : start + _SLICE].encode("utf-32-le") for start in range(0, len(cells), _SLICE))
    return base64.b64encode(b"".join([*map(packer.compress, slices), packer.flush()])).decode()


def _escaped(text: str) -> str:
    if text.isalnum():
        return text
    text = NOT_XML.sub("\ufffd", escape(text))
    return text.replace("\n", "&#10;").replace("\r", "&#13;").replace("\t", "&#9;")
