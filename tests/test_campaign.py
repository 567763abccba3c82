"""The shipped levels. After a change to a formula or a reduction, run `python -m tools.build_levels`."""

import shutil
from collections import Counter

import pygame
import pytest

import game
from game.modes import MODE_NAMES
from game.paths import LEVELS
from game.play.puzzle import make_puzzle
from tests.support import models
from tools.build_levels import Recipe, build, recipes, redraw_tilesets, tilesets

MAPS = sorted(LEVELS.glob("*/*.tmx"))
FORMULAS = sorted(LEVELS.glob("formulas/*.cnf"))
HARD = [path for path in FORMULAS if path.stem == "finale" or int(path.stem.split("-")[1]) >= 15]


def short(path):
    return f"{path.parent.name}/{path.stem}"


def greed_can_win(clauses):
    """Whether some tie-break wins by always taking a literal that satisfies the most open clauses."""
    counts = Counter(literal for clause in clauses for literal in clause)
    return not clauses or any(
        greed_can_win([set(clause) - {-literal} for clause in clauses if literal not in clause])
        for literal, count in counts.items()
        if count == max(counts.values())
    )


@pytest.mark.parametrize("recipe", recipes(LEVELS), ids=lambda recipe: short(recipe.map))
def test_a_map_matches_its_formula(recipe):
    shipped, fresh = game.load(recipe.map), make_puzzle(recipe.level())
    assert shipped.guide is not None
    assert (shipped.digest, shipped.formula, shipped.gadgets) == (fresh.digest, fresh.formula, fresh.gadgets)
    for text in ("title", "intro"):
        assert shipped.level.properties[text] == fresh.level.properties[text] != ""


def test_no_formula_level_has_lost_its_formula_file():
    generated = {path for path in MAPS if 'name="formula"' in path.read_text("utf-8")}
    assert generated == {recipe.map for recipe in recipes(LEVELS)}
    assert set(FORMULAS) == {recipe.formula for recipe in recipes(LEVELS)}


@pytest.mark.parametrize("path", MAPS, ids=short)
def test_a_level_has_a_replay_that_wins_within_par(path):
    puzzle = game.load(path)
    replayed = game.replay(puzzle, path.with_suffix(".replay"))
    assert replayed.result == "won"
    assert replayed.length > 0
    assert puzzle.mode.real_time or replayed.length <= puzzle.level.properties["par"]


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_a_mode_has_sixteen_levels_or_more_in_order(mode):
    numbers = [int(path.name[:2]) for path in MAPS if path.parent.name == mode]
    assert numbers == list(range(1, max(len(numbers), 16) + 1))


@pytest.mark.parametrize("mode", MODE_NAMES)
def test_formulas_rise_from_one_variable(mode):
    sizes = [len(game.read_dimacs(path).variables) for path in FORMULAS if path.stem.startswith(mode)]
    assert sizes == [1, 2, 3, 3, 4, 5]


def test_no_formula_of_several_variables_comes_twice():
    formulas = [formula for formula in map(game.read_dimacs, FORMULAS) if len(formula.variables) > 1]
    assert len({frozenset(formula.clauses) for formula in formulas}) == len(formulas)


def test_the_tileset_pictures_are_exactly_those_that_maps_use():
    used = tilesets(LEVELS)
    assert set(used) == set(LEVELS.glob("*/*.png"))
    assert all(pygame.image.load(path).size == tileset.pixels for path, tileset in used.items())


@pytest.mark.parametrize("path", HARD, ids=short)
def test_a_hard_formula_has_one_solution_and_greed_misses_it(path):
    formula = game.read_dimacs(path)
    (solution,) = models(formula)
    assert {literal > 0 for literal in solution} == {True, False}
    assert min(map(len, formula.clauses)) > 1
    assert not greed_can_win(formula.clauses)


def test_greed_wins_an_easy_formula():
    assert greed_can_win([(1, 2), (1, -2), (-1, 3)])


def test_the_tool_writes_a_level_and_mends_its_pictures(tmp_path):
    formula = tmp_path / "squares-11-test.cnf"
    formula.write_text("c title: Test\nc intro: Go & see.\np cnf 2 1\n-1 -2 0\n")
    recipe = Recipe(formula, "squares", tmp_path / "squares" / "11-test.tmx")
    build(recipe)
    properties = game.load(recipe.map).level.properties
    assert (properties["title"], properties["intro"], properties["par"]) == ("Test", "Go & see.", 26)
    (picture,) = tmp_path.glob("*/*.png")
    drawn = picture.read_bytes()
    shutil.move(picture, picture.with_name("squares-tiles-stale.png"))
    redraw_tilesets(tmp_path)
    assert [path.read_bytes() for path in tmp_path.glob("*/*.png")] == [drawn] and picture.exists()
