"""Where the game's own files and the user's files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel and an executable carry the data inside the package; a checkout has it alongside.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

ASSETS = _DATA / "assets"
LEVELS = _DATA / "levels"


def user_folder() -> Path:
    """Holds saves, settings, the log and the user's own levels. It may not exist yet."""
    import platformdirs

    return Path(os.environ.get("HARDMODE_DATA") or platformdirs.user_data_dir("hardmode", appauthor=False))
