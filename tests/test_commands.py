"""`reduce`, `solve`, `replay` and `render`: statuses, JSON and errors."""

import os
import sys
import types
from pathlib import Path

import pytest

import game
from game.logic.dimacs import format_dimacs
from tests.formulas import pigeonhole
from tests.maps.samples import DOT, SQUARE, TWO_CLICKS, layer, saved, tmx
from tests.terminal import hardmode

# Its only model is 3, -7. Variable 9 is declared and unused.
CNF = "p cnf 9 3\n3 7 0\n-7 0\n3 -7 0\n"
UNSOLVED = {"length": None, "shortest": False, "mate_in": None, "model": None, "core": None, "core_minimal": None}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(Path("f.cnf"), CNF)
    saved(Path("two.tmx"), tmx(TWO_CLICKS))
    saved(Path("one.replay"), "red")
    return tmp_path


def reduced(formula=None):
    source = ["--formula", formula] if formula else ["f.cnf"]
    assert hardmode("reduce", *source, "--mode", "squares", "-o", "l.tmx").status == 0
    return "l.tmx"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_reduce_writes_a_map_with_its_picture_in_a_new_folder():
    ran = hardmode("reduce", "f.cnf", "--mode", "squares", "-o", "新/l.tmx", "--json")
    written = {"mode": "squares", "path": str(Path("新/l.tmx")), "width": 10, "height": 14}
    assert (ran.status, ran.json, ran.err) == (0, {"variables": 9, "clauses": 3, "maps": [written]}, "")
    (picture,) = Path("新").glob("*.png")
    assert f'source="{picture.name}"' in Path("新/l.tmx").read_text("utf-8")


def test_reduce_to_all_modes_fills_a_folder():
    ran = hardmode("reduce", "--formula", "a", "--mode", "all", "-o", "out", "--json")
    assert [each["mode"] for each in ran.json["maps"]] == list(game.MODE_NAMES)
    assert {path.stem for path in Path("out").glob("*.tmx")} == set(game.MODE_NAMES)


def test_a_warning_goes_to_standard_error_and_leaves_the_json_whole():
    saved(Path("f.cnf"), "p cnf 1 2\n1 0\n")
    ran = hardmode("reduce", "f.cnf", "--mode", "squares", "-o", "l.tmx", "--json")
    assert (ran.json["clauses"], ran.err) == (
        1,
        "hardmode: warning: f.cnf: the header declares 2 clauses, and there are 1\n",
    )


def test_solve_then_replay_give_the_model_in_the_files_numbering():
    solved = hardmode("solve", reduced(), "-o", "l.replay", "--json")
    length = solved.json["length"]
    expected = {**UNSOLVED, "result": "winnable", "length": length, "model": [3, -7], "rewind_to": None, "reason": None}
    assert (solved.status, solved.json) == (0, expected)
    replayed = hardmode("replay", "l.tmx", "l.replay", "--json")
    assert (replayed.status, replayed.json) == (
        0,
        {"result": "won", "length": length, "model": [3, -7], "reason": None},
    )
    assert hardmode("replay", "l.tmx", "l.replay").out == f"won after {length} clicks\nmodel: 3 -7\n"


def test_an_unsatisfiable_formula_gives_its_core_and_writes_nothing():
    ran = hardmode("solve", reduced("a & b & ~a"), "-o", "l.replay", "--json")
    assert (ran.status, ran.json["result"], ran.json["core"], ran.json["core_minimal"]) == (
        1,
        "unwinnable",
        [1, 3],
        True,
    )
    assert not Path("l.replay").exists()


def test_a_hard_formula_is_unknown_at_the_time_limit():
    saved(Path("f.cnf"), format_dimacs(pigeonhole(11)))
    ran = hardmode("solve", reduced(), "--time", "0.05", "--json")
    assert (ran.status, ran.json) == (3, {**UNSOLVED, "result": "unknown", "rewind_to": None, "reason": None})


def test_a_designed_level_is_searched():
    assert hardmode("solve", "two.tmx") == (0, "winnable in 2 clicks, the fewest possible\n", "")
    assert hardmode("replay", "two.tmx", "one.replay") == (1, "playing after 1 click\n", "")


def test_replay_stops_at_the_win_and_ignores_expect():
    saved(Path("r.replay"), "expect: lost\nred*9")
    assert hardmode("replay", "two.tmx", "r.replay") == (0, "won after 2 clicks\n", "")


def test_a_formula_edited_by_hand_is_not_believed():
    path = Path(reduced("a"))
    saved(path, path.read_text("utf-8").replace("p cnf 1 1\n1 0", "p cnf 1 2\n1 0\n-1 0"))
    ran = hardmode("solve", path, "--json")
    assert (ran.status, ran.json["model"]) == (0, None)
    assert "the `formula` property is ignored" in ran.err


def test_solve_from_writes_the_replay_and_then_the_way_on():
    ran = hardmode("solve", "two.tmx", "--from", "one.replay", "-o", "on.replay", "--json")
    assert (ran.status, ran.json["length"], ran.json["shortest"], ran.json["rewind_to"]) == (0, 2, False, 1)
    assert Path("on.replay").read_text().endswith("expect: won\nred*2\n")


