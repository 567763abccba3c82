import pytest

from game.budget import Budget
from game.errors import InputError
from game.logic.generate import Kind, endless_formula, random_formula
from game.logic.solver import satisfy
from tests.support import models

SOLUTIONS = {Kind.SATISFIABLE: range(1, 1000), Kind.ONE_SOLUTION: [1], Kind.UNSATISFIABLE: [0]}


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize(
    ("variables", "clauses", "widths"),
    [(4, 8, (3,)), (4, 28, (3,)), (5, 9, (3,)), (6, 26, (3,)), (7, 12, (2, 3)), (3, 3, (1,)), (5, 9, (1, 4))],
)
def test_a_formula_has_the_size_and_kind_asked_for(kind, variables, clauses, widths):
    for seed in range(6):
        formula = random_formula(seed, variables, clauses, kind, Budget(), widths)
        assert len(set(formula.clauses)) == len(formula.clauses) == clauses
        assert {len(set(map(abs, clause))) for clause in formula.clauses} <= set(widths)
        assert formula.variable_count == variables
        assert len(models(formula)) in SOLUTIONS[kind]


def test_large_formulas_are_of_their_kind_too():
    assert satisfy(random_formula(1, 100, 430, Kind.SATISFIABLE, Budget()).clauses, Budget()).satisfiable
    assert not satisfy(random_formula(1, 100, 430, Kind.UNSATISFIABLE, Budget()).clauses, Budget()).satisfiable
    clauses = random_formula(1, 100, 430, Kind.ONE_SOLUTION, Budget()).clauses
    model = satisfy(clauses, Budget()).model
    assert len(model) == 100
    assert satisfy([*clauses, tuple(-literal for literal in model)], Budget()).satisfiable is False


def test_a_seed_always_means_the_same_formula():
    assert endless_formula(7, 3).clauses == ((-1, 2), (-1, -3, 4), (1, 2), (2, 4), (-2, -4), (-2, 3, 4))
    assert len({endless_formula(seed, 4).clauses for seed in range(20)}) == 20


def test_clauses_narrow_to_the_variables_that_there_are():
    assert sorted(random_formula(0, 1, 2, Kind.UNSATISFIABLE, Budget()).clauses) == [(-1,), (1,)]


@pytest.mark.parametrize(
    ("variables", "clauses", "kind", "message"),
    [
        (0, 5, Kind.SATISFIABLE, "at least one variable"),
        (5, 0, Kind.SATISFIABLE, "one clause"),
        (3, 8, Kind.SATISFIABLE, "at most 7 different clauses"),
        (9, 7, Kind.UNSATISFIABLE, "no solution takes at least 8 clauses"),
        (9, 12, Kind.ONE_SOLUTION, "one solution takes at least 13 clauses"),
        (1000, 10**9, Kind.SATISFIABLE, "limit of 200,000"),
    ],
)
def test_an_impossible_request_is_refused(variables, clauses, kind, message):
    with pytest.raises(InputError, match=message):
        random_formula(0, variables, clauses, kind, Budget())


def test_a_spent_budget_ends_the_work():
    with pytest.raises(InputError, match="not enough time"):
        random_formula(0, 5, 20, Kind.SATISFIABLE, Budget(0))


@pytest.mark.parametrize(("difficulty", "variables"), [(1, 2), (2, 3), (3, 4), (4, 5), (5, 7)])
def test_endless_formulas_can_be_won_and_the_harder_in_one_way(difficulty, variables):
    for seed in range(30):
        formula = endless_formula(seed, difficulty)
        assert len(formula.variables) == variables
        assert len(models(formula)) in ([1] if difficulty >= 3 else range(1, 8))


def test_there_are_five_difficulties():
    with pytest.raises(InputError, match="from 1 to 5"):
        endless_formula(0, 6)
