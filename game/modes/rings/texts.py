"""What the window says about rings: its controls, its rules and its proof."""

from game.modes.rings.pieces import GROUND, RING, START
from game.ui.view import Button, Lesson, Stop, Texts

TEXTS = Texts(
    title="Rings",
    tagline="Turn the tower, climb the vines",
    controls=(
        ((Button.LEFT, Button.RIGHT), "run"),
        ((Button.PRIMARY,), "jump"),
        ((Button.UP,), "grab a vine"),
        ((Button.SECONDARY,), "pull a turnstile"),
        ((Button.TURN_LEFT, Button.TURN_RIGHT), "turn the view"),
        ((Button.DOWN, Button.PRIMARY), "together: let go"),
    ),
    lessons=(
        Lesson((START, GROUND["*"]), "Touch the cube. A full jump climbs three blocks, never four."),
        Lesson((GROUND["v"], GROUND["="]), "Grab a vine to climb along it. A ledge holds only from above."),
        Lesson(
            (GROUND["#"], GROUND["v"]), "The tower has four sides. You can turn the view wherever both sides hold you."
        ),
        Lesson((GROUND["T"], RING), "A turnstile turns just its own ring, a quarter at a time."),
        Lesson((GROUND["~"],), "The water carries you back to the start. The rings stay as you turned them."),
    ),
    tour=(
        Stop(
            "variable",
            "A variable is a turnstile",
            "It turns one ring: sun side out for true, moon side out for false. A ring left half turned is bare.",
        ),
        Stop(
            "literal",
            "A literal is a vine",
            "It spans its clause's gap, on the sun side of its ring if it is positive and on the moon side if not. "
            "So it can be climbed only while it is true.",
        ),
        Stop(
            "clause",
            "A clause is a gap",
            "The upright vines at its ends lead to every ring, so any one vine across will do. "
            "With none, it is too wide to jump, even from the top ring to the bottom.",
        ),
        Stop(
            "deck",
            "Turns happen only on the deck",
            "A turn needs a hold in both views, and the sides of the rings are bare. "
            "So the whole climb is made with the rings as they were set here.",
        ),
    ),
    conclusion=(
        "The climb from the deck to the cube crosses every gap with one setting of the rings, and each gap needs a "
        "true literal. So a win shows a satisfying assignment, and any satisfying assignment puts a vine across each "
        "gap."
    ),
    source="The proof for Fez in the paper “NP-Hardness of a 2D, a 2.5D, and a 3D Puzzle Game”.",
    departures=(
        "The paper lets the view turn at any time, which would flip every variable half-way along. Here a turn needs "
        "a hold in both views. The gaps are sized to this game's jump, there is water below and no roof to stand on, "
        "and the last clause has an upright vine on its far side."
    ),
)
