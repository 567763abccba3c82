"""What every mode promises. Select one with `-k squares`."""

import itertools
import random
from collections import defaultdict

import pygame
import pytest

import game
from game.budget import Budget
from game.logic.formula import Formula
from game.logic.solver import satisfy
from game.maps.reader import parse_map
from game.modes import MODE_NAMES, mode_named
from game.play.advice import Advice, advise, solve_position
from game.play.gadgets import KIND, without_gadgets
from game.play.mode import PLAYING, WON, Choices, Verdict
from game.play.puzzle import formula_puzzle, level_document, make_puzzle, reduce_formula
from game.play.session import Session
from game.ui.canvas import Canvas
from game.ui.sprites import sprite
from game.ui.view import Button, Pointer, look_of
from tests.modes.contract import contract_of
from tests.support import SUITES, level_of, models, needs_suites, puzzle_of, random_formula, suite_table, without

every_mode = pytest.mark.parametrize("name", MODE_NAMES)

WORKED = [(1, -2, 3), (-1, 2), (-3,)]
AWKWARD = {
    "no clauses": [],
    "unit": [(1,)],
    "negative unit": [(-1,)],
    "repeat": [(1, 1), (-2, -2, 1)],
    "tautology": [(1, -1), (2, -1, 1)],
    "unused variables": [(7, -40), (-7,)],
    "wide": [(1, -2, 3, -4, 5), (-1,), (2,), (-3,)],
    "worked": WORKED,
    **{f"random {seed}": random_formula(seed, 4, 5, (2, 3, 4)).clauses for seed in range(3)},
}


def route_actions(puzzle, values):
    return [action for leg in puzzle.guide.route(values, puzzle.rules.start(), Budget(60)) for action in leg.actions]


def wander(puzzle, state, choices, chance, moves):
    """Random play; in real time each choice of buttons is held for a while."""
    for _ in range(moves):
        options = sorted(puzzle.rules.actions(state)) if puzzle.rules.status(state) is PLAYING else []
        if options:
            run = [chance.choice(options)] * (chance.randint(1, 25) if puzzle.mode.real_time else 1)
            state, choices, _ = puzzle.run(run, state, choices)
    return state, choices


@every_mode
@pytest.mark.parametrize("clauses", [*AWKWARD.values(), [()], [(1,), (), (-1,)]], ids=[*AWKWARD, "empty", "unsat"])
def test_the_map_round_trips_at_its_predicted_size(name, clauses):
    formula = Formula.of(*clauses)
    level = reduce_formula(mode_named(name), formula)
    built, loaded = make_puzzle(level), make_puzzle(parse_map(level_document(level)[0]))
    assert (loaded.digest, loaded.formula, loaded.gadgets) == (built.digest, formula, built.gadgets)
    assert loaded.guide is not None
    size = mode_named(name).size(formula.compact)
    assert (size.width, size.height) == level.box[2:]
    assert size.cells >= sum(len(getattr(layer, "cells", "")) for layer in level.layers)
    assert size.objects >= sum(len(getattr(layer, "objects", "")) for layer in level.layers)


@every_mode
@pytest.mark.parametrize("clauses", AWKWARD.values(), ids=AWKWARD)
def test_the_route_of_a_model_wins_on_its_last_action_and_reads_back_as_a_model(name, clauses):
    formula = Formula.of(*clauses)
    puzzle = formula_puzzle(mode_named(name), formula)
    assert models(formula)
    for values in models(formula.compact):
        actions = route_actions(puzzle, values)
        state, choices, count = puzzle.run(actions, puzzle.rules.start(), Choices())
        assert (puzzle.rules.status(state), count) == (WON, len(actions))
        assert choices.literals <= values
        assert formula.satisfied_by(puzzle.model(choices, won=True))


@every_mode
def test_the_route_of_a_false_assignment_does_not_win(name):
    puzzle = formula_puzzle(mode_named(name), Formula.of(*WORKED))
    for values in set(models(Formula.of((1, -1), (2, -2), (3, -3)))) - set(models(puzzle.formula)):
        state, _, _ = puzzle.run(route_actions(puzzle, values), puzzle.rules.start(), Choices())
        assert puzzle.rules.status(state) is not WON


@every_mode
def test_legs_and_gadgets_name_every_clause_and_literal(name):
    puzzle = formula_puzzle(mode_named(name), Formula.of(*WORKED))
    values = models(puzzle.formula)[0]
    legs = list(puzzle.guide.route(values, puzzle.rules.start(), Budget(60)))
    assert sorted(leg.clause for leg in legs if leg.clause) == [1, 2, 3]
    assert set() < {leg.literal for leg in legs if leg.literal} <= values
    session = Session(puzzle, route_actions(puzzle, values))
    assert {mark.choices.clause for mark in session.marks} == {0, 1, 2, 3}
    assert {gadget.clause for gadget in puzzle.gadgets if gadget.role == "clause"} == {1, 2, 3}
    served = {(g.clause, g.literal) for g in puzzle.gadgets if g.role == "literal" and g.clause}
    assert served == {(number, literal) for number, clause in enumerate(WORKED, 1) for literal in clause}
    assert {stop.role for stop in look_of(name).tour} <= {gadget.role for gadget in puzzle.gadgets}


