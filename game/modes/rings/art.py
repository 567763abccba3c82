"""Pictures of the pieces and of the masonry behind them."""

import random

import pygame
from pygame import Surface, Vector2, Vector3

from game.maps.level import Piece
from game.modes.platformer.hero import hero_picture
from game.ui.cache import cached_surface
from game.ui.sprites import plate, sprite
from game.ui.text import shortened, text_line
from game.ui.theme import BLUE, NIGHT, ORANGE, PAPER, PINK, SLATE, TEAL, VIOLET, Colour, mix

#: Each face has a mark, so that it can be told without its colour.
MARKS = ("sun", "cloud", "moon", "star")
WALLS = (mix(SLATE, ORANGE, 0.17), mix(SLATE, TEAL, 0.15), mix(SLATE, BLUE, 0.1), mix(SLATE, VIOLET, 0.2))
#: How many cells wide a picture of masonry is.
COURSE = 8
CUBE_TURNS = 30

_RING_DARKNESS = (0.74, 0.88, 0.83, 0.88)


def mark(face: int, size: int, colour: Colour) -> Surface:
    return sprite(f"rings/{MARKS[face]}", (size, size), colour)


def ring_wall(colour: Colour, face: int) -> Colour:
    return mix(colour, mix(NIGHT, SLATE, 0.4), _RING_DARKNESS[face])


@cached_surface
def masonry(colour: Colour, size: int, rows: int, face: int | None = None) -> Surface:
    """Bricks in two courses to a cell. With a `face`, some carry its mark."""
    wall, chance = Surface((COURSE * size, rows * size)), random.Random(rows)
    wall.fill(mix(colour, NIGHT, 0.16))
    joint, tones = max(size // 28, 1), [mix(colour, PAPER, 0.025), colour, colour, mix(colour, NIGHT, 0.07)]
    for course in range(2 * rows):
        top, bottom = course * size // 2, (course + 1) * size // 2
        row = chance.choices(tones, k=COURSE)
        for brick in range(-1, COURSE):
            place = pygame.Rect(brick * size + course % 2 * size // 2, top, size - joint, bottom - top - joint)
            wall.fill(row[brick], place.clip(wall.get_rect()))
    if face is not None:
        badge = mark(face, size // 2, mix(colour, PAPER, 0.2))
        wall.fblits([(badge, (column * size + size // 4, size // 4)) for column in range(1, COURSE, 4)])
    return wall


@cached_surface
def solid_picture(size: int, open_above: bool) -> Surface:
    picture = Surface((size, size))
    picture.blit(sprite("rings/solid", (size, size)))
    if open_above:
        picture.blit(sprite("rings/coping", (size, size)))
    return picture


@cached_surface
def vine_picture(size: int, across: bool, upright: bool, joins: tuple[bool, ...] = ()) -> Surface:
    """`joins` are the neighbours right, down, left and up, for a vine that goes both ways."""
    picture = Surface((size, size), pygame.SRCALPHA)
    for quarter, wanted in enumerate(joins or (across, upright) * 2):
        if wanted:
            picture.blit(sprite("rings/stem", (size, size), angle=90 * quarter))
    picture.blit(sprite("rings/blossom" if joins else "rings/knot", (size, size)))
    return picture


@cached_surface
def cube_picture(size: int, beat: int) -> Surface:
    """A crystal cube, `beat` of `CUBE_TURNS` through a quarter turn."""
    large = Surface((4 * size, 4 * size), pygame.SRCALPHA)
    large.fill((*PINK, 0))

    def turned(point: Vector3) -> Vector3:
        return point.rotate_y(25 + 90 * beat / CUBE_TURNS).rotate_x(-28)

    axes = Vector3(1, 0, 0), Vector3(0, 1, 0), Vector3(0, 0, 1)
    for index, sign in ((index, sign) for index in range(3) for sign in (1, -1)):
        normal, one, other = axes[index] * sign, axes[index - 1], axes[index - 2]
        if (facing := turned(normal)).z > 0:
            light = -0.45 * facing.x - 0.6 * facing.y
            colour = mix(PINK, PAPER, light) if light > 0 else mix(PINK, NIGHT, -light * 0.7)
            corners = [turned(normal + one * a + other * b) for a, b in ((1, 1), (1, -1), (-1, -1), (-1, 1))]
            outline = [(Vector2(corner.xy) * 1.12 + (2, 2)) * size for corner in corners]
            pygame.draw.polygon(large, colour, outline)
            pygame.draw.polygon(large, PAPER, outline, max(size // 7, 1))
    return pygame.transform.smoothscale(large, (size, size))


@cached_surface
def dial_picture(size: int, colour: Colour, face: int) -> Surface:
    picture = sprite("rings/dial", (size, size), colour).copy()
    badge = mark(face, size * 9 // 16, PAPER)
    picture.blit(badge, badge.get_rect(center=(size / 2, size / 2)))
    return picture


@cached_surface
def tag_picture(label: str, size: int, colour: Colour, face: int | None = None, widest: int = 0) -> Surface:
    """A ring's label in its colour, `size` pixels to the em, after the mark of the face that is out."""
    line = text_line(shortened(label, size, widest or 7 * size, True), size, NIGHT, True)
    margin, badge = size // 4, 0 if face is None else size * 5 // 4
    tag = plate((line.width + badge + 2 * margin, size * 4 // 3), colour, size // 3).copy()
    tag.blit(line, line.get_rect(midright=(tag.width - margin, tag.height / 2)))
    if face is not None:
        tag.blit(mark(face, size, NIGHT), (margin, (tag.height - size) // 2))
    return tag


def picture(piece: Piece, size: int) -> Surface:
    match piece.kind:
        case "solid":
            return solid_picture(size, True)
        case "vine":
            return vine_picture(size, False, True)
        case "cube":
            return cube_picture(size, 0)
        case "turnstile":
            return sprite("rings/post", (size, size), BLUE)
        case "ring":
            return dial_picture(size, BLUE, 0)
        case "start":
            hero, square = hero_picture(size * 0.72), Surface((size, size), pygame.SRCALPHA)
            square.blit(hero, hero.get_rect(center=(size / 2, size / 2)))
            return square
    return sprite(f"rings/{piece.kind}", (size, size))
