"""A settings file that holds every text in English, for a translator to work through."""

import tomli_w

from game.play import library
from game.play.kiosk.settings import TRAY
from game.play.kiosk.translation import text_tables
from game.play.show.playlist import load_playlist
from game.resources import ASSETS

EXAMPLE = ASSETS / "kiosk.toml"

# Nearly all that a drawing leaves behind is one of these.
_COMMON = (
    *("block", "beehive", "loaf", "boat", "ship", "tub", "pond", "long-boat", "barge", "ship-tie", "eater-1"),
    *("blinker", "toad", "beacon", "pentadecathlon", "mwss", "hwss"),
)


def _object(entry: library.LibraryEntry) -> str:
    return tomli_w.dumps({"objects": {entry.key: {"name": entry.name, "story": entry.sentence}}})


def example_text() -> str:
    """The commented example, then each table of texts. The rare objects come last, as comments."""
    scenes = {
        scene.title: {"title": scene.title, "caption": scene.caption} for scene in load_playlist().scenes
    }
    common = list(filter(None, map(library.find, (*TRAY, *_COMMON))))
    rare = (entry for entry in library.catalogue() if entry not in common)
    return "\n".join(
        [
            EXAMPLE.read_text("utf-8"),
            tomli_w.dumps(text_tables()),
            "# The scenes of the bundled playlist. With a playlist of your own, delete them.\n",
            tomli_w.dumps({"scenes": scenes}),
            *map(_object, common),
            "# The rarer objects. To translate one, take the # from its three lines.\n",
            *("".join(f"# {line}\n" for line in _object(entry).splitlines()) for entry in rare),
        ]
    )
