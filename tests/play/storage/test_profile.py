"""The profile, and the store under it."""

from dataclasses import replace

import pytest

from game.play.jobs import InlineExecutor
from game.play.storage.folders import Folders
from game.play.storage.profile import Profile, ProfileKeeper, load_theme
from tests.support.sessions import Clock, DeferredExecutor
from tests.support.storage import fill_disk, install_sample

SAMPLE = Profile(
    board_size=(120, 80),
    cell_size=9,
    window_position=(-1200, 40),
    window_size=(1280, 800),
    theme="Ember",
    tank_colour=(0, 0, 0),
    cell_colour=(255, 197, 107),
    cycle_ms=0,
    density=20,
    show_grid=False,
    colour_by_age=False,
    trails=False,
    name_objects=False,
    wrap=True,
    tint_changes=True,
    stop_when_settled=True,
    reduced_motion=True,
    scale=1.5,
    last_folder="/patterns",
    recent_files=["/patterns/gun.rle", "/patterns/caf\udce9.lif"],
)

SAMPLE_2 = replace(
    SAMPLE,
    plane_megabytes=300,
    scrolling_pans=True,
    sound=True,
    puzzle_sound=False,
    lesson_page=4,
    language="fr",
    last_format=".rle",
    collections=["/patterns/ships.zip"],
)


class Home:
    def __init__(self, path):
        self.folders, self.messages, self.clock = Folders.under(path), [], Clock()
        self.file = self.folders.config / "profile.toml"

    def launch(self, executor=None):
        return ProfileKeeper(self.folders, self.messages.append, executor or InlineExecutor(), self.clock)

    def holding(self, content):
        self.file.parent.mkdir(exist_ok=True)
        self.file.write_bytes(content)
        return self


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def test_the_users_folders_are_our_own():
    folders = Folders.for_user()
    assert "gliderbox" in folders.config.parts
    assert "gliderbox" in folders.data.parts


def test_the_version_1_sample_opens(home):
    install_sample("profile-v1.toml", home.file)
    assert (home.launch().profile, home.messages) == (SAMPLE, [])
    assert load_theme(home.folders).palette.young == (255, 197, 107)


def test_a_version_1_profile_becomes_version_2_with_its_next_change(home):
    install_sample("profile-v1.toml", home.file)
    keeper = home.launch()
    keeper.profile.language = "fr"
    keeper.close()
    assert home.file.read_text().startswith("version = 2\n")
    assert home.launch().profile == replace(SAMPLE, language="fr")


def test_the_version_2_sample_opens(home):
    install_sample("profile-v2.toml", home.file)
    assert (home.launch().profile, home.messages) == (SAMPLE_2, [])


def test_every_setting_survives_a_restart(home):
    assert [name for name, value in vars(SAMPLE_2).items() if value == getattr(Profile(), name)] == []
    keeper = home.launch()
    keeper.profile = replace(SAMPLE_2)
    keeper.close()
    assert (home.launch().profile, home.messages) == (SAMPLE_2, [])


def test_only_the_first_launch_is_the_first(home):
    keeper = home.launch()
    keeper.close()
    assert (keeper.first_launch, home.launch().first_launch) == (True, False)


def test_a_change_is_saved_soon_on_the_worker(home):
    home.launch().close()
    worker = DeferredExecutor()
    keeper = home.launch(worker)
    keeper.profile.recent_files.append("/a.rle")
    for _ in range(20):
        home.clock.now += 0.1
        keeper.tick()
    assert (home.launch().profile.recent_files, len(worker.calls)) == ([], 1)
    worker.run()
    assert home.launch().profile.recent_files == ["/a.rle"]


def test_recent_files_are_few_and_distinct(tmp_path):
    profile = Profile()
    for number in [*range(20), 15]:
        profile.remember(tmp_path / str(number))
    assert profile.recent_files == [str(tmp_path / str(n)) for n in (15, 19, 18, 17, 16, 14, 13, 12)]
    assert profile.last_folder == str(tmp_path)


def test_two_copies_keep_each_others_changes(home):
    one, other = home.launch(), home.launch()
    one.profile.density, other.profile.wrap = 60, True
    one.close()
    other.close()
    assert home.launch().profile == Profile(density=60, wrap=True)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00",
        b"version = 1\ndensity = 400",
        b"version = 1\ncell_colour = 'red'",
        b"version = 1\nboard_size = [30000, 30000]",
    ],
)
def test_a_damaged_profile_is_set_aside(home, content):
    for number in (1, 2):
        home.holding(content)
        assert load_theme(home.folders) == Profile().current_theme()
        keeper = home.launch()
        keeper.close()
        assert (keeper.profile, len(home.messages)) == (Profile(), number)
        assert f"profile.toml.damaged-{number}" in home.messages[-1]
    assert [path.read_bytes() for path in home.file.parent.glob("*.damaged-*")] == [content] * 2


@pytest.mark.parametrize("appears_later", [False, True])
def test_a_newer_profile_is_left_alone(home, appears_later):
    keeper = home.launch() if appears_later else home.holding(b"version = 3").launch()
    home.holding(b"version = 3")
    keeper.profile.wrap = True
    keeper.close()
    keeper.close()
    assert home.file.read_bytes() == b"version = 3"
    assert ["newer Gliderbox" in message for message in home.messages] == [True]


def test_a_full_disk_gives_one_message_and_keeps_the_old_file(home, monkeypatch):
    install_sample("profile-v1.toml", home.file)
    keeper = home.launch()
    fill_disk(monkeypatch)
    for density in (1, 2):
        keeper.profile.density = density
        keeper.close()
    assert ["No space left" in message for message in home.messages] == [True]
    assert (home.launch().profile, list(home.file.parent.iterdir())) == (SAMPLE, [home.file])


def test_a_typed_theme_may_be_in_any_case(home):
    home.holding(b"version = 1\ntheme = 'EMBER'")
    assert home.launch().profile.theme == "Ember"
