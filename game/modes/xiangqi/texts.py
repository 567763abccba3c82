"""What the window says about xiangqi: its controls, its rules and its proof."""

from game.modes.xiangqi.pieces import LEGEND
from game.ui.view import Button, Lesson, Stop, Texts


def _lesson(chars: str, text: str) -> Lesson:
    return Lesson([LEGEND[char] for char in chars], text)


TEXTS = Texts(
    title="Xiangqi",
    tagline="Check, check and check again",
    controls=(
        ("Click", "a piece, then a point"),
        ((Button.SECONDARY,), "play forced checks"),
        ((Button.TURN_LEFT,), "next check"),
        ((Button.PRIMARY,), "pick up, put down"),
        ((Button.TURN_RIGHT,), "change symbols"),
        ((Button.LEFT, Button.RIGHT, Button.UP, Button.DOWN), "move the cursor"),
        ("Click a mark", "play that check"),
        ("Click the black king", "play forced checks"),
    ),
    lessons=(
        _lesson("k", "Mate the black king. Every move must give check: + marks a safe one, ! lets Black capture."),
        _lesson("Rr", "A rook slides along a line, and captures the first piece in its way."),
        _lesson("Cc", "A cannon slides too, but captures by jumping exactly one piece of either side: its screen."),
        _lesson("Hh", "A horse steps along a line to an empty point, then one point diagonally outwards."),
        _lesson("Ss", "A soldier steps forwards, and sideways too once it is across the river."),
        _lesson(
            "Kk", "A king steps along a line in its palace. The kings may never face each other on an open column."
        ),
        _lesson(
            "ae",
            "An advisor steps diagonally in the palace. An elephant takes two clear diagonal steps, on its own half.",
        ),
        _lesson(
            "%&*", "Larger boards have no river or palace. Their walls are black pieces, packed too tightly to move."
        ),
        _lesson(
            "k",
            "On a vast board, forced checks come a stretch at a time. "
            "In a formula's level, “on to the next choice” goes all the way.",
        ),
    ),
    tour=(
        Stop(
            "corridor",
            "Two cannons drive the king",
            "The rear cannon leaps past the front one and checks over the wall, while the other covers the way back. "
            "The king has one legal move each time, so Red can march it round the whole board.",
        ),
        Stop(
            "cage",
            "Red can never pause",
            "The red king is one move from mate. So a move that gives no check loses, by the ordinary rules.",
        ),
        Stop(
            "variable",
            "A variable is a choice of rook",
            "A cannon that checks here is captured, so one of two rooks must slide into the shaft. "
            "That frees the cannon above it, and the king never comes back to free the other.",
        ),
        Stop(
            "turn",
            "A turn costs a sacrifice",
            "The check that turns the king would be mate if it came sooner, so its cannon waits behind another. "
            "That one can leave with check only when the king is on the corner, and a black rook takes it.",
        ),
        Stop(
            "literal",
            "A true literal's keys fall",
            "As the king runs down the left side, the freed cannon checks by capturing the keys in its lane. "
            "Each key that is gone opens one row of a clause that holds this literal.",
        ),
        Stop(
            "bottom",
            "No key can be skipped",
            "Two checks are needed under each variable, and there is only one spare cannon. "
            "So the freed cannon must come all the way down, and it cannot pass a key without taking it.",
        ),
        Stop(
            "clause",
            "A clause needs one cannon kept",
            "On an open row the far rook can check; on a closed one Red must spend that row's cannon. "
            "At the top only the tester rook can check, and it is captured unless a cannon still shields it.",
        ),
    ),
    conclusion=(
        "The only mate is at the end of the channel. To get there Red keeps a cannon in every clause, which takes a "
        "missing key, which takes a freed cannon, and one is freed for each variable. So the rooks that a win moves "
        "satisfy the formula, and any satisfying assignment shows which to move."
    ),
    source="Li, Zhang and Yang, “King Chasing Problem in Chinese Chess is NP-hard” (arXiv 2604.01935).",
    departures=(
        "The gadgets are rebuilt from the paper's text. Keys are elephants, as rooks could slide and block another "
        "row; walls alternate elephants and horses; one rook serves all the clauses; and each lane ends in a key that "
        "shuts its cannon in. That no other check helps Red rests on searches of small formulas, not on a formal "
        "proof."
    ),
)
