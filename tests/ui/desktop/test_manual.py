"""The manual says what the window does."""

import re
from pathlib import Path

from game.ui.desktop.features.help import shortcuts

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_list_of_keys_is_the_command_table(player):
    rows = ["| {} | {} | {} |".format(*row) for row in shortcuts(player.context.commands)]
    table = "\n".join(["| Key | Command | Does |", "|---|---|---|", *rows])
    page = (ROOT / "docs/playing.md").read_text("utf-8") + "\n"
    assert f"\n\n{table}\n\n" in page, f"The list of keys should be:\n{table}"


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
                assert anchor in anchors, f"{page.name}: {target}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_pictures_stay_small():
    assert 0 < sum(path.stat().st_size for path in (ROOT / "docs/pictures").iterdir()) < 3_000_000
