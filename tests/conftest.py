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


@pytest.fixture(scope="module")
def screen():
    """A display of its own for the real window; see tests/window/driver.py."""
    from tests.window import driver

    if not driver.HAS_TOOLS:
        pytest.skip("needs Xvfb, xdotool and openbox")
    with driver.display() as display:
        yield display
