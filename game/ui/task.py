"""Work off the main thread, so that the window never waits."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Generic, TypeVar

from game.budget import Budget

T = TypeVar("T")


class Task(Generic[T]):
    def __init__(self, work: Callable[[Budget], T], seconds: float = math.inf) -> None:
        self.progress = ""
        self._budget = Budget(seconds, self._note)
        self._future: Future[T] = Future()
        Thread(target=self._run, args=(work,), daemon=True).start()

    def _note(self, progress: str) -> None:
        self.progress = progress

    def _run(self, work: Callable[[Budget], T]) -> None:
        try:
            self._future.set_result(work(self._budget))
        except Exception as error:
            self._future.set_exception(error)

    @property
    def done(self) -> bool:
        return self._future.done()

    def result(self) -> T:
        """Raises here whatever the work raised."""
        return self._future.result()

    def cancel(self) -> None:
        self._budget.cancel()
