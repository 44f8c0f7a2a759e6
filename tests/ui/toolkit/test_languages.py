"""The toolkit's menus, dialogs and errors in other languages."""

from dataclasses import replace
from gettext import NullTranslations

import pygame
import pytest

from game.common.errors import cause_of
from game.common.language import Language, tr
from game.play.storage.profile import Profile
from game.ui.shell import Shell
from game.ui.system import clipboard, keys
from game.ui.system.crash import report_crash
from game.ui.toolkit.colour_picker import ColourPicker
from game.ui.toolkit.commands import Command, Menu, marked, mnemonic
from game.ui.toolkit.dialogs import MessageDialog, ProgressDialog, Prompt
from game.ui.toolkit.file_picker import FilePicker, SavePicker
from game.ui.toolkit.gui import Gui
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.menus import MenuBar
from game.ui.toolkit.style import style_for
from tests.support.player import Player, fake_services
from tests.support.pseudo_language import PSEUDO, checking_text


class Russian(NullTranslations):
    def gettext(self, message):
        words = {"&File": "&Файл", "&Undo": "&Отменить", "Day": "День", "Night": "Дом", "&Yes": "&Évet"}
        return words.get(message, message)


RUSSIAN = Language("ru", Russian())


class MenuShell(Shell):
    """A menu bar over nothing."""

    def __init__(self, app):
        super().__init__(app)
        self.gui, self.ran = Gui(app.services.clock), []
        undo = Command(
            "undo",
            tr("&Undo"),
            "",
            lambda: self.ran.append("undo"),
            ("Ctrl+Shift+PgUp",),
            subject=lambda: tr("Draw"),
        )
        self.bar = MenuBar(
            self.gui, [Menu(tr("&File"), lambda: [undo, None, Menu(tr("&More"), lambda: [undo])])]
        )
        self.gui.open(Layer(self.gui, self.bar.build))

    def layout(self):
        size = self.app.window.size
        self.gui.layout(size, style_for(Profile(), self.app.window, self.app.services.language))

    def handle(self, event):
        if not self.gui.handle(event) and event.type == pygame.KEYDOWN:
            self.bar.press_key(event)

    def update(self):
        return self.gui.update()

    def draw(self, surface):
        self.gui.draw(surface)


@pytest.fixture
def speaking(tmp_path):
    players = []

    def start(language, size=(1280, 800)):
        players.append(
            Player.with_shell(MenuShell, replace(fake_services(tmp_path), language=language), size)
        )
        return players[-1]

    yield start
    for each in players:
        each.leave()


@pytest.fixture(params=[(1280, 800), (800, 600)])
def pseudo(request, speaking):
    return speaking(PSEUDO, request.param)


def test_menus_fit_a_longer_language(pseudo):
    with checking_text():
        pseudo.gui.top.rebuild()
        pseudo.press("Alt+F", "M")
    assert len(pseudo.app.shell.bar.popups) == 2


def test_dialogs_grow_for_a_longer_language(pseudo):
    gui, long = pseudo.gui, tr("A title that is a good deal longer than most titles are")
    choices = [(tr("&Keep all of the drawing"), print), (tr("&Throw the drawing away"), print)]
    job = type("Job", (), {"progress": 0.5, "cancel": lambda _: None})()
    with checking_text():
        for dialog in (
            MessageDialog(gui, long, long, details=[long] * 30),
            MessageDialog(gui, tr("Short"), long, choices),
            Prompt(gui, tr("Short"), long, "", print),
            ProgressDialog(gui, long, job),
            ColourPicker(gui, tr("Colour"), (1, 2, 3), None, print),
        ):
            dialog.show()
            pseudo.frames()
            assert all(gui.bounds.contains(control.area) for control in dialog.controls)
            pseudo.press("Esc")


def test_the_file_pickers_and_their_problems_fit_a_longer_language(pseudo, tmp_path):
    (folder := tmp_path / "1").mkdir()
    with checking_text(r"\S*[/\\]\S*", r"\.rle"):
        FilePicker(pseudo.gui, tr("Open"), folder, print).show()
        for name in ("", "2/", "3", "\0"):
            pseudo.dialog.set_name(name)
            pseudo.press("Enter")
            assert pseudo.dialog.problem
        for label in ("Up", "Home"):
            pseudo.move(pseudo.along(label))
            pseudo.wait(1)
        pseudo.press("Esc")
        (folder / "4.rle").touch()
        SavePicker(pseudo.gui, tr("Save"), folder, print, "4", {".rle": tr("One"), ".lif": tr("Two")}).show()
        pseudo.press("Enter")
        assert pseudo.dialog.title == "Replace the file?"


def test_the_systems_errors_are_translated(pseudo):
    with pytest.raises(clipboard.ClipboardError) as refusal:
        clipboard.write("o" * (clipboard.MOST_BYTES + 1))
    crash = report_crash(KeyError(1), pseudo.app.services.folders)
    with checking_text():
        MessageDialog(pseudo.gui, tr("Sorry"), cause_of(refusal.value)).show()
        pseudo.frames()
    assert "went wrong" in crash and "details" in crash
    assert "went wrong" not in PSEUDO(crash) and "details" not in PSEUDO(crash)


def test_mnemonics_are_those_of_the_translation(speaking):
    player = speaking(RUSSIAN)
    player.press("Alt+F")
    assert not player.gui.covered
    for letter, mod in (("ф", pygame.KMOD_LALT), ("о", 0)):
        player.send(pygame.KEYDOWN, key=ord(letter), mod=mod, unicode=letter, scancode=0)
    MessageDialog(player.gui, "", "", [(tr("&Yes"), lambda: player.app.shell.ran.append("yes"))]).show()
    player.press("Y")
    assert player.app.shell.ran == ["undo"]
    player.press("E")
    assert player.app.shell.ran == ["undo", "yes"]


def test_letters_are_marked_anew_in_each_language():
    labels = marked([tr("Day"), tr("Night")], taken=mnemonic(tr("&Undo")))
    assert labels == ["&Day", "&Night"]
    assert [RUSSIAN(label) for label in labels] == ["&День", "До&м"]


def test_only_the_names_of_keys_are_translated():
    assert keys.shown("Shift++") == "Shift++"
    assert PSEUDO(keys.shown("Alt+F4")) == PSEUDO(tr("Alt")) + "+F4"
