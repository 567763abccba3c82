"""A file that cannot be used is set aside, never written over."""

from pathlib import Path

from game.files import first_free, naming


def set_aside(path: Path) -> Path:
    """Rename `NAME` to the first free `NAME.kept-N`."""
    kept = first_free(path.parent, lambda number: f"{path.name}.kept-{number}")
    with naming(path):
        return path.rename(kept)
