"""The manual's examples run as written, each page in a scratch folder that holds a copy of `levels`.

In an `sh` block, each line that starts with `hardmode ` and opens no window must exit with 0, or with the N of a
comment `# exits N`. A `python` block must run, and its tests pass. A block with `title="NAME"` is saved as that file.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import game
from game import limits
from game.modes import mode_named
from tests.support import ROOT
from tests.terminal import COMMAND, child_environment, hardmode

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
HEADLESS = ("reduce", "solve", "replay", "check", "render", "new", "--version", "--help")

_BLOCK = re.compile(r'^ *```(\w*)(?: title="([^"]+)")?\n(.*?)^ *```', re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def run_line(line):
    _, *arguments = shlex.split(line, comments=True)
    if not arguments or arguments[0] not in HEADLESS:
        return
    expected = re.search(r"#.*\bexits (\d)", line)
    if arguments[0].startswith("-") or "--help" in arguments or {"|", "<", ">", "&&"} & set(arguments):
        script = f'hardmode() {{ {shlex.join(COMMAND)} "$@"; }}; {line}'
        status = subprocess.run(["sh", "-c", script], env=child_environment(), timeout=120).returncode
    else:
        status, out, err = hardmode(*arguments)
        print(out, err)
    assert status == (int(expected[1]) if expected else 0), line


def run_page(text):
    names = {"__name__": "example"}
    for language, title, body in _BLOCK.findall(text):
        if title:
            Path(title).write_text(body, "utf-8")
        elif language == "sh":
            for line in map(str.strip, body.replace("\\\n", " ").splitlines()):
                if line.startswith("hardmode "):
                    run_line(line)
        elif language == "python" and "\ndef test_" in body:
            Path("test_example.py").write_text(body, "utf-8")
            subprocess.run([sys.executable, "-m", "pytest", "test_example.py"], env=child_environment(), check=True)
        elif language == "python":
            exec(body, names)


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    text = page.read_text("utf-8")
    if "levels" in "".join(body for _, _, body in _BLOCK.findall(text)):
        shutil.copytree(ROOT / "levels", tmp_path / "levels")
    monkeypatch.chdir(tmp_path)
    run_page(text)


@pytest.mark.parametrize(
    "block", ["sh\nhardmode solve gone.tmx", "sh\nhardmode --version  # exits 1", "python\nassert False"]
)
def test_a_wrong_example_is_caught(block):
    with pytest.raises(AssertionError):
        run_page(f"```{block}\n```")


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", _BLOCK.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_formats_page_states_every_limit_class_and_property():
    text = (ROOT / "docs" / "formats.md").read_text("utf-8")
    stated = set(re.findall(r"[0-9][0-9,]*", text.partition("## Limits")[2]))
    assert [name for name, value in vars(limits).items() if name.isupper() and f"{value:,}" not in stated] == []
    for name in game.MODE_NAMES:
        vocabulary, row = mode_named(name).vocabulary, re.search(rf"\| \[{name}\].*", text)[0]
        words = {*vocabulary.kinds, *vocabulary.map_properties}.union(*vocabulary.kinds.values())
        patterns = [word.replace("COLOUR", r"\w+") for word in re.findall(r"`(\w+)`", row)]
        assert [word for word in words if not re.fullmatch("|".join(patterns), word)] == []
