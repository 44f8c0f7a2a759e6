"""The position in a recording that is on show, and how fast it moves."""

from collections.abc import Callable

SPEEDS = (2, 5, 10, 20, 40, 80, 160)
"""Generations a second."""

_USUAL_SPEED = 20
# A long game speeds up by a step after each stretch of this many generations.
_SPEED_UP_EVERY = 150
# After a longer stall, the lost time is dropped so that nothing goes unseen.
_LONGEST_FRAME_SECONDS = 0.25


class Playhead:
    """A position that moves through frames that are already made, and so cannot change a verdict."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._chosen = SPEEDS.index(_USUAL_SPEED)
        self._accelerating = True
        self.running = False
        self._clock = clock
        self._position = 0.0
        self._moved_at = clock()

    @property
    def generation(self) -> int:
        """The generation on show."""
        return int(self._position)

    @property
    def speed(self) -> int:
        """Generations a second. It rises in a long game, until the player sets it."""
        gain = self.generation // _SPEED_UP_EVERY if self._accelerating else 0
        return SPEEDS[min(self._chosen + gain, len(SPEEDS) - 1)]

    def rewind(self) -> None:
        """Stop at generation 0, ready for another game."""
        self._accelerating = True
        self.seek(0)

    def seek(self, generation: int) -> None:
        """Stop at a generation."""
        self._position, self.running = max(generation, 0), False

    def play(self) -> None:
        """Run on from here."""
        self.running, self._moved_at = True, self._clock()

    def change_speed(self, steps: int) -> None:
        """Go that many speeds up, or down if negative."""
        self._chosen = min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)
        self._accelerating = False

    def tick(self, last: int) -> None:
        """Move on to the present, stopping at generation `last`."""
        if self.running:
            now = self._clock()
            self._position += min(now - self._moved_at, _LONGEST_FRAME_SECONDS) * self.speed
            self._moved_at = now
            if self._position >= last:
                self.seek(last)
