"""Finding the way back to the constructed route, by small searches that each have one errand."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from game.budget import Budget
from game.modes.towers.pieces import LOOSE
from game.modes.towers.plan import LEDGE_ROW, MOAT_ROW, PRIZE_ROW, Plan, storey_z
from game.modes.towers.rules import State, TowersRules
from game.modes.towers.search import safe_moves, walk
from game.modes.towers.space import UP, distance, z_of
from game.play.mode import Verdict
from game.play.search import best_first

#: The spots of the blocks that an errand may move, and a position with them.
Cargo = tuple[int, ...]
Node = tuple[State, Cargo]

#: The moves that a haul will spend to bring a block one cell nearer. Pushing it there takes two.
_WORTH_OF_A_CELL = 3


class NoWayError(Exception):
    """An errand cannot be done from here, or not within the budget."""


class Scout:
    """Each errand plays its moves on `state`, and returns them."""

    def __init__(self, plan: Plan, rules: TowersRules, state: State, budget: Budget) -> None:
        self._plan, self._rules, self._budget = plan, rules, budget
        self.state = state

    @property
    def place(self) -> tuple[int, int, int]:
        return self._plan.place(self.state.spot)

    def play(self, actions: Sequence[str]) -> list[str]:
        for action in actions:
            self.state = self._rules.step(self.state, action)
        return list(actions)

    def walk(self, target: int, arrived: Callable[[State], bool] | None = None) -> list[str]:
        actions = walk(self._rules, self.state, target, self._budget, arrived)
        if actions is None:
            raise NoWayError
        return self.play(actions)

    def fill_gap(self, more_to_come: bool) -> list[str]:
        """Bring every block that has been pulled into the gap. Only the very last stays in its first slot."""
        plan = self._plan
        actions: list[str] = []
        while True:
            cargo = tuple(spot for spot in self.state.blocks.displaced() if z_of(spot) == 1)
            waiting = sum(plan.place(spot)[1] > plan.pier_end - 2 for spot in cargo)
            slot = plan.pier_end - (2 if more_to_come or waiting > 1 else 1)
            if all(plan.place(spot)[1] <= slot for spot in cargo):
                return actions
            actions += self._deliver(cargo, slot)

    def _deliver(self, cargo: Cargo, slot: int) -> list[str]:
        plan = self._plan

        def outside(cargo: Cargo) -> list[int]:
            return [spot for spot in cargo if plan.place(spot)[1] > slot]

        def cells_to_go(spot: int) -> int:
            x, y, _ = plan.place(spot)
            return y - slot if x == plan.well else abs(x - plan.well) + max(y + 2, -3 - y, 0) - 2 - slot

        def estimate(node: Node) -> int:
            state, cargo = node
            if len(left := outside(cargo)) < count:
                return 0
            nearest = min(left, key=cells_to_go)
            return _WORTH_OF_A_CELL * cells_to_go(nearest) + distance(state.spot, nearest)

        count = len(outside(cargo))
        return self._haul(cargo, estimate, lowest_block=3 - plan.count - 2)

    def pass_storey(self, number: int) -> list[str]:
        """From anywhere below a storey's ledge, up onto it."""
        plan, z = self._plan, storey_z(number) + 1
        actions = []
        if z_of(self.state.foothold) < z - 1:
            door = plan.spot(plan.storeys[number - 1].door, -3, z)
            actions += self.walk(door, lambda state: z_of(state.spot) >= z and not state.grip)
        if len(cargo := self.cargo_of(number)) == 1:
            actions += self._fetch_prize(number, cargo[0])
        return actions + self._bridge_gap(self.cargo_of(number), z)

    def cargo_of(self, number: int) -> Cargo:
        """The blocks at hand on a storey: its spare, and the prizes that have been taken, unless beyond the moat."""
        blocks, spare = self.state.blocks, self._plan.spare(number)
        near = (spot for spot in blocks.displaced() if 0 < z_of(spot) - storey_z(number) < 5)
        moved = (spot for spot in near if self._plan.place(spot)[1] <= MOAT_ROW)
        return (*moved, spare) if blocks.at(spare) else tuple(moved)

    def _fetch_prize(self, number: int, spare: int) -> list[str]:
        plan, z = self._plan, storey_z(number) + 1
        towers = plan.storeys[number - 1].towers
        standing = [x for x in towers if self.state.blocks.at(plan.spot(x, PRIZE_ROW, z + 1)) == LOOSE]
        if not standing:
            raise NoWayError
        tower = min(standing, key=lambda x: abs(x - plan.place(spare)[0]))

        def estimate(node: Node) -> int:
            state, (block,) = node
            x, y, _ = plan.place(block)
            cells = MOAT_ROW - y if x == tower else abs(x - tower) + abs(y + 1) + 1
            return cells and _WORTH_OF_A_CELL * abs(cells) + distance(state.spot, block)

        return self._haul((spare,), estimate, z) + self.walk(plan.spot(tower, MOAT_ROW, z) + UP) + self.play("S")

    def _bridge_gap(self, cargo: Cargo, z: int) -> list[str]:
        plan = self._plan
        if len(cargo) < 2:
            raise NoWayError

        def to_go(state: State, far: int, near: int) -> int:
            x = plan.place(far)[0]
            first, second = (plan.spot(x, LEDGE_ROW + slot, z) for slot in (1, 2))
            cells = distance(far, first) + distance(near, second)
            if not cells:
                return distance(state.spot, plan.spot(x, LEDGE_ROW, z + 1))
            return _WORTH_OF_A_CELL * (cells + 2) + distance(state.spot, near)

        def estimate(node: Node) -> int:
            state, cargo = node
            _, y, height = plan.place(state.spot)
            if y == LEDGE_ROW and height >= z and not state.grip:
                return 0
            return 1 + min(to_go(state, *pair) for pair in permutations(cargo, 2))

        return self._haul(cargo, estimate, z)

    def _haul(self, cargo: Cargo, estimate: Callable[[Node], int], lowest_block: int) -> list[str]:
        """Search until the estimate is 0, moving only the cargo, losing none and wearing no further tile."""
        start, rules = self.state, self._rules
        lowest = min(map(z_of, cargo)) - 2

        def moves(node: Node) -> Iterator[tuple[str, Node]]:
            state, cargo = node
            for action, after in safe_moves(rules, state, rules.actions(state)):
                if z_of(after.spot) >= lowest and all(tile == start.foothold for tile in after.worn):
                    moved = _followed(cargo, after)
                    if moved and min(map(z_of, moved)) >= lowest_block:
                        yield action, (after, moved)

        found = best_first(
            (start, cargo),
            moves,
            lambda node: not estimate(node),
            self._budget,
            key=lambda node: node[0].position,
            estimate=estimate,
        )
        if found.verdict is not Verdict.WINNABLE:
            raise NoWayError
        return self.play(found.actions)


def _followed(cargo: Cargo, after: State) -> Cargo | None:
    """Where the cargo is after a move; None if anything else was shoved, or anything left the level."""
    if not set(cargo).issuperset(after.shoved):
        return None
    spots = [spot + after.heading if spot in after.shoved else spot for spot in cargo]
    for fall in after.falls:
        if fall.landing is None:
            return None
        spots = [spot + fall.landing - fall.spot if fall.holds(spot) else spot for spot in spots]
    return tuple(spots)
