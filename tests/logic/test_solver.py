import threading

import pytest

from game import Formula
from game.budget import Budget
from game.logic.solver import Answer, Core, find_core, satisfy
from tests.formulas import pigeonhole
from tests.support import models, random_formula

ENDLESS = pigeonhole(14).clauses


@pytest.mark.parametrize("seed", range(40))
def test_verdicts_and_cores_agree_with_brute_force(seed):
    formula = random_formula(seed, 4, 9).compact
    answer = satisfy(formula.clauses, Budget())
    assert answer.satisfiable is bool(models(formula))
    if answer.satisfiable:
        assert formula.satisfied_by(answer.model)
        return
    core = find_core(formula.clauses, Budget())
    chosen = [formula.clauses[number - 1] for number in core.clauses]
    assert core.minimal
    assert not models(Formula.of(*chosen))
    assert all(models(Formula.of(*chosen[:index], *chosen[index + 1 :])) for index in range(len(chosen)))


def test_no_clause_and_an_empty_clause():
    assert satisfy([], Budget()) == Answer(True)
    assert satisfy([(1,), ()], Budget()) == Answer(False)
    assert find_core([(1,), (), (2,)], Budget()) == Core((2,), minimal=True)


def test_given_literals_bind_and_preferred_ones_do_not():
    assert satisfy([(1, 2)], Budget(), given=[-1]).model == {-1, 2}
    assert satisfy([(1, 2)], Budget(), given=[-1, -2]).satisfiable is False
    assert satisfy([(1, 2), (3,)], Budget(), preferred=[1, 2, -3]).model == {1, 2, 3}
    assert find_core([(3,), (1, 2), (-2, 4), (-2,)], Budget(), given=[-1]) == Core((2, 4), minimal=True)


def test_a_hard_formula_stops_at_its_deadline():
    assert satisfy(ENDLESS, Budget(0.05)) == Answer(None)


def test_another_thread_can_cancel_it():
    budget = Budget()
    threading.Timer(0.05, budget.cancel).start()
    assert satisfy(ENDLESS, budget.part(3600)) == Answer(None)


def test_an_exception_in_the_caller_stops_the_solver_before_it_is_freed():
    class Interrupted(Budget):
        polls = 0

        def spent(self):
            self.polls += 1
            if self.polls == 3:
                raise KeyboardInterrupt
            return False

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        satisfy(ENDLESS, Interrupted())
    for worker in set(threading.enumerate()) - before:
        worker.join(30)
        assert not worker.is_alive()


def test_a_core_that_ran_out_of_time_is_still_a_core_and_is_not_called_minimal():
    assert find_core([(1,), (2,), (-1,)], Budget(0)) == Core((1, 2, 3), minimal=False)
