"""A stored map keeps its formula only while its mode still reduces that formula to the very same level.

If a digest changes, maps that users hold have lost their hints and their saves no longer fit. Keep the old layout
readable under its number, and give the new one a higher `reduction`.
"""

import pytest

from game import MODE_NAMES, Formula
from game.modes import mode_named
from game.play.puzzle import REDUCTION, formula_puzzle

FORMULAS = {
    "no clause": Formula.of(),
    "odd clauses": Formula.of([2, 2], [], [5, -5], [-2, 5, 9, -11, 12]),
    "many clauses": Formula.of(*([1 + n % 7, -(1 + n * n % 5), (-1) ** n * (1 + n // 4)] for n in range(30))),
}
DIGESTS = {
    1: {
        "squares": ["1868336d85a38325", "8315fe3801668c83", "f66995b4d3f51d12"],
        "words": ["8590e8fe2c6eff2f", "cc942eb945b94510", "8d34df832ad26705"],
        "rings": ["4cd91098d0e5542e", "29c676fa8bc53f14", "b05da1325be0a498"],
        "towers": ["8fc8fadd7e6565e9", "5fb0307e88d842f5", "1426ebce825521ca"],
        "xiangqi": ["b9ff2482973791bc", "712626ae3197d003", "dbe5d02bf43a758b"],
        "palace": ["41e56e2f0ad61432", "8445216468c6de14", "44447a4dd16e0180"],
    },
}


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_the_released_layout_has_not_changed(mode):
    digests = [formula_puzzle(mode_named(mode), formula).digest[:16] for formula in FORMULAS.values()]
    assert digests == DIGESTS[REDUCTION][mode]
