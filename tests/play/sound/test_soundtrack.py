"""The sound, judged from its rendered samples."""

import random
from itertools import pairwise

import numpy as np
import pytest

from game.life.world import World
from game.play import library
from game.play.sound.notes import SAMPLE_RATE, VOICES, Note, samples
from game.play.sound.soundtrack import Cue, Soundtrack
from tests.support.speaker import RecordingSpeaker


class Listener:
    def __init__(self, wanted=True):
        self.now = 0.0
        self.speaker = RecordingSpeaker(lambda: self.now)
        self.soundtrack = Soundtrack(self.speaker, lambda: self.now, lambda: wanted)

    def hear(self, world, seconds):
        """Run a board at nine generations a second, and give the notes so far."""
        for _ in range(9 * seconds):
            self.now, world = self.now + 1 / 9, world.advance()
            self.soundtrack.follow(world, world.extent)
        return [note for _, note in self.speaker.played]


def soup():
    return World((np.random.default_rng(1).random((64, 64)) < 0.35).astype(np.uint8), "B34/S34", wrap=True)


def board_with(name, top=20, left=20):
    return World(np.zeros((64, 64), np.uint8)).write(library.find(name).cells, top, left)


def pitch_of(wave):
    return np.abs(np.fft.rfft(wave[:, 0], 4 * SAMPLE_RATE)).argmax() / 4


def test_every_note_is_in_one_pentatonic_scale_and_has_no_click():
    for note in {*Listener().hear(soup(), 30), *(note for cue in Cue for note in cue.value[1])}:
        wave = samples(note) / 32768
        semitones = 12 * np.log2(pitch_of(wave) / 261.63)
        assert abs(semitones - round(semitones)) < 0.1 and round(semitones) % 12 in (0, 2, 4, 7, 9)
        assert np.abs(wave[:8]).max() < 0.002 and np.abs(wave[-50:]).max() < 0.001 < np.abs(wave).max()


def test_five_busy_minutes_are_soft_varied_and_full_of_rests():
    listener = Listener()
    notes, wave = listener.hear(soup(), 300), listener.speaker.render()[:, 0]
    degrees = [note.degree for note in notes]
    assert all(0 < abs(one - other) <= 3 for one, other in pairwise(degrees)) and len(set(degrees)) == 10
    tunes = [tuple(degrees[at : at + 6]) for at in range(len(degrees) - 6)]
    assert len(tunes) > 100 and len(set(tunes)) > 0.95 * len(tunes)
    assert np.diff([time for time, _ in listener.speaker.played]).min() > 0.3
    quarters = np.abs(wave[: 290 * SAMPLE_RATE]).reshape(290 * 5, -1).max(axis=1)
    assert 0.3 < (quarters == 0).mean() < 0.8 and 0.03 < quarters.max() < 0.25
    power = np.abs(np.fft.rfft(wave[: 10 * SAMPLE_RATE])) ** 2
    assert power[10 * 2500 :].sum() < 0.001 * power.sum()


def test_it_cannot_clip():
    for timbre in ("soft", "bell", "tap", "thud"):
        assert VOICES * int(np.abs(samples(Note(3, timbre, 9, across=-4))).max()) < 32767
    listener, chance, world = Listener(), random.Random(1), soup()
    for _ in range(600):
        listener.now, world = listener.now + 1 / 60, world.advance()
        listener.soundtrack.cue(chance.choice(list(Cue)), 0)
        listener.soundtrack.follow(world, world.extent)
    assert 0.1 < np.abs(listener.speaker.render()).max() < 0.9


def test_the_notes_follow_the_action():
    def heard(world):
        listener = Listener()
        notes = listener.hear(world, 40)
        pitch = np.median([pitch_of(samples(note)) for note in notes])
        return pitch, *np.square(listener.speaker.render()).sum(axis=0)

    high, left, right = heard(board_with("pulsar", 2, 2))
    assert left > 3 * right
    low, left, right = heard(board_with("pulsar", 48, 48))
    assert right > 3 * left and high > 1.8 * low
    assert sum(heard(soup())[1:]) > 1.1 * (left + right)


@pytest.mark.parametrize(("world", "wanted"), [(board_with("block"), True), (soup(), False)])
def test_a_still_board_is_silent_and_so_is_sound_that_is_off(world, wanted):
    listener = Listener(wanted)
    assert listener.hear(world, 5) == [] and listener.speaker.is_open == wanted


def test_drumming_fingers_do_not_rattle():
    listener = Listener()
    for _ in range(300):
        listener.now += 0.01
        listener.soundtrack.cue(Cue.TOUCH)
    degrees = [note.degree for _, note in listener.speaker.played]
    assert 15 < len(degrees) <= 21 and all(one != other for one, other in pairwise(degrees))
