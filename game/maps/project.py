"""A Tiled project that knows a mode's classes, and offers each property's choices as a list."""

import json
from collections.abc import Iterator
from typing import Any

from game.errors import InputError
from game.files import decode
from game.maps.vocabulary import Field, Vocabulary

_NEW_PROJECT = {"automappingRulesFile": "", "commands": [], "extensionsPath": "extensions", "folders": ["."]}


def enum_name(vocabulary: Vocabulary, kind: str, name: str) -> str:
    """The name of the enum for a property of a class, or with the kind `""` of the map."""
    owners = (vocabulary.map_properties, *vocabulary.kinds.values())
    shared = len({fields[name].choices for fields in owners if name in fields}) == 1
    # The last word keeps it apart from a class of the same name.
    return f"{name} choices" if shared else f"{kind or 'map'} {name} choices"


def format_project(vocabulary: Vocabulary, existing: bytes | None = None) -> bytes:
    """A new project, or an existing one with the types that it lacks; whatever it holds stays as it is."""
    try:
        project: dict[str, Any] = {**_NEW_PROJECT} if existing is None else json.loads(decode(existing))
        types = project.setdefault("propertyTypes", [])
        names = {each["name"] for each in types}
        last_id = max((each.get("id", 0) for each in types), default=0)
        missing = {each["name"]: each for each in _types(vocabulary) if each["name"] not in names}
        types += [{"id": number, **each} for number, each in enumerate(missing.values(), last_id + 1)]
    except (ValueError, AttributeError, TypeError, KeyError, RecursionError):
        raise InputError("this is not a Tiled project that can be added to; mend it or move it away") from None
    return existing if existing and not missing else (json.dumps(project, indent=4) + "\n").encode()


def format_session(project_name: str, map_name: str) -> bytes:
    """Opens the map with the project. Tiled 1.8, given a project that has no session yet, does not load it."""
    return json.dumps({"project": project_name, "openFiles": [map_name], "activeFile": map_name}).encode()


def _types(vocabulary: Vocabulary) -> Iterator[dict[str, object]]:
    for kind, fields in {"": vocabulary.map_properties, **vocabulary.kinds}.items():
        for name, spec in fields.items():
            if spec.choices:
                enum = {"name": enum_name(vocabulary, kind, name), "type": "enum", "values": list(spec.choices)}
                yield {**enum, "storageType": "string", "valuesAsFlags": False}
    for kind, fields in vocabulary.kinds.items():
        members = [_member(name, spec, enum_name(vocabulary, kind, name)) for name, spec in sorted(fields.items())]
        yield {"name": kind, "type": "class", "useAs": ["object", "tile"], "color": "#ffa0a0a4", "members": members}


def _member(name: str, spec: Field, enum: str) -> dict[str, object]:
    """Tiled does not save a value left at its default, so the default must be the game's, or else look unset."""
    unset = "" if spec.type == "string" else 0
    member: dict[str, object] = {"name": name, "type": spec.type, "value": spec.default or unset}
    return {**member, "propertyType": enum} if spec.choices else member
