"""The errors that users see. Each message is one sentence that names its place."""

from collections.abc import Iterable
from typing import NamedTuple


class InputError(Exception):
    """A file, formula or request that cannot be used."""


class LimitError(InputError):
    """Input past one of the limits in `game.limits`."""


class Problem(NamedTuple):
    """One thing wrong with a map. `cell` is (column, row) in Tiled's coordinates."""

    text: str
    layer: str | None = None
    cell: tuple[int, int] | None = None

    def __str__(self) -> str:
        place = [] if self.layer is None else [f"layer {self.layer!r}"]
        if self.cell is not None:
            place.append(f"cell {self.cell[0]},{self.cell[1]}")
        return f"{', '.join(place)}: {self.text}" if place else self.text


class MapError(InputError):
    """A map that is no level. The message gives the first problem; `problems` has them all."""

    def __init__(self, problems: str | Iterable[Problem], source: str = "") -> None:
        self.problems = [Problem(problems)] if isinstance(problems, str) else list(problems)
        others = len(self.problems) - 1
        more = f" (and {others} more; `hardmode check` lists them)" if others else ""
        super().__init__(f"{source}{': ' if source else ''}{self.problems[0]}{more}")


def quoted(text: object, longest: int = 40) -> str:
    """Users' text inside a message: on one line, and short."""
    text = str(text)
    return repr(text if len(text) <= longest else text[:longest] + "…")


def counted(amount: int, things: str) -> str:
    """`things` is a plural that ends in s."""
    return f"{amount} {things.removesuffix('s') if amount == 1 else things}"