def formula_cases():
    for name in MODE_NAMES:
        contract = contract_of(name)
        for cases, marks in ((contract.quick, ()), (contract.slow, pytest.mark.slow)):
            yield from (pytest.param(name, clauses, marks=marks, id=f"{name}-{clauses}") for clauses in cases)


def winnable_blind(level):
    puzzle = make_puzzle(without_gadgets(level))
    assert puzzle.formula is None
    return contract_of(puzzle.mode.name).winnable(puzzle, puzzle.rules.start())


@pytest.mark.parametrize(("name", "clauses"), list(formula_cases()))
def test_search_that_knows_no_formula_agrees_with_pysat(name, clauses):
    satisfiable = satisfy(Formula.of(*clauses).compact.clauses, Budget()).satisfiable
    assert winnable_blind(level_of(name, *clauses)) == satisfiable


@every_mode
def test_the_searched_formulas_are_of_both_kinds(name):
    assert {bool(models(Formula.of(*clauses))) for clauses in contract_of(name).quick} == {True, False}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        pytest.param(name, damage, marks=pytest.mark.slow if damage.slow else (), id=f"{name}-{damage.name}")
        for name in MODE_NAMES
        for damage in contract_of(name).damages
    ],
)
def test_a_damaged_gadget_is_caught(name, damage):
    level = damage.apply(level_of(name, *damage.clauses))
    assert make_puzzle(level).guide is None
    assert winnable_blind(level) != bool(models(Formula.of(*damage.clauses)))


@every_mode
def test_an_edited_level_keeps_its_labels_and_loses_its_guide(name):
    level = level_of(name, *WORKED)
    samples = {placed.piece: placed for placed in level.pieces() if placed.piece.kind != KIND}
    edited = 0
    for sample in samples.values():
        try:
            puzzle = make_puzzle(without(level, sample.__eq__))
        except game.MapError:
            continue
        edited += 1
        # Water is the one piece that is only a picture.
        assert puzzle.guide is None or sample.piece.kind == "water", sample
        assert all(gadget.label for gadget in puzzle.gadgets) and puzzle.gadgets
    assert edited


@every_mode
def test_seeking_equals_straight_play(name):
    puzzle = formula_puzzle(mode_named(name), Formula.of(*WORKED))
    actions = route_actions(puzzle, models(puzzle.formula)[-1])
    session = Session(puzzle, actions)
    for position in random.Random(1).sample(range(len(actions) + 1), 12):
        session.seek(position)
        state, choices, _ = puzzle.run(actions[:position], puzzle.rules.start(), Choices())
        assert (puzzle.rules.key(session.state), session.choices) == (puzzle.rules.key(state), choices)


@every_mode
@pytest.mark.parametrize("seed", range(4))
def test_advice_holds_on_and_off_the_route(name, seed):
    """Every position of a win is called winnable. After a detour, what is called winnable is won."""
    chance = random.Random(seed)
    puzzle = formula_puzzle(mode_named(name), Formula.of(*WORKED))
    actions = route_actions(puzzle, chance.choice(models(puzzle.formula)))
    decided = 0
    for position in chance.sample(range(len(actions)), 5):
        state, choices, _ = puzzle.run(actions[:position], puzzle.rules.start(), Choices())
        assert advise(puzzle, state, choices, Budget(60)).verdict is Verdict.WINNABLE, position
        state, choices = wander(puzzle, state, choices, chance, 3)
        advice = advise(puzzle, state, choices, Budget(5))
        decided += advice.verdict is not Verdict.UNKNOWN
        if advice.verdict is Verdict.WINNABLE:
            assert puzzle.rules.status(puzzle.run(advice.actions, state, choices)[0]) is WON
    assert decided >= 3


def positions_called_lost(puzzle, chance):
    """Each reason, with positions that are still being played: detours from the routes of all assignments."""
    signs = itertools.product(*((variable, -variable) for variable in puzzle.formula.variables))
    sessions = [Session(puzzle, route_actions(puzzle, frozenset(values))) for values in signs]
    found = defaultdict(dict)
    for _ in range(2500):
        session = chance.choice(sessions)
        session.seek(chance.randrange(len(session.actions) or 1))
        state, choices = session.state, session.choices
        for _ in range(6):
            after = wander(puzzle, state, choices, chance, 1)
            if puzzle.rules.status(after[0]) is PLAYING:
                state, choices = after
        if isinstance(advice := solve_position(puzzle.guide, state, choices, Budget()), Advice):
            found[advice.reason][puzzle.rules.key(state)] = state
    return {reason: list(states.values()) for reason, states in found.items()}


