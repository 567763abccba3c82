"""What the guide reads from a climb, the losses that it knows, and its way back to the route."""

import random
from itertools import takewhile

import pytest

from game.budget import Budget
from game.modes.towers.search import safe_moves
from game.modes.towers.space import z_of
from game.play.advice import advise
from game.play.mode import PLAYING, WON, Choices, Verdict
from game.play.search import flood
from tests.modes.towers.worlds import reachable
from tests.support import puzzle_of

BASE = "nnEswSSenEnwSsSsSsSsSnnneeeeennWseSSwnWWWWWneSsSsSsSsssseenn"
CLIMB = "eennnwnnWseNnnSSSnnSSSSSnnSsSsssswwwnnnennEswNnnSSSnnSSSSSnnSsSssssw"


@pytest.fixture(scope="module")
def puzzle():
    return puzzle_of("towers", (1, 2), (-1,))


def position(puzzle, moves):
    return puzzle.run(moves, puzzle.rules.start(), Choices())[:2]


def way_on(puzzle, state, choices):
    """The guide's own win, without the search that advice falls back on."""
    values = puzzle.formula.complete(choices.final | ({2} - {-literal for literal in choices.final}))
    return [action for leg in puzzle.guide.route(values, state, Budget(60)) for action in leg.actions]


@pytest.mark.parametrize(
    ("moves", "final", "clause"),
    [("n", set(), 0), ("nn", {-1}, 0), ("ennW", {1}, 0), ("ennWW", {-1}, 0), (BASE + CLIMB[:33], {-1, 2}, 1)],
)
def test_choices_are_read_from_the_tiles_and_the_towers(puzzle, moves, final, clause):
    assert position(puzzle, moves)[1] == Choices(frozenset(final), clause=clause)


def test_a_variable_with_both_towers_down_serves_no_clause(puzzle):
    state, choices = position(puzzle, "nnEE")
    assert puzzle.guide.still_needed(state) == [(2,), ()]
    assert advise(puzzle, state, choices, Budget(60)).refuted


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("nns", "A tile of x1 has crumbled, so its block cannot be pulled out, and the gap needs it."),
        ("nnWs", "The gap needs one block from every variable, and one is lost."),
        ("nnEswSSenWwWwW", "The gap needs one block from every variable, and one is lost."),
        (BASE + "eennnnNnN", "Clause 1 has no block left within reach, and nothing to bridge with."),
        (BASE + CLIMB[:30] + "S", "Clause 1 has no block left within reach, and nothing to bridge with."),
        (BASE + CLIMB[:17] + "nnN", "Clause 1 has one block within reach and no prize left, and its gap needs two."),
    ],
)
def test_certain_losses_are_named(puzzle, moves, reason):
    state, _ = position(puzzle, moves)
    assert (state.status, puzzle.guide.dead_end(state)) == (PLAYING, reason)


def test_a_block_pushed_beyond_the_moat_is_left_there_for_another_prize():
    puzzle = puzzle_of("towers", (1, 2))
    legs = list(puzzle.guide.route(frozenset([1, 2]), puzzle.rules.start(), Budget(60)))
    moves = "".join(action for leg in legs for action in leg.actions)
    state, choices = position(puzzle, moves[: moves.index("NnnSSS")] + "NnnSSSnnN")
    assert (1, 9) in [puzzle.guide._plan.place(spot)[1:] for spot in state.blocks.displaced()]
    assert puzzle.run(way_on(puzzle, state, choices), state, choices)[0].status is WON


@pytest.mark.parametrize("moves", ["", "eeeee", "nnEswSS"])
def test_it_is_too_late_for_the_flood_only_where_search_agrees(puzzle, moves):
    state, _ = position(puzzle, moves)
    waits = (state._replace(time=time) for time in range(200))
    late = next(state for state in waits if puzzle.guide.dead_end(state))
    assert "too late" in puzzle.guide.dead_end(late)
    assert puzzle.mode.search(puzzle.rules, late, Budget(60)).verdict is Verdict.UNWINNABLE


def test_no_position_of_a_win_is_called_lost(puzzle):
    moves = BASE + CLIMB
    assert not any(puzzle.guide.dead_end(position(puzzle, moves[:count])[0]) for count in range(len(moves)))


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param("sse", id="hanging"),
        pytest.param("eeenn", id="between-variables"),
        pytest.param("nnEswSSeeeeennWseSS", id="two-blocks-out"),
        pytest.param(BASE + "eennnwnnWseNnnSSSw", id="beside-the-prize"),
        pytest.param(BASE + "eennnwnnWWse", id="too-far"),
        pytest.param(BASE + "eennnsssnx", id="back-down"),
        pytest.param(BASE + CLIMB[:33] + "nnnnwwwsss", id="over-again"),
        pytest.param(BASE + CLIMB[:-1] + "se", id="last-ledge"),
    ],
)
def test_the_guide_finds_its_way_back(puzzle, moves):
    state, choices = position(puzzle, moves)
    assert state.status is PLAYING
    assert puzzle.run(way_on(puzzle, state, choices), state, choices)[0].status is WON


@pytest.mark.slow
@pytest.mark.parametrize("clauses", [[(1,)], [(1,), (1,)]], ids=["one storey", "over another"])
def test_no_position_on_the_last_storey_is_called_lost_from_which_the_exit_can_be_reached(clauses):
    puzzle = puzzle_of("towers", *clauses)
    rules = puzzle.rules
    legs = list(puzzle.guide.route(frozenset([1]), rules.start(), Budget(60)))
    before = takewhile(lambda leg: leg.clause != len(clauses), legs)
    start, _ = position(puzzle, [action for leg in before for action in leg.actions])
    rules.plane_start, lowest = None, z_of(start.spot)
    states = {state.position: state for state in reachable(rules, start, lambda _, after: z_of(after.spot) >= lowest)}
    sources = {"won": [key for key, state in states.items() if state.status is WON]}
    for key, state in states.items():
        for _, after in safe_moves(rules, state, rules.actions(state)):
            sources.setdefault(after.position, []).append(key)
    winnable = set(flood("won", lambda key: sources.get(key, ())))
    lost = {key for key, state in states.items() if puzzle.guide.dead_end(state)}
    assert start.position in winnable and lost and not lost & winnable


@pytest.mark.slow
def test_hints_taken_one_at_a_time_win(puzzle):
    state, choices = position(puzzle, "sse")
    while state.status is PLAYING:
        state, choices, _ = puzzle.run(way_on(puzzle, state, choices)[:1], state, choices)
    assert state.status is WON


@pytest.mark.slow
def test_after_a_random_detour_the_verdict_is_nearly_always_known(puzzle):
    chance, verdicts = random.Random(0), []
    for _ in range(80):
        moves = (BASE + CLIMB)[: chance.randrange(128)] + "".join(chance.choices("neswNESW", k=6))
        verdicts.append(advise(puzzle, *position(puzzle, moves), Budget(3)).verdict)
    assert verdicts.count(Verdict.UNKNOWN) <= 3 and verdicts.count(Verdict.WINNABLE) >= 40
