"""The staff's panel, the closed hours, the logo, and the kiosk's sound."""

from dataclasses import replace
from datetime import datetime

import numpy as np
import pygame
import pytest
from PIL import Image

from game.play.kiosk.visit_counts import DayCount, VisitCounts
from game.play.storage.themes import contrast
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.slider import Slider
from tests.support.player import fake_services
from tests.support.pseudo_language import PSEUDO, checking_text
from tests.support.visitor import Visitor, notify_socket

CORNER = (4, 4)
PIN = 'pin = "2468"\n'
HOURS = 'hours = "09:00-17:30"\n'


class Attendant(Visitor):
    """Someone who knows the PIN, and sets the `time` of day."""

    def __init__(self, folder, text="", hour=12, size=(960, 540), environment=None, **services):
        self.time = datetime(2026, 3, 14, hour)
        services = replace(fake_services(folder / "home"), local_time=lambda: self.time, **services)
        self.speaker = services.speaker
        super().__init__(folder, text, size, environment=environment, services=services)

    def hold_corner(self):
        self.finger(pygame.FINGERDOWN, CORNER)
        self.wait(6, 1)
        self.finger(pygame.FINGERUP, CORNER)

    def open_panel(self):
        self.hold_corner()
        self.tap(*"2468", "OK")

    def figure(self, name):
        texts = self.texts()
        return texts[texts.index(name) + 1]


@pytest.fixture
def attend(tmp_path):
    started = []
    yield (
        lambda *arguments, **options: (
            started.append(Attendant(tmp_path, *arguments, **options)) or started[-1]
        )
    )
    for each in started:
        each.leave()


def test_visits_are_counted_to_their_last_touch_and_the_staff_are_not(attend):
    staff = attend(PIN)
    for seconds in (10, 50, 20):
        staff.arrive()
        staff.frames(1, seconds)
        staff.swipe((300, 100))
        staff.frames(2, 40)
    staff.kiosk.recover("It broke")
    staff.open_panel()
    assert [staff.figure(name) for name in ("Today", "Median length today", "Errors")] == ["3", "0:20", "1"]
    staff.tap("Close the exhibit")
    assert (staff.app.running, staff.app.status) == (False, 0)
    staff.leave()
    days = VisitCounts(staff.app.services.folders, None).days
    assert days == {staff.time.date(): DayCount(3, 20, (10, 20, 50))}


@pytest.mark.parametrize("size", [(960, 540), (540, 960)])
def test_the_panel_sets_reach_and_volume_and_goes_away_by_itself(attend, size):
    def within_reach():
        controls = [each for each in staff.gui.top.controls if isinstance(each, Button | Slider)]
        return min(each.rect.top for each in controls) >= 0.6 * size[1]

    staff = attend(PIN, size=size)
    staff.open_panel()
    assert staff.speaker.volume == 0 and not staff.speaker.played
    staff.tap("Low reach")
    assert staff.kiosk.low_reach and within_reach()
    staff.swipe(next(each for each in staff.gui.top.controls if isinstance(each, Slider)).rect.center)
    assert staff.speaker.volume == 0.5 and "50%" in staff.texts() and staff.speaker.played
    staff.frames(3, 31)
    assert "Staff panel" not in staff.texts() and staff.kiosk.low_reach
    staff.press("Ctrl+Shift+Q")
    assert within_reach()


def test_closed_hours_are_dark_silent_and_still_watched(attend, monkeypatch):
    with notify_socket() as (environment, heard):
        staff = attend(PIN + HOURS + "sound = true", environment=environment)
        staff.arrive()
        staff.time = staff.time.replace(hour=17, minute=30)
        staff.frames(2)
        staff.arrive()
        assert staff.visitor_screen is None and not staff.screen().any()
        assert pygame.display.get_allow_screensaver() and not staff.speaker.is_open
        pings = len(heard())
        with monkeypatch.context() as patch:
            patch.setattr(staff.app.window, "flip", lambda: pytest.fail("a dark frame was drawn"))
            staff.wait(21, 1)
        assert len(heard()) == pings + 4
        staff.open_panel()
        assert staff.figure("Today") == "1"
        staff.tap("Done")
        staff.frames()
        assert not staff.screen().any()
        staff.time = datetime(2026, 3, 15, 9)
        staff.wait(4, 2)
        assert staff.screen().any() and not pygame.display.get_allow_screensaver()


def test_started_at_night_it_opens_in_the_morning_or_lets_the_staff_out(attend):
    staff = attend(PIN + HOURS, hour=3)
    assert not staff.screen().any()
    staff.time = staff.time.replace(hour=9)
    staff.arrive()
    staff.arrive()
    assert staff.visitor_screen is not None
    staff.time = staff.time.replace(hour=23)
    staff.frames()
    staff.press("Ctrl+Shift+Q", *"2468", "Enter")
    assert not staff.app.running


@pytest.mark.parametrize("still", ["false", "true"])
def test_the_logo_shows_and_lights_no_pixel_for_long(attend, tmp_path, still):
    Image.new("RGB", (300, 100), (255, 0, 255)).save(tmp_path / "logo.png")
    staff = attend(f'logo = "logo.png"\nreduced_motion = {still}')
    staff.wait(3, 2)
    assert tuple(staff.screen()[staff.kiosk.logo.place(staff.clock.now).center[::-1]]) == (255, 0, 255)
    lit = np.zeros((540, 960))
    for second in range(0, 3600, 5):
        place = staff.kiosk.logo.place(second)
        assert pygame.Rect(0, 0, 960, 540).contains(place)
        lit[place.top : place.bottom, place.left : place.right] += 5 / 3600
    assert lit.max() < 0.3


@pytest.mark.parametrize("ink", [(17, 17, 17), (255, 255, 255), (0, 40, 130)])
def test_a_transparent_logo_stands_out_from_its_ground(attend, tmp_path, ink):
    logo = Image.new("RGBA", (300, 100))
    logo.paste((*ink, 255), (0, 0, 100, 100))
    logo.save(tmp_path / "logo.png")
    staff = attend('logo = "logo.png"\nreduced_motion = true')
    staff.wait(3, 2)
    place = staff.kiosk.logo.place(staff.clock.now)
    mark, ground = (staff.app.window.surface.get_at((place.x + x, place.centery))[:3] for x in (40, 130))
    assert mark == ink and contrast(mark, ground) > 7


@pytest.mark.parametrize("sound", [False, True])
def test_the_kiosk_and_its_puzzles_sound_only_if_asked_to(attend, sound):
    visitor = attend("sound = true" if sound else "")
    visitor.wait(8, 3)
    assert ("soft" in visitor.speaker.take()) == sound
    visitor.arrive()
    visitor.wait(3, 3)
    assert ({"tap", "soft"} <= set(visitor.speaker.take())) == sound
    visitor.tap("Puzzles")
    assert ("Mute" in visitor.texts()) == visitor.speaker.is_open == sound


@pytest.mark.parametrize("size", [(800, 600), (540, 960)])
def test_the_panel_in_a_longer_language(attend, size):
    staff = attend(PIN, hour=12, size=size, language=PSEUDO)
    with checking_text("Beat", "It beats", "John Conway"):
        staff.hold_corner()
        staff.press(*"2468", "Enter")
        assert any(isinstance(each, Slider) for each in staff.gui.top.controls)
