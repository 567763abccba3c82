"""What the window says about squares: its controls, its rules and its proof."""

from game.modes.squares.pieces import ARROWS, dot, square
from game.ui.view import Button, Lesson, Stop, Texts

TEXTS = Texts(
    title="Squares",
    tagline="Click, push and turn them home",
    controls=(
        ("Click", "move a square"),
        ("Drag", "move it further"),
        ((Button.LEFT, Button.RIGHT, Button.UP, Button.DOWN), "pick a square"),
        ((Button.PRIMARY,), "move it"),
        ("Click ahead", "send the last square there"),
        ((Button.TURN_LEFT, Button.TURN_RIGHT), "pick the previous or next square"),
    ),
    lessons=(
        Lesson((square("red", "right"), dot("red")), "Bring every square to the dot with its colour and letter."),
        Lesson((square("blue", "down"),), "A click moves a square one cell the way it points."),
        Lesson((square("red", "right"), square("blue", "up")), "It pushes the whole line of squares ahead."),
        Lesson((ARROWS["v"],), "A square that lands on an arrow, clicked or pushed, turns that way."),
        Lesson(
            (square("grey", "left"),),
            "A square with no letter has no dot, and may end anywhere. The board has no edge.",
        ),
    ),
    tour=(
        Stop(
            "variable",
            "A variable is a choice of column",
            "X drops straight down for false, or P first pushes it two cells left for true. "
            "Nothing here moves right or up, so the choice is for good.",
        ),
        Stop(
            "literal",
            "A literal is a gap in the arrows",
            "X can push a clause's square C down to its lower row. "
            "An arrow turns C for ever on the way, except in the column of one of the clause's literals.",
        ),
        Stop(
            "clause",
            "A clause needs one such push",
            "D gets home only if C pushes it along the lower row. "
            "So some X must have come down the column of one of this clause's literals.",
        ),
    ),
    conclusion=(
        "Each X keeps to one column, and every clause needs an X in the column of one of its literals. "
        "So the columns of any win satisfy the formula, and any satisfying assignment shows which columns to take."
    ),
    source="The paper “The ‘Game about Squares’ is NP-hard”, on the game by Andrey Shevchuk.",
    departures=(
        "The paper's text swaps left and right in two places, and leaves no cell for the last P. "
        "Here the clause squares start one column further right, and a clause may hold a variable in both signs."
    ),
)
