"""Stars, and the pars and records that they are worked out from."""

from dataclasses import dataclass

MAX_STARS = 3


@dataclass(frozen=True)
class Par:
    """The scores that each earn a star."""

    gliders: int
    generations: int


@dataclass(frozen=True)
class Record:
    """The fewest gliders and the fewest generations, which may come from different wins."""

    gliders: int
    generations: int

    def merged(self, other: "Record | None") -> "Record":
        """The best of both."""
        other = other or self
        return Record(min(self.gliders, other.gliders), min(self.generations, other.generations))


@dataclass(frozen=True)
class Stars:
    """The three stars: one for winning and one for each par."""

    won: bool = False
    gliders: bool = False
    generations: bool = False

    @classmethod
    def earned(cls, par: Par | None, record: Record | None) -> "Stars":
        """The stars that a record is worth. A level without a par has only the first to give."""
        if record is None or par is None:
            return cls(record is not None)
        return cls(True, record.gliders <= par.gliders, record.generations <= par.generations)

    @property
    def count(self) -> int:
        """From 0 to MAX_STARS."""
        return self.won + self.gliders + self.generations
