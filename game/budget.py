"""How long work may go on."""

import math
import time
from collections.abc import Callable


class Budget:
    """A deadline that another thread can bring forward. Long work polls `spent` and gives up."""

    def __init__(self, seconds: float = math.inf, report: Callable[[str], None] | None = None) -> None:
        self._deadline = time.monotonic() + seconds
        self._report = report
        self._whole: Budget | None = None

    def part(self, seconds: float) -> "Budget":
        """At most `seconds` of this budget; cancelling this one ends the part too."""
        part = Budget(seconds, self._report)
        part._whole = self
        return part

    def cancel(self) -> None:
        self._deadline = -math.inf

    def seconds_left(self) -> float:
        own = self._deadline - time.monotonic()
        return own if self._whole is None else min(own, self._whole.seconds_left())

    def spent(self) -> bool:
        return self.seconds_left() <= 0

    def report(self, progress: str) -> None:
        if self._report:
            self._report(progress)
