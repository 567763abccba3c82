import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import InputError, load
from game.play.mode import Outcome
from game.play.recordings import map_of, played_actions, replays_beside, write_replay
from game.play.replay_file import format_replay, parse_replay, read_replay
from tests.maps.samples import TWO_CLICKS, saved, tmx
from tests.properties import quick

CLEAN = "format: 1\nmap: é.tmx\nexpect: won\nR*2 RJ .*1\n"


def actions(replay):
    return replay.actions(lambda action: True)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode(),
        "# a: b\n\n Format :1\nMAP:\té.tmx \nby.me: x\nexpect: won\n\nR\tR # twice: RJ\n  # R\nRJ\n.".encode(),
    ],
)
def test_a_file_as_people_save_it(tmp_path, data):
    replay = read_replay(saved(tmp_path / "再.replay", data))
    assert (actions(replay), replay.headers["map"], replay.headers["expect"]) == (["R", "R", "RJ", "."], "é.tmx", "won")


def test_a_bare_list_and_an_empty_file_are_replays():
    assert actions(parse_replay("3,1-3,0 -1,2--1,0*2")) == ["3,1-3,0", "-1,2--1,0", "-1,2--1,0"]
    assert actions(parse_replay("")) == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("R\nR*", "line 2: expected ACTION or ACTION*COUNT, not 'R*'"),
        ("R*0", "not 'R*0'"),
        ("R*-1", "not 'R*-1'"),
        ("R * 2", "not '*'"),
        ("R*2*2", "not 'R*2*2'"),
        ("R\nexpect: won", "line 2: expected ACTION or ACTION*COUNT, not 'expect:'; `key: value` lines come before"),
        ("format: 2", "line 1: `format` is 2, and this release reads up to 1"),
        ("cursor: -1", "line 1: `cursor` is '-1', not a whole number"),
    ],
)
def test_refuses_with_the_line(text, message):
    with pytest.raises(InputError) as caught:
        parse_replay(text)
    assert message in str(caught.value)


def test_writes_runs_on_short_lines():
    assert format_replay("RRRJ", {"title": "a\nb"}) == 'format: 1\ntitle: "a\\nb"\nR*3 J\n'
    assert [len(line) for line in format_replay("RL" * 40 + "R", {}).splitlines()] == [9, 99, 61]


@quick
@given(
    st.lists(st.sampled_from(["R", ".", "!restart", "3,1-3,0", "é", "x" * 150]), max_size=80),
    st.dictionaries(st.sampled_from(["map", "title", "level"]), st.text()),
)
def test_what_is_written_reads_back_equal(played, headers):
    replay = parse_replay(format_replay(played, headers).encode().decode())
    assert (actions(replay), replay.headers) == (played, {"format": "1", **headers})


@pytest.fixture
def puzzle(tmp_path):
    return load(saved(tmp_path / "maps" / "a.tmx", tmx(TWO_CLICKS)))


def test_a_save_is_played_from_its_last_restart_to_its_cursor(puzzle):
    assert played_actions(parse_replay("cursor: 5\nred !restart red*3 !restart"), puzzle) == ["red"] * 3


def test_a_foreign_replay_is_refused(puzzle):
    with pytest.raises(InputError, match="line 2: 'blue' is not an action of this level"):
        played_actions(parse_replay("red*2\nblue"), puzzle)
    with pytest.raises(InputError, match="this is a replay of 'words', and the map is squares"):
        played_actions(parse_replay("mode: words\nred"), puzzle)


def test_a_written_replay_finds_its_map_from_another_folder(tmp_path, puzzle):
    path = tmp_path / "plays" / "b.replay"
    write_replay(path, puzzle, ["red"], Outcome.PLAYING)
    assert path.read_text() == "format: 1\nmode: squares\nmap: ../maps/a.tmx\nexpect: playing\nred\n"
    assert map_of(read_replay(path), path).samefile(puzzle.path)


@pytest.mark.parametrize("name", ["gone.tmx", "x" * 5000, '"\\u0000"', '"\\ud800"', "."])
def test_a_replay_whose_map_has_moved_falls_back_on_the_one_beside_it(puzzle, name):
    replay = parse_replay(f"map: {name}")
    assert map_of(replay, puzzle.path.with_name("a.fast.replay")) == puzzle.path
    with pytest.raises(InputError, match="cannot be found"):
        map_of(replay, puzzle.path.with_name("b.replay"))


def test_a_map_owns_the_replays_of_its_name_but_not_those_of_a_longer_one(tmp_path):
    for name in ("a.tmx", "a.2.tmx", "a.x.json", "a.replay", "a.2.replay", "a.2.b.replay", "a.x.REPLAY", "ab.replay"):
        saved(tmp_path / name, "")
    assert [path.name for path in replays_beside(tmp_path / "a.tmx")] == ["a.replay", "a.x.REPLAY"]
    assert [path.name for path in replays_beside(tmp_path / "a.2.tmx")] == ["a.2.replay", "a.2.b.replay"]
