"""DIMACS CNF as it is found in the wild. Where a file could mean two formulas, it is refused."""

import re
import sys
import zlib
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

from game import limits
from game.errors import InputError, quoted
from game.files import FilePath, decode, naming, numbered_lines, read_bytes, read_stream
from game.logic.formula import Clause, Formula

COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".lzma": "lzma"}

_LITERAL = re.compile(r"0+|[-+]?0*[1-9][0-9]{0,9}")
_HEADER = re.compile(r"p\s+cnf\s+([0-9]{1,10})\s+([0-9]{1,10})(\s+0)?(\s+c.*)?", re.IGNORECASE)
_TRAILING_COMMENT = re.compile(r"(?<!\S)0\s+c.*", re.IGNORECASE)
_CLAUSE = re.compile(r"[-+]?[1-9][-+0-9\s]*((?<=\s)c\s.*)?", re.IGNORECASE)
_NAME = re.compile(r"c\s+([0-9]{1,10})(\s*=\s*|\s+)(\S.*)", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"(clauses|variables|vars|literals)\b|(clause|variable|literal)$|[-+0-9\s]+$", re.I)
_OTHER_FORMATS = {
    "a": "a quantifier line of QDIMACS",
    "e": "a quantifier line of QDIMACS",
    "x": "an XOR clause",
    "h": "a hard clause of weighted MaxSAT (WCNF)",
}


@dataclass
class _Scan:
    variables: int = 0
    clauses: int | None = None
    rows: list[list[int]] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)


def read_dimacs(path: FilePath) -> Formula:
    """Read a CNF file, unpacking it if its name says so. `-` is standard input."""
    if path == "-":
        with naming("standard input"):
            if sys.stdin is None:
                raise InputError("it is closed")
            return parse_dimacs(decode(read_stream(sys.stdin.buffer, limits.FORMULA_BYTES)))
    with naming(path):
        return replace(parse_dimacs(decode(_unpacked(Path(path)))), path=Path(path))


def _unpacked(path: Path) -> bytes:
    compression = COMPRESSIONS.get(path.suffix.lower())
    if compression is None:
        return read_bytes(path, limits.FORMULA_BYTES)
    from lzma import LZMAError

    try:
        with import_module(compression).open(path) as stream:
            return read_stream(stream, limits.FORMULA_BYTES)
    except (EOFError, LZMAError, zlib.error):
        raise InputError(f"this is not a whole {path.suffix} file") from None


def parse_dimacs(text: str) -> Formula:
    limits.require(len(text), limits.FORMULA_BYTES, "characters")
    scan = _scan(text)
    if scan.clauses is None and not scan.rows:
        raise InputError("there is no formula here: no `p cnf` line and no clause")
    clauses, warnings = _clauses(scan)
    occurring = Formula(clauses).variables
    if scan.clauses is None:
        warnings.append(f"there is no `p cnf` line; read {len(clauses)} clauses")
    else:
        if scan.clauses != len(clauses):
            warnings.append(f"the header declares {scan.clauses} clauses, and there are {len(clauses)}")
        if occurring and occurring[-1] > scan.variables:
            warnings.append(f"the header declares {scan.variables} variables, and {occurring[-1]} is used")
    names = {variable: scan.names[variable] for variable in occurring if variable in scan.names}
    return Formula(clauses, names, scan.variables, tuple(warnings))


def _scan(text: str) -> _Scan:
    scan = _Scan()
    lines = numbered_lines(text)
    tokens_read = 0
    for number, line in lines:
        first = line[0].lower()
        if first == "c":
            _note_name(scan, line)
        elif first == "p":
            _note_header(scan, number, line)
        elif first == "%":
            lost = next((n for n, rest in lines if _CLAUSE.fullmatch(rest)), None)
            if lost and scan.clauses != len(_by_tokens(scan.rows)):
                raise InputError(f"line {number}: `%` ends the formula, but line {lost} has another clause")
        else:
            tokens = _TRAILING_COMMENT.sub("0", line).split(maxsplit=limits.LITERALS)
            tokens_read += len(tokens)
            limits.require(tokens_read, limits.LITERALS, "literals and clauses")
            scan.rows.append(_literals(tokens, number))
    return scan


def _note_name(scan: _Scan, line: str) -> None:
    if (match := _NAME.fullmatch(line)) and ("=" in match[2] or not _NOT_A_NAME.match(match[3])):
        name = " ".join("".join(char for char in match[3] if char.isprintable() or char.isspace()).split())
        if name:
            scan.names.setdefault(int(match[1]), name)


def _note_header(scan: _Scan, number: int, line: str) -> None:
    match = _HEADER.fullmatch(line)
    if match is None:
        other = re.match(r"p\s+(?!cnf\s)([a-z]\S*)\s", line, re.IGNORECASE)
        if other:
            raise InputError(f"line {number}: the format is {quoted(other[1])}, and only `p cnf` can be read")
        raise InputError(f"line {number}: expected `p cnf VARIABLES CLAUSES`, not {quoted(line)}")
    if scan.clauses is not None:
        raise InputError(f"line {number}: a second `p cnf` line; a file holds one formula")
    scan.variables, scan.clauses = int(match[1]), int(match[2])


def _literals(tokens: list[str], number: int) -> list[int]:
    for token in tokens:
        if len(token) > 20 or not _LITERAL.fullmatch(token):
            other = re.fullmatch(r"([aexh])[-0-9]*", tokens[0].lower())
            if other:
                raise InputError(f"line {number}: this is {_OTHER_FORMATS[other[1]]}, not plain CNF")
            raise InputError(f"line {number}: expected a literal such as 3 or -3, not {quoted(token)}")
    return list(map(int, tokens))


def _clauses(scan: _Scan) -> tuple[tuple[Clause, ...], list[str]]:
    clauses = _by_tokens(scan.rows)
    if len(clauses) == scan.clauses:
        return clauses, []
    if len(clauses) - 1 == scan.clauses and not clauses[-1]:
        return clauses[:-1], []  # One 0 too many, as in SATLIB's pret files.
    by_lines = _by_lines(scan.rows)
    if by_lines is not None and len(by_lines) == scan.clauses:
        return by_lines, ["some lines lack their closing 0; read one clause a line, as the header agrees"]
    if len(scan.rows) > 1 and not any(0 in row for row in scan.rows):
        raise InputError("no clause ends with 0, and no header says that each line is one clause")
    return clauses, []


def _by_tokens(rows: list[list[int]]) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    clause: list[int] = []
    for row in rows:
        for literal in row:
            if literal:
                clause.append(literal)
            else:
                clauses.append(tuple(clause))
                clause = []
    return (*clauses, tuple(clause)) if clause else tuple(clauses)


def _by_lines(rows: list[list[int]]) -> tuple[Clause, ...] | None:
    """One clause a line, unless a 0 inside a line or on a line of its own shows that lines mean nothing."""
    clauses = tuple(tuple(row[:-1] if row[-1] == 0 else row) for row in rows)
    return None if any(not clause or 0 in clause for clause in clauses) else clauses


def format_dimacs(formula: Formula) -> str:
    lines = [f"c {variable} = {' '.join(name.split())}" for variable, name in sorted(formula.names.items())]
    lines.append(f"p cnf {formula.variable_count} {len(formula.clauses)}")
    lines += [" ".join(map(str, (*clause, 0))) for clause in formula.clauses]
    return "\n".join(lines) + "\n"
