import itertools

from game.modes.rings.pieces import FACES, GROUND
from tests.modes.contract import Contract, Damage
from tests.support import painted, random_formula

# The level of (x1)(-x1): the cube at (1, 4), buffers in columns 2, 9 and 16 of row 4, and the deck in row 5.
CONTRADICTION = [(1,), (-1,)]


def adding(char, cells, faces=FACES):
    def damage(level):
        for face in faces:
            level = painted(level, face, dict.fromkeys(cells, GROUND[char]))
        return level

    return damage


ONE_VARIABLE = [(), (1,), (-1,), (1, -1)]

CONTRACT = Contract(
    quick=[[], [()], [(1,)], CONTRADICTION, [(1, -1)], [(1, 2), (-1,)], [(1, 2), (-1,), (-2,)]],
    slow=[
        *map(list, itertools.product(ONE_VARIABLE, repeat=2)),
        *(random_formula(seed, 2 + seed % 2, 2 + seed % 5).clauses for seed in range(24)),
    ],
    # The water leads back to the deck, so only the formula can be a cause.
    losing=[CONTRADICTION, [(1, 2), (-1,), (-2,)]],
    losses=["The formula has no solution"],
    damages=[
        Damage("ground under the tower", CONTRADICTION, adding("#", [(column, 5) for column in range(16)])),
        Damage("a roof", CONTRADICTION, adding("=", [(column, 3) for column in range(2, 17)])),
        Damage("a vine on a side face", CONTRADICTION, adding("v", [(9, 4)], ["right"])),
        Damage("a ledge under a buffer", CONTRADICTION, adding("=", [(9, 5)])),
        Damage("a stray vine in a gap", CONTRADICTION, adding("v", [(5, 4)], ["front"])),
    ],
)
