"""All the blocks of a position, stored as their difference from the level.

A *segment* is 64 cells of one pillar, a byte each, and its key is `spot >> SEGMENT_BITS`. So a shove
rewrites two segments however large the level is, and a tower of thousands of blocks falls in a few slices.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from game.modes.towers.space import cell_of, z_of
from game.modes.towers.terrain import Terrain
from game.play.persistent import PersistentMap

SEGMENT_BITS = 6
SEGMENT = 1 << SEGMENT_BITS
_LAST = SEGMENT - 1
_NO_BLOCKS = bytes(SEGMENT)


class Segments(dict[int, bytes]):
    """The level's own segments, cut from its layers when first asked for."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self._wall = lru_cache(1024)(self._build_wall)

    def __missing__(self, key: int) -> bytes:
        column, row, z = cell_of(key << SEGMENT_BITS)
        segment = self._wall(column & ~_LAST, row, z)[column & _LAST :: SEGMENT]
        return self.setdefault(key, _NO_BLOCKS if segment == _NO_BLOCKS else segment)

    def _build_wall(self, left: int, row: int, bottom: int) -> bytes:
        return b"".join([self.terrain.line(z, row, left, SEGMENT) for z in range(bottom, bottom + SEGMENT)])


class Blocks:
    """Immutable, and equal by content."""

    __slots__ = ("_hash", "changes", "original")

    def __init__(self, original: Segments, changes: PersistentMap[bytes]) -> None:
        self.original = original
        self.changes = changes
        self._hash = hash(changes)

    def at(self, spot: int) -> int:
        key = spot >> SEGMENT_BITS
        return (self.changes.get(key) or self.original[key])[spot & _LAST]

    def segment(self, key: int) -> bytes:
        return self.changes.get(key) or self.original[key]

    def upwards(self, spot: int) -> bytes:
        """The codes from a cell to the top of its segment."""
        return self.segment(spot >> SEGMENT_BITS)[spot & _LAST :]

    def highest_under(self, spot: int, down_to: int | None = None) -> int | None:
        """The spot of the first block under a cell. The caller may know that it is not below `down_to`."""
        if down_to is None:
            down_to = spot - z_of(spot) + self.original.terrain.lowest
        while spot > down_to:
            key = spot - 1 >> SEGMENT_BITS
            bottom = key << SEGMENT_BITS
            if filled := len(self.segment(key)[: spot - bottom].rstrip(b"\0")):
                return bottom + filled - 1
            spot = bottom
        return None

    def written(self, runs: Iterable[tuple[int, bytes]]) -> "Blocks":
        """With each run of codes written upwards from its spot, in order."""
        edited: dict[int, bytes] = {}
        for spot, codes in runs:
            while codes:
                key, offset = spot >> SEGMENT_BITS, spot & _LAST
                old, part = edited.get(key) or self.segment(key), codes[: SEGMENT - offset]
                edited[key] = old[:offset] + part + old[offset + len(part) :]
                spot, codes = spot + len(part), codes[len(part) :]
        original = self.original
        changes = {key: None if segment == original[key] else segment for key, segment in edited.items()}
        return Blocks(original, self.changes.changed(changes))

    def newcomers(self, key: int) -> list[int]:
        """The blocks of a segment that are in cells which the level had empty."""
        segment = self.changes.get(key)
        if segment is None or segment == _NO_BLOCKS:
            return []
        pairs = enumerate(zip(segment, self.original[key], strict=True), key << SEGMENT_BITS)
        return [spot for spot, (code, original) in pairs if code and not original]

    def displaced(self) -> Iterator[int]:
        for key, _ in self.changes.items():
            yield from self.newcomers(key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blocks) and self.changes == other.changes
