"""Nothing that was saved is lost: not to damage, a newer release, a second copy, a full disk or a kill."""

import errno
import os
import subprocess
import sys
import time
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.play.session import Session
from game.store.progress import Progress, carried_over, level_key, puzzle_of_replay
from game.store.settings import Settings, SettingsFile, parse_settings
from tests.support import ROOT, puzzle_of

PUZZLE = puzzle_of("squares", (1,))
WIN = game.solve(PUZZLE).actions


@pytest.fixture
def reports():
    return []


@pytest.fixture
def opened(tmp_path, reports):
    return lambda: Progress(tmp_path, reports.append)


def refuse(code, descriptor):
    raise OSError(code, os.strerror(code))


def saved(progress, *actions, puzzle=PUZZLE):
    progress.save(Session(puzzle, actions))
    progress.flush()
    return progress.latest_save


def test_a_save_keeps_restarts_and_undone_actions(opened, reports):
    progress, session = opened(), Session(PUZZLE, ["X1", "!restart", "P1", "P1"])
    session.seek(3)
    progress.save(session)
    progress.flush()
    resumed = opened().resume(PUZZLE)
    assert (resumed.actions, resumed.cursor, resumed.attempt, reports) == (session.actions, 3, ["P1"], [])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"\x00\xff*" * 9,
        lambda data: b"",
        lambda data: data[:-4],
        lambda data: data.replace(b"format: 1", b"format: 2"),
    ],
    ids=["noise", "empty", "cut short", "newer"],
)
def test_an_unusable_save_is_set_aside_and_reported(opened, reports, spoil):
    path = saved(opened(), "X1", "P1", "C1")
    spoiled = spoil(path.read_bytes())
    path.write_bytes(spoiled)
    progress = opened()
    assert progress.resume(PUZZLE).actions == []
    saved(progress, "C1")
    kept = path.with_name(f"{path.name}.kept-1")
    assert kept.read_bytes() == spoiled and str(kept) in reports[0]


def test_a_changed_level_keeps_the_save_and_replays_what_applies(opened, reports, tmp_path):
    game.reduce(game.Formula.of((1, 2)), "squares", tmp_path / "l.tmx")
    path = saved(opened(), "X1", "X2", "X1", puzzle=game.load(tmp_path / "l.tmx"))
    game.reduce(game.Formula.of((1,)), "squares", tmp_path / "l.tmx")
    progress = opened()
    assert progress.resume(game.load(tmp_path / "l.tmx")).actions == ["X1"]
    progress.flush()
    assert "has changed" in reports[0] and "X1 X2 X1" in path.with_name(f"{path.name}.kept-1").read_text()


def test_two_copies_lose_neither_wins_nor_plays(opened):
    first, second = opened(), opened()
    path = saved(first, "X1")
    saved(second, "P1")
    assert {each.read_text().split()[-1] for each in path.parent.iterdir()} == {"X1", "P1"}
    longer, other = (
        Session(PUZZLE, WIN),
        Session(puzzle_of("squares", (-1,)), game.solve(puzzle_of("squares", (-1,))).actions),
    )
    for progress, session in ((first, longer), (second, other)):
        progress.save(session)
        progress.flush()
    assert [opened().best(level_key(each.puzzle)) for each in (longer, other)] == [13, 15]


def test_a_longer_win_does_not_replace_the_best(opened):
    puzzle = puzzle_of("squares", (1, -1))
    for values, best in (({-1}, 15), ({1}, 13), ({-1}, 13)):
        progress = opened()
        legs = puzzle.guide.route(frozenset(values), puzzle.rules.start(), None)
        progress.save(Session(puzzle, [action for leg in legs for action in leg.actions]))
        progress.flush()
        assert opened().best(level_key(puzzle)) == best


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_takes_nothing_is_reported_and_keeps_the_old_save(opened, reports, monkeypatch, code):
    progress = opened()
    path = saved(progress, "X1")
    monkeypatch.setattr(os, "fsync", partial(refuse, code))
    saved(progress, "P1")
    progress.save(Session(PUZZLE, WIN))
    progress.flush()
    assert os.strerror(code).lower() in reports[0]
    assert list(path.parent.iterdir()) == [path] and opened().resume(PUZZLE).actions == ["X1"]


def test_a_win_that_the_disk_refused_is_written_once_it_can_be(opened, reports, monkeypatch):
    progress = opened()
    saved(progress, "X1")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", partial(refuse, errno.ENOSPC))
        saved(progress, *WIN)
        saved(progress, *WIN, "!restart", "P1")
    assert opened().best(level_key(PUZZLE)) is None
    progress.flush()
    assert (opened().best(level_key(PUZZLE)), opened().resume(PUZZLE).attempt, len(reports)) == (13, ["P1"], 1)


def test_standing_on_an_earlier_win_keeps_both_it_and_the_later_attempt(opened):
    progress, session = opened(), Session(PUZZLE, [*WIN, "!restart", "P1"])
    session.seek(len(WIN))
    progress.save(session)
    progress.flush()
    assert (opened().best(level_key(PUZZLE)), opened().resume(PUZZLE).actions[-1]) == (13, "P1")


