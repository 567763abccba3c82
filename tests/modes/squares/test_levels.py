import pytest

import game
from game.play.mode import Verdict
from tests.modes.squares.ideas import verdict_without
from tests.support import ROOT

FOLDER = ROOT / "levels" / "squares"
LESSONS = [
    ("01-first-steps", "a click"),
    ("02-a-friendly-shove", "a push"),
    ("03-round-the-bend", "a turn"),
    ("04-convoy", "a line pushed"),
    ("05-change-of-heart", "a pushed square turned"),
    ("06-there-and-back", "leaving home"),
    ("07-off-the-edge", "a helper's click"),
    ("07-off-the-edge", "leaving the tiles"),
]


@pytest.mark.parametrize(("name", "idea"), LESSONS)
def test_a_lesson_cannot_be_won_without_its_idea(name, idea):
    assert verdict_without(game.load(FOLDER / f"{name}.tmx"), idea) is Verdict.UNWINNABLE


@pytest.mark.parametrize("idea", [idea for _, idea in LESSONS[1:]])
def test_the_first_level_needs_none_of_the_later_ideas(idea):
    assert verdict_without(game.load(FOLDER / "01-first-steps.tmx"), idea) is Verdict.WINNABLE


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.tmx"))[:10], ids=lambda path: path.stem)
def test_par_is_the_shortest_win(path):
    puzzle = game.load(path)
    solved = game.solve(puzzle, search=True)
    assert (solved.length, solved.shortest) == (puzzle.level.properties["par"], True)
