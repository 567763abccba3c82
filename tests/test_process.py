"""The command as a process: its streams, its signals and what it loads."""

import os
import signal
import subprocess
import sys
import time

import pytest

import game
from tests.formulas import pigeonhole
from tests.maps.samples import TWO_CLICKS, saved, tmx
from tests.terminal import COMMAND, child_environment, hardmode_child

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def test_reads_a_formula_from_standard_input_and_prints_only_json(tmp_path):
    text = "c 1 = 雨\r\np cnf 1 1\r\n1 0\r\n".encode("utf-16")
    ran = hardmode_child("reduce", "-", "--mode", "squares", "-o", tmp_path / "l.tmx", "--json", stdin=text)
    assert (ran.status, ran.json["clauses"], ran.err) == (0, 1, "")
    assert game.load(tmp_path / "l.tmx").formula.names == {1: "雨"}


def test_a_terminal_that_cannot_show_a_name_gets_its_escapes(tmp_path):
    saved(tmp_path / "雨.tmx", tmx(TWO_CLICKS))
    ran = hardmode_child("check", "雨.tmx", cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"})
    assert (ran.status, ran.out.splitlines()[0], ran.err) == (0, "\\u96e8.tmx: ok, with 0 replays", "")


@posix_only
def test_a_closed_pipe_changes_nothing(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "solve", saved(tmp_path / "l.tmx", tmx(TWO_CLICKS))]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=child_environment(), timeout=120)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@posix_only
def test_ctrl_c_stops_a_hard_formula(tmp_path):
    game.reduce(pigeonhole(12), "squares", tmp_path / "l.tmx")
    script = (
        "import signal, sys; from game import cli; from game.logic import solver\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "run = solver._run; solver._run = lambda *given: print(flush=True) or run(*given)\n"
        "sys.exit(cli.main())"
    )
    command = [sys.executable, "-c", script, "solve", tmp_path / "l.tmx", "--time", "100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=child_environment()) as child:
        child.stdout.readline()
        time.sleep(0.2)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=120) == (b"", b"hardmode: interrupted\n")
    assert child.returncode == 3


def test_importing_the_package_loads_neither_pygame_nor_a_mode():
    script = "import sys, game; print([name for name in sys.modules if name.startswith(('pygame', 'game.modes.'))])"
    assert subprocess.check_output([sys.executable, "-c", script], env=child_environment(), text=True) == "[]\n"
