"""The benchmark runs and fills its table. Its figures are never asserted."""

import subprocess
import sys

import pytest

from tests.support import ROOT


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads a child's peak memory as Linux reports it")
def test_the_benchmark_gives_every_row_of_the_manual():
    command = [
        sys.executable,
        "-m",
        "tools.benchmark",
        "--modes",
        "words",
        "--parts",
        "commands",
        "api",
        "growth",
        "window",
    ]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    table = (ROOT / "docs" / "performance.md").read_text("utf-8").split("\n\n| | squares")[1].split("\n\n")[0]

    def rows(text):
        return [line.split(" | ")[0] for line in text.splitlines() if line.startswith("| ") and "| |" not in line]

    assert rows(printed) == rows(table) != []
