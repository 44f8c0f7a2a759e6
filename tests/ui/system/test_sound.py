"""The real speaker, heard through SDL's driver that writes to a file, and the desktop's option."""

import time

import numpy as np

from game.play.sound.notes import SAMPLE_RATE, VOICES, Note, samples
from game.ui.system.sound import SystemSpeaker
from tests.support.desktop_session import eventually
from tests.support.programs import not_on_windows


@not_on_windows("way to read the file while SDL writes it")
def test_a_flood_of_notes_reaches_the_device_in_tune_and_unclipped(tmp_path, monkeypatch):
    output, speaker, note = tmp_path / "sound.raw", SystemSpeaker(), Note(4, "bell", across=0)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(output))
    speaker.open()

    def left():
        data = output.read_bytes() if output.exists() else b""
        return np.frombuffer(data[: len(data) // 4 * 4], np.int16)[::2]

    def flood():
        for _ in range(30):
            speaker.play(note)
        time.sleep(0.1)
        return np.count_nonzero(left()) > SAMPLE_RATE // 2

    eventually(flood, "sound")
    speaker.close()
    wave = left()
    assert np.abs(samples(note)).max() < np.abs(wave).max() <= VOICES * int(np.abs(samples(note)).max())
    pitch = np.abs(np.fft.rfft(wave)).argmax() * SAMPLE_RATE / len(wave)
    assert abs(pitch - 440) < 8


def test_with_no_device_it_is_silent_and_says_nothing(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    speaker = SystemSpeaker()
    speaker.open()
    eventually(lambda: speaker.play(Note(0, "tap")) or not speaker.working, "the child to give up")
    speaker.open()
    speaker.play(Note(0, "tap"))
    assert not speaker.working and capfd.readouterr() == ("", "")


def test_the_desktop_is_silent_until_sound_is_chosen(launch):
    player = launch()
    speaker = player.app.services.speaker
    player.press("Alt+E", "R", "Space")
    player.wait(2)
    assert player.world.generation and not speaker.is_open and not speaker.played
    player.press("Alt+C", "D")
    player.wait(2)
    assert "soft" in speaker.take()
    player.click_cells((3, 3))
    assert "tap" in speaker.take()
    player.press("Alt+C", "D")
    assert not speaker.is_open
