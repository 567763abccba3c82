"""Evens out the ways in which Tiled can save one thing: groups, external tilesets, templates, properties."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from game import limits
from game.errors import InputError, MapError, quoted
from game.files import naming
from game.maps.document import number, read_document, whole
from game.maps.level import Value

FLIP_FLAGS = 0xE0000000
TILE_NUMBER = 0x0FFFFFFF

_SUFFIXES = {"tileset": (".tsx", ".tsj", ".json", ".xml"), "template": (".tx", ".tj", ".json", ".xml")}


class FlatLayer(NamedTuple):
    """A layer with what it inherits from its groups. The offset is in pixels."""

    element: Element
    offset: tuple[float, float]
    hidden: bool

    @property
    def name(self) -> str:
        return self.element.get("name", "")


class Tileset(NamedTuple):
    first_gid: int
    element: Element
    tiles: dict[int, Element]
    path: Path | None


def flat_layers(
    parent: Element, offset: tuple[float, float] = (0, 0), hidden: bool = False, depth: int = 0
) -> Iterator[FlatLayer]:
    limits.require(depth, limits.NESTING, "levels of nesting")
    for child in parent:
        if child.tag in ("layer", "objectgroup", "group"):
            moved = offset[0] + number(child, "offsetx", 0), offset[1] + number(child, "offsety", 0)
            concealed = hidden or child.get("visible") in ("0", "false")
            if child.tag == "group":
                yield from flat_layers(child, moved, concealed, depth + 1)
            else:
                yield FlatLayer(child, moved, concealed)


def properties_of(owner: Element) -> dict[str, Value]:
    """The properties that hold one value, by their names in lower case."""
    found: dict[str, Value] = {}
    for group in owner.findall("properties"):
        for item in group:
            name, kind, text = item.get("name", ""), item.get("type"), item.get("value") or item.text or ""
            if kind not in ("class", "list"):
                found[name.strip().lower()] = _typed(name, kind, text) if kind else text
    return found


def _typed(name: str, kind: str, text: str) -> Value:
    try:
        if kind in ("int", "object"):
            return int(text)
        return float(text) if kind == "float" else text in ("1", "true") if kind == "bool" else text
    except ValueError:
        raise MapError(f"the property {quoted(name)} is {quoted(text)}, which is no {kind}") from None


def class_of(element: Element) -> str:
    return element.get("type") or element.get("class") or ""


class Normaliser:
    """Knows one map's tilesets and templates, and alone opens the files that a map names."""

    def __init__(self, root: Element, folder: Path) -> None:
        self._folder = folder
        self._documents: dict[tuple[Path, str], Element] = {}
        self._templates: dict[str, Element] = {}
        self._tiles: dict[Element, dict[int, Element]] = {}
        references = root.findall("tileset")
        limits.require(len(references), limits.LINKED_FILES, "tilesets")
        self.tilesets = sorted((self._tileset(each, folder) for each in references), key=lambda each: each.first_gid)

    def tileset_of(self, gid: int) -> Tileset | None:
        """The tileset that holds a tile, if any does."""
        tile = gid & TILE_NUMBER
        index = bisect_right(self.tilesets, tile, key=lambda each: each.first_gid)
        if not index:
            return None
        tileset = self.tilesets[index - 1]
        own = tile - tileset.first_gid
        # A collection of pictures keeps its numbers when tiles are removed, so they can pass its count.
        return tileset if own in tileset.tiles or own < whole(tileset.element, "tilecount", TILE_NUMBER) else None

    def merged(self, element: Element) -> Element:
        """An object with what it inherits from its template."""
        source = element.get("template")
        if not source:
            return element
        if source not in self._templates:
            limits.require(len(self._templates) + 1, limits.LINKED_FILES, "templates")
            self._templates[source] = self._template(source)
        template = self._templates[source]
        merged = Element("object", template.attrib | element.attrib, type=class_of(element) or class_of(template))
        merged.extend([*template, *element])
        return merged

    def _template(self, source: str) -> Element:
        """A template's object, with `gid` in the map's numbering."""
        path, root = self._document(self._folder, source, "template")
        template = root.find("object")
        if template is None or template.get("template"):
            raise MapError(f"the template {quoted(source)} must hold one object that is not itself a template")
        gid, reference = whole(template, "gid", 0), root.find("tileset")
        if gid and reference is not None:
            own = self._tileset(reference, (self._folder / source).parent)
            shared = next((each for each in self.tilesets if own.path and each.path == own.path), None)
            if shared is None:
                raise MapError(f"the template {quoted(path.name)} uses a tileset that the map does not have")
            gid += shared.first_gid - own.first_gid
        shifted = Element("object", template.attrib, gid=str(gid))
        shifted.extend(template)
        return shifted

    def _tileset(self, reference: Element, folder: Path) -> Tileset:
        source = reference.get("source")
        path, element = self._document(folder, source, "tileset") if source else (None, reference)
        if element not in self._tiles:
            self._tiles[element] = {whole(tile, "id"): tile for tile in element.findall("tile")}
        return Tileset(whole(reference, "firstgid"), element, self._tiles[element], path)

    def _document(self, folder: Path, source: str, tag: str) -> tuple[Path, Element]:
        # A map from a stranger names these files, so nothing else on the disk or the network is opened.
        if Path(source).suffix.lower() not in _SUFFIXES[tag] or not is_local(source):
            raise MapError(f"the {tag} {quoted(source)} is not a local {' or '.join(_SUFFIXES[tag])} file")
        try:
            with naming(f"the {tag} {quoted(source, 120)}"):
                path = Path(os.path.realpath(folder / source))
                if (path, tag) not in self._documents:
                    self._documents[path, tag] = read_document(path, tag)
        except InputError as error:
            raise MapError(str(error)) from None
        return path, self._documents[path, tag]


def is_local(name: str) -> bool:
    """Whether a path from inside a file can be opened without reaching a Windows network share."""
    return not re.search(r"^[/\\][/\\?]|[\0\ud800-\udfff]", name)
