"""The layout of a formula's level, its constructed solutions, and the time that the plane leaves for them."""

import itertools

import pytest

import game
from game.budget import Budget
from game.logic.formula import Formula
from game.modes import mode_named
from game.modes.towers.pieces import HEAVY, LOOSE
from game.modes.towers.plan import MOAT_ROW, PRIZE_ROW, SPINE_ROW, Plan
from game.modes.towers.space import spot_of
from game.play.mode import PLAYING, WON, Verdict
from game.play.puzzle import excess
from tests.modes.towers.worlds import after, cells_of
from tests.support import SUITES, level_of, models, needs_suites, puzzle_of, random_formula


def route(puzzle, *values):
    legs = puzzle.guide.route(frozenset(values), puzzle.rules.start(), Budget())
    return "".join(action for leg in legs for action in leg.actions)


def test_the_worked_level():
    puzzle = puzzle_of("towers", (1, 2), (-1,))
    assert route(puzzle, -1, 2) == (
        "nnEswSSenEnwSsSsSsSsSnnneeeeennWseSSwnWWWWWneSsSsSsSsssseenn"
        "eennnwnnWseNnnSSSnnSSSSSnnSsSsssswwwnnnennEswNnnSSSnnSSSSSnnSsSssssw"
    )
    assert (puzzle.rules.plane_start, puzzle.rules.terrain.exits) == (-17, [spot_of(3, 8, 13)])


def test_the_layout_is_pinned():
    assert puzzle_of("towers", (1, -2, 3), (-1, 2), (-3,)).digest == "caee450d3c92d3ded23f75e445adab06"


@needs_suites
def test_the_layout_is_that_of_the_outside_build():
    assert puzzle_of("towers", (1, -2, 3), (-1, 2), (-3,)).digest == game.load(SUITES / "plays/towers.tmx").digest


def test_the_largest_benchmark_formula_is_within_the_limits():
    assert excess(mode_named("towers").size(random_formula(0, 250, 1065, (3,)).compact)) is None


@pytest.mark.parametrize("seed", range(6))
def test_every_model_wins_at_half_speed(seed):
    """The plane must not tell the assignments apart, and must leave time to wander."""
    formula = random_formula(seed, 1 + seed, 1 + seed, (2, 3, 4)).compact
    puzzle = puzzle_of("towers", *formula.clauses)
    assert models(formula)
    for values in models(formula)[:8]:
        state = puzzle.rules.start()
        for move in route(puzzle, *values):
            assert state.status is PLAYING
            state = puzzle.rules.step(state._replace(time=state.time + 1), move)
        assert state.status is WON


@pytest.mark.parametrize("variables", [1, 2, 3, 4, 8, 9, 25])
def test_nothing_can_catch_a_tower_or_make_a_new_floor_beside_it(variables):
    """Blocks rest only within the upward cones of those that cannot fall."""
    clauses = [(variable, -(variable % variables + 1)) for variable in range(1, variables + 1)]
    plan, cells = Plan(Formula.of(*clauses)), cells_of(level_of("towers", *clauses))
    firm = [plan.place(spot_of(*cell)) for cell, char in cells.items() if char in "#12E"]
    assert {(y, z) for _, y, z in firm if y >= MOAT_ROW} == {(MOAT_ROW, 0)}
    assert all(x % 5 in (1, 2) for x, y, _ in firm if y == MOAT_ROW)
    assert all(y - z < MOAT_ROW for _, y, z in firm if z < 0)


def test_a_pull_drops_one_tower_with_its_prizes():
    puzzle = puzzle_of("towers", (1,), (-1,))
    plan, state = Plan(puzzle.formula), after(puzzle.rules, "ennW")
    spines = [state.blocks.at(plan.spot(x, SPINE_ROW, 9)) for x in (0, 3)]
    prizes = [state.blocks.at(plan.spot(x, PRIZE_ROW, z)) for x, z in ((0, 10), (3, 15))]
    assert (spines, prizes) == ([HEAVY, 0], [LOOSE, 0])


@pytest.mark.slow
@pytest.mark.parametrize("clauses", [[(1,)], [(-1,)], [(1, -1)], [(-1,), (-1,)]], ids=str)
def test_solve_wins_the_one_variable_levels_by_search(clauses):
    solved = game.solve(puzzle_of("towers", *clauses), search=True, time=300)
    assert solved.result is Verdict.WINNABLE and Formula.of(*clauses).satisfied_by(solved.model)


def test_exactly_the_models_win():
    formula = Formula.of((1, 2, -3), (-1, 3), (-2, 4), (-4, -3))
    puzzle = puzzle_of("towers", *formula.clauses)
    assignments = map(frozenset, itertools.product(*((variable, -variable) for variable in formula.variables)))
    assert [each for each in assignments if after(puzzle.rules, route(puzzle, *each)).status is WON] == models(formula)
