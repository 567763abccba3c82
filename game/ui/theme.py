"""The one palette. Sprites name these colours as `var(--night)`."""

Colour = tuple[int, int, int]

NIGHT = (15, 17, 30)
DUSK = (24, 28, 47)
SLATE = (37, 43, 69)
STONE = (62, 71, 104)
GREY = (116, 126, 160)
MIST = (166, 175, 204)
PAPER = (244, 241, 232)
RED = (244, 91, 105)
ORANGE = (250, 148, 74)
YELLOW = (250, 208, 84)
GREEN = (106, 208, 128)
TEAL = (66, 204, 198)
BLUE = (88, 158, 250)
VIOLET = (172, 134, 250)
PINK = (246, 134, 188)
WOOD = (214, 168, 112)

PALETTE: dict[str, Colour] = {
    "night": NIGHT,
    "dusk": DUSK,
    "slate": SLATE,
    "stone": STONE,
    "grey": GREY,
    "mist": MIST,
    "paper": PAPER,
    "red": RED,
    "orange": ORANGE,
    "yellow": YELLOW,
    "green": GREEN,
    "teal": TEAL,
    "blue": BLUE,
    "violet": VIOLET,
    "pink": PINK,
    "wood": WOOD,
}
_SERIES = (BLUE, ORANGE, GREEN, PINK, YELLOW, VIOLET, TEAL, RED)


def series_colour(number: int) -> Colour:
    """The colour of the nth of many things, from 1. A variable has this colour in every mode."""
    return _SERIES[(number - 1) % len(_SERIES)]


def mix(start: Colour, end: Colour, amount: float) -> Colour:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


def ease(blend: float) -> float:
    """Quick to start and soft to land, so that a move answers its key at once."""
    return 1 - (1 - blend) ** 2
