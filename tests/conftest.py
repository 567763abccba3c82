import os

import pytest

os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SDL_VIDEODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes a real player's saves."""
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("HARDMODE_DATA", str(folder))
    return folder
