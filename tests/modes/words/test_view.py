import random

import pygame
import pytest

from game.modes.words.art import Sight, picture, unit_picture
from game.modes.words.pieces import thing, word
from game.modes.words.rules import ACTIONS
from game.modes.words.units import DEFEAT
from game.modes.words.view import WordsView
from game.play.mode import PLAYING
from game.play.puzzle import make_puzzle
from game.ui.canvas import Canvas
from game.ui.view import Pointer
from tests.modes.words.boards import level_from, random_rows
from tests.support import puzzle_of

GARDEN = [
    "owl . thorn . . hedge .",
    "A . thorn . nest hedge hedge",
    ". . . . B . .",
    "OWL IS YOU . THORN IS DEFEAT",
    "NEST IS WIN . HEDGE IS STOP",
]


def click(rows, column, row):
    puzzle = make_puzzle(level_from(rows))
    return "".join(WordsView(puzzle).point(Pointer("down", column + 0.5, row + 0.5), puzzle.rules.start()))


@pytest.mark.parametrize(
    ("cell", "steps"),
    [
        pytest.param((3, 0), "RDDRRUU", id="round the thorns"),
        pytest.param((4, 1), "RDDRRUR", id="onto the nest"),
        pytest.param((2, 0), "R", id="up to a thorn"),
        pytest.param((4, 2), "RDDRR", id="up to a word"),
        pytest.param((0, 1), "D", id="a push"),
        pytest.param((0, 0), "W", id="waiting"),
        pytest.param((6, 0), "", id="walled off"),
        pytest.param((5, 0), "", id="a hedge"),
        pytest.param((-1, 0), "", id="off the board"),
    ],
)
def test_a_click_walks_by_a_harmless_way(cell, steps):
    assert click(GARDEN, *cell) == steps


def test_with_two_owls_a_click_takes_one_step_that_hurts_neither():
    rules = ["OWL IS YOU . THORN IS DEFEAT"]
    assert click(["owl . . .", ". . . .", ". . . .", ". . . . . . owl", ".", *rules], 3, 1) == "R"
    assert click(["owl . . .", ". . . .", ". . . . . owl thorn", ".", ".", *rules], 2, 1) == "D"


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


def drawn(view, before, after, blend=1):
    surface = pygame.Surface((160, 180))
    view.draw(Canvas.showing(surface, view.extent().center, 20), before, after, blend)
    return pixels(surface)


@pytest.mark.parametrize("seed", range(12))
def test_a_view_that_followed_the_play_shows_what_a_fresh_one_does(seed):
    chance = random.Random(seed)
    puzzle = make_puzzle(level_from(random_rows(chance)))
    view, states = WordsView(puzzle), [puzzle.rules.start()]
    for action in chance.choices(ACTIONS, k=40):
        if states[-1].status is PLAYING:
            states.append(puzzle.rules.step(states[-1], action))
            drawn(view, *states[-2:], 0.5)
    for state in (states[-1], chance.choice(states), states[0]):
        assert drawn(view, state, state) == drawn(WordsView(puzzle), state, state)


def test_states_and_invented_nouns_can_be_told_apart_without_colour():
    images = [
        *(picture(make(noun), 48) for make in (thing, word) for noun in ("t1", "f1", "t9", "yak", "elk", "x" * 500)),
        unit_picture(Sight("T1", False, DEFEAT), 48),
        unit_picture(Sight("T1", True, lit=False), 48),
    ]
    assert len({pixels(pygame.transform.grayscale(image)) for image in images}) == len(images)


def test_the_side_panel_follows_the_rules():
    puzzle = puzzle_of("words", *((variable,) for variable in range(1, 100)))
    view, state, panels = WordsView(puzzle), puzzle.rules.start(), set()
    for leg in puzzle.guide.route(frozenset(range(1, 100)), state, None):
        for action in leg.actions:
            state = puzzle.rules.step(state, action)
        if leg.literal:
            surface = pygame.Surface((view.aside_width, 400))
            view.draw_aside(surface, state, 1)
            panels.add(pixels(surface))
    assert len(panels) == 99
