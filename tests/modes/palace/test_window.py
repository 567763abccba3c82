"""A small palace, won in the real window with real keys."""

import game
from game.jobs import save_level
from tests.modes.palace.sketch import sketch
from tests.window.driver import wait_until

PORCH = """
    #OO######
    #.......#
    #.......#
    #...y.Y.#
    ######PP#
"""
HALL = """
    #OO#####
    #......#
    #.....F#
    #....###
    #....###
    ########
"""


def test_running_a_switch_a_pipe_and_a_jump_win(screen, tmp_path):
    """Walls stop the hero in the right places, so the keys need no timing."""
    path = tmp_path / "porch.tmx"
    save_level(sketch(PORCH, HALL, pipes=[((6, 4), (11, 0))]), path)
    with screen.game("play", path, data=tmp_path / "data") as window:
        window.down("Right", "Down")
        wins = wait_until(lambda: window.hold("space", seconds=0.3) or window.settle(0.7) or window.wins())
        window.up("Right", "Down")
    assert game.replay(path, wins[0]).result == "won"
    assert "RDJ" in wins[0].read_text()
