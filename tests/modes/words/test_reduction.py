"""The layout, and the claims about it that docs/modes/words.md makes."""

import itertools
from dataclasses import replace

import pytest

import game
from game.budget import Budget
from game.logic.formula import Formula
from game.maps.level import TileLayer
from game.modes import mode_named
from game.modes.words.reduction import Layout, token_noun
from game.modes.words.units import words_in
from game.play.advice import advise
from game.play.mode import PLAYING, WON, Choices, Verdict
from game.play.puzzle import formula_puzzle, make_puzzle
from tests.modes.words.boards import rows_of, rules_in
from tests.modes.words.contract import CLASH, clearing
from tests.support import SUITES, level_of, models, needs_suites, play, puzzle_of, random_formula

WORKED = [(1, 2), (-1, 2), (-2, -1)]
BASE_RULES = {"HEDGE IS STOP", "NEST IS WIN", "OWL IS YOU"}


def steps(puzzle, keys):
    return play(puzzle, " ".join(keys))


def test_the_worked_level_is_laid_out_and_played_as_documented():
    puzzle = puzzle_of("words", *WORKED)
    rows = [row.replace("hedge", "#") for row in rows_of(puzzle.rules.start())]
    assert rows[5:10] == [
        "# . . . . . . . . # # # # . . . . . . . nest # # # #",
        "# f1 # # # # # t2 # # # # # # . # # # # # . # # # #",
        "# . T1 . IS DEFEAT # . F2 . IS DEFEAT # . T2 . IS DEFEAT # . T1 . IS DEFEAT #",
        "# # . # # # # # . # # # # f2 # # # # # f1 # # # # #",
        "# . . . . . . . . . . . . . . . . . . . . # # # #",
    ]
    won = steps(puzzle, "RRRRRRDDRDDLDDRDDRRRRRRRRRRRUURUU")
    assert (won.status, set(rules_in(won)) - BASE_RULES) == (WON, {"F2 IS DEFEAT", "T1 IS DEFEAT"})
    dead = steps(puzzle, "DDRDDLD")
    assert (dead.status, dead.your_cells()) == (PLAYING, [])
    assert "stepped on a token" in puzzle.guide.dead_end(dead)


@pytest.mark.parametrize(("clauses", "size"), [(0, (13, 4)), (4, (19, 20)), (12, (37, 28)), (91, (109, 68))])
def test_the_chain_folds_to_suit_a_screen(clauses, size):
    assert mode_named("words").size(Formula.of(*[(1, 2, 3)] * clauses))[:2] == size


@needs_suites
def test_the_outside_build_differs_only_in_its_names():
    ours = {"baba": "owl", "flag": "nest", "wall": "hedge"}

    def renamed(piece):
        name = "noun" if piece.kind == "thing" else "text"
        return piece.having(**{name: ours.get(piece.text(name).lower(), piece.text(name))})

    level = game.load(SUITES / "plays" / "words.tmx").level
    tiles = [layer for layer in level.layers if isinstance(layer, TileLayer)]
    layers = [replace(layer, legend={char: renamed(p) for char, p in layer.legend.items()}) for layer in tiles]
    assert make_puzzle(replace(level, layers=layers)).digest == puzzle_of("words", (1, -2, 3), (-1, 2), (-3,)).digest


def test_variables_past_the_tileset_are_placed_as_objects():
    formula = Formula.of(*((variable, -variable - 1) for variable in range(1, 520, 2)), (-519,), (-520,))
    puzzle = formula_puzzle(mode_named("words"), formula)
    assert [len(layer.objects) for layer in puzzle.level.layers if layer.name == "tokens"] == [44]
    assert formula.satisfied_by(game.solve(puzzle).model)


def reachable(puzzle):
    """Every position, by single steps and with no pruning, with the choices of the first play to reach it."""
    rules = puzzle.rules
    queue, seen = [(rules.start(), Choices())], {rules.key(rules.start())}
    for state, choices in queue:
        yield state, choices
        for action in rules.actions(state) if state.status is PLAYING else ():
            after = rules.step(state, action)
            if rules.key(after) not in seen:
                seen.add(rules.key(after))
                queue.append((after, puzzle.guide.observe(choices, state, after) if puzzle.guide else choices))


