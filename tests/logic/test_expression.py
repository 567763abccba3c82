import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import InputError, LimitError, parse_expression
from tests.properties import quick


@pytest.mark.parametrize(
    "text",
    [
        "(a | b) & (~a | c)",
        "(a || b) && (!a || c)",
        "(a ∨ b) ∧ (¬a ∨ c)",
        r"(a \/ b) /\ (-a \/ c)",
        "(a OR b) and (Not a or c)",
        "(a + b)(−a + c)",
        "[a|b]\n*\t[a -> c]",
    ],
)
def test_spellings(text):
    formula = parse_expression(text)
    assert (formula.clauses, formula.names) == (((1, 2), (-1, 3)), {1: "a", 2: "b", 3: "c"})


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("a | b & c", ((1, 2), (1, 3))),
        ("a -> b -> c", ((-1, -2, 3),)),
        ("a <-> b | c", ((-1, 2, 3), (1, -2), (1, -3))),
        ("~(a & ~~b)", ((-1, -2),)),
        ("a | a | ~a", ((1, 1, -1),)),
        ("true", ()),
        ("a & false", ((1,), ())),
        ("a & ()", ((1,), ())),
        ("x7 | ~x3", ((7, -3),)),
        ("(7 | -3)", ((7, -3),)),
        ("x7 | ~rain | 雨", ((1, -2, 3),)),
        ("notable | order", ((1, 2),)),
        ("(" * 99 + "a" + ")" * 99, ((1,),)),
    ],
)
def test_clauses(text, clauses):
    assert parse_expression(text).clauses == clauses


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "column 1: expected a variable, not the end"),
        ("a &", "column 4: expected a variable, not the end"),
        ("(a | b", "column 7: expected &, | or ), not the end"),
        ("a b", "column 3: expected & or |, not 'b'"),
        ("a ^ b", "column 3: expected & or |, not '^'"),
        ("a | and", "column 5: expected a variable, not 'and'"),
        ("(a + b')", "column 7: a prime could mean a new variable or a negation; write a2 or ~a"),
        ("a & 0", "'0' could be a variable or a constant; write a name, `true` or `false`"),
    ],
)
def test_refuses_with_the_cause(text, message):
    with pytest.raises(InputError) as caught:
        parse_expression(text)
    assert str(caught.value) == message


def test_the_deepest_nesting_that_is_allowed_does_not_overflow_the_stack():
    with pytest.raises(LimitError, match="multiply"):
        parse_expression("(a -> b | c & ~" * 99 + "a" + ")" * 99 + " | " + "a & b | " * 30 + "a")


_PYTHON = {"&": "({} and {})", "|": "({} or {})", "->": "(not {} or {})", "<->": "({} == {})"}


def _joined(parts):
    operator, (left, python_left), (right, python_right), negated = parts
    text, python = f"({left} {operator} {right})", _PYTHON[operator].format(python_left, python_right)
    return (f"~{text}", f"(not {python})") if negated else (text, python)


_EXPRESSIONS = st.recursive(
    st.sampled_from([("a", "a"), ("b", "b"), ("~c", "(not c)"), ("true", "True"), ("⊥", "False")]),
    lambda inner: st.tuples(st.sampled_from(list(_PYTHON)), inner, inner, st.booleans()).map(_joined),
    max_leaves=6,
)


@quick
@given(_EXPRESSIONS)
def test_has_the_truth_table_that_python_gives(pair):
    text, python = pair
    formula = parse_expression(text)
    for row in itertools.product((False, True), repeat=3):
        values = dict(zip("abc", row, strict=True))
        literals = [variable if values[name] else -variable for variable, name in formula.names.items()]
        assert formula.satisfied_by(literals) == eval(python, values)
