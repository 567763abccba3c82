"""Tile layer data in any of Tiled's encodings, as one character a cell.

pytmx spends most of its time on cells, so they are decoded here and pytmx sees each distinct tile once.
"""

import base64
import sys
import zlib
from array import array
from xml.etree.ElementTree import Element

from game import limits
from game.errors import MapError, Problem, quoted
from game.maps.document import whole
from game.maps.grid import crop
from game.maps.level import Box

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

EMPTY = "\0"
# Below this a plain tile number is its own character; flipped and higher ones get characters from here on.
_FIRST_ALIAS = 0xD800


class CellDecoder:
    """Decodes the layers of one map, and remembers which tile each character stands for."""

    def __init__(self) -> None:
        self._chars = {0: EMPTY}
        self._gids: dict[str, int] = {}
        self._cells_held = 0

    def gid(self, char: str) -> int:
        return self._gids.get(char, ord(char))

    def decode(self, layer: Element, infinite: bool) -> tuple[Box, str]:
        data = layer.find("data")
        parts = chunks(layer, infinite)
        if data is None or not parts:
            return Box(0, 0, 0, 0), ""
        try:
            decoded = [(box, self._text(_gid_bytes(data, part, box.width * box.height))) for box, part in parts]
        except (ValueError, OverflowError, EOFError, zlib.error, zstd.ZstdError) as error:
            cause = str(error) if isinstance(error, _BadData) else "the tile data is damaged"
            raise MapError([Problem(cause, layer.get("name", ""))]) from None
        return self._joined([crop(box, cells, EMPTY) for box, cells in decoded]) if infinite else decoded[0]

    def _text(self, raw: bytes) -> str:
        try:
            text = raw.decode("utf-32-le")
            if text.isascii() or max(text) < chr(_FIRST_ALIAS):
                return text
        except UnicodeDecodeError:
            pass
        gids = _little_endian(array("I", raw))
        for gid in set(gids).difference(self._chars):
            limits.require(len(self._gids), limits.TILE_KINDS, "different tiles")
            self._chars[gid] = chr(gid if gid < _FIRST_ALIAS else 0x10000 + len(self._gids))
            self._gids[self._chars[gid]] = gid
        return "".join(map(self._chars.__getitem__, gids))

    def _joined(self, parts: list[tuple[Box, str]]) -> tuple[Box, str]:
        if len(parts) == 1:
            return parts[0]
        box = Box.around([part for part, _ in parts])
        self._cells_held += box.width * box.height
        limits.require(self._cells_held, limits.CELLS, "cells")
        runs = sorted(
            ((part.top + row - box.top) * box.width + part.left - box.left, cells[start : start + part.width])
            for part, cells in parts
            for row, start in enumerate(range(0, len(cells), part.width or 1))
        )
        pieces, end = [], 0
        for start, run in runs:
            if start < end:
                raise MapError("two chunks of a layer overlap")
            pieces += [EMPTY * (start - end), run]
            end = start + len(run)
        return box, "".join(pieces).ljust(box.width * box.height, EMPTY)


class _BadData(ValueError):
    """A fault in tile data whose cause can be named."""


def chunks(layer: Element, infinite: bool) -> list[tuple[Box, Element]]:
    """The rectangles that a layer declares, each with the element that holds its cells."""
    parts = [
        (Box(whole(part, "x"), whole(part, "y"), whole(part, "width"), whole(part, "height")), part)
        if infinite
        else (Box(0, 0, whole(layer, "width"), whole(layer, "height")), part)
        for part in layer.findall("data/chunk" if infinite else "data")
    ]
    if any(box.width < 0 or box.height < 0 for box, _ in parts):
        raise MapError([Problem("the size is negative", layer.get("name", ""))])
    return parts


def distinct_chars(cells: str) -> set[str]:
    """`set(cells)`, many times faster on the long runs of few tiles that maps are made of."""
    if not cells.isascii():
        return set(cells)
    found: set[str] = set()
    rest = cells.encode()
    while rest:
        sample = set(rest[:: len(rest) // 256 + 1])
        found.update(map(chr, sample))
        rest = rest.translate(None, bytes(sample))
    return found


def _gid_bytes(data: Element, part: Element, count: int) -> bytes:
    encoding = data.get("encoding")
    if encoding == "base64":
        raw = _decompressed(base64.b64decode(part.text or ""), data.get("compression", ""), 4 * count + 4)
    elif encoding == "csv":
        text = (part.text or "").strip().rstrip(",")
        raw = _little_endian(array("I", map(int, text.split(",") if text else ()))).tobytes()
    elif encoding is None:
        raw = _little_endian(array("I", (whole(tile, "gid", 0) for tile in part.findall("tile")))).tobytes()
    else:
        raise _BadData(f"unknown encoding {quoted(encoding)}")
    if len(raw) != 4 * count:
        found = "more" if len(raw) > 4 * count else f"only {len(raw) // 4}"
        raise _BadData(f"the layer has {count} cells, and its data holds {found}")
    return raw


def _decompressed(packed: bytes, compression: str, most: int) -> bytes:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)
    if compression == "zstd":
        return zstd.ZstdDecompressor().decompress(packed, most)
    if compression:
        raise _BadData(f"unknown compression {quoted(compression)}")
    return packed


def _little_endian(gids: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        gids.byteswap()
    return gids
