"""Running `hardmode` as a user does: in this process where that will do, else as a child."""

import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import NamedTuple

from game.cli import main
from tests.support import ROOT

COMMAND = [sys.executable, "-m", "game"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def refusal(self):
        """The message of a command that refused its input, as all must: status 2, one line, no result."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1), self
        assert self.err.startswith("hardmode: ")
        return self.err.removeprefix("hardmode: ").rstrip("\n")


def hardmode(*arguments):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = main(list(map(str, arguments)))
    return Ran(status, out.getvalue(), err.getvalue())


def child_environment(**more):
    return {**os.environ, "PYTHONPATH": str(ROOT), **more}


def hardmode_child(*arguments, stdin=b"", env=None, **options):
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, env=child_environment(**env or {}), timeout=120, **options
    )
    return Ran(done.returncode, done.stdout.decode(), done.stderr.decode())
