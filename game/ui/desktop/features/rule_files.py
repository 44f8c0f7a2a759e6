"""Rule files in the window: finding a rule by name, and installing one that is opened or dropped."""

from pathlib import Path

from game.common.language import tr
from game.common.progress import Report
from game.formats.rule_files.finder import USER_FOLDER_NAME, RuleFinder
from game.formats.rule_files.install import install_rule
from game.formats.rule_files.reader import read_rule_bytes, rule_text_of
from game.life.rules import Rule
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.features.edge_commands import set_rule


def rule_finder(context: DesktopContext) -> RuleFinder:
    """The places where this user's rules are."""
    return RuleFinder.for_user(context.services.folders.data)


def install_rule_file(context: DesktopContext, path: Path) -> None:
    """Copy a rule file to the user's rules folder, and offer to run the board under it."""
    folder = context.services.folders.data / USER_FOLDER_NAME

    def install(_report: Report) -> tuple[Rule, Path | None]:
        return install_rule(*rule_text_of(path, read_rule_bytes(path)), path.name, folder)

    def offer(installed: tuple[Rule, Path | None]) -> None:
        rule, kept = installed
        words = (
            tr(
                "Patterns that ask for {rule} will now open. Its earlier file is kept as {name}.",
                rule=rule,
                name=kept.name,
            )
            if kept
            else tr("Patterns that ask for {rule} will now open, and you can type it as the rule.", rule=rule)
        )
        use = tr("&Use it now"), lambda: set_rule(context, rule)
        context.show_message(tr("Rule installed"), words, use, dismiss=tr("Close"))

    failure = tr("Could not install {name}", name=path.name)
    context.run_job(tr("Installing {name}", name=path.name), install, offer, failure)
