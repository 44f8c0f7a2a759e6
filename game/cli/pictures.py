"""The pictures that `gliderbox run -o` makes, in the user's theme and with a progress bar."""

from game.cli.headless import progress_bar
from game.formats.images import export_gif, export_png
from game.life.universe import Universe
from game.play.storage.folders import Folders
from game.play.storage.profile import load_theme

_SECONDS_PER_FRAME = 0.08


def save_picture(world: Universe, path: str, generations: int | None, cell_size: int | None) -> None:
    """Save a GIF of that many generations from this generation on, or for None a PNG."""
    palette = load_theme(Folders.for_user()).palette
    with progress_bar("Drawing", lasting=True) as progress:
        if generations is None:
            export_png(world, path, palette, cell_size, progress=progress)
        else:
            export_gif(world, path, palette, generations, _SECONDS_PER_FRAME, cell_size, progress=progress)
