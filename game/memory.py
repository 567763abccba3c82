"""Building large plain data without the cycle collector, which would walk it again and again as it grows."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nearly halves the time that a map with many objects takes to read or write."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def exempt_from_collection() -> None:
    """Hide all that is alive now from the collector, whose walk through a large level takes several frames.

    What was hidden by the last call and has died since is freed first.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
