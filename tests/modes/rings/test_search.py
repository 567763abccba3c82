import random

import pytest

from game.budget import Budget
from game.modes.platformer import body as physics
from game.modes.platformer.body import AIR, CLING, STAND, Body
from game.modes.platformer.buttons import BUTTONS
from game.modes.platformer.search import steering
from game.modes.rings.flight import reach
from game.modes.rings.search import search
from game.modes.rings.survey import Survey
from game.play.mode import Choices, Verdict
from tests.modes.rings.worlds import after, world
from tests.support import puzzle_of


def verdict(puzzle, state=None):
    state = state or puzzle.rules.start()
    finding = search(puzzle.rules, state, Budget(60))
    if finding.verdict is Verdict.WINNABLE:
        end, _, count = puzzle.run(finding.actions, state, Choices())
        assert (end.won, count) == (True, len(finding.actions))
    return finding.verdict


@pytest.mark.parametrize(("height", "expected"), [(3, Verdict.WINNABLE), (4, Verdict.UNWINNABLE)])
def test_a_jump_climbs_three_tiles_and_never_four(height, expected):
    rows = ["......."] * 2 + ["......*"] + ["...####"] * height + ["#######"]
    assert verdict(world("\n".join(rows), (0, 2 + height))) is expected


@pytest.mark.parametrize(
    ("gap", "expected"), [pytest.param(5, Verdict.WINNABLE, marks=pytest.mark.slow), (6, Verdict.UNWINNABLE)]
)
def test_a_gap_that_needs_a_late_jump_is_found(gap, expected):
    rows = ["." * (gap + 5)] * 4 + ["." * (gap + 4) + "*", "##" + "." * gap + "###"]
    assert verdict(world("\n".join(rows), (0, 4))) is expected


def test_a_fall_is_lost_only_once_no_ledge_can_be_reached():
    puzzle = world("\n".join(["*.....", "......", "###...", *["......"] * 6, "######"]), (2, 1))
    assert verdict(puzzle, after(puzzle, "R12")) is Verdict.WINNABLE
    assert verdict(puzzle, after(puzzle, "R18")) is Verdict.UNWINNABLE


def test_a_spent_budget_claims_nothing():
    rules = puzzle_of("rings", (1,), (-1,)).rules
    assert search(rules, rules.start(), Budget(0)).verdict is Verdict.UNKNOWN


def random_world(seed):
    chance = random.Random(seed)
    faces = [[chance.choices(".#=v", (14, 2, 1, 2), k=9) for _ in range(7)] for _ in range(4)]
    faces[0][3][4], faces[0][4][4], faces[2][0][0] = ".#*"
    return world("\n".join(" ".join("".join(face[row]) for face in faces) for row in range(7)), (4, 3))


@pytest.mark.parametrize("seed", range(6))
def test_random_play_makes_no_hop_that_the_survey_lacks(seed):
    rules, chance = random_world(seed).rules, random.Random(seed)
    survey, state, hops = Survey(rules, Budget(60)), rules.start(), set()
    last = survey.perch_of(state)
    for _ in range(1500):
        action = chance.choice([*rules.actions(state), "LU", "RU"])
        for _ in range(chance.randint(1, 12)):
            state = rules.step(state, action)
            perch = None if state.won else survey.perch_of(state)
            if state.won or perch not in (None, last):
                hops.add((last, perch))
                state = rules.start() if state.won else state
                last = survey.perch_of(state)
    assert len(hops) > 3
    for start, end in hops:
        assert end in {hop.to for hop in survey.hops_from(start)}


def stepped_reach(rows, cell, standing):
    """What `reach` finds, by the body's own step from every place in one cell."""
    kinds = bytes({"#": physics.SOLID, "=": physics.LEDGE, "v": physics.VINE}.get(chr(code), 0) for code in range(256))
    terrain = physics.Terrain(len(rows[0]), len(rows), lambda row: rows[row].translate(kinds))
    left, top = 32 * cell[0], 32 * cell[1]
    if standing:
        bodies = [Body(x, top + 32, STAND, vx) for x in range(left - 9, left + 42) for vx in range(-3, 4)]
    else:
        bodies = [Body(x, y + 14, CLING) for x in range(left, left + 32) for y in range(top, top + 32)]
    bodies = [body for body in bodies if physics.free(terrain, body.x, body.y)]
    seen, floors, vines, cubes, water = set(bodies), set(), set(), set(), False
    for body in bodies:
        cubes |= {(x, y) for x in physics.columns(body.x) for y in physics.rows(body.y) if rows[y][x] == ord("*")}
        for action in [*steering(body), "U"]:
            new, _ = physics.step(terrain, body, BUTTONS[action])
            if new.y - 28 >= 32 * (len(rows) - 2):
                water = True
            elif new.mode == STAND:
                floors |= {(x, new.y // 32 - 1) for x in physics.columns(new.x) if rows[new.y // 32][x] in b"#="}
            elif new.mode == CLING:
                vines.add(physics.hand(new.x, new.y))
            elif new.mode == AIR and new not in seen:
                seen.add(new)
                bodies.append(new)
    return floors, vines, cubes, water


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_plane_reaches_what_the_stepped_body_does(seed):
    chance, standing = random.Random(seed), seed % 2 == 0
    cells = [chance.choices(".#=v*", (12, 2, 1, 2, 1), k=9) for _ in range(8)]
    cells[5][1:4], cells[6][1:4] = ("...", ".#.") if standing else (".v.", "...")
    cells[4][2] = "."
    rows = [f"#{''.join(row)}#".encode() for row in ("#" * 9, *cells, "." * 9, "." * 9)]
    floors, vines, cubes, water = reach(rows, {(3, 6)}, standing, Budget(60))
    assert (set(floors), set(vines), set(cubes), water) == stepped_reach(rows, (3, 6), standing)
