"""What the window says about words: its controls, its rules and its proof."""

from game.modes.words.pieces import thing, word
from game.ui.view import Button, Lesson, Stop, Texts


def _lesson(pieces: str, text: str) -> Lesson:
    return Lesson([word(name) if name.isupper() else thing(name) for name in pieces.split()], text)


TEXTS = Texts(
    title="Words",
    tagline="Push the words, rewrite the rules",
    controls=(
        ((Button.LEFT, Button.RIGHT, Button.UP, Button.DOWN), "step and push"),
        ("Click", "walk there"),
        ((Button.PRIMARY,), "wait"),
        ("Click beside you", "step or push that way"),
        ("Click yourself", "wait"),
    ),
    lessons=(
        _lesson(
            "OWL IS YOU", "Words in a line, read rightward or downward, are a rule. Push words to make or break rules."
        ),
        _lesson("NEST IS WIN", "You move all that is YOU. Bring any of it onto something that is WIN."),
        _lesson(
            "STOP PUSH MOVE",
            "STOP blocks. PUSH gives way if it can. MOVE steps each turn, and turns back when blocked.",
        ),
        _lesson("DEFEAT SINK", "DEFEAT destroys YOU. SINK destroys whatever meets it, and itself."),
        _lesson("HOT MELT FLOAT", "HOT destroys MELT. What is FLOAT meets only what is FLOAT too."),
        _lesson("OPEN SHUT", "OPEN and SHUT destroy each other, even where one of them is STOP."),
        _lesson("POT IS FROG", "This turns every pot into a frog. With HAS, a pot leaves a frog when it is destroyed."),
        _lesson(
            "AND NOT TEXT", "AND joins words. NOT cancels a rule, or means all other things. TEXT means every word."
        ),
    ),
    tour=(
        Stop(
            "rules",
            "Three rules are out of reach",
            "The owl is YOU, the nest is WIN and hedges STOP. A hedge seals these words off, so they hold for good.",
        ),
        Stop(
            "literal",
            "A literal is a lane",
            "A lane leads over its literal's token, and on only if you push the opposite token's noun into a rule. "
            "That makes every opposite token deadly, and hedges keep the rule from being broken.",
        ),
        Stop(
            "clause",
            "A clause is a choice of lanes",
            "The only ways from one hall to the next are the lanes of this clause's literals. "
            "A lane whose token is deadly cannot be passed.",
        ),
        Stop(
            "goal",
            "The nest lies past every clause",
            "The halls make one chain. To get here the owl must pass a lane of each clause.",
        ),
    ),
    conclusion=(
        "Passing a lane shuts every lane of the opposite literal, and a win passes a lane of each clause. "
        "So the lanes of any win satisfy the formula, and any satisfying assignment shows lanes that are safe."
    ),
    source="The paper “NP-Hardness of a 2D, a 2.5D, and a 3D Puzzle Game”, section 2.",
    departures=(
        "A lane is entered from above or below, so that hedges enclose its noun and its gap. "
        "A clause has as many lanes as literals, the chain folds into columns, and nouns are numbered."
    ),
)
