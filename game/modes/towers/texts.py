"""What the window says about towers: its controls, its rules and its proof."""

from game.modes.towers.pieces import LEGEND
from game.ui.view import Button, Lesson, Stop, Texts

TEXTS = Texts(
    title="Towers",
    tagline="Push, pull, and outclimb the flood",
    controls=(
        ((Button.LEFT, Button.RIGHT, Button.UP, Button.DOWN), "walk and climb"),
        ((Button.GRIP,), "hold to push or pull"),
        ((Button.SECONDARY,), "let go"),
        ("Click", "walk there"),
        ("Drag", "move a crate, or the climber step by step"),
        ("Click", "on the hanging climber: let go"),
    ),
    lessons=tuple(
        Lesson([LEGEND[char] for char in chars], text)
        for chars, text in (
            ("@E", "Stand on the exit to win. You can climb one block at a time, if there is room over your head."),
            (
                "@#",
                "Walk off an edge and you hang from it. Shimmy sideways and round corners, climb back up, or let go.",
            ),
            ("oo", "Push a row of crates away from you, or pull one after you. A pull can leave you hanging."),
            ("o#", "A block stays up if there is one under it, or under a cell beside it. One edge is enough."),
            ("H", "Iron is too heavy to shove, but it falls like a crate. Do not be under it."),
            ("21", "A cracked block wears when you or a crate move off it. Its dots say how many times it will last."),
            ("@", "In some levels a flood rises by one block every nine moves. Keep your foothold above it."),
        )
    ),
    tour=(
        Stop(
            "variable",
            "A variable is two towers",
            "Each tower hangs on one crate, and the two cracked tiles last for just one pull. "
            "So a variable gives you one crate, and the price is one of its towers.",
        ),
        Stop(
            "gap",
            "The gap makes you choose",
            "It can be crossed only with as many crates as there are variables. "
            "Beyond it, every variable has lost a tower, and no other tower can fall.",
        ),
        Stop(
            "literal",
            "A literal is a tower with prizes",
            "The tower carries a prize crate past each clause that holds its literal. "
            "If the tower falls, all its prizes go with it.",
        ),
        Stop(
            "clause",
            "A clause is a storey",
            "The way out takes two crates, and the storey has only one spare. "
            "The second must be a prize from a tower that still stands.",
        ),
    ),
    conclusion=(
        "At most one tower of each variable is left, and every storey needs a prize from one that is. "
        "So the towers left after any win satisfy the formula, and any satisfying assignment shows which to keep."
    ),
    source="Section 4 of the paper “NP-Hardness of a 2D, a 2.5D, and a 3D Puzzle Game”.",
    departures=(
        "Rebuilt from the paper's text, its gadgets can be cheated: both crates of a variable come out, and a pit can "
        "be passed by shimmying round its rim. Here a variable has two brittle tiles, gaps have no walls, towers are "
        "too heavy to take apart, and a flood that starts lower replaces the long staircase."
    ),
)
