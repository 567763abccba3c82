import pygame
import pytest

from tests.ui.harness import Harness


@pytest.fixture
def start(monkeypatch):
    """Starts the game with no real display, as often as a test likes."""
    started = []
    # tests/store covers the disk; here, waiting for it only costs time.
    monkeypatch.setattr("os.fsync", lambda descriptor: None)

    def start(size=(1280, 720)):
        started.append(Harness(size))
        return started[-1]

    yield start
    for harness in started:
        harness.quit()
    pygame.display.quit()


@pytest.fixture
def ui(start):
    return start()
