"""Each way through the paper's construction: it loses here, and wins with its repair taken out."""

import pytest

from game.budget import Budget
from game.logic.formula import Formula
from game.modes.platformer import body as physics
from game.modes.platformer.buttons import frames
from game.modes.rings.reduction import Plan, build
from game.modes.rings.rules import RingsRules
from game.modes.rings.survey import Survey
from game.play.puzzle import make_puzzle
from tests.modes.rings.contract import CONTRADICTION, adding
from tests.modes.rings.worlds import after, under
from tests.support import level_of, painted, puzzle_of


class TurningAtAnyTime(RingsRules):
    def holds(self, picture, body):
        return True


class TurningInTheAir(RingsRules):
    def holds(self, picture, body):
        return body.mode == physics.AIR or super().holds(picture, body)


@pytest.mark.parametrize(
    ("leaky", "script"),
    [(TurningAtAnyTime, "L23 U1 L112 E2 L115"), (TurningInTheAir, "L23 U1 L112 J1 E2 U20 L115")],
)
def test_the_hold_rule_keeps_one_assignment_for_the_whole_climb(leaky, script):
    puzzle = puzzle_of("rings", *CONTRADICTION)
    assert not after(puzzle, script).won
    assert after(under(leaky, puzzle), script).won


@pytest.mark.parametrize(
    ("damage", "script"),
    [
        pytest.param(adding("v", [(9, 4)], ["right"]), "L23 U1 L112 E2 L115", id="a vine on a side face"),
        pytest.param(adding("=", [(9, 5)]), "L23 U1 L112 D1 E2 U1 L115", id="a ledge under a buffer"),
        pytest.param(adding("#", [(column, 5) for column in range(16)]), "L190", id="ground"),
        pytest.param(adding("#", [(column, 3) for column in range(2, 17)]), "J8 LJ20 L160 .30", id="a roof"),
    ],
)
def test_the_deck_is_the_only_place_to_stand_or_turn(damage, script):
    level = level_of("rings", *CONTRADICTION)
    assert not after(make_puzzle(level), script).won
    assert after(make_puzzle(damage(level)), script).won


def one_empty_clause(rings, gap=None):
    """The tower with the given gap, or with the one that the reducer would choose for so many variables."""
    gap = gap or Plan.of(Formula.of(range(1, rings + 1))).gap
    return make_puzzle(build(Formula.of(()), Plan(rings, 1, gap)).having(mode="rings"))


def test_the_papers_gap_can_be_jumped_from_the_top_ring():
    script = "L65 U100 L20 LJ40 LU120"
    assert not after(one_empty_clause(5), script).won
    assert after(one_empty_clause(5, gap=5), script).won


@pytest.mark.parametrize(("rings", "least_safe"), [(4, 5), (5, 6), (10, 6), (11, 7), (16, 8), (20, 8)])
def test_the_gap_is_at_least_the_least_safe_one(rings, least_safe):
    class NeverTurning(RingsRules):
        def holds(self, picture, body):
            return False

    def can_cross(gap):
        rules = under(NeverTurning, one_empty_clause(rings, gap)).rules
        survey = Survey(rules, Budget(60))
        return survey.way(survey.perch_of(rules.start())) is not None

    assert [can_cross(gap) for gap in (least_safe - 1, least_safe, None)] == [True, False, False]


def test_only_the_centre_grips(monkeypatch):
    def touching_a_vine(terrain, x, y, height=physics.SMALL):
        return any(terrain[row][column] == physics.VINE for column in physics.columns(x) for row in physics.rows(y))

    script = "L33 U27 L30 LJ40 LU120"
    assert not after(one_empty_clause(2, gap=5), script).won
    monkeypatch.setattr(physics, "on_vine", touching_a_vine)
    assert after(one_empty_clause(2, gap=5), script).won


def test_a_ring_turns_at_once():
    def wins_with_pulls_late_by(delay):
        rules = puzzle_of("rings", *CONTRADICTION).rules
        state, due = rules.start(), {}
        for frame, action in enumerate(frames("L12 A2 L11 U1 L98 LJ1 L5 U20 L130")):
            if action == "A":
                due[frame + delay] = True
            else:
                state = rules.step(state, action)
            if frame in due:
                state = state._replace(picture=rules.picture(0, bytes([state.picture.turns[0] + 1])))
            if state.won:
                return True
        return False

    assert [wins_with_pulls_late_by(delay) for delay in (0, 120)] == [False, True]


def test_the_last_clause_needs_a_buffer_on_its_far_side():
    level = level_of("rings", (1, 2, 3, 4, 5, 6))
    script = "L76 U1 L128 U80 L4"
    assert after(make_puzzle(level), script).won
    bare = painted(level, "front", dict.fromkeys((2, row) for row in range(4, 10)))
    assert not after(make_puzzle(bare), script).won
