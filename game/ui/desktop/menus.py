"""The desktop's menus: which command stands where."""

from functools import partial

from game.common.language import tr
from game.life.rules.names import NAMED_1D, NAMED_2D
from game.ui.desktop.features.new_games import NewGameCommands
from game.ui.desktop.features.opening import OpenCommands
from game.ui.desktop.features.rule_commands import RuleCommands
from game.ui.toolkit.commands import Command, CommandTable, Menu

# An id; a prefix ending in a full stop, for all the commands under it; a submenu; or a dividing line.
Entry = str | Menu | None


def _menu(commands: CommandTable, label: str, *entries: Entry) -> Menu:
    items: list[Command | Menu | None] = []
    for entry in entries:
        if isinstance(entry, str):
            items += commands.under(entry) if entry.endswith(".") else [commands[entry]]
        else:
            items.append(entry)
    return Menu(label, lambda: items)


def _brush_menus(commands: CommandTable) -> tuple[Menu, Menu]:
    return _menu(commands, tr("&Brush size"), "brush."), _menu(commands, tr("&Mirror"), "mirror.")


def drawing_menu(commands: CommandTable) -> Menu:
    """The menu of the rail's Draw button."""
    return _menu(commands, tr("Draw"), "tool.draw", "figure.", None, *_brush_menus(commands))


def desktop_menus(
    commands: CommandTable, opening: OpenCommands, games: NewGameCommands, rules: RuleCommands
) -> list[Menu]:
    """The menu bar, from left to right."""

    menu = partial(_menu, commands)
    # fmt: off
    return [
        menu(
            tr("&File"),
            "file.open", opening.recent_menu(), "file.drawings", "file.clipboard", None,
            "file.save", "file.save_as", menu(tr("&Export"), "export."), None,
            "file.notes", None,
            "file.exit",
        ),
        menu(
            tr("&Edit"),
            "edit.undo", "edit.redo", None,
            "edit.cut", "edit.copy", "edit.paste", "edit.delete", "edit.all",
            menu(tr("Selectio&n"), "selection."), menu(tr("Pastin&g"), "paste."), None,
            menu(tr("Mo&ve"), "move."), "edit.rotate", "edit.mirror", "edit.upend",
            menu(tr("P&hase"), "phase."), "template.save", None,
            menu(tr("Draw w&ith"), "state."), None,
            "edit.clear", "edit.set", "edit.random",
        ),
        menu(
            tr("&Game"),
            "run.start", "run.stop", "run.step", "run.back", "run.go", "run.reset", "run.unwalled",
            "run.feed", None,
            "run.faster", "run.slower", "run.step_size", "settle.", None,
            menu(tr("&New game"), "new.2D.", None, "new.1D."), "game.2D", "game.1D", None,
            "game.puzzles",
        ),
        menu(
            tr("&Config"),
            games.configurations_menu(), None,
            rules.presets_menu(tr("Rules &2D"), NAMED_2D, "rule.counts"),
            rules.presets_menu(tr("Rules &1D"), NAMED_1D, "rule.random"),
            "rule.gallery", "rule.type", None,
            "board.size", menu(tr("&Edges"), "edges.", None, "board.memory"), "run.freeze", None,
            menu(tr("&Theme"), "theme."), "look.tank", "look.cell",
            "look.grid", "look.age", "look.trails", None,
            menu(tr("La&nguage"), "language."),
            menu(tr("Interface &scale"), "scale."), "look.calm", "look.sound", "view.scrolling",
        ),
        menu(
            tr("&Input"),
            "tool.", None,
            "figure.", None,
            *_brush_menus(commands), menu(tr("Look &ahead"), "ahead."),
        ),
        menu(
            tr("&View"),
            "view.in", "view.out", "view.fit", "view.pattern", "view.selection", "view.follow", None,
            "tab.", None,
            "look.names", "explain.", None,
            "view.fullscreen", "view.presentation", "view.demo", "view.meter",
        ),
        menu(tr("&Help"), "help.help", "learn.", None, "help.about"),
    ]
    # fmt: on
