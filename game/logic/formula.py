"""A formula in conjunctive normal form.

A *variable* is a positive integer, a *literal* is a variable or its negative, and a *clause* is a
tuple of literals of which one must be true. An *assignment* is the set of literals that are true.
"""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from game.errors import InputError

Clause = tuple[int, ...]
Assignment = frozenset[int]

_LONGEST_NAME = 80


@dataclass(frozen=True)
class Formula:
    clauses: tuple[Clause, ...]
    names: Mapping[int, str] = field(default_factory=dict, hash=False)
    declared_variables: int = field(default=0, compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    #: The file that it was read from, which no output may replace.
    path: Path | None = field(default=None, compare=False)

    @classmethod
    def of(cls, *clauses: Iterable[int]) -> "Formula":
        formula = cls(tuple(tuple(map(operator.index, clause)) for clause in clauses))
        if 0 in formula.variables[:1]:
            raise InputError("0 is not a literal: variables are numbered from 1")
        return formula

    @cached_property
    def variables(self) -> tuple[int, ...]:
        """Those that occur in a clause, rising."""
        return tuple(sorted({abs(literal) for clause in self.clauses for literal in clause}))

    @property
    def variable_count(self) -> int:
        """As DIMACS counts: declared variables count even when unused."""
        return max(self.declared_variables, *self.variables[-1:], 0)

    @cached_property
    def compact(self) -> "Formula":
        """The same formula on the variables 1..n, each named as it is here. Levels are built from this."""
        renumbered = {variable: index for index, variable in enumerate(self.variables, 1)}
        renumbered |= {-variable: -index for variable, index in renumbered.items()}
        return Formula(
            tuple(tuple(renumbered[literal] for literal in clause) for clause in self.clauses),
            {index: self.name(variable) for index, variable in enumerate(self.variables, 1)},
        )

    def original(self, compact_literal: int) -> int:
        """A literal of `compact` in this formula's numbering."""
        variable = self.variables[abs(compact_literal) - 1]
        return variable if compact_literal > 0 else -variable

    def name(self, literal: int) -> str:
        """For display, so a very long name is cut short."""
        name = self.names.get(abs(literal), f"x{abs(literal)}")
        return ("¬" if literal < 0 else "") + (name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…")

    def clause_text(self, clause: Clause) -> str:
        return " ∨ ".join(map(self.name, clause)) or "⊥"

    def complete(self, literals: Iterable[int]) -> Assignment:
        """`literals`, with every variable that they leave open set to false."""
        true = set(literals)
        return frozenset(variable if variable in true else -variable for variable in self.variables)

    def satisfied_by(self, literals: Iterable[int]) -> bool:
        true = set(literals)
        return not any(true.isdisjoint(clause) for clause in self.clauses)


def distinct(clause: Clause) -> Clause:
    """Without repeats, in order of first appearance."""
    return tuple(dict.fromkeys(clause))
