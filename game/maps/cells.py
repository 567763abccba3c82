"""Tile layer data in any of Tiled's encodings, as one character a cell.

pytmx spends most of its time on cells, so they are decoded here and pytmx sees each distinct tile once.
Data is taken a slice at a time, so that memory follows the cells and not their four-byte or text form.
"""

import base64
import sys
import zlib
from array import array
from collections.abc import Iterator, Mapping
from typing import NamedTuple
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
_SLICE = 1 << 18

Chunk = tuple[Box, Element]


class Cells(NamedTuple):
    """`gids` gives the tile, with its flags, that each character but `EMPTY` stands for."""

    box: Box
    text: str
    gids: Mapping[str, int]


class _BadData(ValueError):
    """A fault in tile data whose cause can be named."""


class _Alphabet(dict[int | str, str]):
    """From a gid, or its text, to its character. They are given out in order, so that cells are usually ASCII."""

    def __init__(self) -> None:
        super().__init__({0: EMPTY})
        self.gids: dict[str, int] = {}

    def __missing__(self, gid: int | str) -> str:
        if isinstance(gid, str):
            return self.setdefault(gid, self[int(gid)])
        if not 0 <= gid < 2**32:
            raise _BadData(f"{quoted(gid)} is no tile number")
        limits.require(len(self.gids) + 1, limits.TILE_KINDS, "different tiles")
        char = self[gid] = chr(len(self.gids) + 1)
        self.gids[char] = gid
        return char


def chunks(layer: Element, infinite: bool) -> list[Chunk]:
    """The rectangles that a layer declares, each with the element that holds its cells."""
    data = layer.find("data")
    if data is None:
        return []
    parts = [
        (Box(whole(part, "x"), whole(part, "y"), whole(part, "width"), whole(part, "height")), part)
        for part in data.findall("chunk")
    ]
    if not parts and (not infinite or len(data) or (data.text or "").strip()):
        parts = [(Box(0, 0, whole(layer, "width"), whole(layer, "height")), data)]
    if any(box.width < 0 or box.height < 0 for box, _ in parts):
        raise MapError([Problem("the size is negative", layer.get("name", ""))])
    return parts


def decode_cells(layer: Element, parts: list[Chunk], infinite: bool) -> Cells:
    """The cells of an infinite map's layer are cut down to the rectangle in use."""
    data = layer.find("data")
    if data is None or not parts:
        return Cells(Box(0, 0, 0, 0), "", {})
    alphabet = _Alphabet()
    try:
        decoded = [(box, _counted(_slices(data, part, alphabet), box.area)) for box, part in parts]
        box, text = _joined([crop(*part, EMPTY) for part in decoded] if infinite else decoded)
    except (ValueError, EOFError, zlib.error, zstd.ZstdError) as error:
        cause = str(error) if isinstance(error, _BadData) else "the tile data is damaged"
        raise MapError([Problem(cause, layer.get("name", ""))]) from None
    return Cells(box, text, alphabet.gids)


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


def _counted(slices: Iterator[str], count: int) -> str:
    kept, found = [], 0
    for text in slices:
        kept.append(text)
        found += len(text)
        if found > count:
            raise _BadData(f"the layer has {count} cells, and its data holds more")
    if found < count:
        raise _BadData(f"the layer has {count} cells, and its data holds only {found}")
    return "".join(kept)


def _slices(data: Element, part: Element, alphabet: _Alphabet) -> Iterator[str]:
    encoding = data.get("encoding")
    if encoding == "base64":
        for raw in _unpacked(base64.b64decode(part.text or ""), data.get("compression", "")):
            yield _binary_cells(raw, alphabet)
    elif encoding == "csv":
        text, start = (part.text or "").strip().rstrip(",") + ",", 0
        while (end := text.find(",", min(start + _SLICE, len(text) - 1))) > start:
            yield "".join(map(alphabet.__getitem__, text[start:end].split(",")))
            start = end + 1
    elif encoding is None:
        yield "".join([alphabet[tile.get("gid", 0)] for tile in part.findall("tile")])
    else:
        raise _BadData(f"unknown encoding {quoted(encoding)}")


def _binary_cells(raw: bytes, alphabet: _Alphabet) -> str:
    try:
        return raw.decode("utf-32-le").translate(alphabet)
    except UnicodeDecodeError:  # A turned tile's number is no code point.
        gids = array("I", raw)
    if sys.byteorder == "big":
        gids.byteswap()
    return "".join(map(alphabet.__getitem__, gids))


def _unpacked(packed: bytes, compression: str) -> Iterator[bytes]:
    if compression in ("zlib", "gzip"):
        inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
        while raw := inflater.decompress(packed, _SLICE):
            packed = inflater.unconsumed_tail
            yield raw
    elif compression == "zstd":
        expander = zstd.ZstdDecompressor()
        while not expander.eof and (raw := expander.decompress(packed, _SLICE)):
            packed = b""
            yield raw
    elif compression:
        raise _BadData(f"unknown compression {quoted(compression)}")
    else:
        yield packed


def _joined(parts: list[tuple[Box, str]]) -> tuple[Box, str]:
    if len(parts) == 1:
        return parts[0]
    box = Box.around([part for part, _ in parts])
    runs = sorted(
        ((part.top + row - box.top) * box.width + part.left - box.left, cells[start : start + part.width])
        for part, cells in parts
        for row, start in enumerate(range(0, len(cells), part.width or 1))
    )
    pieces, end = [], 0
    for start, run in runs:
        if start < end:
            raise _BadData("two chunks overlap")
        pieces += [EMPTY * (start - end), run]
        end = start + len(run)
    return box, "".join(pieces).ljust(box.area, EMPTY)
