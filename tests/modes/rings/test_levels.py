import pytest

import game
from game.budget import Budget
from game.modes.platformer.body import STAND
from game.modes.platformer.buttons import PULL
from game.modes.rings.rules import RingsRules
from game.modes.rings.search import search
from game.play.mode import Verdict
from game.play.recordings import played_actions
from game.play.replay_file import read_replay
from tests.modes.platformer.comfort import unforgiven
from tests.modes.rings.worlds import under
from tests.support import ROOT

DESIGNED = {int(path.name[:2]): path for path in sorted((ROOT / "levels" / "rings").glob("*.tmx"))[:10]}


def refusing(refused):
    """Rules under which `refused(rules, state, request)` asks for nothing."""

    class Refusing(RingsRules):
        def asked(self, state, request):
            return None if refused(self, state, request) else super().asked(state, request)

    return Refusing


def without_ring(ring):
    return refusing(lambda rules, state, request: request == PULL and rules.ring_at_hand(state) == ring)


class WaterResettingRings(RingsRules):
    def ashore(self, turns):
        return super().ashore(bytes(len(turns)))


NO_CAMERA = refusing(lambda rules, state, request: request != PULL)
IDEAS = {
    "the camera": (NO_CAMERA, [1, 6, 8, 9, 10]),
    "a turn away from the shore": (refusing(lambda rules, state, request: state.body.x > 4 * 32), [2]),
    "a turn on a vine": (refusing(lambda rules, state, request: state.body.mode != STAND), [3, 10]),
    "a turn from the star side": (refusing(lambda rules, state, request: state.picture.camera == 3), [4]),
    "ring A": (without_ring(0), [5, 6, 7, 8, 9, 10]),
    "ring B": (without_ring(1), [8, 9, 10]),
    "ring C": (without_ring(2), [10]),
    "rings that keep their turns in a fall": (WaterResettingRings, [7]),
}


@pytest.mark.parametrize(
    ("number", "rules_class"),
    [
        pytest.param(number, rules, id=f"{number}-{idea}")
        for idea, (rules, levels) in IDEAS.items()
        for number in levels
    ],
)
def test_a_level_cannot_be_won_without_its_idea(number, rules_class):
    rules = under(rules_class, game.load(DESIGNED[number])).rules
    assert search(rules, rules.start(), Budget(120)).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("number", range(1, 11))
def test_the_recorded_win_is_comfortable(number):
    puzzle = game.load(DESIGNED[number])
    assert unforgiven(puzzle, played_actions(read_replay(DESIGNED[number].with_suffix(".replay")), puzzle)) == []


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 11))
def test_search_wins_the_level(number):
    assert game.solve(DESIGNED[number]).result == "winnable"


def test_the_comfort_check_catches_a_win_that_is_frame_exact():
    puzzle = game.load(DESIGNED[2])
    assert unforgiven(puzzle, search(puzzle.rules, puzzle.rules.start(), Budget(60)).actions)
