"""Opening hours, the logo's file, braces in texts, and the count of visits."""

import shutil
import tomllib
from datetime import date, datetime
from pathlib import Path

import pytest
import tomli_w

from game.common.errors import InputError
from game.common.language import ENGLISH, ngettext, pgettext, tr
from game.play.jobs import InlineExecutor
from game.play.kiosk import visit_counts
from game.play.kiosk.translation import message_id, text_tables
from game.play.kiosk.visit_counts import VisitCounts, visits_report
from game.play.storage.folders import Folders
from tests.support.visitor import settings_from

SAMPLE = Path(__file__).parents[2] / "samples" / "visits-v1.toml"
WEEK = '{ Tuesday-fri = "9:00-12:00, 13:00-17:30", wed = "closed", sun = "20:00-02:00" }'


@pytest.mark.parametrize(
    ("hours", "is_open", "is_closed"),
    [
        ('"09:00-17:30"', ["1 09:00", "7 17:29"], ["1 08:59", "7 17:30"]),
        ('"22:00 – 06:00"', ["1 00:00", "1 05:59", "3 22:00"], ["1 06:00", "3 21:59"]),
        ('{ sat-mon = "00:00-24:00" }', ["6 00:00", "7 12:00", "1 23:59"], ["2 00:00", "5 23:59"]),
        (WEEK, ["2 09:00", "5 13:00", "7 23:00", "1 01:59"], ["2 12:30", "3 10:00", "1 02:00", "6 10:00"]),
    ],
)
def test_hours(tmp_path, hours, is_open, is_closed):
    """Times are days of January 2024, which began on a Monday."""
    hours = settings_from(tmp_path, f"hours = {hours}").room.hours
    for time in is_open + is_closed:
        assert hours.is_open(datetime.strptime(f"2024-1-{time}", "%Y-%m-%d %H:%M")) == (time in is_open), time


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('hours = "9-5"', "hours: must be like \"09:00-17:30\".*'9-5'"),
        ('hours = "09:00-24:30"', "hours: must be like"),
        ('hours = "09:00-09:00"', "same time"),
        ('hours = "closed"', "never open"),
        ("hours = 9", "hours: must be text"),
        ('hours = { lundi = "09:00-17:00" }', "hours.lundi: is not a weekday"),
        ('[texts]\nhours = "09:00-17:00"', "must stand above"),
        ('logo = "none.png"', "logo: cannot read 'none.png': No such file"),
        ('logo = "show.toml"', "logo: 'show.toml' is not a PNG"),
        ("volume = 101", "volume: must be at most 100"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        settings_from(tmp_path, text)


def test_two_braces_show_as_one_in_every_table(tmp_path):
    written, shown = "{{a}}", "{a}"
    tables = {table: dict.fromkeys(texts, written) for table, texts in text_tables().items()}
    tables["scenes"] = {"Beat": {"title": written, "caption": written}}
    tables["objects"] = {"glider": {"name": written, "story": written}}
    settings = settings_from(tmp_path, tomli_w.dumps({"title": written, "feeding": written} | tables))
    language, scene = settings.language_over(ENGLISH), settings.playlist.scenes[0]
    texts = [settings.title, settings.playlist.feeding, scene.title, scene.caption, settings.tray[0].name]
    texts += [settings.object_texts.stories["Glider"], tr("Glider")]
    texts += [ngettext("{count} neighbour", "{count} neighbours", count) for count in range(3)]
    for table, messages in text_tables().items():
        for key, english in messages.items():
            context, _ = message_id(table, key)
            text = pgettext(context, english) if context else tr(english)
            # Some texts without fields are filled in all the same.
            assert text.translated(language) == shown or "{" in english
            assert language.fill(text.translated(language), {}) == shown
    assert set(map(language, texts)) == {shown}


@pytest.fixture
def folders(tmp_path, monkeypatch):
    monkeypatch.setattr(visit_counts, "SERVICE_FOLDER", tmp_path / "service")
    (tmp_path / "data").mkdir()
    return Folders.under(tmp_path)


def test_the_sample_is_reported_and_added_to(folders):
    assert visits_report(folders) == "date,visits,median_seconds\n"
    shutil.copy(SAMPLE, folders.data / "visits.toml")
    assert visits_report(folders) == "date,visits,median_seconds\n2026-03-13,212,74.5\n2026-03-14,3,61\n"
    VisitCounts(folders, InlineExecutor()).add(date(2026, 3, 14), 70.2)
    assert visits_report(folders).endswith("2026-03-14,4,65.5\n")
    VisitCounts(folders, InlineExecutor()).add(date(2026, 3, 15), 9)
    days = tomllib.loads((folders.data / "visits.toml").read_text())["days"]
    assert days["2026-03-14"] == {"visits": 4, "median_seconds": 65.5}
    folders.data.rename(visit_counts.SERVICE_FOLDER)
    assert visits_report(folders).endswith("2026-03-15,1,9\n")


def test_a_damaged_count_is_refused_by_the_report_and_set_aside_by_the_kiosk(folders):
    (folders.data / "visits.toml").write_text("version = 1\n[days.yesterday]")
    with pytest.raises(InputError, match=r"days\.yesterday"):
        visits_report(folders)
    VisitCounts(folders, InlineExecutor()).add(date(2026, 3, 15), 9)
    assert visits_report(folders).endswith("\n2026-03-15,1,9\n")
    assert "yesterday" in (folders.data / "visits.toml.damaged-1").read_text()
