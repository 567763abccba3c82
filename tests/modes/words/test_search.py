import pytest

from game.budget import Budget
from game.modes.words.rules import ACTIONS, WordsRules
from game.modes.words.search import search
from game.play.mode import PLAYING, WON, Verdict
from game.play.search import best_first
from tests.modes.words.boards import after, level_from

LEVELS = {
    "a word to push": ["OWL IS YOU . .", "NEST IS . . .", ". . . WIN .", "owl . . . nest"],
    "a word in a corner": ["OWL IS YOU WIN", ". owl . nest", "NEST IS . ."],
    "two owls": ["OWL IS YOU . .", "owl thorn . owl .", "THORN IS DEFEAT nest .", "NEST IS WIN . ."],
    "a snail to wait for": ["snail WIN . . .", "HEDGE IS STOP hedge hedge", "OWL IS YOU owl nest", "SNAIL IS MOVE"],
    "starting on an ember": ["OWL IS YOU .", "ember+owl . WIN .", "EMBER IS HOT .", "EMBER IS . ."],
}


@pytest.mark.parametrize("rows", LEVELS.values(), ids=LEVELS)
def test_search_agrees_with_single_steps(rows):
    rules = WordsRules(level_from(rows))

    def steps(state):
        return (([action], rules.step(state, action)) for action in ACTIONS if state.status is PLAYING)

    plain = best_first(rules.start(), steps, lambda state: state.status is WON, Budget(60), key=rules.key)
    found = search(rules, rules.start(), Budget(60))
    assert (found.verdict, len(found.actions)) == (plain.verdict, len(plain.actions))
    assert found.shortest == (after(rows, found.actions).status is WON) == (plain.verdict is Verdict.WINNABLE)


def test_a_search_that_runs_out_of_time_claims_nothing():
    rules = WordsRules(level_from(LEVELS["a word in a corner"]))
    assert search(rules, rules.start(), Budget(0)).verdict is Verdict.UNKNOWN
