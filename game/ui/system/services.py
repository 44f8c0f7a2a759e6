"""What the interface takes from the world outside, so that tests can pass in their own."""

import random
import time
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass, field
from datetime import datetime

from game.common.language import ENGLISH, Language
from game.play.jobs import background
from game.play.sound.notes import Speaker
from game.play.storage.folders import Folders
from game.ui.system.sound import SystemSpeaker


@dataclass(frozen=True)
class Services:
    """Folders, the clock, chance, the language, threads, sound and the time of day."""

    folders: Folders = field(default_factory=Folders.for_user)
    # On Windows, before Python 3.13, `monotonic` moves in steps as long as a frame.
    clock: Callable[[], float] = time.perf_counter
    chance: random.Random = field(default_factory=random.Random)
    # Makes a named worker, which runs what it is given in order.
    executor: Callable[[str], Executor] = background
    language: Language = ENGLISH
    speaker: Speaker = field(default_factory=SystemSpeaker)
    local_time: Callable[[], datetime] = datetime.now
