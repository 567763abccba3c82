"""The rules one by one. Each case is a row of play above sealed-off rules."""

import json
import random

import pytest

from game.modes.words.grammar import rules_of
from game.modes.words.rules import ACTIONS, WordsRules
from game.modes.words.turn import Turn
from game.modes.words.units import words_in
from game.play.mode import PLAYING, WON, Outcome
from tests.modes.words.boards import after, level_from, random_rows, rows_of, rules_in
from tests.support import SUITES, needs_suites


def scene(row, rules):
    """The edge blocks after the row, which is moved right up to it."""
    sentences = ["OWL IS YOU", *filter(None, rules.split(", "))]
    width = max(len(line.split()) for line in (row, *sentences))
    return [". " * (width - len(row.split())) + row, *(line for each in sentences for line in (".", each))]


def played(row, rules, keys):
    return " ".join(rows_of(after(scene(row, rules), keys))[0].split()[-len(row.split()) :])


KEY = "BELL IS OPEN AND PUSH, GATE IS SHUT AND STOP"
CASES = {
    "what has no property is walked over": ("owl hedge .", "", "RR", ". hedge owl"),
    "the edge blocks": (". owl", "", "RU", ". owl"),
    "STOP blocks": ("owl hedge .", "HEDGE IS STOP", "R", "owl hedge ."),
    "PUSH moves a line": ("owl pot A .", "POT IS PUSH", "RR", ". owl pot A"),
    "PUSH overrides STOP": ("owl pot .", "POT IS PUSH AND STOP", "R", ". owl pot"),
    "STOP holds what shares its cell": ("owl pot+hedge .", "POT IS PUSH, HEDGE IS STOP", "R", "owl hedge+pot ."),
    "all YOU move, front first": ("owl owl .", "OWL IS STOP", "R", ". owl owl"),
    "YOU overlap": ("owl owl", "", "R", ". owl+owl"),
    "a moved unit blocks a second push": ("owl+owl pot . .", "POT IS PUSH, OWL IS PUSH", "R", "owl owl pot ."),
    "waiting moves no YOU": ("owl snail .", "SNAIL IS MOVE", "W", "owl . snail"),
    "MOVE turns and steps at once": ("owl . snail", "SNAIL IS MOVE", "W", "owl snail ."),
    "MOVE follows facing": ("owl . snail:left .", "SNAIL IS MOVE", "W", "owl snail . ."),
    "MOVE pushes": ("snail A . owl", "SNAIL IS MOVE", "W", ". snail A owl"),
    "MOVE twice is one step": ("snail . . owl", "SNAIL IS MOVE, SNAIL IS MOVE", "W", ". snail . owl"),
    "YOU and MOVE is two steps": ("owl . . .", "OWL IS MOVE", "R", ". . owl ."),
    "a push turns a unit": (". . snail owl .", "SNAIL IS MOVE AND PUSH", "L", "snail . owl . ."),
    "right goes before left": ("snail A snail:left . owl", "SNAIL IS MOVE", "W", ". snail+snail A . owl"),
    "DEFEAT takes YOU and stays": ("owl thorn", "THORN IS DEFEAT", "R", ". thorn"),
    "DEFEAT spares a word": ("owl A thorn", "THORN IS DEFEAT", "R", ". owl A+thorn"),
    "a word is not its thing": ("owl THORN .", "THORN IS DEFEAT", "R", ". owl THORN"),
    "YOU defeats itself": ("owl .", "OWL IS DEFEAT", "W", ". ."),
    "SINK takes all": ("owl A fern+pond", "POND IS SINK", "W", "owl A ."),
    "SINK alone stays": ("owl A pond pond", "POND IS SINK", "R", ". owl . pond"),
    "MELT on HOT": ("owl snow ember", "SNOW IS MELT AND PUSH, EMBER IS HOT", "R", ". owl ember"),
    "HOT melts itself": ("owl snow", "SNOW IS MELT AND HOT", "W", "owl ."),
    "SINK comes before MELT": ("owl pond+snow", "POND IS SINK AND HOT, SNOW IS MELT", "W", "owl ."),
    "OPEN passes a SHUT STOP": ("owl bell gate", KEY, "R", ". owl ."),
    "SHUT pushed at OPEN": ("owl gate bell", "GATE IS SHUT AND PUSH, BELL IS OPEN AND STOP", "R", ". owl ."),
    "a failed step opens nothing": ("owl bell gate+gate", KEY, "R", "owl bell gate+gate"),
    "OPEN and SHUT go in pairs": ("owl bell+gate+gate", KEY, "W", "owl gate"),
    "OPEN and SHUT in one unit": ("owl gate", "GATE IS OPEN AND SHUT", "W", "owl ."),
    "FLOAT opens nothing below": ("owl bell gate", f"{KEY}, BELL IS FLOAT", "R", "owl bell gate"),
    "FLOAT passes over": ("owl pond thorn .", "POND IS SINK, THORN IS DEFEAT, OWL IS FLOAT", "RRR", ". pond thorn owl"),
    "FLOAT meets FLOAT": ("owl thorn", "THORN IS DEFEAT, OWL AND THORN IS FLOAT", "R", ". thorn"),
    "FLOAT is still stopped": ("owl hedge", "HEDGE IS STOP, OWL IS FLOAT", "R", "owl hedge"),
    "HAS drops": ("owl pond", "POND IS SINK, POND HAS POT AND TEXT", "R", ". POND+pot"),
    "a drop meets the rest next turn": ("owl pond", "POND IS SINK AND HAS POND AND FERN", "RW", ". fern+pond"),
    "a drop may die at once": ("owl thorn", "THORN IS HOT, OWL IS MELT, OWL HAS A, A IS OPEN AND SHUT", "R", ". thorn"),
    "HAS NOT cancels": ("owl pond", "POND IS SINK, POND HAS POT, POND HAS NOT POT", "R", ". ."),
    "nothing happens on loading": ("owl pot", "POT IS FROG", "", "owl pot"),
    "a transformation": ("owl pot", "POT IS FROG AND MOTH", "W", "owl frog+moth"),
    "transformations are at once": ("owl pot frog", "POT IS FROG, FROG IS POT", "W", "owl frog pot"),
    "A IS A protects": ("owl pot", "POT IS FROG, POT IS POT", "W", "owl pot"),
    "A IS NOT A removes with no drop": ("owl pot", "POT IS NOT POT, POT IS POT, POT HAS FROG", "W", "owl ."),
    "NOT cancels a transformation": ("owl pot", "POT IS FROG, POT IS NOT FROG", "W", "owl pot"),
    "A IS TEXT": ("owl pot", "POT IS TEXT", "W", "owl POT"),
    "TEXT IS A": ("owl B", "TEXT IS POT", "W", "owl pot"),
    "TEXT IS NOT PUSH": ("owl A .", "TEXT IS NOT PUSH", "R", ". A+owl ."),
    "NOT A is all other things": ("owl pot frog .", "NOT OWL IS PUSH", "R", ". owl pot frog"),
    "NOT A is no word": ("owl A pot", "NOT OWL IS NOT PUSH", "R", ". owl A+pot"),
    "NOT A leaves the edge alone": ("owl", "NOT OWL IS NOT STOP", "R", "owl"),
    "a new rule acts in its turn": ("owl POT . IS FROG pot", "", "R", ". owl POT IS FROG frog"),
    "turns pass with no YOU": ("owl+thorn snail . .", "THORN IS DEFEAT, SNAIL IS MOVE", "WW", "thorn . . snail"),
}


