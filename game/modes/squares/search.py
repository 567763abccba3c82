"""A* for the shortest win. It knows only the board, and its prunings lose neither wins nor lengths."""

from collections.abc import Iterable, Iterator, Sequence

from game.budget import Budget
from game.modes.squares.rules import DOWN, HEADINGS, LEFT, RIGHT, STRIDE, UP, SquaresRules, State
from game.play.mode import Finding, Verdict
from game.play.search import best_first

#: Every square's spot, and every square's heading: cheaper to hash and compare than a `State`.
Position = tuple[tuple[int, ...], tuple[int, ...]]


def search(rules: SquaresRules, state: State, budget: Budget) -> Finding:
    board = _Board(rules)
    spots, headings = zip(*map(state.place, range(len(rules.labels))), strict=True)
    start: Position = spots, headings
    finding = best_first(start, board.moves, lambda at: not board.estimate(at), budget, estimate=board.estimate)
    return finding._replace(shortest=finding.verdict is Verdict.WINNABLE)


class _Board:
    def __init__(self, rules: SquaresRules) -> None:
        self.rules = rules
        self.clicks = [(label,) for label in rules.labels]
        self.homes = {square: divmod(home, STRIDE) for square, home in enumerate(rules.homes) if home is not None}
        possible = {heading for _, heading in rules.starts}
        possible |= {heading for char, heading in zip(b">v<^", HEADINGS, strict=True) if char in rules.arrows.cells}
        self.missing = [heading for heading in HEADINGS if heading not in possible]
        # With one way along each axis, a square stays in the rectangle between itself and its dot.
        self.one_way = len(self.homes) == len(rules.labels) and all(
            heading in self.missing or -heading in self.missing for heading in (RIGHT, DOWN)
        )

    def estimate(self, position: Position) -> int:
        """A click moves squares one way by one cell, so the longest way to go in each direction adds up."""
        spots = position[0]
        right = down = left = up = 0
        for square, (home_row, home_column) in self.homes.items():
            row, column = divmod(spots[square], STRIDE)
            if home_column - column > right:
                right = home_column - column
            elif column - home_column > left:
                left = column - home_column
            if home_row - row > down:
                down = home_row - row
            elif row - home_row > up:
                up = row - home_row
        return right + down + left + up

    def moves(self, position: Position) -> Iterator[tuple[Sequence[str], Position]]:
        spots, headings = position
        occupants = {spot: square for square, spot in enumerate(spots)}
        for clicked in self._enough(position, occupants) if self.one_way else range(len(spots)):
            line, losing = self._line(clicked, position, occupants)
            if not losing:
                new_spots, new_headings = list(spots), list(headings)
                for square in line:
                    new_spots[square] += headings[clicked]
                    new_headings[square] = self.rules.arrow_at(new_spots[square]) or headings[square]
                yield self.clicks[clicked], (tuple(new_spots), tuple(new_headings))

    def _line(self, clicked: int, position: Position, occupants: dict[int, int]) -> tuple[list[int], bool]:
        """The squares that a click moves, up to any that it would carry past its dot with no way back."""
        spot, heading = position[0][clicked], position[1][clicked]
        line = []
        while (square := occupants.get(spot)) is not None:
            line.append(square)
            spot += heading
            if -heading in self.missing and square in self.homes:
                (row, column), (home_row, home_column) = divmod(spot, STRIDE), self.homes[square]
                past = {
                    RIGHT: column - home_column,
                    LEFT: home_column - column,
                    DOWN: row - home_row,
                    UP: home_row - row,
                }
                if past[heading] > 0:
                    return line, True
        return line, False

    def _enough(self, position: Position, occupants: dict[int, int]) -> Iterable[int]:
        """A group of squares that no other can disturb. Any win can be reordered to begin with one of them."""
        spots, headings = position
        strays = [square for square, home in enumerate(self.rules.homes) if spots[square] != home]
        boxes = {}
        for square in strays:
            (row, column), (home_row, home_column) = divmod(spots[square], STRIDE), self.homes[square]
            boxes[square] = *sorted((row, home_row)), *sorted((column, home_column))
        losing, meddlers = {}, {}
        for square in strays:
            line, losing[square] = self._line(square, position, occupants)
            end = spots[line[-1]] + (0 if losing[square] else headings[square])
            (top, left), (bottom, right) = sorted((divmod(spots[square], STRIDE), divmod(end, STRIDE)))
            meddlers[square] = [
                other
                for other, box in boxes.items()
                if box[0] <= bottom and top <= box[1] and box[2] <= right and left <= box[3]
            ]
        best = strays
        # Starting from the highest dot finishes one part of the board at a time.
        for seed in sorted(strays, key=self.homes.__getitem__):
            group = [seed]
            for member in group:
                group += [other for other in meddlers[member] if other not in group]
            if len(playable := [square for square in group if not losing[square]]) < len(best):
                best = playable
        return best
