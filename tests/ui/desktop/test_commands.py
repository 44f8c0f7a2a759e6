"""The menus and the command table."""

import pytest

from game import __version__
from game.play.storage.themes import contrast, themes
from game.ui.toolkit.commands import Command, CommandTable, Menu, marked, mnemonic, split_mnemonic


def walk(menus):
    """Every menu and submenu, as its list of items."""
    yield menus
    for menu in menus:
        if isinstance(menu, Menu):
            yield from walk([item for item in menu.items() if item is not None])


def test_the_menus_and_their_promised_letters(player):
    menus = player.desktop.menu_bar.menus
    assert [menu.label for menu in menus] == [
        "&File",
        "&Edit",
        "&Game",
        "&Config",
        "&Input",
        "&View",
        "&Help",
    ]
    labels = {item.label for items in walk(menus) for item in items}
    assert {"&Open…", "&Save as…", "E&xit", "&Clear", "&Set", "&Random", "He&lp", "&About"} <= labels


def test_no_two_items_of_a_menu_share_a_mnemonic(player):
    for items in walk(player.desktop.menu_bar.menus):
        letters = [mnemonic(item.label) for item in items if item.label != "Nothing yet"]
        assert all(letters) and len(set(letters)) == len(letters), [item.label for item in items]


def test_every_command_is_in_a_menu(player):
    listed = {
        item.id
        for items in walk(player.desktop.menu_bar.menus)
        for item in items
        if isinstance(item, Command)
    }
    assert {command.id for command in player.context.commands} - listed == {"run.toggle"}


def test_the_table_refuses_a_shortcut_that_is_taken():
    with pytest.raises(ValueError, match="both claim N"):
        CommandTable([Command("a", "A", "", print, ("N",)), Command("b", "B", "", print, ("N",))])


def test_every_shortcut_reaches_its_command(player, monkeypatch):
    reached = []
    monkeypatch.setattr(Command, "invoke", lambda command: reached.append(command.id))
    pairs = [(key, command.id) for command in player.context.commands for key in command.keys]
    player.press(*(key for key, _ in pairs))
    assert reached == [command_id for _, command_id in pairs]


@pytest.mark.parametrize("game", ["2", "1"])
def test_every_command_runs_in_both_games_and_can_be_left(player, game):
    menus = list(walk(player.desktop.menu_bar.menus))
    commands = [
        item for items in menus for item in items if isinstance(item, Command) and item.id != "file.exit"
    ]
    for command in commands:
        player.press(game, "Ctrl+A")
        command.invoke()
        player.frames(2, 1)
        for _ in range(4):
            if player.app.shell is not player.desktop or player.gui.covered:
                player.press("Esc")
        assert player.app.shell is player.desktop and not player.gui.covered, command.label


def test_menus_by_arrow_keys(player):
    player.press("F10", "Right", "End", "Up", "Enter")
    assert player.world.cells.all()
    player.press("Alt+C", "Down", "Right", "Down", "Enter")
    assert player.world.rule == "B36/S23"
    player.press("Alt+C", "Right", "Esc")
    assert len(player.gui.layers) == 2
    player.press("Esc")
    assert not player.gui.covered


def test_a_click_outside_closes_a_menu_and_draws_nothing(player):
    player.click("File")
    player.click_cells((30, 40))
    assert (player.gui.covered, player.alive()) == (False, set())


def test_a_dialog_swallows_keys_clicks_and_the_wheel(player):
    before, camera = player.world, player.camera.state
    player.press("Alt+H", "A")
    assert __version__ in player.dialog.words
    player.press("N", "Space", "Alt+E", "Left")
    player.click_cells((1, 1))
    player.wheel(3)
    assert (player.world, player.camera.state, player.context.session.running) == (before, camera, False)


def test_help_has_the_rules_and_the_keys(player):
    player.press("Alt+H", "L")
    lines = player.control("Help").items()
    assert any("exactly 3 live neighbours is born" in line.words for line in lines)
    assert ("Run one generation", "N", "Step", False) in lines


def test_tab_reaches_the_buttons_and_shows_the_focus(player):
    bare = player.screen()
    player.press("Tab")
    assert (player.screen() != bare).any()
    player.press("Enter")
    assert player.world.generation == 1


def test_outside_text_marks_no_mnemonic_of_its_own():
    labels = marked(["Day & Night", "Day", "…"])
    assert [split_mnemonic(label) for label in labels] == [("Day & Night", 0), ("Day", 1), ("…", None)]


def test_an_earlier_name_gives_way_to_one_with_no_other_letter():
    assert marked(["ab", "a"]) == ["a&b", "&a"]


def test_a_mnemonic_is_not_typed_into_a_field(player):
    player.press("Ctrl+G", "7", "Alt+K")
    assert player.dialog.text == "7"


@pytest.mark.parametrize("theme", themes().values(), ids=themes())
def test_text_has_enough_contrast(theme):
    for ink in (theme.text, theme.dim, theme.accent, theme.danger):
        for ground in (theme.panel, theme.control, theme.field):
            assert contrast(ink, ground) >= 4.5
    assert contrast(theme.on_accent, theme.accent) >= 4.5
    assert contrast(theme.pointer, theme.panel) >= 3