def audit(level, formula):
    """Holds every position to the proof's invariant, and returns the assignments that agree with some win."""
    puzzle, lanes = make_puzzle(level), list(Layout(formula).all_lanes())
    board, winning = puzzle.rules.board, set()
    for state, _ in reachable(puzzle):
        opened = [lane for lane in lanes if not words_in(state.ground(board.cell(*lane.noun)))]
        nouns = {board.cell(*lane.noun) + 1: token_noun(-lane.literal).upper() for lane in opened}
        moved = {
            cell: words_in(stack)
            for cell, stack in state.changes.items()
            if words_in(stack) != words_in(board.stack(cell))
        }
        assert moved == {cell - 1: () for cell in nouns} | {cell: (noun,) for cell, noun in nouns.items()}
        assert set(rules_in(state)) == BASE_RULES | {f"{noun} IS DEFEAT" for noun in nouns.values()}
        if state.status is WON:
            everything = models(Formula.of(*((variable, -variable) for variable in formula.variables)))
            winning |= {values for values in everything if all(lane.literal in values for lane in opened)}
    return winning


def every_formula(variables, clauses):
    literals = [sign * variable for variable in range(1, variables + 1) for sign in (1, -1)]
    subsets = [each for width in range(len(literals) + 1) for each in itertools.combinations(literals, width)]
    return [each for count in range(clauses + 1) for each in itertools.product(subsets, repeat=count)]


@pytest.mark.parametrize(
    "formulas",
    [
        pytest.param([WORKED, CLASH, [(1, -1), ()]], id="three"),
        pytest.param(every_formula(1, 3) + every_formula(2, 2), id="all tiny", marks=pytest.mark.slow),
        pytest.param([random_formula(seed, 3, 5).clauses for seed in range(30)], id="random", marks=pytest.mark.slow),
    ],
)
def test_only_lane_nouns_ever_move_and_the_wins_are_exactly_the_models(formulas):
    for clauses in formulas:
        formula = Formula.of(*clauses).compact
        assert audit(level_of("words", *clauses), formula) == set(models(formula)), clauses


@pytest.mark.parametrize("cell", [(2, 2), (6, 3)], ids=["above the noun", "right of DEFEAT"])
def test_the_audit_catches_a_missing_hedge(cell):
    with pytest.raises(AssertionError):
        audit(clearing(cell)(level_of("words", *CLASH)), Formula.of(*CLASH))


@pytest.mark.parametrize(
    ("cell", "keys"), [((1, 4), "DDDDDDRDDRRRRRR"), ((3, 2), "RRDDLDDLDDRDDRRRRRR")], ids=["skipped", "backwards"]
)
def test_a_known_leak_wins_only_without_its_hedge(cell, keys):
    level = level_of("words", *CLASH)
    assert steps(make_puzzle(level), keys).status is PLAYING
    assert steps(make_puzzle(clearing(cell)(level)), keys).status is WON


def test_advice_is_exact_in_every_position():
    puzzle = puzzle_of("words", *WORKED)
    verdicts = set()
    for state, choices in reachable(puzzle):
        winnable = bool(state.your_cells()) and choices.final <= {-1, 2}
        verdict = advise(puzzle, state, choices, Budget(10)).verdict
        assert verdict is (Verdict.WINNABLE if winnable else Verdict.UNWINNABLE)
        if winnable and state.status is PLAYING:
            legs = puzzle.guide.route(frozenset({-1, 2}), state, Budget())
            assert puzzle.run([a for leg in legs for a in leg.actions], state, choices)[0].status is WON
        verdicts.add(verdict)
    assert len(verdicts) == 2


def test_only_a_new_literal_is_a_choice_and_a_chosen_one_is_preferred():
    puzzle = puzzle_of("words", (1,), (2, 1), (-1, 2))
    legs = list(puzzle.guide.route(frozenset({1, 2}), puzzle.rules.start(), Budget()))
    assert [("".join(leg.actions), leg.literal, leg.clause) for leg in legs] == [
        ("DDRDD", 1, 1),
        ("RRRRRDDRDD", 0, 2),
        ("RRRRR", 0, 0),
        ("RRRRRRUURUU", 2, 3),
    ]
