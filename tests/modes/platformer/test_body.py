"""The physics, against measured figures and against a plain unit-by-unit statement of the same rules."""

import random

import pytest

from game.modes.platformer.body import AIR, CLING, EMPTY, LEDGE, SMALL, SOLID, STAND, TALL, VINE, Body, Terrain, step
from game.modes.platformer.buttons import ACTIONS, BUTTONS, frames

FLOOR = Terrain(40, 11, lambda row: bytes([SOLID if row == 10 else EMPTY]) * 40)


def play(body, script, terrain=FLOOR):
    for action in frames(script):
        body, _ = step(terrain, body, BUTTONS[action])
    return body


def test_actions_name_their_buttons_in_one_order():
    assert (ACTIONS[0], ACTIONS[0b10010], ACTIONS[255]) == (".", "RJ", "LRUDJAQE")
    assert "JR" not in BUTTONS
    assert frames("R2 .1 RJ1") == ["R", "R", ".", "RJ"]


def test_a_run_a_jump_and_a_landing():
    body = Body(100, 320, STAND)
    for script, expected in [
        ("R4", Body(109, 320, STAND, vx=3)),
        ("RJ5", Body(124, 274, vy=-16)),
        ("R10", Body(154, 258, vy=2)),
        ("L12", Body(118, 300, vy=14)),
        (".1", Body(118, 307, vy=15)),
        (".4", Body(118, 320, STAND)),
    ]:
        body = play(body, script)
        assert body == expected


@pytest.mark.parametrize(
    ("held", "height", "airborne"), [(1, 26, 21), (4, 54, 28), (8, 84, 36), (12, 106, 42), (13, 110, 43), (30, 110, 43)]
)
def test_a_longer_press_jumps_higher(held, height, airborne):
    path = [play(Body(100, 320, STAND), "RJ1")]
    while path[-1].mode == AIR:
        path.append(play(path[-1], "RJ1" if len(path) < held else "R1"))
    assert (320 - min(body.y for body in path), len(path), path[-1].x) == (height, airborne, 100 + 3 * airborne)


@pytest.mark.parametrize(("late", "jumps"), [(0, True), (4, True), (5, False)])
def test_a_jump_works_for_five_frames_after_an_edge(late, jumps):
    cliff = Terrain(9, 3, lambda row: bytes([SOLID if row == 2 else EMPTY]) + bytes(8))
    body = play(Body(40, 64, STAND, vx=3), f"R{1 + late} J1", cliff)
    assert (body.vy < 0) == jumps


def plain_step(terrain, body, action, height):
    x, y, mode, vx, vy, grace = body
    dx, dy, jump = ("R" in action) - ("L" in action), ("D" in action) - ("U" in action), "J" in action

    def under(x, row):
        return {terrain[row][(x - 10) // 32], terrain[row][(x + 9) // 32]}

    def free(x, y):
        return all(SOLID not in under(x, row) for row in range((y - height) // 32, (y - 1) // 32 + 1))

    def floor(x, y):
        return y % 32 == 0 and under(x, y // 32) & {SOLID, LEDGE}

    def vine(x, y):
        return terrain[(y - height // 2) // 32][x // 32] == VINE

    def sign(number):
        return (number > 0) - (number < 0)

    if jump and (mode != AIR or grace):
        vy, mode, grace = 0 if mode == CLING and dy > 0 else -21, AIR, 0
    elif dy < 0 and mode != CLING and vy >= 0 and vine(x, y):
        return Body(x, y, CLING), False
    if mode == CLING:
        for _ in range(2):
            x += dx * (free(x + dx, y) and vine(x + dx, y))
        for _ in range(2):
            if dy > 0 and floor(x, y):
                return Body(x, y, STAND), False
            y += dy * (free(x, y + dy) and vine(x, y + dy))
        return Body(x, y, CLING), False
    vx = vx + sign(3 * dx - vx) if mode == STAND else 3 * dx
    for _ in range(abs(vx)):
        if not free(x + sign(vx), y):
            vx = 0
            break
        x += sign(vx)
    if mode == STAND:
        return Body(x, y, STAND, vx) if floor(x, y) else Body(x, y, grace=5), False
    if vy < -8 and not jump:
        vy = -8
    for _ in range(-vy // 2):
        if not free(x, y - 1):
            return Body(x, y), True
        y -= 1
    for _ in range(vy // 2):
        y += not floor(x, y)
    if vy >= 0 and floor(x, y):
        return Body(x, y, STAND, vx), False
    return Body(x, y, vy=min(vy + 1, 32), grace=max(grace - 1, 0)), False


@pytest.mark.parametrize("height", [SMALL, TALL])
def test_random_play_agrees_with_moving_one_unit_at_a_time(height):
    chance = random.Random(height)
    seen = set()
    for _ in range(60):
        cells = [bytearray(chance.choices([EMPTY, VINE, LEDGE, SOLID], [10, 5, 2, 3], k=9)) for _ in range(12)]
        cells[2][4] = cells[3][4] = EMPTY
        terrain, body = Terrain(9, 12, cells.__getitem__), Body(144, 128)
        for _ in range(60):
            buttons = chance.randrange(32) & chance.choice([15, 31])
            for _ in range(chance.randint(1, 12)):
                expected = plain_step(terrain, body, ACTIONS[buttons], height)
                assert step(terrain, body, buttons, height) == expected
                body = expected[0] if body.y < 500 else Body(144, 128)
                seen.add((body.mode, expected[1]))
    assert seen == {(AIR, False), (AIR, True), (STAND, False), (CLING, False)}