@pytest.mark.parametrize(("row", "rules", "keys", "expected"), CASES.values(), ids=CASES)
def test_a_rule(row, rules, keys, expected):
    assert played(row, rules, keys) == expected


@pytest.mark.parametrize(
    ("row", "rules", "keys", "status"),
    [
        ("owl nest", "NEST IS WIN", "R", WON),
        ("owl nest", "", "R", PLAYING),
        ("owl", "OWL IS WIN", "", PLAYING),
        ("owl", "OWL IS WIN", "W", WON),
        ("owl nest", "NEST IS WIN AND DEFEAT", "R", PLAYING),
        ("owl nest", "NEST IS WIN AND FLOAT", "R", PLAYING),
        ("owl nest", "NEST IS WIN, NEST IS NOT WIN", "R", PLAYING),
        ("owl nest+NEST . IS WIN", "", "R", WON),
    ],
)
def test_winning(row, rules, keys, status):
    assert after(scene(row, rules), keys).status is status


def test_rules_are_read_downward_and_broken_by_a_push():
    rows = ["OWL . POT .", "IS owl IS .", "YOU . PUSH ."]
    assert rules_in(after(rows, "")) == ["OWL IS YOU", "POT IS PUSH"]
    assert rules_in(after(rows, "R")) == ["OWL IS YOU"]


