"""Whether a recorded real-time win forgives a player whose timing is a little off."""

from itertools import groupby

from game.modes.platformer.buttons import ACTIONS, BUTTONS
from game.play.mode import WON, Choices

SLIP = 3
# A player keeps the last buttons down until the win comes.
_OVERTIME = 30


def presses(frames):
    """Each press as its button, its first frame and the frame of its release."""
    for button in (1 << bit for bit in range(8)):
        start = 0
        for down, run in groupby(bool(buttons & button) for buttons in frames):
            end = start + len(list(run))
            if down:
                yield button, start, end
            start = end


def shifted(frames, press, slip):
    """The frames with one press, release and all, moved in time. Every other press stays where it is."""
    button, start, end = press
    moved = [buttons & ~button if start <= frame < end else buttons for frame, buttons in enumerate(frames)]
    for frame in range(start + slip, min(end + slip, len(moved))):
        moved[frame] |= button
    return moved


def unforgiven(puzzle, actions, slip=SLIP):
    """The slips that cost the win, such as `J at frame 40, 3 late`: none, if the recording is comfortable."""

    def wins(frames):
        state, _, _ = puzzle.run((ACTIONS[buttons] for buttons in frames), puzzle.rules.start(), Choices())
        return puzzle.rules.status(state) is WON

    frames = [BUTTONS[action] for action in [*actions, *actions[-1:] * _OVERTIME]]
    assert wins(frames), "the recording itself does not win"
    return [
        f"{ACTIONS[press[0]]} at frame {press[1]}, {slip} {word}"
        for press in presses(frames)
        # Nothing can be pressed before the first frame.
        for word, shift in (("early", -min(slip, press[1])), ("late", slip))
        if not wins(shifted(frames, press, shift))
    ]
