"""From an assignment to clicks, and from clicks to an assignment."""

from collections.abc import Iterator, Sequence

from game.budget import Budget
from game.logic.formula import Assignment, Clause, Formula
from game.modes.squares.reduction import bottom_row, column_of, upper_row, variable_count
from game.modes.squares.rules import DOWN, LEFT, SquaresRules, State, cell_of, spot_of
from game.play.mode import Choices, Guide, Leg


class SquaresGuide(Guide[State]):
    def __init__(self, formula: Formula, rules: SquaresRules) -> None:
        super().__init__(formula)
        self._rules = rules
        self._variables = range(1, variable_count(formula) + 1)
        self._clauses = range(1, len(formula.clauses) + 1)
        self._bottom = bottom_row(formula)
        # A square's landing on one of these spots shows a choice made, or a clause passed.
        self._literals = {
            (rules.numbers[f"{family}{variable}"], spot_of(4 * variable, row)): sign * variable
            for variable in formula.variables
            for family, row, sign in (("P", 0, 1), ("X", 1, -1))
        }
        self._passes = {(rules.numbers[f"D{n}"], spot_of(0, upper_row(n) + 3)): n for n in self._clauses}

    def observe(self, so_far: Choices, before: State, after: State) -> Choices:
        landing = after.active, after.spot
        if landing in self._literals:
            return so_far.choosing(self._literals[landing])
        return so_far.passing(self._passes[landing]) if landing in self._passes else so_far

    def _place(self, state: State, label: str) -> tuple[int, int, int]:
        spot, heading = state.place(self._rules.numbers[label])
        return *cell_of(spot), heading

    def dead_end(self, state: State) -> str | None:
        for label, home in zip(self._rules.labels, self._rules.homes, strict=True):
            column, row, heading = self._place(state, label)
            home_column, home_row = cell_of(home or 0)
            if column < home_column or row > home_row:
                return f"{label} is past its dot, and nothing here moves right or up."
            if label[0] == "X" and heading == LEFT and row < home_row:
                return f"{label} has been turned left, and can never drop to its dot."
            if label[0] == "C" and heading == DOWN and column > home_column:
                return f"{label} has been turned down, and nothing can push it left to its dot."
            if label[0] == "D" and column > home_column and row == home_row:
                return f"{label} has dropped before C{label[1:]} pushed it, and nothing can reach it there."
            if label[0] == "C" and column == 0 != self._place(state, f"D{label[1:]}")[0]:
                return f"{label} has gone by without pushing D{label[1:]}, and nothing else can."
        return None

    def still_needed(self, state: State) -> Sequence[Clause]:
        rows = {variable: self._place(state, f"X{variable}")[1] for variable in self._variables}
        needed = []
        for number, clause in enumerate(self.formula.clauses, 1):
            column, row, _ = self._place(state, f"C{number}")
            upper = upper_row(number)
            waiting = row == upper or column == 0 != self._place(state, f"D{number}")[0]
            usable = (lit for lit in clause if column_of(lit) <= column and rows[abs(lit)] < upper)
            needed.append(tuple(usable) if waiting else clause)
        return needed

    def route(self, values: Assignment, state: State, budget: Budget) -> Iterator[Leg]:
        drops = _Drops({variable: self._place(state, f"X{variable}")[:2] for variable in self._variables})
        for variable in self._variables:
            literal = variable if variable in values else -variable
            yield drops.choose(literal, self._place(state, f"P{variable}")[0], variable in self.formula.names)
        for number in self._clauses:
            leg = self._clause(number, values, state, drops)
            if leg is None:
                return
            yield leg
        for variable in self._variables:
            clicks = drops.down_to(variable, self._bottom)
            yield Leg(clicks + [f"X{variable}"] * (drops.columns[variable] - column_of(variable)))

    def _clause(self, number: int, values: Assignment, state: State, drops: "_Drops") -> Leg | None:
        carrier, upper = [f"C{number}"], upper_row(number)
        column, row, _ = self._place(state, carrier[0])
        clicks: list[str] = []
        if row == upper:
            true = (lit for lit in self.formula.clauses[number - 1] if lit in values)
            literal = next((t for t in true if column_of(t) <= column and drops.rows[abs(t)] < upper), None)
            if literal is None:
                return None
            clicks += drops.clear(upper) + carrier * (column - column_of(literal))
            column = column_of(literal)
        if row < upper + 2:
            clicks += drops.down_to((column + 2) // 4, upper + 1)
        if column:
            clicks += drops.clear(upper + 2) + carrier * (column - 1)
            clicks += [f"D{number}"] * (upper + 3 - self._place(state, f"D{number}")[1]) + carrier
        return Leg(clicks, clause=number)


class _Drops:
    """Where the variable squares will be, as a route is laid out."""

    def __init__(self, cells: dict[int, tuple[int, int]]) -> None:
        self.columns = {variable: column for variable, (column, _) in cells.items()}
        self.rows = {variable: row for variable, (_, row) in cells.items()}

    def choose(self, literal: int, pusher_column: int, real: bool) -> Leg:
        """Drop X into the literal's column and bring P home, in the order that the literal needs."""
        variable = abs(literal)
        pushes = [f"P{variable}"] * (pusher_column - (column_of(variable) + 1))
        if self.rows[variable]:
            return Leg(pushes)
        open_choice = real and self.columns[variable] == column_of(-variable)
        self.columns[variable] = column_of(literal)
        drop = self.down_to(variable, 1)
        return Leg(pushes + drop if literal > 0 else drop + pushes, literal if open_choice else 0)

    def down_to(self, variable: int, row: int) -> list[str]:
        clicks = [f"X{variable}"] * (row - self.rows[variable])
        self.rows[variable] = row
        return clicks

    def clear(self, row: int) -> list[str]:
        """Move on every X that stands in a row which a C is about to use."""
        return [click for v in [v for v, at in self.rows.items() if at == row] for click in self.down_to(v, row + 1)]
