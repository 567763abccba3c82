"""Formulas with a known character."""

from itertools import combinations

from game import Formula


def pigeonhole(holes):
    """Unsatisfiable, with every clause needed; from about 12 holes no solver ends."""
    pigeons = [range(1 + holes * pigeon, 1 + holes * (pigeon + 1)) for pigeon in range(holes + 1)]
    apart = ((-a, -b) for one, other in combinations(pigeons, 2) for a, b in zip(one, other, strict=True))
    return Formula.of(*pigeons, *apart)
