import pytest

from game.errors import LimitError
from game.modes.words.grammar import read


def reading(text):
    return read(tuple(() if cell == "." else tuple(cell.split("+")) for cell in text.split()))


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("A IS YOU", ["A IS YOU"]),
        ("YOU IS A", []),
        ("A IS . YOU", []),
        ("A IS IS YOU", []),
        ("A HAS PUSH", []),
        ("B A IS YOU WIN", ["A IS YOU"]),
        ("A IS B IS C", ["A IS B", "B IS C"]),
        ("A IS WIN IS C", ["A IS WIN"]),
        ("A IS NOT B IS C", ["A IS NOT B", "NOT B IS C"]),
        ("NOT NOT A IS NOT NOT NOT WIN", ["A IS NOT WIN"]),
        ("A AND NOT B IS HOT AND C", ["A IS C", "A IS HOT", "NOT B IS C", "NOT B IS HOT"]),
        ("A IS PUSH AND HAS B AND C", ["A HAS B", "A HAS C", "A IS PUSH"]),
        ("A HAS B AND PUSH", ["A HAS B"]),
        ("A IS B AND C IS D", ["A IS B", "A IS C", "C IS D"]),
        ("WIN AND A IS YOU AND", ["A IS YOU"]),
        ("A AND AND B IS YOU", ["B IS YOU"]),
        ("A AND A IS YOU AND YOU", ["A IS YOU"]),
        ("A+B IS+HAS C+WIN", ["A HAS C", "A IS C", "A IS WIN", "B HAS C", "B IS C", "B IS WIN"]),
    ],
)
def test_a_line_gives_its_rules(line, rules):
    assert sorted(map(str, reading(line).rules)) == rules


def test_only_the_words_of_a_sentence_are_lit():
    assert reading("WIN . B NOT A IS YOU AND").lit == {3, 4, 5, 6}


@pytest.mark.parametrize("line", ["A+B " * 60, "A AND " * 300 + "A IS " + "B AND " * 300], ids=["stacked", "joined"])
def test_a_line_that_multiplies_readings_is_refused(line):
    with pytest.raises(LimitError, match="50,000 extra readings"):
        reading(line)


@pytest.mark.parametrize("phrase", ["NOT ", "A AND "])
def test_a_very_long_line_is_read_in_one_pass(phrase):
    assert reading(phrase * 20_000).rules == ()
