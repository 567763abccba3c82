"""One frame's input: a set of buttons as bits, and as an action such as `RJ`."""

LEFT, RIGHT, UP, DOWN, JUMP, PULL, TURN_LEFT, TURN_RIGHT = (1 << bit for bit in range(8))

#: The action of each set of buttons.
ACTIONS = tuple(
    "".join(letter for bit, letter in enumerate("LRUDJAQE") if buttons >> bit & 1) or "." for buttons in range(256)
)
BUTTONS = {action: buttons for buttons, action in enumerate(ACTIONS)}


def frames(script: str) -> list[str]:
    """`R2 .1 RJ1` as one action a frame."""
    actions: list[str] = []
    for token in script.split():
        action = token.rstrip("0123456789")
        actions += [action] * int(token[len(action) :])
    return actions
