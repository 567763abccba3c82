from game.budget import Budget
from game.play.mode import Finding, Verdict
from game.play.search import best_first

ROADS = {"a": [("xxxxx", "d"), ("yyy", "c"), ("p", "b")], "b": [("q", "c"), ("r", "a")], "c": [("s", "d")], "d": []}


def counting(number):
    return [("+", number + 1)]


def test_finds_the_fewest_actions_and_leaves_the_claim_to_the_caller():
    assert best_first("a", ROADS.get, "d".__eq__, Budget()) == Finding(Verdict.WINNABLE, ["p", "q", "s"], False)


def test_reopens_a_node_when_an_uneven_estimate_led_there_the_long_way():
    finding = best_first("a", ROADS.get, "d".__eq__, Budget(), estimate=lambda node: 2 * (node == "b"))
    assert finding.actions == ["p", "q", "s"]


def test_a_start_that_is_the_goal_needs_no_time():
    assert best_first("a", ROADS.get, "a".__eq__, Budget(0)) == Finding(Verdict.WINNABLE, [])


def test_unwinnable_only_when_everything_was_seen():
    assert best_first("a", ROADS.get, "z".__eq__, Budget()).verdict is Verdict.UNWINNABLE
    assert best_first(0, counting, (-1).__eq__, Budget(), key=lambda n: n % 7).verdict is Verdict.UNWINNABLE
    assert best_first("a", ROADS.get, "z".__eq__, Budget(0)).verdict is Verdict.UNKNOWN


def test_an_endless_search_reports_progress_and_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr("game.limits.SEARCH_STATES", 600)
    reports = []
    assert best_first(0, counting, (-1).__eq__, Budget(report=reports.append)).verdict is Verdict.UNKNOWN
    assert reports == ["256 positions searched", "512 positions searched"]
