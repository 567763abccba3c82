"""What a map's tile numbers mean. pytmx resolves them, given a map of one row that holds each once."""

import os
from collections.abc import Collection
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from game import limits
from game.maps.level import FACINGS, Piece
from game.maps.normalise import FLIP_FLAGS, TILE_NUMBER, Normaliser, class_of, properties_of

_FACING_OF = {vector: name for name, vector in FACINGS.items()}


class Tile(NamedTuple):
    """`piece` is as the tileset has it. `flips` are horizontal, vertical and diagonal.

    `anchor` is the point of a tile object that its x and y name, as fractions of its size.
    """

    piece: Piece
    flips: tuple[bool, bool, bool]
    anchor: tuple[float, float]

    def turned(self, piece: Piece, quarter_turns: int = 0) -> Piece:
        """Turn `facing` as Tiled turns this tile's picture. A piece that has none is taken to face right."""
        if not (any(self.flips) or quarter_turns % 4):
            return piece
        facing = piece.text("facing").strip().lower() or "right"
        if facing not in FACINGS:
            return piece
        horizontal, vertical, diagonal = self.flips
        x, y = FACINGS[facing][:: -1 if diagonal else 1]
        x, y = -x if horizontal else x, -y if vertical else y
        for _ in range(quarter_turns % 4):
            x, y = -y, x
        return piece.having(facing=_FACING_OF[x, y])


def resolve_tiles(gids: Collection[int], normaliser: Normaliser) -> dict[int, Tile]:
    """Leaves out the gids that are in no tileset."""
    # pytmx imports pygame, which would print a banner among our results.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx

    limits.require(len(gids), limits.TILE_KINDS, "different tiles")
    owners = {gid: tileset for gid in gids if (tileset := normaliser.tileset_of(gid))}
    root = Element("map", width="1", height="1")
    row = SubElement(root, "layer", width=str(len(owners) + 1), height="1")
    plain_gids = (gid & (FLIP_FLAGS | TILE_NUMBER) for gid in owners)
    SubElement(row, "data", encoding="csv").text = ",".join(map(str, [0, *plain_gids]))
    # One tileset of the tiles in use, with no pictures, so that pytmx opens no file. It misreads or rejects
    # several kinds of property, so each tile carries only its place in `pieces`.
    pieces: list[Piece] = []
    plain = SubElement(root, "tileset", firstgid="1")
    for number, tileset in {gid & TILE_NUMBER: tileset for gid, tileset in owners.items()}.items():
        if (tile := tileset.tiles.get(number - tileset.first_gid)) is not None:
            SubElement(plain, "tile", id=str(number - 1), type=str(len(pieces)))
            pieces.append(Piece.of(class_of(tile), **properties_of(tile)))
    tiled = pytmx.TiledMap(allow_duplicate_names=True).parse_xml(root)
    flips = {own: flags for variants in tiled.gidmap.values() for own, flags in variants}
    tiles = {}
    for (gid, tileset), own in zip(owners.items(), tiled.layers[0].data[0][1:], strict=True):
        found = tiled.get_tile_properties_by_gid(own)
        piece = pieces[int(found["type"])] if found else Piece("")
        anchor = _anchor(tileset.element.get("objectalignment", "unspecified"))
        tiles[gid] = Tile(piece, flips.get(own, (False, False, False)), anchor)
    return tiles


def _anchor(alignment: str) -> tuple[float, float]:
    if alignment == "unspecified":
        return 0, 1
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    return across, 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
