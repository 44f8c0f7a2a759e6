"""Which command stands where in the menus."""

from game.ui.desktop.features.new_games import NewGameCommands
from game.ui.desktop.features.opening import OpenCommands
from game.ui.desktop.features.rule_commands import RuleCommands
from game.ui.toolkit.commands import Command, CommandTable, Menu

# An id; a prefix ending in a full stop, for all the commands under it; a submenu; or a dividing line.
Entry = str | Menu | None


def desktop_menus(
    commands: CommandTable, opening: OpenCommands, games: NewGameCommands, rules: RuleCommands
) -> list[Menu]:
    """The menu bar, from left to right."""

    def menu(label: str, *entries: Entry) -> Menu:
        items: list[Command | Menu | None] = []
        for entry in entries:
            if isinstance(entry, str):
                items += commands.under(entry) if entry.endswith(".") else [commands[entry]]
            else:
                items.append(entry)
        return Menu(label, lambda: items)

    # fmt: off
    return [
        menu(
            "&File",
            "file.open", opening.recent_menu(), "file.drawings", None,
            "file.save", menu("&Export", "export."), None,
            "file.notes", None,
            "file.exit",
        ),
        menu(
            "&Edit",
            "edit.undo", "edit.redo", None,
            "edit.cut", "edit.copy", "edit.paste", "edit.delete", "edit.all", None,
            menu("Mo&ve", "move."), "edit.rotate", "edit.mirror", "edit.upend", "template.save", None,
            "edit.clear", "edit.set", "edit.random",
        ),
        menu(
            "&Game",
            "run.start", "run.stop", "run.step", "run.back", "run.go", "run.reset", "run.feed", None,
            "run.faster", "run.slower", "settle.", None,
            menu("&New game", "new.2D.", None, "new.1D."), "game.2D", "game.1D", None,
            "game.puzzles",
        ),
        menu(
            "&Config",
            games.configurations_menu(), None,
            rules.presets_menu(2), rules.presets_menu(1), "rule.type", None,
            "board.size", "board.wrap", "run.freeze", None,
            menu("&Theme", "theme."), "look.tank", "look.cell", "look.grid", "look.age", "look.trails", None,
            menu("Interface &scale", "scale."), "look.calm",
        ),
        menu("&Input", "tool."),
        menu(
            "&View",
            "view.in", "view.out", "view.fit", None,
            "tab.", None,
            "look.names", "explain.", None,
            "view.fullscreen", "view.demo", "view.meter",
        ),
        menu("&Help", "help.help", "learn.", None, "help.about"),
    ]
    # fmt: on
