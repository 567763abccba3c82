"""A file that cannot be used is set aside, never written over."""

from itertools import count
from pathlib import Path

from game.files import naming


def set_aside(path: Path) -> Path:
    """Rename `NAME` to the first free `NAME.kept-N`."""
    kept = next(name for n in count(1) if not (name := path.with_name(f"{path.name}.kept-{n}")).exists())
    with naming(path):
        return path.rename(kept)
