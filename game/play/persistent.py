"""A mapping that is copied in constant time, so that a pure step costs only what it changes."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, Generic, TypeVar

V = TypeVar("V", bound=Hashable)

# 64 shelves of 64 dicts. A prime below 4096 spreads the columns of a grid as well as its rows.
_PRIME = 4093
_NO_SHELVES: list[list[dict[int, Any]]] = [[{}] * 64] * 64


class PersistentMap(Generic[V]):
    """Integer keys to values other than None. Immutable, hashable, and equal by content."""

    __slots__ = ("_hash", "_shelves")

    def __init__(self, shelves: list[list[dict[int, V]]] = _NO_SHELVES, content_hash: int = 0) -> None:
        self._shelves = shelves
        self._hash = content_hash

    def get(self, key: int) -> V | None:
        slot = key % _PRIME
        return self._shelves[slot >> 6][slot & 63].get(key)

    def changed(self, changes: Mapping[int, V | None]) -> "PersistentMap[V]":
        """A copy with these entries set; None removes one."""
        old, content_hash = self._shelves, self._hash
        shelves = old.copy()
        for key, value in changes.items():
            high, low = divmod(key % _PRIME, 64)
            shelf = shelves[high]
            if shelf is old[high]:
                shelf = shelves[high] = shelf.copy()
            bucket = shelf[low]
            if bucket is old[high][low]:
                bucket = shelf[low] = bucket.copy()
            if (previous := bucket.pop(key, None)) is not None:
                content_hash -= hash((key, previous))
            if value is not None:
                bucket[key] = value
                content_hash += hash((key, value))
        return PersistentMap(shelves, content_hash)

    def items(self) -> Iterator[tuple[int, V]]:
        for shelf in self._shelves:
            if shelf is not _NO_SHELVES[0]:
                for bucket in filter(None, shelf):
                    yield from bucket.items()

    def differences(self, other: "PersistentMap[V]") -> Iterator[int]:
        """The keys whose values differ. Between a map and one made from it, this costs what changed."""
        for mine, theirs in zip(self._shelves, other._shelves, strict=True):
            if mine is not theirs:
                for own, their in zip(mine, theirs, strict=True):
                    if own is not their:
                        yield from {key for key, _ in own.items() ^ their.items()}

    def __hash__(self) -> int:
        return hash(self._hash)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PersistentMap) and self._hash == other._hash and self._shelves == other._shelves
