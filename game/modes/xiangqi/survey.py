"""The exact length of a mate by checks, or a proof that there is none, from every position that checks reach.

On a generated board, harmless sacrifices and spent cannons make the positions exponentially many. So the survey
records the cells that it reads below a position, and reuses the result wherever those cells agree: there it would
repeat itself step for step. Positions that lead to each other are settled together (Tarjan's components).
"""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from game.budget import Budget
from game.modes.xiangqi.board import RED, Board, Move, originals
from game.modes.xiangqi.mate import Defence
from game.modes.xiangqi.moves import checks

#: Recursion without Python's limit on it: a call yields the calls that must finish before it goes on.
_Call = Iterator["_Call"]


@dataclass(slots=True, eq=False)
class _Node:
    """A position with Red to move. `oldest` is the earliest unsettled one that it is known to lead to."""

    position: Hashable
    number: int
    oldest: int
    footprint: int = 0
    options: list["_Option"] = field(default_factory=list)
    length: float = math.inf
    best: Move | None = None
    settled: bool = False


@dataclass(slots=True, eq=False)
class _Option:
    """A check, and where the replies seen so far lead."""

    move: Move
    replies: Iterator[Move] | None = None
    children: list[_Node] = field(default_factory=list)

    def at_least(self) -> float:
        return 1 + max((child.length for child in self.children if child.settled), default=0)


class Memory:
    """Settled positions, each known again only as a whole."""

    def __init__(self, board: Board) -> None:
        self.board = board
        #: Roughly, in small positions.
        self.size = 0
        self._nodes: dict[Hashable, _Node] = {}

    def position(self) -> Hashable:
        return self.board.key()

    def take_footprint(self) -> int:
        """The cells read since the last call."""
        return 0

    def recall(self, position: Hashable) -> _Node | None:
        return self._nodes.get(position)

    def remember(self, node: _Node) -> None:
        self._nodes[node.position] = node
        self.size += 1


class _WatchedCells:
    def __init__(self, codes: bytearray) -> None:
        self._codes = codes
        self.read: set[int] = set()

    def __getitem__(self, spot: int) -> int:
        self.read.add(spot)
        return self._codes[spot]

    def __setitem__(self, spot: int, piece: int) -> None:
        self._codes[spot] = piece


class _Places(dict[int, int]):
    """Gives each spot, when first met, a byte of its own in a long integer."""

    def __missing__(self, spot: int) -> int:
        return self.setdefault(spot, len(self))


class FootprintMemory(Memory):
    """Settled positions, known again by their *footprints*: the cells read in settling them."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        board.cells = self._cells = _WatchedCells(board.codes)
        self._places = _Places()
        self._by_kings: dict[Hashable, dict[int, dict[int, _Node]]] = {}

    def _packed(self, values: dict[int, int]) -> int:
        packed = bytearray(len(self._places) + len(values))
        for spot, value in values.items():
            packed[self._places[spot]] = value
        return int.from_bytes(packed, "little")

    def position(self) -> tuple[Hashable, int]:
        changes = {spot: self.board.codes[spot] for spot in originals(self.board)}
        return tuple(self.board.kings.values()), self._packed(changes)

    def take_footprint(self) -> int:
        footprint = self._packed(dict.fromkeys(self._cells.read, 255))
        self._cells.read.clear()
        return footprint

    def recall(self, position: Hashable) -> _Node | None:
        assert isinstance(position, tuple)
        kings, changes = position
        for footprint, nodes in self._by_kings.get(kings, {}).items():
            if node := nodes.get(changes & footprint):
                return node
        return None

    def remember(self, node: _Node) -> None:
        assert isinstance(node.position, tuple)
        kings, changes = node.position
        self._by_kings.setdefault(kings, {}).setdefault(node.footprint, {})[changes & node.footprint] = node
        self.size += 1 + len(self._places) // 500


class Survey:
    """Can be paused at any position and taken up again."""

    def __init__(self, memory: Memory, defence: Defence) -> None:
        self._memory, self._defence = memory, defence
        self.board = memory.board
        self._unsettled: dict[Hashable, _Node] = {}
        self._root = self._open(memory.position())
        self._calls = [self._explore(self._root)]

    def __len__(self) -> int:
        return self._memory.size + len(self._unsettled)

    def advance(self, budget: Budget) -> float | None:
        """The least number of checks that mates, which may be infinite; None if that is not yet known."""
        while self._calls and not budget.spent():
            call = next(self._calls[-1], None)
            if call is None:
                self._calls.pop()
            else:
                self._calls.append(call)
        return None if self._calls else self._root.length

    def best_move(self) -> Move | None:
        node = self._memory.recall(self._memory.position())
        return node.best if node else None

    def _open(self, position: Hashable) -> _Node:
        number = len(self._unsettled)
        node = self._unsettled[position] = _Node(position, number, number)
        return node

    def _explore(self, node: _Node) -> _Call:
        """Always looks at one more reply to the check that may be quickest, so slower ones are left unfinished."""
        board, memory = self.board, self._memory
        pending = [_Option(move) for move in checks(board, RED)]
        while pending and (option := min(pending, key=_Option.at_least)).at_least() < node.length:
            board.play(option.move)
            option.replies = option.replies or iter(self._defence(board))
            if reply := next(option.replies, None):
                board.play(reply)
                yield from self._follow(node, option)
                board.undo()
            else:
                pending.remove(option)
                node.options.append(option)
                _shorten(node)
            board.undo()
        node.footprint |= memory.take_footprint()
        if node.oldest == node.number:
            yield from self._settle(node)

    def _follow(self, node: _Node, option: _Option) -> _Call:
        node.footprint |= self._memory.take_footprint()
        position = self._memory.position()
        child = self._unsettled.get(position) or self._memory.recall(position)
        if child is None:
            child = self._open(position)
            yield self._explore(child)
        option.children.append(child)
        node.footprint |= child.footprint
        if not child.settled:
            node.oldest = min(node.oldest, child.oldest)

    def _settle(self, root: _Node) -> _Call:
        members = [self._unsettled.popitem()[1] for _ in range(len(self._unsettled) - root.number)]
        while sum(map(_shorten, members)) and len(members) > 1:
            yield iter(())  # Lets a long settling pause.
        for node in members:
            node.settled, node.footprint, node.options = True, root.footprint, []
            self._memory.remember(node)


def _shorten(node: _Node) -> bool:
    before = node.length
    for option in node.options:
        length = 1 + max((child.length for child in option.children), default=0)
        if length < node.length:
            node.length, node.best = length, option.move
    return node.length < before
