"""Asking for a seeded random formula."""

from collections.abc import Callable
from dataclasses import dataclass

from game.budget import Budget
from game.logic.dimacs import format_dimacs
from game.logic.generate import Kind, random_formula
from game.ui.app import App
from game.ui.gui import Gui, grid
from game.ui.scenes.dialogs import Dialog, Waiting
from game.ui.theme import PAPER

_SIZES = (
    (3, 5),
    (3, 8),
    (4, 10),
    (4, 17),
    (5, 21),
    (6, 26),
    (8, 34),
    (12, 51),
    (20, 91),
    (50, 218),
    (100, 430),
    (250, 1065),
)
_KINDS = {Kind.SATISFIABLE: "some", Kind.ONE_SOLUTION: "exactly one", Kind.UNSATISFIABLE: "none"}


@dataclass
class Recipe:
    """Indices into the sizes and kinds, kept between visits."""

    size: int = 2
    kind: int = 0
    seed: int = 1


class RandomFormula(Dialog):
    def __init__(self, app: App, recipe: Recipe, then: Callable[[str], None]) -> None:
        super().__init__(app)
        self._recipe, self._then = recipe, then

    def frame(self, gui: Gui, seconds: float) -> None:
        recipe, area = self._recipe, self.panel(gui, 440, 280)
        gui.text("A random formula", (area.left, area.top + 14), 26, bold=True)
        sizes, kinds, seeds, last = grid((area.left, area.top + 52, area.width, area.height - 52), 1, 4, 10)
        variables, clauses = _SIZES[recipe.size]
        kind = list(_KINDS)[recipe.kind]
        recipe.size = (recipe.size + gui.stepper("Variables / clauses", f"{variables} / {clauses}", sizes)) % len(
            _SIZES
        )
        recipe.kind = (recipe.kind + gui.stepper("Solutions", _KINDS[kind], kinds)) % len(_KINDS)
        recipe.seed = max(recipe.seed + gui.stepper("Seed", str(recipe.seed), seeds), 1)

        def work(budget: Budget) -> str:
            return format_dimacs(random_formula(recipe.seed, variables, clauses, kind, budget))

        make, cancel = grid(last, 2, 1, 10)
        if gui.button("Make it", make, PAPER):
            self.app.pop()
            self.app.push(Waiting(self.app, "Drawing a formula", work, self._then))
        elif gui.button("Cancel", cancel) or gui.cancelled:
            self.app.pop()
