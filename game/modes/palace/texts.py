"""What the window says about the palace: its controls, its rules and its proof."""

from game.maps.level import Piece
from game.ui.view import Button, Lesson, Stop, Texts

TEXTS = Texts(
    title="Palace",
    tagline="Light every room, outrun the fire",
    controls=(
        ((Button.LEFT, Button.RIGHT), "run"),
        ((Button.PRIMARY,), "jump; hold to go higher"),
        ((Button.DOWN,), "enter a pipe"),
    ),
    lessons=(
        Lesson(
            (Piece("flag"), Piece("ledge")),
            "Reach the flag. A full jump climbs three tiles, and passes up through ledges.",
        ),
        Lesson(
            (Piece("pipe"), Piece("outlet")),
            "Stand on a pipe and press down to drop from its outlet. There is no way back.",
        ),
        Lesson(
            (Piece("switch_yellow"), Piece("block_yellow")),
            "Touch a switch, and the blocks with its sign vanish for good, in that room only.",
        ),
        Lesson(
            (Piece("mushroom_block"), Piece("brick")),
            "Hit a potion from below to grow tall. The tall hero breaks bricks from below, but needs a gap of two "
            "tiles.",
        ),
        Lesson((Piece.of("bar", spin=1),), "Fire makes the tall hero small, and is the end of the small one."),
        Lesson(
            (Piece("star_block"), Piece.of("wheel", spin=1)),
            "Hit a star from below, and fire cannot hurt you for four seconds, or until you take a pipe.",
        ),
    ),
    tour=(
        Stop(
            "variable",
            "A variable is a choice of pit",
            "The left pit means true and the right one false. Each is too deep to jump out of, so the choice is for "
            "good.",
        ),
        Stop(
            "literal",
            "A literal is a chain of lanes",
            "The pit's pipe leads through one walled lane in every clause that holds the chosen literal. "
            "Each lane has a switch, which uncovers that clause's star.",
        ),
        Stop(
            "clause",
            "A clause is a run through fire",
            "After the last variable, the pipes lead under the wheels of every clause in turn. "
            "No timing passes them, so without the star the hero comes out small or not at all.",
        ),
        Stop(
            "end",
            "Only the tall hero finishes",
            "The flag is behind a brick, which only the tall hero breaks. The one potion is back in the first room.",
        ),
    ),
    conclusion=(
        "A winner is tall at the end, so he had the star of every clause, and a chosen literal pressed each one's "
        "switch. So the pits of any win satisfy the formula, and any satisfying assignment shows which pits to take."
    ),
    source="A published account of the proof that Super Mario Bros. is NP-hard, by reduction from 3-SAT.",
    departures=(
        "Here pipes are one-way and end a star, a switch stays pressed and reaches only its own room, "
        "and the fire is in wheels of four bars. Without any one of these, some formula gets the wrong answer."
    ),
)