def test_a_run_undoes_as_one_step_after_a_resume(opened):
    progress, session = opened(), Session(PUZZLE)
    for action, joined in [("P1", False), ("X1", False), ("X1", True), ("X1", True), ("C1", False), ("C1", True)]:
        session.do(action, joined)
    progress.save(session)
    progress.flush()
    assert "gestures: 2-4 5-6\n" in progress.latest_save.read_text()
    resumed = opened().resume(PUZZLE)
    assert [resumed.undo() or resumed.cursor for _ in range(3)] == [4, 1, 0]


def test_the_cursor_stays_on_its_action_when_a_changed_level_ends_an_attempt_early():
    actions = [*WIN, "X1", "X1", "!restart", "P1", "X1", "C1"]
    assert carried_over(PUZZLE, actions, bytes(len(actions)), len(actions) - 2).attempt == ["P1"]


def test_strange_files_in_the_data_folder_hide_and_block_no_save(opened, tmp_path):
    path = saved(opened(), "X1")
    (tmp_path / "solved" / f"{level_key(PUZZLE)}.1.replay").mkdir(parents=True)
    (tmp_path / "saves" / "folder.replay").mkdir()
    assert (opened().latest_save, opened().best(level_key(PUZZLE))) == (path, None)
    path.unlink()
    path.mkdir()
    saved(opened(), "P1")
    assert opened().resume(PUZZLE).actions == ["P1"]


def test_a_kill_while_saving_leaves_a_whole_save(opened, reports, tmp_path):
    saver = f"""
from pathlib import Path
from game.play.session import Session
from game.store.progress import Progress
from tests.support import puzzle_of
session, progress = Session(puzzle_of("squares", (1,)), ["X1", "C1"] * 5000), Progress(Path({str(tmp_path)!r}), print)
progress.resume(session.puzzle)
while True:
    progress.save(session)
    progress.flush()
    print(flush=True)
"""
    for delay in (0, 0.003, 0.011):
        with subprocess.Popen([sys.executable, "-c", saver], cwd=ROOT, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(delay)
            process.kill()
        assert (len(opened().resume(PUZZLE).actions), reports) == (10_000, [])


@pytest.mark.parametrize(
    "content", ["{", "[]", '{"format": 2}', '{"format": 1, "text_size": 7}', '{"format": 1, "bindings": {"undo": 3}}']
)
def test_unusable_settings_are_set_aside(tmp_path, reports, content):
    (tmp_path / "settings.json").write_text(content)
    file = SettingsFile(tmp_path, reports.append)
    assert file.load() == Settings()
    file.save("overlay", False)
    assert (tmp_path / "settings.json.kept-1").read_text() == content and len(reports) == 1


def test_two_copies_keep_each_others_settings(tmp_path, reports):
    first, second = SettingsFile(tmp_path, reports.append), SettingsFile(tmp_path, reports.append)
    first.save("overlay", False)
    second.save("text_size", 130)
    assert first.load() == Settings(overlay=False, text_size=130)


@settings(derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=60), st.sampled_from([b"", b'{"format": 1, "bindings": ', b'{"format": ']))
def test_any_bytes_give_settings_or_our_own_error(tail, head):
    try:
        assert isinstance(parse_settings(head + tail), Settings)
    except game.InputError as error:
        assert str(error) in ("it is damaged", "it was written by a newer release")


@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.binary(max_size=40), st.sampled_from([b"", b"level: 0\n", b"level: 0\ncursor: 9\nX1 "]))
def test_any_bytes_in_a_save_give_a_play_and_are_kept(tmp_path_factory, tail, head):
    folder = tmp_path_factory.mktemp("saves")
    progress = Progress(folder, lambda report: None)
    saved(progress, "X1").write_bytes(head + tail)
    assert progress.resume(PUZZLE).puzzle is PUZZLE
    progress.flush()
    assert head + tail in [path.read_bytes() for path in folder.glob("saves/*")]


def test_a_save_and_settings_of_format_1_open_whole(tmp_path, reports):
    """As release 0.1.0 wrote them. This text must never change."""
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves" / "formula-0b6ad2347617a0ba.replay").write_text(
        "format: 1\nmode: squares\ntitle: Formula\nlevel: 0b6ad2347617a0ba400599cf22dd8044\n"
        'formula: "p cnf 1 1\\n1 0\\n"\ncursor: 3\nlength: 4\nX1 !restart P1*2\n'
    )
    (tmp_path / "settings.json").write_text('{"format": 1, "text_size": 115, "bindings": {"undo": ["u"]}}')
    progress = Progress(tmp_path, reports.append)
    path = progress.latest_save
    session = progress.resume(puzzle_of_replay(progress.read_save(path), path))
    assert (session.actions, session.cursor) == (["X1", "!restart", "P1", "P1"], 3)
    assert SettingsFile(tmp_path, reports.append).load() == Settings(text_size=115, bindings={"undo": ["u"]})
    assert reports == []