@pytest.mark.parametrize("blunder", [0, 1, 5, 11])
def test_rewind_to_is_the_last_position_before_a_blunder(blunder):
    win = game.solve(reduced()).actions
    saved(Path("r.replay"), " ".join([*win[:blunder], "B3", "B3", "B3", "B3"]))
    ran = hardmode("solve", "l.tmx", "--from", "r.replay", "--json")
    assert (ran.status, ran.json["result"], ran.json["rewind_to"]) == (1, "unwinnable", blunder)


def test_a_wrong_choice_is_refuted_by_the_clauses_that_it_breaks():
    saved(Path("r.replay"), "X1*3")
    ran = hardmode("solve", reduced("(a | b) & (c | b) & ~b"), "--from", "r.replay", "--json")
    assert (ran.status, ran.json["core"], ran.json["rewind_to"]) == (1, [1, 3], 0)


def test_there_is_nowhere_to_rewind_to_in_a_level_that_was_never_winnable():
    saved(Path("never.tmx"), tmx(layer(DOT, SQUARE, 0)))
    ran = hardmode("solve", "never.tmx", "--from", "one.replay", "--json")
    assert (ran.status, ran.json["rewind_to"]) == (1, None)


def test_render_draws_the_position_that_is_asked_for():
    for name, more in {
        "start": [],
        "zero": ["--replay", "one.replay", "--at", 0],
        "end": ["--replay", "one.replay"],
    }.items():
        assert hardmode("render", "two.tmx", "-o", f"{name}.png", "--json", *more).json == {"path": f"{name}.png"}
    start, zero, end = (Path(f"{name}.png").read_bytes() for name in ("start", "zero", "end"))
    assert start.startswith(b"\x89PNG")
    assert start == zero != end


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sovle", "argument COMMAND: invalid choice: 'sovle'"),
        ("solve", "the following arguments are required: MAP; see `hardmode solve --help`"),
        ("solve two.tmx --time nan", "argument --time: 'nan' is not a number of seconds"),
        ("solve gone.tmx --json", "gone.tmx: no such file or directory"),
        ("solve .", ".: this is not a map file"),
        ("solve f.cnf", "f.cnf: this is not a Tiled map"),
        ("solve two.tmx -o two.tmx", "two.tmx: the name of this output must end in '.replay'"),
        ("solve two.tmx -o tiles.tsx", "tiles.tsx: the name of this output must end in '.replay'"),
        ("solve two.tmx --from one.replay -o ./one.replay", "one.replay: this is an input"),
        ("solve two.tmx -o .", ".: this is not a file that can be replaced"),
        ("replay two.tmx f.cnf", "f.cnf: line 1: 'p' is not an action of this level"),
        ("replay one.replay two.tmx", "one.replay: this is not a Tiled map"),
        ("reduce --mode squares -o l.tmx", "one of the arguments CNF --formula is required"),
        ("reduce two.tmx --mode squares -o l.tmx", "two.tmx: line 1: expected a literal"),
        ("reduce --formula a& --mode squares -o l.tmx", "--formula: column 3: expected a variable"),
        ("reduce f.cnf --mode squares -o f.cnf", "f.cnf: the name of this output must end in '.tmx'"),
        ("reduce f.cnf --mode all -o f.cnf", "a file is in the way of this output's folder"),
        ("render two.tmx -o two.tmx", "two.tmx: the name of this output must end in '.png'"),
        ("render two.tmx -o p.png --at 1", "--at needs --replay"),
        ("render two.tmx -o p.png --replay one.replay --at 2", "there is no position 2"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(command, message):
    before = files()
    assert message in hardmode(*command.split()).refusal
    assert files() == before


def test_a_formula_is_not_overwritten_whatever_its_name():
    saved(Path("f.tmx"), CNF)
    assert "this is an input" in hardmode("reduce", "f.tmx", "--mode", "squares", "-o", "f.tmx").refusal


def test_a_line_break_in_a_name_does_not_break_the_message():
    assert hardmode("solve", "a\nb.tmx").refusal.startswith("a b.tmx: ")


@pytest.mark.parametrize(("failure", "status"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt(), 3)])
def test_a_write_that_fails_leaves_the_old_file_and_no_litter(monkeypatch, failure, status):
    def fail(descriptor):
        raise failure

    before = files()
    monkeypatch.setattr(os, "fsync", fail)
    assert hardmode("solve", "two.tmx", "-o", "one.replay").status == status
    assert files() == before


@pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
def test_replacing_a_file_keeps_its_link_and_its_permissions():
    Path("one.replay").chmod(0o600)
    Path("link.replay").symlink_to("one.replay")
    hardmode("solve", "two.tmx", "-o", "link.replay")
    assert Path("one.replay").read_text().endswith("red*2\n")
    assert Path("one.replay").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("arguments", "opened"),
    [
        ([], (None, None, False, False)),
        (["play", "two.tmx", "--watch"], ("two.tmx", None, True, False)),
        (["two.tmx"], ("two.tmx", None, False, True)),
        (["f.cnf", "--mode", "squares"], ("f.cnf", "squares", False, True)),
        (["play", "--formula", "x2"], (game.Formula.of([2]), None, False, False)),
    ],
)
def test_what_the_window_is_asked_to_open(monkeypatch, arguments, opened):
    calls = []

    def open_window(*given, from_desktop):
        calls.append((*given, from_desktop))
        return True

    monkeypatch.setitem(sys.modules, "game.ui.launch", types.SimpleNamespace(open_window=open_window))
    assert (hardmode(*arguments).status, calls) == (0, [opened])