@every_mode
@pytest.mark.slow
def test_search_finds_no_win_where_the_guide_says_lost(name):
    contract, reasons = contract_of(name), []
    for clauses in contract.losing:
        puzzle = puzzle_of(name, *clauses)
        for reason, states in positions_called_lost(puzzle, random.Random(0)).items():
            reasons.append(reason)
            assert not any(contract.winnable(puzzle, state) for state in states[:6]), reason
    assert [loss for loss in contract.losses if not any(loss in reason for reason in reasons)] == []


@every_mode
def test_the_search_that_confirms_losses_finds_a_win_from_the_middle_of_one(name):
    puzzle = puzzle_of(name, (1,))
    actions = route_actions(puzzle, frozenset([1]))
    assert contract_of(name).winnable(puzzle, Session(puzzle, actions[: len(actions) * 4 // 5]).state)


@every_mode
def test_the_starter_is_winnable_by_search(name):
    level = mode_named(name).starter().having(mode=name)
    assert game.solve(make_puzzle(parse_map(level_document(level)[0]))).length > 0


@every_mode
def test_the_view_draws_any_two_states_at_any_zoom_and_answers_with_actions(name):
    chance = random.Random(0)
    puzzle = formula_puzzle(mode_named(name), Formula.of(*WORKED))
    session = Session(puzzle, route_actions(puzzle, models(puzzle.formula)[0]))
    look, surface = look_of(name), pygame.Surface((640, 360))
    view = look.view(puzzle)
    for scale in (0.3, 3, 9, 14, 40, 150):
        before, after = (session.state_at(chance.randrange(session.cursor)) for _ in range(2))
        shot = view.shot(after)
        surface.fill((255, 0, 255))
        view.draw(Canvas.showing(surface, shot.subject.center, scale, time=scale), before, after, 0.5)
        assert not pygame.mask.from_threshold(surface, (255, 0, 255), (1, 1, 1)).count()
        view.draw_aside(surface.subsurface(0, 0, view.aside_width, 360), after, 1)
        answers = [view.frame(frozenset(Button), frozenset(Button), after)] if puzzle.mode.real_time else []
        answers += [action for button in Button for action in view.press(button, frozenset(), after)]
        for kind in ("hover", "down", "drag", "up"):
            answers += view.point(Pointer(kind, *shot.subject.center), after)
        assert all(map(puzzle.rules.is_action, answers))
    assert sprite(f"{name}/emblem", (160, 100)).get_bounding_rect()
    pieces = [*puzzle.mode.palette, *(piece for lesson in look.lessons for piece in lesson.pieces)]
    assert all(look.picture(piece, 32).get_bounding_rect() for piece in pieces)


@every_mode
@needs_suites
@pytest.mark.parametrize(("replay", "result"), [("replay", "won"), ("short.replay", "playing")])
def test_the_outside_plays_give_their_results(name, replay, result):
    assert game.replay(SUITES / "plays" / f"{name}.tmx", SUITES / "plays" / f"{name}.{replay}").result == result


@every_mode
@pytest.mark.slow
@pytest.mark.parametrize("row", suite_table("cnf/expected.tsv"), ids=lambda row: row["file"])
def test_each_outside_formula_is_reduced_solved_and_replayed(name, row, tmp_path):
    formula = game.read_dimacs(SUITES / "cnf" / row["file"])
    try:
        game.reduce(formula, name, tmp_path / "level.tmx")
    except game.LimitError:
        assert name in ("rings", "towers") and formula.variable_count > 250
        return
    puzzle = game.load(tmp_path / "level.tmx")
    solved = game.solve(puzzle, tmp_path / "level.replay")
    assert solved.result == {"SAT": "winnable", "UNSAT": "unwinnable"}[row["status"]]
    if row["status"] == "SAT":
        replayed = game.replay(puzzle, tmp_path / "level.replay")
        assert (replayed.result, replayed.length) == ("won", solved.length)
        assert formula.satisfied_by(replayed.model)
    else:
        assert not satisfy([formula.compact.clauses[n - 1] for n in solved.core], Budget()).satisfiable


@every_mode
def test_a_starter_that_lacks_any_one_kind_of_piece_is_refused_or_drawn(name):
    level, drawn = mode_named(name).starter().having(mode=name), 0
    for kind in [*{placed.piece.kind for placed in level.pieces()}, "no such kind"]:
        try:
            puzzle = make_puzzle(without(level, lambda placed, kind=kind: placed.piece.kind == kind))
        except game.MapError:
            continue
        view, start, surface = look_of(name).view(puzzle), puzzle.rules.start(), pygame.Surface((320, 180))
        view.draw(Canvas.showing(surface, view.shot(start).subject.center, 20), start, start, 1)
        view.draw_aside(surface, start, 1)
        drawn += 1
    assert drawn > 1