def test_a_rule_written_twice_outlives_one_copy():
    assert rules_in(after(["OWL IS YOU", ". . .", "OWL IS YOU", "owl . ."], "U")) == ["OWL IS YOU"]


@pytest.mark.parametrize("action", "RW")
def test_a_turn_that_changes_nothing_is_refused(action):
    rules = WordsRules(level_from(scene("owl A", "")))
    assert rules.step(rules.start(), action) is rules.start()


def test_doubling_every_turn_is_lost_with_its_cause():
    status = after(scene("owl pot", "POT IS FROG AND MOTH, FROG AND MOTH IS POT"), "W" * 40).status
    assert status == (Outcome.LOST, "These rules run wild: they make more than the limit of 256 pieces in one cell.")


def test_doubling_all_over_the_board_is_lost_with_its_cause():
    status = after(scene("owl" + " pot" * 400, "POT IS FROG AND MOTH, FROG AND MOTH IS POT"), "W" * 40).status
    assert "20,000 pieces at work in one turn" in status.reason


def test_joining_stacked_words_into_a_long_line_is_lost_with_its_cause():
    status = after(scene("owl" + " A+B" * 10 + " ." + " A+B" * 10, ""), "R").status
    assert (status.outcome, "50,000 extra readings" in status.reason) == (Outcome.LOST, True)


@pytest.mark.parametrize("seed", range(60))
def test_shortcuts_agree_with_a_full_turn_on_a_freshly_read_board(seed):
    chance = random.Random(seed)
    rules = WordsRules(level_from(random_rows(chance)))
    state, board = rules.start(), rules.board
    everywhere = [board.cell(*place) for place in board.box.cells()]
    lines = [everywhere[start : start + 8] for start in range(0, 72, 8)] + [everywhere[left::8] for left in range(8)]
    for action in chance.choices(ACTIONS, k=40):
        following = rules.step(state, action)
        if following.status is not PLAYING:
            break
        wide_awake = state if state.walker else state._replace(awake=tuple(everywhere))
        assert rules.key(Turn(wide_awake, action).after) == rules.key(following)
        state = following
        fresh = rules_of(tuple(words_in(state.stack(cell)) for cell in line) for line in lines)
        assert set(state.laws.written()) == set(fresh)


def recordings():
    for path in sorted((SUITES / "words").glob("*.json")):
        for level in json.loads(path.read_text("utf-8"))["levels"]:
            yield pytest.param(level, id=f"{path.stem}-{level['id']}")


@needs_suites
@pytest.mark.parametrize("recording", list(recordings()))
def test_an_outside_recording_gives_its_result_and_its_last_board(recording):
    state = after(recording["rows"], recording["keys"])
    assert (state.status is WON) == recording["wins"]
    if recording.get("final_rows"):
        assert rows_of(state) == recording["final_rows"]
