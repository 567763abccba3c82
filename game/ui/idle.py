"""Idle animation, as functions of a canvas's time. At time 0, as in a still picture, all is at rest."""

import math

_BLINK_EVERY, _BLINK_SECONDS = 3.7, 0.14


def is_blinking(time: float, who: int = 0) -> bool:
    """Those with different numbers blink at different times."""
    return (time + who * 1.618 % 3) % _BLINK_EVERY > _BLINK_EVERY - _BLINK_SECONDS


def sway(phase: float, reach: float) -> float:
    """A sine wave in five steps, so that what it moves needs only five cached pictures."""
    return round(2 * math.sin(phase)) / 2 * reach
