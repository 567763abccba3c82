"""Reading lines of words as rules.

term     = {NOT} word
list     = term {AND term}
sentence = list verb list {AND verb list}
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from game import limits
from game.modes.words.units import OPERATORS, is_noun

SHORTEST_SENTENCE = 3

#: The words in each cell of a row or a column. A cell with none is a gap.
Line = tuple[tuple[str, ...], ...]


class Rule(NamedTuple):
    """`others` is a NOT before the subject, and `denied` one before the target."""

    subject: str
    verb: str
    target: str
    others: bool = False
    denied: bool = False

    def __str__(self) -> str:
        return f"{'NOT ' * self.others}{self.subject} {self.verb} {'NOT ' * self.denied}{self.target}"


class Reading(NamedTuple):
    """`lit` holds the places in the line that are part of a sentence. `extra` is the work beyond one pass."""

    rules: tuple[Rule, ...]
    lit: frozenset[int]
    extra: int


class _Term(NamedTuple):
    word: str
    negated: bool
    start: int


def require_readable(extra: int) -> None:
    limits.require(extra, limits.EXTRA_READINGS, "extra readings of stacked or joined words")


def rules_of(lines: Iterable[Line]) -> list[Rule]:
    """A rule comes once for each unbroken run of words that states it."""
    rules: list[Rule] = []
    extra = 0
    for line in lines:
        reading = read(line)
        extra += reading.extra
        require_readable(extra)
        rules += reading.rules
    return rules


@lru_cache(8192)
def read(line: Line) -> Reading:
    rules: list[Rule] = []
    lit: set[int] = set()
    extra = 0
    for offset, run in _runs(line):
        extra += (_combinations(run) - 1) * len(run)
        require_readable(extra)
        stated: dict[Rule, None] = {}
        for words in product(*run):
            for places, subjects, predicates in _sentences(words):
                extra += (len(subjects) - 1) * (len(predicates) - 1)
                require_readable(extra)
                lit.update(offset + place for place in places)
                for subject, (verb, target) in product(subjects, predicates):
                    stated[Rule(subject.word, verb, target.word, subject.negated, target.negated)] = None
        rules += stated
    return Reading(tuple(rules), frozenset(lit), extra)


def _runs(line: Line) -> Iterator[tuple[int, list[list[str]]]]:
    """Each unbroken run that is long enough for a sentence, with its offset and each cell's distinct words."""
    offset = 0
    for filled, cells in groupby(line, bool):
        run = [sorted(set(words)) for words in cells]
        if filled and len(run) >= SHORTEST_SENTENCE:
            yield offset, run
        offset += len(run)


def _combinations(run: Sequence[Sequence[str]]) -> int:
    count = 1
    for words in run:
        count = min(count * len(words), limits.EXTRA_READINGS)
    return count


def _sentences(words: Sequence[str]) -> Iterator[tuple[range, list[_Term], list[tuple[str, _Term]]]]:
    start = 0
    while start < len(words):
        subjects, verb_at = _terms(words, start, is_noun)
        predicates, end = _predicates(words, verb_at) if subjects else ([], start)
        if predicates:
            yield range(start, end), subjects, predicates
            start = predicates[-1][1].start
        else:
            # Starting further into the same list, or the same run of NOTs, would fail in the same way.
            start = max(verb_at, _after_nots(words, start), start + 1)


def _predicates(words: Sequence[str], start: int) -> tuple[list[tuple[str, _Term]], int]:
    """Each verb with each of its targets, and where the last one ends."""
    predicates: list[tuple[str, _Term]] = []
    end = start
    while (verb := _word(words, start)) in ("IS", "HAS"):
        targets, after = _terms(words, start + 1, is_noun if verb == "HAS" else lambda word: word not in OPERATORS)
        if not targets:
            break
        predicates += [(verb, target) for target in targets]
        end, start = after, after + 1
        if _word(words, end) != "AND":
            break
    return predicates, end


def _terms(words: Sequence[str], start: int, fits: Callable[[str], bool]) -> tuple[list[_Term], int]:
    """The longest list of words that fit, and where it ends."""
    terms: list[_Term] = []
    end = start
    while (at := _after_nots(words, start)) < len(words) and fits(words[at]):
        terms.append(_Term(words[at], (at - start) % 2 == 1, start))
        end, start = at + 1, at + 2
        if _word(words, end) != "AND":
            break
    return terms, end


def _after_nots(words: Sequence[str], at: int) -> int:
    while _word(words, at) == "NOT":
        at += 1
    return at


def _word(words: Sequence[str], at: int) -> str:
    return words[at] if at < len(words) else ""


def spans_through(changed: Collection[int], words_at: Callable[[int], object], stride: int) -> Iterator[range]:
    """The stretches of rows and columns that must be read again once the words of these cells have changed."""
    for step in (1, stride):
        covered: set[int] = set()
        for cell in changed:
            if cell not in covered:
                first, past = cell, cell + step
                while first - step in changed or words_at(first - step):
                    first -= step
                while past in changed or words_at(past):
                    past += step
                span = range(first, past, step)
                if len(span) >= SHORTEST_SENTENCE:
                    covered.update(span)
                    yield span
