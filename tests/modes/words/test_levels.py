"""The designed levels need their ideas, and their pars hold."""

import pytest

import game
from game.budget import Budget
from game.modes.words.rules import WordsRules
from game.modes.words.search import any_win, shortest_win
from game.modes.words.units import OPERATORS, PROPERTIES, TEXT
from game.play.mode import Verdict
from tests.modes.words.boards import rules_in
from tests.support import ROOT, without

DESIGNED = sorted((ROOT / "levels" / "words").glob("*.tmx"))[:10]


class Forbidding(WordsRules):
    """Refuses every step that would use an idea."""

    def __init__(self, level, uses_idea):
        super().__init__(level)
        self.uses_idea = uses_idea

    def step(self, state, action):
        after = super().step(state, action)
        return state if self.uses_idea(after) else after


def writing(rule):
    return lambda state: rule in rules_in(state)


def moving_an_acorn(state):
    return any(unit.kind == "acorn" for _, stack in state.changes.items() for unit in stack)


@pytest.mark.parametrize(
    ("number", "uses_idea"),
    [
        (1, moving_an_acorn),
        (2, lambda state: "THORN IS DEFEAT" not in rules_in(state)),
        (3, writing("NEST IS WIN")),
        (4, writing("FROG IS YOU")),
        (5, writing("POT IS BELL")),
        (6, writing("SNAIL IS MOVE")),
        (7, writing("OWL IS NOT MELT")),
        (8, writing("POT HAS POT")),
        (8, writing("POT HAS BELL")),
        (9, writing("TEXT IS FLOAT")),
        (9, writing("NEST IS FLOAT")),
    ],
)
def test_a_level_cannot_be_won_without_its_idea(number, uses_idea):
    rules = Forbidding(game.load(DESIGNED[number - 1]).level, uses_idea)
    assert any_win(rules, rules.start(), Budget(120)).verdict is Verdict.UNWINNABLE


@pytest.mark.parametrize("path", DESIGNED, ids=lambda path: path.stem)
def test_the_recorded_win_makes_par(path):
    puzzle = game.load(path)
    replayed = game.replay(puzzle, path.with_suffix(".replay"))
    assert (replayed.result, replayed.length) == ("won", puzzle.level.properties["par"])


@pytest.mark.slow
@pytest.mark.parametrize("path", DESIGNED, ids=lambda path: path.stem)
def test_no_win_is_under_par(path):
    puzzle = game.load(path)
    found = shortest_win(puzzle.rules, puzzle.rules.start(), Budget(600))
    assert (found.shortest, len(found.actions)) == (True, puzzle.level.properties["par"])


@pytest.mark.slow
@pytest.mark.parametrize("cell", [(4, 5), (4, 7), (4, 4)], ids=["MOVE", "OWL", "NOT"])
def test_the_finale_cannot_be_won_without_any_one_of_its_loose_words(cell):
    """With all three on the board there are too many positions to search out."""
    rules = WordsRules(without(game.load(DESIGNED[9]).level, lambda placed: placed.cell == cell))
    assert any_win(rules, rules.start(), Budget(600)).verdict is Verdict.UNWINNABLE


@pytest.mark.slow
def test_search_wins_the_finale():
    rules = game.load(DESIGNED[9]).rules
    assert any_win(rules, rules.start(), Budget(120)).verdict is Verdict.WINNABLE


def test_the_levels_use_the_whole_language():
    used = {placed.piece.text("text") for path in DESIGNED for placed in game.load(path).level.pieces("word")}
    assert used >= {TEXT, *OPERATORS, *PROPERTIES}
