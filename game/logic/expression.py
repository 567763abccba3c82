"""Formulas as people type them: `(a | b) & (~a | c)`, in ASCII, words or logic symbols.

Anything that is not already in CNF is multiplied out, so the variables are exactly those typed.
"""

import re
from typing import NamedTuple

from game import limits
from game.errors import InputError, quoted
from game.logic.formula import Clause, Formula

_SPELLINGS = {
    "iff": ("<->", "<=>", "↔", "⇔"),
    "implies": ("->", "=>", "→", "⇒"),
    "or": ("||", "|", "\\/", "∨", "+"),
    "and": ("&&", "&", "/\\", "∧", "*"),
    "not": ("~", "!", "-", "¬", "−"),
    "true": ("⊤",),
    "false": ("⊥",),
    "(": ("[",),
    ")": ("]",),
}
_MEANINGS = {spelling: meaning for meaning, others in _SPELLINGS.items() for spelling in (meaning, *others)}
_TOKEN = re.compile("|".join([r"\w+", *map(re.escape, _MEANINGS), r"\S"]))


class _Node(NamedTuple):
    """An operator and its operands, or a variable alone."""

    operator: str
    operands: tuple["_Node", ...] = ()
    variable: int = 0


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [(match[0], match.start() + 1) for match in _TOKEN.finditer(text)]
        self.tokens.append(("", len(text) + 1))
        self.position = 0
        self.depth = 0
        self.variables: dict[str, int] = {}

    def ahead(self) -> str | None:
        return _MEANINGS.get(self.tokens[self.position][0].lower())

    def take(self, meaning: str) -> bool:
        found = self.ahead() == meaning
        self.position += found
        return found

    def expected(self, what: str) -> InputError:
        token, column = self.tokens[self.position]
        if token in ("'", "’", "′"):
            return InputError(f"column {column}: a prime could mean a new variable or a negation; write a2 or ~a")
        return InputError(f"column {column}: expected {what}, not {quoted(token) if token else 'the end'}")

    def whole(self) -> _Node:
        node = self.conditional()
        if self.tokens[self.position][0]:
            raise self.expected("& or |")
        return node

    def conditional(self) -> _Node:
        self.depth += 1
        limits.require(self.depth, limits.NESTING, "levels of nesting")
        node = self.implication()
        if self.take("iff"):
            node = _Node("iff", (node, self.conditional()))
        self.depth -= 1
        return node

    def implication(self) -> _Node:
        parts = [self.disjunction()]
        while self.take("implies"):
            parts.append(self.disjunction())
        return _Node("or", (*(_Node("not", (part,)) for part in parts[:-1]), parts[-1]))

    def disjunction(self) -> _Node:
        parts = [self.conjunction()]
        while self.take("or"):
            parts.append(self.conjunction())
        return _Node("or", tuple(parts))

    def conjunction(self) -> _Node:
        parts = [self.term()]
        # Brackets side by side, as in (a|b)(c), are a conjunction.
        while self.take("and") or (self.ahead() == "(" and self.tokens[self.position - 1][0] in ")]"):
            parts.append(self.term())
        return _Node("and", tuple(parts))

    def term(self) -> _Node:
        negated = False
        while self.take("not"):
            negated = not negated
        node = self.atom()
        return _Node("not", (node,)) if negated else node

    def atom(self) -> _Node:
        if self.take("true"):
            return _Node("and")
        if self.take("false"):
            return _Node("or")
        if self.take("("):
            node = _Node("or") if self.ahead() == ")" else self.conditional()
            if not self.take(")"):
                raise self.expected("&, | or )")
            return node
        name = self.tokens[self.position][0]
        if self.ahead() or not re.match(r"\w", name):
            raise self.expected("a variable")
        self.position += 1
        return _Node("variable", variable=self.variables.setdefault(name, len(self.variables) + 1))


class _Expander:
    """Multiplies out, and counts its work so that an exponential expression is refused early."""

    def __init__(self) -> None:
        self.work = 0

    def spend(self, amount: int) -> None:
        self.work += amount
        limits.require(self.work, 4 * limits.LITERALS, "steps to multiply the formula out")

    def clauses(self, node: _Node, sign: int) -> list[Clause]:
        while node.operator == "not" or len(node.operands) == 1:
            sign = -sign if node.operator == "not" else sign
            node = node.operands[0]
        self.spend(1)
        if node.operator == "variable":
            return [(sign * node.variable,)]
        if node.operator == "iff":
            left, right = node.operands
            forward = self.product([self.clauses(left, -1), self.clauses(right, sign)])
            return forward + self.product([self.clauses(left, 1), self.clauses(right, -sign)])
        parts = [self.clauses(operand, sign) for operand in node.operands]
        if (node.operator == "and") == (sign > 0):
            return [clause for part in parts for clause in part]
        return self.product(parts)

    def product(self, parts: list[list[Clause]]) -> list[Clause]:
        clauses: list[Clause] = [()]
        for part in parts:
            self.spend(len(part) * sum(map(len, clauses)) // 8 + len(clauses) * sum(len(c) + 1 for c in part))
            clauses = [start + end for start in clauses for end in part]
        return clauses


def parse_expression(text: str) -> Formula:
    """Variables are numbered as they first appear, except that x3 (or plain 3) stays variable 3."""
    limits.require(len(text), limits.LITERALS, "characters")
    parser = _Parser(text)
    clauses = _Expander().clauses(parser.whole(), 1)
    limits.require(sum(len(clause) + 1 for clause in clauses), limits.LITERALS, "literals and clauses")
    names = {variable: name for name, variable in parser.variables.items()}
    if any(all(re.fullmatch(f"{x}[1-9][0-9]{{0,8}}", name) for name in names.values()) for x in ("x", "")):
        number = {variable: int(name.lstrip("x")) for variable, name in names.items()}
        return Formula.of(*([number[v] if v > 0 else -number[-v] for v in clause] for clause in clauses))
    if digits := next((name for name in names.values() if name.isdecimal()), None):
        raise InputError(f"{quoted(digits)} could be a variable or a constant; write a name, `true` or `false`")
    formula = Formula(tuple(clauses))
    return Formula(formula.clauses, {variable: names[variable] for variable in formula.variables})
