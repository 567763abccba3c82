"""The rules in force, and what they make of each noun."""

from collections.abc import Iterator, Mapping, Sequence

from game.modes.words.grammar import Rule
from game.modes.words.units import CHANGING, EDGE, PROPERTIES, PUSH, STOP, TEXT, Stack

# Rules about NOT a noun are filed together, under a name that no word has.
_OTHERS = ""
_UNWRITTEN = Rule(TEXT, "IS", "PUSH")


class Laws(dict[str, int]):
    """Each noun's traits, worked out when first asked for. `STOP` is left out where `PUSH` overrides it."""

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[str, Mapping[Rule, int]]) -> None:
        """`counts` holds, by subject, how often each rule is written."""
        self._counts = counts
        self[EDGE.noun] = STOP

    def __missing__(self, noun: str) -> int:
        granted, denied = self._targets(noun, "IS")
        traits = sum([PROPERTIES.get(target, 0) for target in granted])
        if noun in denied or (noun not in granted and not granted <= PROPERTIES.keys()):
            traits |= CHANGING
        traits = self[noun] = traits & ~STOP if traits & PUSH else traits
        return traits

    def of_stack(self, stack: Stack) -> int:
        traits = 0
        for unit in stack:
            traits |= self[unit.noun]
        return traits

    def becomes(self, noun: str) -> list[str]:
        """The nouns that take the place of one that is `CHANGING`."""
        granted, denied = self._targets(noun, "IS")
        return [] if noun in denied else sorted(granted - PROPERTIES.keys())

    def drops(self, noun: str) -> list[str]:
        return sorted(self._targets(noun, "HAS")[0])

    def _targets(self, noun: str, verb: str) -> tuple[set[str], set[str]]:
        """What the noun is or has, and what it is denied."""
        rules = [*self._counts.get(noun, ())]
        if noun == TEXT:
            rules.append(_UNWRITTEN)
        elif _OTHERS in self._counts:
            rules += [rule for rule in self._counts[_OTHERS] if rule.subject != noun]
        granted: set[str] = set()
        denied: set[str] = set()
        for rule in rules:
            if rule.verb == verb:
                (denied if rule.denied else granted).add(rule.target)
        return granted - denied, denied

    def written(self) -> Iterator[Rule]:
        for rules in self._counts.values():
            yield from rules

    def is_cancelled(self, rule: Rule) -> bool:
        return not (rule.others or rule.denied) and rule.target in self._targets(rule.subject, rule.verb)[1]

    def amended(self, removed: Sequence[Rule], added: Sequence[Rule]) -> "Laws":
        touched: dict[str, dict[Rule, int]] = {}
        for change, rules in ((1, added), (-1, removed)):
            for rule in rules:
                subject = _OTHERS if rule.others else rule.subject
                if subject not in touched:
                    touched[subject] = dict(self._counts.get(subject, {}))
                if count := touched[subject].pop(rule, 0) + change:
                    touched[subject][rule] = count
        return Laws({**self._counts, **touched})
