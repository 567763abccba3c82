import wave
from array import array
from typing import get_args

import pytest

from game.ui.view import Sound
from tests.support import ROOT
from tools.build_sounds import build

FOLDER = ROOT / "assets" / "sounds"
NAMES = get_args(Sound)


def samples_of(path):
    with wave.open(str(path)) as file:
        assert file.getparams()[:3] == (1, 2, 22_050)
        return array("h", file.readframes(file.getnframes()))


def test_there_is_one_file_for_each_sound():
    assert sorted(path.stem for path in FOLDER.iterdir()) == sorted(NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_is_short_and_soft_and_does_not_click(name):
    samples = samples_of(FOLDER / f"{name}.wav")
    assert 0.03 < len(samples) / 22_050 < 1.5
    assert 3_000 < max(map(abs, samples)) < 14_000
    assert samples[0] == samples[-1] == 0
    assert max(map(abs, samples[:5] + samples[-20:])) < 150


def test_the_files_are_what_the_script_writes(tmp_path):
    build(tmp_path)
    for name in NAMES:
        pairs = zip(samples_of(tmp_path / f"{name}.wav"), samples_of(FOLDER / f"{name}.wav"), strict=True)
        assert max(abs(built - shipped) for built, shipped in pairs) <= 1, name
