"""The pictures that `gliderbox run -o` makes, in the user's theme and with a progress bar."""

from game.cli.messages import progress_bar
from game.life.universe import Universe
from game.play.storage.folders import Folders
from game.play.storage.profile import load_theme
from game.scripting.previews import save_picture


def save_in_theme(world: Universe, path: str, generations: int, cell_size: int | None) -> None:
    """Save a PNG, or for `.gif` a run of that many generations."""
    palette = load_theme(Folders.for_user()).palette
    with progress_bar("Drawing", lasting=True) as progress:
        save_picture(world, path, palette, generations, cell_size, progress)
