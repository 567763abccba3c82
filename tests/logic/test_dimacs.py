import bz2
import gzip
import lzma

import pytest

from game import Formula, InputError, parse_dimacs, read_dimacs
from game.budget import Budget
from game.logic.dimacs import format_dimacs
from game.logic.solver import satisfy
from tests.support import SUITES, needs_suites, suite_table

CLEAN = "c é\np cnf 3 2\n1 -2 0\n2 3 0\n"
CLAUSES = ((1, -2), (2, 3))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(CLEAN + "%\n0\n\n", id="percent and 0 at the end"),
        pytest.param(CLEAN + "0\n", id="one 0 too many"),
        pytest.param("p cnf 3 2\n1\n-2\n0\n2\n3 0\n", id="clauses across lines"),
        pytest.param("p cnf 3 2\n1 -2 0 2 3 0", id="clauses on one line"),
        pytest.param("p cnf 3 2\n1 -2 0\n2 3", id="last 0 missing"),
        pytest.param("p\tcnf  3\t2 \n\n\t1\t-2\t0\n\n 2\xa03 0", id="tabs and blank lines"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r"), id="CR"),
        pytest.param(CLEAN.upper(), id="capitals"),
        pytest.param("p cnf 3 2\n1 -2 0\n  c 3 0\n2 3 0 c 1 0\n", id="late, indented and trailing comments"),
        pytest.param("c a\x0c1 0\u20282 0\n" + CLEAN, id="odd breaks inside a comment"),
        pytest.param("p cnf 3 2\n+1 -02 0\n2 3 00\n\x1a", id="signs, padding and a DOS end mark"),
        pytest.param("\ufeff" + CLEAN, id="BOM in decoded text"),
    ],
)
def test_reads_as_the_clean_file_without_a_warning(text):
    formula = parse_dimacs(text)
    assert (formula.clauses, formula.warnings) == (CLAUSES, ())


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("p cnf 3 2\n1 -2\n2 3 0\n", "some lines lack their closing 0; read one clause a line, as the header agrees"),
        ("p cnf 3 5\n1 -2 0\n2 3 0\n", "the header declares 5 clauses, and there are 2"),
        ("p cnf 2 2\n1 -2 0\n2 3 0\n", "the header declares 2 variables, and 3 is used"),
        ("1 -2 0\n2 3 0\n", "there is no `p cnf` line; read 2 clauses"),
    ],
)
def test_reads_as_the_clean_file_with_a_warning(text, warning):
    formula = parse_dimacs(text)
    assert (formula.clauses, formula.warnings) == (CLAUSES, (warning,))


@pytest.mark.parametrize(
    ("text", "clauses"),
    [
        ("p cnf 0 0\n", ()),
        ("p cnf 0 1\n0\n", ((),)),
        ("p cnf 1 2\n1 0\n0\n", ((1,), ())),
        ("p cnf 1 1\n0\n1 0\n", ((), (1,))),
        ("p cnf 1 1\n1 0\n0\n0\n", ((1,), (), ())),
        ("1 0\n0\n", ((1,), ())),
        ("p cnf 2 2\n1 1 -1 0\n1 1 -1 0\n", ((1, 1, -1), (1, 1, -1))),
    ],
)
def test_keeps_empty_clauses_repeats_and_tautologies(text, clauses):
    assert parse_dimacs(text).clauses == clauses


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no formula here"),
        ("c only a comment\n", "no formula here"),
        ("p wcnf 2 1 9\n9 1 2 0\n", "line 1: the format is 'wcnf'"),
        ("c\np dnf 2 1\n1 2 0\n", "line 2: the format is 'dnf'"),
        ("p cnf 2 1\na 1 0\n1 2 0\n", "line 2: this is a quantifier line of QDIMACS"),
        ("p cnf 2 1\ne 1 0\n1 2 0\n", "line 2: this is a quantifier line of QDIMACS"),
        ("p cnf 2 1\nx1 2 0\n", "line 2: this is an XOR clause"),
        ("h 1 2 0\n", "line 1: this is a hard clause"),
        ("p cnf 2\n1 2 0\n", "line 1: expected `p cnf VARIABLES CLAUSES`"),
        ("p cnf 1 1\n1 0\np cnf 1 1\n-1 0\n", "line 3: a second `p cnf` line"),
        ("p cnf 2 1\r\n\r\n1.0 2 0\r\n", "line 3: expected a literal such as 3 or -3, not '1.0'"),
        ("1_0 0\n", "not '1_0'"),
        ("1 -0 2 0\n", "not '-0'"),
        ("1 - 2 0\n", "not '-'"),
        ("9" * 5000 + " 0\n", "expected a literal"),
        ("1 2\n-1 2\n", "no clause ends with 0"),
        ("p cnf 1 2\n1 0\n% a remark\n-1 0\n", "line 3: `%` ends the formula, but line 4 has another clause"),
        ("p cnf 1 2\n1 0\n% a remark\n-1 0 c why\n", "line 3: `%` ends the formula"),
    ],
)
def test_refuses_with_the_cause(text, message):
    with pytest.raises(InputError) as caught:
        parse_dimacs(text)
    assert message in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"])
