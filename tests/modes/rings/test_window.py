import pytest

import game
from game.jobs import save_level
from game.maps.level import Box
from tests.modes.rings.worlds import level

# Walls and the ends of vines stop the hero wherever a key is due, so no press needs timing.
FACES = """
    ........ ........ ........ ........
    ........ .......* ........ ........
    ........ .....vvv ........ ........
    ........ .....v## ........ ........
    T.....#. .....v#. ........ ........
    ##...### ..#####. ........ ........
"""


@pytest.mark.slow
def test_a_level_is_won_with_real_keys(screen, tmp_path):
    path = tmp_path / "level.tmx"
    save_level(level(FACES, (0, 4), [Box(2, 5, 3, 1)], {(0, 4): 1}), path)
    with screen.game("play", path, data=tmp_path / "data") as window:
        window.key("x")
        window.settle(1)
        window.hold("Right", seconds=2.5)
        window.key("e")
        window.settle(1)
        window.down("Up", "Right")
        (win,) = window.wait_for_win()
        window.up("Up", "Right")
    assert game.replay(path, win).result == "won"
