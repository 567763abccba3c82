"""Write the game's sound effects: `python tools/build_sounds.py [FOLDER]`.

Each sound is a few soft notes and puffs of filtered noise. The notes share one pentatonic scale, so that any
two sounds agree when they overlap.
"""

import math
import random
import struct
import sys
import wave
from pathlib import Path

RATE = 22_050
ATTACK_SECONDS = 0.004
FOLDER = Path(__file__).parent.parent / "assets" / "sounds"

#: Overtones as (multiple of the pitch, strength). The higher ones die away sooner.
Timbre = tuple[tuple[float, float], ...]
ROUND: Timbre = ((1, 1), (2, 0.12))
WOOD: Timbre = ((1, 1), (2.76, 0.3), (5.4, 0.08))
BELL: Timbre = ((1, 1), (2, 0.3), (3, 0.12), (4.2, 0.05))
REED: Timbre = ((1, 1), (3, 0.2), (5, 0.06))

C3, D3, E3, G3, A3, C4, D4, E4, G4, A4, C5, D5, E5, G5, A5, C6 = (
    130.81 * 2 ** (semitones / 12) for semitones in (0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24, 26, 28, 31, 33, 36)
)

Samples = list[float]


def shaped(samples: Samples) -> Samples:
    """Rising from silence and dying away to it, so that neither end clicks."""
    last = len(samples) - 1
    return [
        sample * math.sin(min(index / RATE / ATTACK_SECONDS, 1) * math.pi / 2) ** 2 * (1 - index / last) ** 2.5
        for index, sample in enumerate(samples)
    ]


def note(pitch: float, seconds: float, timbre: Timbre = ROUND, glide_to: float | None = None) -> Samples:
    count, phase, samples = round(seconds * RATE), 0.0, []
    for index in range(count):
        progress = index / count
        phase += math.tau * pitch * ((glide_to or pitch) / pitch) ** progress / RATE
        samples.append(sum(level * (1 - progress) ** (n - 1) * math.sin(n * phase) for n, level in timbre))
    return shaped(samples)


def puff(cutoff: float, seconds: float) -> Samples:
    """Noise with little above `cutoff`, about as loud as a note."""
    chance, samples = random.Random(cutoff), []
    smoothing = 1 - math.exp(-math.tau * cutoff / RATE)
    once = twice = 0.0
    for _ in range(round(seconds * RATE)):
        once += smoothing * (2 * chance.random() - 1 - once)
        twice += smoothing * (once - twice)
        samples.append(1.5 * twice / math.sqrt(smoothing))
    return shaped(samples)


def mixed(*parts: Samples, gap: float = 0) -> Samples:
    """The parts together, each starting `gap` seconds after the last."""
    starts = [round(number * gap * RATE) for number in range(len(parts))]
    samples = [0.0] * max(start + len(part) for start, part in zip(starts, parts, strict=True))
    for start, part in zip(starts, parts, strict=True):
        for index, sample in enumerate(part, start):
            samples[index] += sample
    return samples


def tune(pitches: list[float], gap: float, seconds: float, timbre: Timbre = BELL) -> Samples:
    return mixed(*(note(pitch, seconds, timbre) for pitch in pitches), gap=gap)


def sounds() -> dict[str, tuple[float, Samples]]:
    """Each sound's peak, as a share of full scale, and its wave. The most frequent are the quietest."""
    return {
        "step": (0.14, note(G4, 0.06, WOOD, E4)),
        "push": (0.22, mixed(note(G3, 0.11, WOOD, E3), puff(500, 0.1))),
        "turn": (0.18, note(G4, 0.12, ROUND, D5)),
        "home": (0.3, tune([E5, A5], 0.06, 0.34)),
        "jump": (0.2, note(C4, 0.16, ROUND, C5)),
        "land": (0.17, mixed(note(E3, 0.08, ROUND, C3), puff(350, 0.06))),
        "bump": (0.26, note(A3, 0.11, WOOD, D3)),
        "pipe": (0.24, mixed(*(note(pitch, 0.13, REED, pitch * 0.75) for pitch in (G4, D4, A3)), gap=0.085)),
        "switch": (0.26, tune([D4, D5], 0.055, 0.13, WOOD)),
        "power": (0.28, tune([C4, G4, C5, E5, G5, C6], 0.045, 0.2)),
        "hurt": (0.28, mixed(note(A4, 0.16, REED, D4), note(E4, 0.22, REED, A3), gap=0.08)),
        "break": (0.28, mixed(puff(1800, 0.09), note(A3, 0.1, WOOD, E3), puff(900, 0.16), gap=0.025)),
        "collapse": (0.32, mixed(puff(600, 0.2), note(G3, 0.35, WOOD, C3 / 2), puff(220, 0.45), gap=0.05)),
        "splash": (0.24, mixed(puff(1500, 0.32), note(E4, 0.09, ROUND, E5), note(A4, 0.08, ROUND, A5), gap=0.06)),
        "capture": (0.3, tune([A4, D4], 0.045, 0.11, WOOD)),
        "check": (0.22, mixed(note(A3, 0.08, WOOD), note(D5, 0.28, BELL), gap=0.02)),
        "rule": (0.26, tune([G4, D5, G5], 0.04, 0.3)),
        "refuse": (0.18, tune([E3, D3], 0.07, 0.09, REED)),
        "win": (0.38, mixed(tune([C5, E5, G5], 0.09, 0.4), tune([C4, G4, E5, C6], 0.015, 0.9), gap=0.29)),
        "lose": (0.28, tune([E4, D4, A3], 0.14, 0.45, ROUND)),
        "click": (0.13, note(E5, 0.04, WOOD)),
        "undo": (0.14, note(D5, 0.09, ROUND, G4)),
    }


def build(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, (peak, samples) in sounds().items():
        gain = peak * 32767 / max(map(abs, samples))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, len(samples), "NONE", ""))
            file.writeframes(struct.pack(f"={len(samples)}h", *(round(sample * gain) for sample in samples)))


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else FOLDER)
