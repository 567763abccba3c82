"""Searching a level: first for any win, by trying what is new, and then briefly for the shortest.

A walk changes nothing but the walker's cell, so a move is a walk and then one step that does more.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from math import inf, log

from game.budget import Budget
from game.modes.words.rules import ACTIONS, WordsRules
from game.modes.words.state import State
from game.modes.words.units import Stack, is_noun, words_in
from game.modes.words.walking import Walks
from game.play.mode import PLAYING, WON, Finding, Verdict
from game.play.persistent import PersistentMap
from game.play.search import best_first, polished

# A board takes a few kilobytes, so this comes long before the general limit on states.
_MOST_BOARDS = 400_000
# How many steps longer a play may be, and still be tried first for being newer.
_NOVELTY_IN_STEPS = 40

Moves = Iterator[tuple[Sequence[str], State]]


def search(rules: WordsRules, state: State, budget: Budget) -> Finding:
    return polished(any_win(rules, state, budget), partial(shortest_win, rules, state), budget)


def any_win(rules: WordsRules, state: State, budget: Budget) -> Finding:
    """Leaves out no position, so it also proves a level unwinnable."""
    explorer = _Explorer(rules, budget)
    return explorer.checked(
        best_first(state, explorer.new_moves, _is_won, explorer.budget, key=rules.key, estimate=explorer.staleness)
    )


def shortest_win(rules: WordsRules, state: State, budget: Budget) -> Finding:
    explorer = _Explorer(rules, budget)
    found = best_first(state, explorer.moves, _is_won, explorer.budget, key=rules.key)
    return explorer.checked(found._replace(shortest=found.verdict is Verdict.WINNABLE))


def _is_won(state: State) -> bool:
    return state.status is WON


class _Explorer:
    def __init__(self, rules: WordsRules, budget: Budget) -> None:
        self._rules = rules
        self.budget = budget.part(budget.seconds_left())
        self._outcomes: dict[Hashable, State] = {}
        self._met: set[Hashable] = set()
        self._flooded: dict[tuple[PersistentMap[Stack], Hashable], set[int]] = {}
        self._sightings: Counter[int] = Counter()
        self._cut_short = False

    def checked(self, found: Finding) -> Finding:
        """A search that was stopped inside a move has proved nothing."""
        if not self._cut_short:
            return found
        return found._replace(shortest=False) if found.verdict is Verdict.WINNABLE else Finding(Verdict.UNKNOWN)

    def moves(self, state: State) -> Moves:
        return self._moves(state, Walks(state))

    def new_moves(self, state: State) -> Moves:
        """Moves to positions not met before, from one that no earlier position could have walked to."""
        flooded = self._flooded.setdefault((state.changes, state.walker), set())
        if state.cell in flooded:
            return
        walks = Walks(state)
        for actions, after in self._moves(state, walks):
            if (key := self._rules.key(after)) not in self._met:
                self._met.add(key)
                yield actions, after
        flooded.update(walks.reached)

    def _moves(self, state: State, walks: Walks) -> Moves:
        steps = walks.flood() if state.walker else ((state.cell, action, False) for action in ACTIONS)
        for count, (cell, action, is_walk) in enumerate(steps, 1):
            if max(len(self._outcomes), len(self._met)) > _MOST_BOARDS or (count % 64 == 0 and self.budget.spent()):
                self._cut_short = True
                self.budget.cancel()
                return
            if not is_walk:
                after = self._outcome(state, cell, action)
                if _is_won(after) or (after.status is PLAYING and after.active_cells()):
                    yield [*walks.way_to(cell), action], after

    def _outcome(self, state: State, cell: int, action: str) -> State:
        """Positions that differ only in the walker's cell share their pushes."""
        if not state.walker:
            return self._rules.step(state, action)
        key = state.changes, state.walker, cell, action
        if (after := self._outcomes.get(key)) is None:
            after = self._outcomes[key] = self._rules.step(state.walked_to(cell), action)
        return after

    def staleness(self, state: State) -> float:
        """Low for a position that puts some unit in a new place, among those with its rules and half-made rules."""
        if _is_won(state):
            return -inf
        changes = dict(state.changes.items())
        census = sum(len(stack) - len(state.board.stack(cell)) for cell, stack in changes.items())
        setting = hash((frozenset(state.laws.written()), census + bool(state.walker)))
        phrases = hash(frozenset(_phrases(state, changes)))
        cells = (*changes, *state.active_cells())
        placings = {hash((setting, cell, unit.kind)) for cell in cells for unit in state.stack(cell)}
        with_phrases = {placing ^ phrases for placing in placings}
        self._sightings.update([*placings, *with_phrases, setting ^ phrases])
        count = self._sightings.__getitem__
        rarest = min(map(count, placings)) * min(map(count, with_phrases))
        return _NOVELTY_IN_STEPS * log(rarest**2 * count(setting ^ phrases))


def _phrases(state: State, changes: dict[int, Stack]) -> Iterator[tuple[str, str, int]]:
    """Halves of sentences that moved words have made: a word next to IS, on a side where it could be read."""
    for cell, stack in changes.items():
        for word in words_in(stack):
            for step in (1, state.board.stride):
                pairs = [(word, other) for other in words_in(state.ground(cell + step))]
                pairs += [(other, word) for other in words_in(state.ground(cell - step))]
                yield from ((a, b, step) for a, b in pairs if (a == "IS" != b) or (b == "IS" and is_noun(a)))
