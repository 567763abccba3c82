"""pysat, in a way that can be interrupted. Clauses come from a compact formula."""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, NamedTuple

from game.budget import Budget
from game.logic.formula import Assignment, Clause

if TYPE_CHECKING:
    from pysat.solvers import Glucose4


class Answer(NamedTuple):
    """`satisfiable` is None when the budget ran out. The model may leave out variables that do not matter."""

    satisfiable: bool | None
    model: Assignment = frozenset()


class Core(NamedTuple):
    """Clause numbers, from 1, that have no model together; `minimal` if none of them can be dropped."""

    clauses: tuple[int, ...]
    minimal: bool


def satisfy(
    clauses: Sequence[Clause], budget: Budget, given: Iterable[int] = (), preferred: Iterable[int] = ()
) -> Answer:
    """Look for a model that holds the `given` literals, trying the `preferred` ones first."""
    with _solver(clauses) as solver:
        solver.append_formula([[literal] for literal in given])
        solver.set_phases(list(preferred))
        satisfiable = _run(solver, [], budget)
        return Answer(satisfiable, frozenset(solver.get_model() if satisfiable else ()))


def find_core(clauses: Sequence[Clause], budget: Budget, given: Iterable[int] = ()) -> Core:
    """Shrink clauses that have no model with the `given` literals, for as long as the budget lasts."""
    units = [(literal,) for literal in given]
    offset = max((abs(literal) for clause in (*clauses, *units) for literal in clause), default=0)
    # Clause number k counts only while its selector, the variable offset + k, is assumed.
    untried = [offset + number for number in range(1, len(clauses) + 1)]
    needed: list[int] = []
    with _solver(units) as solver:
        solver.append_formula([[*clause, -selector] for clause, selector in zip(clauses, untried, strict=True)])
        while untried:
            satisfiable = _run(solver, needed + untried[:-1], budget)
            if satisfiable is None:
                break
            dropped = untried.pop()
            if satisfiable:
                needed.append(dropped)
            else:
                used = set(solver.get_core() or ())
                untried = [selector for selector in untried if selector in used]
    return Core(tuple(sorted(selector - offset for selector in needed + untried)), minimal=not untried)


def _solver(clauses: Sequence[Clause]) -> "Glucose4":
    from pysat.solvers import Glucose4  # Late, as most commands never solve.

    return Glucose4(bootstrap_with=clauses)


def _run(solver: "Glucose4", assumptions: list[int], budget: Budget) -> bool | None:
    """Only this call frees the interpreter lock. It gets a thread, so that Ctrl-C reaches the caller."""
    if budget.spent():
        return None
    # A future, because `Thread.join` marks a thread as ended when Ctrl-C breaks in, while the solver still runs.
    answer: Future[bool | None] = Future()

    def work() -> None:
        try:
            answer.set_result(solver.solve_limited(assumptions, expect_interrupt=True))
        except Exception as error:
            answer.set_exception(error)

    worker = threading.Thread(target=work, daemon=True)
    try:
        worker.start()
        while not answer.done() and not budget.spent():
            wait([answer], 0.02)
    finally:
        while worker.ident is not None and not answer.done():
            solver.interrupt()
            wait([answer], 0.02)
    return answer.result()
