"""How much input the game takes. docs/formats.md lists these for users."""

from game.errors import LimitError

FORMULA_BYTES = 16_000_000
LITERALS = 200_000
NESTING = 100
MAP_BYTES = 128_000_000
MAP_ELEMENTS = 4_000_000
LINKED_FILES = 1_000
LAYERS = 100_000
CELLS = 128_000_000
# Tiled rounds object coordinates to six digits, which would move objects on a longer map.
MAP_SIDE = 300_000
OBJECTS = 300_000
TILE_KINDS = 50_000
REPLAY_BYTES = 64_000_000
ACTIONS = 20_000_000
SEARCH_STATES = 3_000_000
# A map may be wrong in every cell. Only this many problems are gathered.
PROBLEMS = 1_000
# Rules that players rewrite can multiply pieces and readings without end.
PIECES_IN_A_CELL = 256
PIECES_IN_A_TURN = 20_000
DIFFERENT_STACKS = 1_000_000
EXTRA_READINGS = 50_000


def require(amount: int, limit: int, things: str) -> None:
    if amount > limit:
        raise LimitError(f"more than the limit of {limit:,} {things}")
