"""Notices when a designer saves the map that is being played."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from game.errors import InputError
from game.ui.task import Task

T = TypeVar("T")


class Reloader(Generic[T]):
    def __init__(self, path: Path, load: Callable[[], T]) -> None:
        self._path, self._load = path, load
        self._stamp = self._stamp_now()
        self._task: Task[T] | None = None
        #: What is wrong with the file as last saved.
        self.error: InputError | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def _stamp_now(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def poll(self) -> T | None:
        """The newly loaded level, once, if the file has changed and is sound."""
        if self._task is None:
            if (stamp := self._stamp_now()) not in (None, self._stamp):
                self._stamp, self._task = stamp, Task(lambda budget: self._load())
        elif self._task.done:
            task, self._task, self.error = self._task, None, None
            try:
                return task.result()
            except InputError as error:
                self.error = error
        return None
