"""What the interface takes from the world outside, so that tests can pass in their own."""

import random
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field

from game.common.language import ENGLISH, Language
from game.play.jobs import background
from game.play.storage.folders import Folders


@dataclass(frozen=True)
class Services:
    """Folders, the clock, chance, the language and threads."""

    folders: Folders = field(default_factory=Folders.for_user)
    clock: Callable[[], float] = time.monotonic
    chance: random.Random = field(default_factory=random.Random)
    # Makes a named worker, which runs what it is given in order.
    executor: Callable[[str], Executor] = background
    language: Language = ENGLISH
