from game.logic.expression import parse_expression
from game.logic.presets import PRESETS
from tests.support import models


def test_presets_have_the_solutions_that_they_claim():
    assert {preset.title: len(models(parse_expression(preset.text))) for preset in PRESETS} == {
        "The party": 1,
        "Colour a map": 6,
        "Three pigeons, two holes": 0,
        "From the words proof": 12,
        "From the rings proof": 21,
        "From the xiangqi proof": 6,
        "From the palace proof": 25,
    }
