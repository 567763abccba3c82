"""A Tiled file (map, tileset or template; XML or JSON) as one kind of element tree."""

import json
import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring

from game import limits
from game.errors import InputError, MapError
from game.files import decode, read_bytes

#: Characters that XML cannot hold. JSON can, but a level's text is the same in both.
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

LARGEST_NUMBER = 2**40

_LAYER_TAGS = {"tilelayer": "layer", "objectgroup": "objectgroup", "group": "group"}
_LIST_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}


def read_document(path: Path, tag: str) -> Element:
    """The root of a file that must hold a `tag`: map, tileset or template."""
    if path.exists() and not path.is_file():
        raise InputError(f"this is not a {tag} file")
    return parse_document(read_bytes(path, limits.MAP_BYTES), tag)


def parse_document(data: bytes, tag: str) -> Element:
    text = decode(data).lstrip()
    root = _parse_json(text, tag) if text.startswith("{") else _parse_xml(text, tag)
    if root.tag != tag:
        raise MapError(f"this is not a Tiled {tag}")
    return root


def _parse_xml(text: str, tag: str) -> Element:
    if not text.startswith("<"):
        raise MapError(f"this is not a Tiled {tag}: it is neither XML nor JSON")
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise MapError("it declares XML entities or attributes, which Tiled never writes")
    limits.require(text.count("<"), limits.MAP_ELEMENTS, "XML tags")
    limits.require(text.count("<object "), limits.OBJECTS, "objects")
    limits.require(text.count("<group") + text.count("<layer"), limits.LAYERS, "layers and groups")
    try:
        return fromstring(text)
    except ParseError as error:
        raise MapError(f"line {error.position[0]}: broken XML ({str(error).partition(':')[0]})") from None


def _parse_json(text: str, tag: str) -> Element:
    limits.require(text.count("{") + text.count("["), limits.MAP_ELEMENTS, "JSON objects and lists")
    try:
        fields = json.loads(text)
        return _element(str(fields.get("type", tag)), fields)
    except json.JSONDecodeError as error:
        raise MapError(f"line {error.lineno}: broken JSON ({error.msg.lower()})") from None
    except RecursionError:
        raise MapError(f"more than the limit of {limits.NESTING} levels of nesting") from None
    except (AttributeError, TypeError, KeyError, ValueError):
        raise MapError(f"this JSON is not laid out as a Tiled {tag}") from None


def _element(tag: str, fields: dict[str, Any]) -> Element:
    element = Element(tag, _attributes(fields))
    for key, value in fields.items():
        if key in _LIST_TAGS:
            limits.require(len(value), limits.OBJECTS, key)
            element.extend([_element(_LIST_TAGS[key], item) for item in value])
        elif key == "layers":
            limits.require(len(value), limits.LAYERS, "layers and groups")
            element.extend([_element(_LAYER_TAGS.get(item["type"], "imagelayer"), item) for item in value])
        elif key in ("tileset", "object"):
            element.append(_element(key, value))
        elif key in ("polygon", "polyline"):
            SubElement(element, key)
        elif key == "properties":
            SubElement(element, key).extend([Element("property", _attributes(item)) for item in value])
    if tag == "layer":
        element.append(_data(fields))
    return element


def _attributes(fields: dict[str, Any]) -> dict[str, str]:
    return {
        key: NOT_XML.sub("\ufffd", str(int(value) if isinstance(value, bool) else value))
        for key, value in fields.items()
        if isinstance(value, str | int | float) and key != "data"
    }


def _data(layer: dict[str, Any]) -> Element:
    def text(cells: str | list[int]) -> str:
        return cells if isinstance(cells, str) else json.dumps(cells, separators=(",", ":"))[1:-1]

    data = Element("data", encoding=str(layer.get("encoding", "csv")))
    data.set("compression", str(layer.get("compression", "")))
    data.text = text(layer.get("data", ""))
    for chunk in layer.get("chunks", ()):
        SubElement(data, "chunk", _attributes(chunk)).text = text(chunk["data"])
    return data


def number(element: Element, name: str, default: float | None = None) -> float:
    """A numeric attribute. Tiled writes large ones as 1.23458e+06."""
    text = element.get(name)
    if text is None and default is not None:
        return default
    try:
        value = float(text or "")
    except ValueError:
        raise MapError(f"a <{element.tag}> needs a number for `{name}`") from None
    if not abs(value) < LARGEST_NUMBER:
        raise MapError(f"a <{element.tag}> has an impossible `{name}`")
    return value


def whole(element: Element, name: str, default: int | None = None) -> int:
    return default if default is not None and element.get(name) is None else int(number(element, name))
