"""Pictures of the pieces, and of the black king's moods."""

from pygame import Surface, Vector2

from game.maps.level import Piece
from game.modes.xiangqi.pieces import KEY, LEGEND, WALL_ELEPHANT, WALL_HORSE, letter_of
from game.ui.cache import cached_surface
from game.ui.canvas import Canvas
from game.ui.idle import is_blinking, sway
from game.ui.sprites import sprite
from game.ui.text import text_line
from game.ui.theme import NIGHT, PAPER, RED, SLATE, WOOD, YELLOW, Colour, mix

INK = mix(WOOD, NIGHT, 0.66)
RED_INK = mix((RED[0], 20, 24), NIGHT, 0.2)
WALL_GROUND = mix(WOOD, NIGHT, 0.84)
WALLS = WALL_ELEPHANT + WALL_HORSE

_IVORY = mix(PAPER, WOOD, 0.14)
_WALL = mix(WOOD, NIGHT, 0.76)
_CHARACTERS = dict(zip("KAEHRCSkaehrcs", "帥仕相傌俥炮兵將士象馬車砲卒", strict=True))
_CHAR_OF_PIECE = {piece: char for char, piece in LEGEND.items()}
_SMALLEST_CHARACTER = 16


def look_of_piece(piece: Piece) -> str:
    """A piece's letter, or its character in the legend if it looks like a wall or a key."""
    return _CHAR_OF_PIECE.get(piece) or letter_of(piece)


@cached_surface
def piece_picture(char: str, size: int, western: bool = False, key_colour: Colour = YELLOW) -> Surface:
    """Red is light with dark marks and Black the reverse, so the sides differ without their colours."""
    piece, square = LEGEND[char], (size, size)
    if char in WALLS:
        picture, ink = sprite("xiangqi/stone", square, _WALL).copy(), mix(_WALL, WOOD, 0.17)
    else:
        if char == KEY:
            face, ink = key_colour, NIGHT
        else:
            face, ink = (_IVORY, RED_INK) if char.isupper() else (SLATE, YELLOW if char == "k" else PAPER)
        picture = sprite("xiangqi/disc", square, face).copy()
        picture.blit(sprite("xiangqi/rim", square, mix(ink, face, 0.25)))
    if western or size < _SMALLEST_CHARACTER:
        picture.blit(sprite(f"xiangqi/{piece.kind}", square, ink))
    else:
        line = text_line(_CHARACTERS[letter_of(piece)], round(size * 0.56), ink)
        mark = line.subsurface(line.get_bounding_rect())
        picture.blit(mark, mark.get_rect(center=(size / 2, size * 30.5 / 64)))
    return picture


def picture(piece: Piece, size: int) -> Surface:
    return piece_picture(look_of_piece(piece), size)


def draw_piece(canvas: Canvas, char: str, centre: Vector2, western: bool, lift: float = 0) -> None:
    """`lift`, from 0 to 1, raises a piece that is in the hand or in the air."""
    size = max(round(canvas.scale * (1 + 0.05 * round(4 * lift))), 6)
    canvas.stamp(piece_picture(char, size, western), centre.x, centre.y - 0.12 * lift)


def draw_black_king(canvas: Canvas, centre: Vector2, western: bool, gaze: Vector2, alarmed: bool, beaten: bool) -> None:
    """A general with plumes, who peers over his own rim at whatever threatens him."""
    x, y = centre.x - 0.5, centre.y - 0.5
    tilt = sway(canvas.time * (14 if alarmed else 1.8), 4)
    if beaten:
        canvas.sprite("xiangqi/flag", x + 0.55, y - 0.5, angle=2 * tilt)
    else:
        canvas.sprite("xiangqi/plumes", x - 0.5, y - 0.5, 2, 2, angle=tilt)
    draw_piece(canvas, "k", centre, western)
    brow = y - 0.46
    canvas.sprite("xiangqi/eyes", x, brow)
    if beaten or is_blinking(canvas.time):
        canvas.sprite("xiangqi/lids", x, brow)
    else:
        glance = gaze.normalize() * 0.05 if gaze else gaze
        canvas.sprite("xiangqi/pupils", x + glance.x, brow + glance.y)
    if alarmed and not beaten:
        canvas.sprite("xiangqi/sweat", x + 0.42, y - 0.3 + 0.15 * (canvas.time * 2 % 1))
