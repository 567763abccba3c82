"""Keeping surfaces within a bound on their memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")


class SurfaceCache:
    """Drops the least recently used surfaces once they hold more than `pixels` together."""

    def __init__(self, pixels: int) -> None:
        self._room = pixels
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, key: Hashable) -> Surface | None:
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
        return surface

    def put(self, key: Hashable, surface: Surface) -> Surface:
        if (replaced := self._surfaces.pop(key, None)) is not None:
            self._room += _weight(replaced)
        self._surfaces[key] = surface
        self._room -= _weight(surface)
        while self._room < 0 and len(self._surfaces) > 1:
            self._room += _weight(self._surfaces.popitem(last=False)[1])
        return surface


def _weight(surface: Surface) -> int:
    return surface.width * surface.height + 100


def cached_surface(draw: Callable[P, Surface]) -> Callable[P, Surface]:
    """Remembers what a function of hashable arguments drew. Callers must not change the result."""
    cache = SurfaceCache(12_000_000)

    @wraps(draw)
    def cached(*args: P.args, **kwargs: P.kwargs) -> Surface:
        key = (args, *kwargs.items())
        found = cache.get(key)
        return cache.put(key, draw(*args, **kwargs)) if found is None else found

    return cached
