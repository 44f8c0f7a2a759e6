"""The desktop in a longer language: every text is translated, and none is cut short."""

import dataclasses
import re
import zipfile

import pytest
from PIL import Image

from game.play import library
from game.ui.toolkit.commands import Menu, split_mnemonic
from tests.support.player import DesktopPlayer, fake_services
from tests.support.pseudo_language import checking_text, sweeps

# These leave the desktop or change the window, and say nothing themselves.
LEAVING = (
    "file.exit",
    "game.puzzles",
    "view.demo",
    "view.fullscreen",
    "view.presentation",
    "learn.",
    "scale.",
    "theme.",
    "language.",
)
# Paths, the names of files and folders, and formats.
FILES = (
    r"\S*[/\\].*",
    r"\.(rle|cells|life?|mc|csv|png|gif)",
    "PNG|GIF|RLE|Life 1.06",
    "^(config|data)$|Drawing",
    *(f"^{'drawings'[cut:]}$" for cut in range(7)),  # The end of that folder's path, wherever it wraps.
    r"^\w*: 7",
)
SPELLINGS = (
    "English|Deutsch|Español|Français",
    r"WireWorld|Langtons-(Ant\b|Loops)|LangtonsAnt_LLRR|Cyclic14",
    r"R5,\S*",
)
GLIDER = "x = 3, y = 3, rule = {}\nbo$2bo$3o!"


@pytest.fixture(params=sweeps((1280, 800), (800, 600)))
def player(request, tmp_path, monkeypatch):
    language, size = request.param
    (tmp_path / "1").mkdir()
    monkeypatch.chdir(tmp_path / "1")
    services = dataclasses.replace(fake_services(tmp_path), language=language)
    people = {word for entry in library.catalogue() for word in re.findall(r"\w\w+", entry.discoverer)}
    names = sorted(people, key=len, reverse=True)
    with checking_text(*FILES, *SPELLINGS, *names, "xq4_153", language=language):
        player = DesktopPlayer(tmp_path, size, welcome=True, services=services)
        player.press("Space")
        yield player
        player.leave()


def read_tips(player):
    for control in list(player.gui.top.controls):
        if control.tip:
            player.gui.style.bubble(control.tip, width=300)


def dismiss(player):
    player.frames()
    while player.gui.covered:
        read_tips(player)
        player.press("Esc")


def run(player, command_id):
    player.context.commands[command_id].invoke()
    player.frames()


def answer(player, text):
    player.press("Ctrl+A")
    player.type(text)
    player.press("Enter")


@pytest.mark.parametrize("game", ["2D", "1D"])
def test_every_command_and_tab(player, game):
    for command in player.context.commands:
        # The gallery has its own test: here it would show files named after whatever was last edited.
        if not command.id.startswith((*LEAVING, "file.drawings")):
            run(player, f"game.{game}")
            if command.id.startswith("explain."):
                run(player, "new.2D.glider")
            if not command.enabled():
                run(player, "edit.all")
            run(player, command.id)
            if command.id.startswith("tab."):
                read_tips(player)
            if command.id == "help.help":
                player.press(*["PgDn"] * 5)
            dismiss(player)
            player.context.session.stop()
            player.context.session.frozen = False


def test_the_rule_dialogs_and_the_palette(player):
    run(player, "rule.gallery")
    player.press("PgDn", "PgDn", "End", "Esc")
    for rule in ("WireWorld", "LangtonsAnt_LLRR", "B2/S/C256"):
        run(player, "rule.type")
        answer(player, rule)
        read_tips(player)
        for command_id in ("state.all", "rule.counts", "tool.why"):
            run(player, command_id)
            dismiss(player)


def test_every_menu_and_help_line(player):
    bar = player.desktop.menu_bar

    def walk():
        popup = bar.popups[-1]
        items = list(filter(None, popup.menu.items()))
        player.press(*["Down"] * len(items))
        for item in items:
            if isinstance(item, Menu):
                # A row's label is reworded when its mnemonic is chosen for the language.
                row = next(row for row in popup.rows if row.item.label == item.label)
                player.click(split_mnemonic(row.label)[0])
                assert bar.popups[-1].menu.label == item.label
                walk()
                bar.close_above(popup)

    for index in range(len(bar.menus)):
        bar.open_by_key(index)
        walk()
        assert bar.open_index == index
        bar.close()


def test_every_pattern_and_the_users_templates(player):
    run(player, "tab.patterns")
    player.click("Next kind", "Previous kind")
    player.control("Patterns list").choose(0)
    player.gui.top.focus(player.control("Patterns list"))
    player.press(*["Down"] * len(library.catalogue()))
    for command_id in ("edit.all", "template.save"):
        run(player, command_id)
    answer(player, "7")
    player.control("Patterns list").choose(0)
    for button in ("Rename", "Delete"):
        player.click(button)
        assert player.dialog
        dismiss(player)


def test_the_gallery(player):
    run(player, "file.drawings")
    dismiss(player)
    player.click_cells((2, 2), (2, 3))
    run(player, "file.drawings")
    player.frames(2)
    assert player.dialog.chosen
    player.press("Delete", "Esc")
    dismiss(player)


def test_refusals_and_questions(player, tmp_path):
    def shown():
        assert player.dialog
        dismiss(player)

    for field in (
        "Rule",
        "Board size",
        "Cell size (px)",
        "Cycle time (ms)",
        "Random density (%)",
        "Generation",
    ):
        player.enter(field, "-7")
        shown()
    player.enter("Board size", "15")
    shown()
    for text in ("1 1\n900 900\n", "900 900\n", GLIDER.format("B2o/S2m34H"), "\0\1"):
        (tmp_path / "7").write_text(text)
        player.drop(tmp_path / "7")
        shown()
    player.drop(tmp_path / "8")
    shown()
    for text in (GLIDER.format("B36/S23"), "x = 3, y = 3\n!"):
        player.desktop.editing.paste(text)
        shown()
    player.desktop.editing.paste("x = 300, y = 1\n300o!")
    player.click_cells((5, 5))
    shown()
    player.enter("Rule", "B36/S23")
    for command_id, name in (("file.save", "7.cells"), ("export.png", "7.gif")):
        run(player, command_id)
        answer(player, name)
        shown()
    player.desktop.recover("7")
    player.frames()
    shown()
    player.click_cells((5, 5), button=3)
    player.context.autosave.save_now = lambda: "7"
    run(player, "edit.random")
    player.click_cells((5, 5), button=3)
    player.desktop.prepare_to_quit()
    del player.context.autosave.save_now
    dismiss(player)


def test_the_choices_on_opening_a_home_made_file(player, tmp_path):
    zero, archive, photo = (tmp_path / name for name in "789")
    zero.write_text("0 0\n1 1\n900 900")
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("7.rle", "o!")
        members.writestr("8.rle", "o!")
    Image.radial_gradient("L").save(photo, "PNG")
    for path in zero, archive, photo:
        player.drop(path)
        assert player.dialog
        dismiss(player)