def test_reads_any_encoding(tmp_path, encoding):
    (tmp_path / "式 é.cnf").write_bytes(CLEAN.encode(encoding))
    assert read_dimacs(tmp_path / "式 é.cnf").clauses == CLAUSES


@pytest.mark.parametrize(("suffix", "packer"), [(".gz", gzip), (".bz2", bz2), (".XZ", lzma)])
def test_unpacks_by_name_and_refuses_a_damaged_archive(tmp_path, suffix, packer):
    path, packed = tmp_path / f"f.cnf{suffix}", packer.compress(CLEAN.encode())
    path.write_bytes(packed)
    assert read_dimacs(path).clauses == CLAUSES
    for damaged in (packed[:-9], CLEAN.encode(), packed[:14] + bytes(8) + packed[22:]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=f"f.cnf{suffix}: "):
            read_dimacs(path)


def test_names_only_variables_that_occur_and_not_counts():
    text = "c 1 rain\nc 2 = wet  grass\nc 3 clauses\nc 4 5 0\nc 9 unused\nc 1 again\np cnf 9 1\n1 2 3 4 0\n"
    assert parse_dimacs(text).names == {1: "rain", 2: "wet grass"}


def test_a_name_loses_control_characters_and_then_its_double_spaces():
    assert parse_dimacs("c 1 a\t\0 b\x7fc\n1 0").names == {1: "a bc"}


def test_counts_declared_variables_and_renumbers_those_in_use():
    formula = parse_dimacs("c 7 seven\np cnf 6000000 2\n5000000 -7 0\n7 0\n")
    assert formula.variable_count == 6000000
    assert formula.compact == Formula(((2, -1), (1,)), {1: "seven", 2: "x5000000"})
    assert formula.original(-2) == -5000000


def test_a_name_cannot_add_a_clause_to_what_is_written():
    assert parse_dimacs(format_dimacs(Formula(((1,),), {1: "a\n-1 0"}))).clauses == ((1,),)


def test_a_long_name_is_cut_short_for_display():
    assert Formula(((1,),), {1: "n" * 500}).name(-1) == "¬" + "n" * 79 + "…"


def test_zero_is_no_literal():
    with pytest.raises(InputError, match="0 is not a literal"):
        Formula.of([1, 2, 0])


@needs_suites
@pytest.mark.parametrize("row", suite_table("cnf/expected.tsv"), ids=lambda row: row["file"])
def test_outside_files_have_their_counts_and_verdicts(row):
    formula = read_dimacs(SUITES / "cnf" / row["file"])
    assert (formula.variable_count, len(formula.clauses)) == (int(row["vars"]), int(row["clauses"]))
    answer = satisfy(formula.compact.clauses, Budget(60))
    assert answer.satisfiable is (row["status"] == "SAT")
    assert formula.compact.satisfied_by(answer.model) is answer.satisfiable
