"""Rebuilds a map's element tree as the small subset that pytmx reads correctly.

Tilesets are inlined without pictures, groups are flattened and templates are merged, so pytmx opens no file.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from game import limits
from game.errors import InputError, MapError, quoted
from game.files import naming
from game.maps.document import number, read_document, whole

# Users' properties get this prefix, or ones named `type` or `width` would collide with pytmx's own.
PROPERTY_PREFIX = "."
FLIP_FLAGS = 0xE0000000
TILE_NUMBER = 0x0FFFFFFF


class FlatLayer(NamedTuple):
    """A layer with what it inherits from its groups. The offset is in pixels."""

    element: Element
    offset: tuple[float, float]
    hidden: bool


class Tileset(NamedTuple):
    first_gid: int
    element: Element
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


def plain_properties(*owners: Element) -> Element:
    """The owners' scalar properties, later ones winning."""
    result = Element("properties")
    for owner in owners:
        for item in owner.iterfind("properties/property"):
            name, kind = item.get("name", ""), item.get("type", "string")
            if kind in ("class", "list"):
                continue
            copy = SubElement(result, "property", name=PROPERTY_PREFIX + name)
            copy.set("value", item.get("value") or item.text or "")
            if kind in ("int", "object", "float", "bool"):
                copy.set("type", kind)
    return result


def class_of(element: Element) -> str:
    return element.get("type") or element.get("class") or ""


class Normaliser:
    """Knows one map's tilesets and templates."""

    def __init__(self, root: Element, folder: Path) -> None:
        self._folder = folder
        self._documents: dict[tuple[Path, str], Element] = {}
        self.tilesets = [self._tileset(element, folder) for element in root.findall("tileset")]
        self.tilesets.sort(key=lambda tileset: tileset.first_gid)

    def tileset_of(self, gid: int) -> Tileset | None:
        """The tileset that holds a tile, if any does."""
        tile = gid & TILE_NUMBER
        tileset = next((each for each in reversed(self.tilesets) if each.first_gid <= tile), None)
        if tileset is None or tile - tileset.first_gid < whole(tileset.element, "tilecount", TILE_NUMBER):
            return tileset
        # A collection of pictures keeps its numbers when tiles are removed, so they can pass its count.
        listed = any(whole(each, "id") == tile - tileset.first_gid for each in tileset.element.iter("tile"))
        return tileset if listed else None

    def plain_tilesets(self) -> Iterator[Element]:
        for index, tileset in enumerate(self.tilesets, 1):
            end = self.tilesets[index].first_gid if index < len(self.tilesets) else TILE_NUMBER
            result = Element("tileset", firstgid=str(tileset.first_gid))
            for tile in tileset.element.findall("tile"):
                if 0 <= whole(tile, "id") < end - tileset.first_gid:
                    copy = SubElement(result, "tile", id=str(whole(tile, "id")), type=class_of(tile))
                    copy.append(plain_properties(tile))
            yield result

    def plain_object(self, element: Element) -> Element:
        """An object merged with its template, with `gid` in the map's numbering."""
        owners = [element]
        gid = whole(element, "gid", 0)
        if source := element.get("template"):
            template, template_gid = self._template(source)
            owners.insert(0, template)
            gid = gid or template_gid
        merged = Element("object", owners[0].attrib | element.attrib)
        result = Element("object", id=str(whole(element, "id", 0)), name=merged.get("name", ""))
        result.set("type", class_of(element) or class_of(owners[0]))
        result.set("gid", str(gid & (FLIP_FLAGS | TILE_NUMBER)))
        for name in ("x", "y", "width", "height", "rotation"):
            if name in merged.attrib:
                result.set(name, str(number(merged, name)))
        properties = plain_properties(*owners)
        result.append(properties)
        # pytmx merges a tile's properties into its object's, and forgets which were whose.
        result.set("own_names", " ".join(item.get("name", "") for item in properties))
        return result

    def _template(self, source: str) -> tuple[Element, int]:
        path = self._folder / source
        root = self._document(path, source, "template")
        template = root.find("object")
        if template is None or template.get("template"):
            raise MapError(f"the template {quoted(source)} must hold one object that is not itself a template")
        gid, reference = whole(template, "gid", 0), root.find("tileset")
        if not gid or reference is None:
            return template, 0
        own = self._tileset(reference, path.parent)
        shared = next((each for each in self.tilesets if own.path and each.path == own.path), None)
        if shared is None:
            raise MapError(f"the template {quoted(source)} uses a tileset that the map does not have")
        return template, gid - own.first_gid + shared.first_gid

    def _tileset(self, reference: Element, folder: Path) -> Tileset:
        first_gid, source = whole(reference, "firstgid"), reference.get("source")
        if not source:
            return Tileset(first_gid, reference, None)
        path = folder / source
        return Tileset(first_gid, self._document(path, source, "tileset"), path.resolve())

    def _document(self, path: Path, source: str, tag: str) -> Element:
        if (path, tag) not in self._documents:
            # A map from a stranger names these files, so nothing else on the disk or the network is opened.
            if path.suffix.lower() not in _SUFFIXES[tag] or "\0" in source or source.startswith(("//", "\\\\")):
                raise MapError(f"the {tag} {quoted(source)} is not a local {' or '.join(_SUFFIXES[tag])} file")
            try:
                with naming(f"the {tag} {quoted(source, 120)}"):
                    self._documents[path, tag] = read_document(path, tag)
            except InputError as error:
                raise MapError(str(error)) from None
        return self._documents[path, tag]


_SUFFIXES = {"tileset": (".tsx", ".tsj", ".json", ".xml"), "template": (".tx", ".tj", ".json", ".xml")}
