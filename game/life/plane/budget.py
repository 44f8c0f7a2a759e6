"""The memory that HashLife may use. It concerns the whole process, so it is kept here."""

from dataclasses import dataclass

from game.common.errors import InputError
from game.common.language import tr

DEFAULT_BUDGET = 1 << 30
LEAST_BUDGET = 1 << 15
NODE_BYTES = 42  # a row of 32, two hash slots of 4, its kind, and its mark during a collection


@dataclass
class _Budget:
    nbytes: int = DEFAULT_BUDGET


_budget = _Budget()


def memory_budget() -> int:
    """The budget, in bytes."""
    return _budget.nbytes


def set_memory_budget(nbytes: int) -> None:
    """Set the budget, in bytes. It holds from the next leap on."""
    if nbytes < LEAST_BUDGET:
        raise InputError(tr("the memory budget must be at least {least:,} bytes", least=LEAST_BUDGET))
    _budget.nbytes = int(nbytes)


def over_budget() -> InputError:
    """The refusal of a pattern that does not fit."""
    megabytes = round(_budget.nbytes / 2**20, 2)
    return InputError(tr("the pattern does not fit in the memory budget of {size:,g} MB", size=megabytes))


def check_fits(nodes: int) -> None:
    """Refuse a pattern of so many nodes if the budget cannot hold it."""
    if nodes * NODE_BYTES > _budget.nbytes:
        raise over_budget()
