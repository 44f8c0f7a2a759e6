"""The command table. Menus, buttons, shortcuts, tooltips and the Help page are all read from it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame

from game.common.language import Language, Text, tr, transformed
from game.ui.system import keys


def split_mnemonic(label: str) -> tuple[str, int | None]:
    """A label without its `&`, and the index of the letter that it marked. `&&` is a real ampersand."""
    pieces = label.split("&&")
    for number, piece in enumerate(pieces):
        before, marker, after = piece.partition("&")
        if marker and after:
            index = sum(len(earlier) + 1 for earlier in pieces[:number]) + len(before)
            return "&".join([*pieces[:number], before + after, *pieces[number + 1 :]]), index
    return "&".join(pieces), None


def mnemonic(label: str) -> str:
    """The bare letter that a label marks, else nothing. It follows the label's translation."""

    def letter(shown: str) -> str:
        words, index = split_mnemonic(shown)
        return "" if index is None else keys.bare_letter(words[index])

    return transformed(label, letter)


def literal(text: str) -> str:
    """Outside text as a label: its ampersands mark nothing."""
    return transformed(text, lambda words: words.replace("&", "&&"))


def marked(names: Iterable[str], taken: str = "") -> list[str]:
    """Labels for `names`, each marking a letter that no other has, as far as the letters go.

    The letters are chosen anew in each language. `taken` may be the `mnemonic` of another label.
    """
    names = tuple(names)

    def label(number: int) -> str:
        return Text(lambda language: _marked(tuple(map(language, names)), language(taken))[number])

    return [label(number) for number in range(len(names))]


def remarked(labels: Sequence[str], language: Language) -> list[str]:
    """Labels that are seen together, such that in `language` each that has a mnemonic has one of its own.

    A translation need mark none: they are chosen here, unless it has marked them all without a clash.
    """
    shown = [language(label) for label in labels]
    wanting = [at for at, label in enumerate(labels) if mnemonic(label) or mnemonic(shown[at])]
    letters = {str(mnemonic(shown[at])) for at in wanting} - {""}
    if len(letters) == len(wanting) or shown == list(labels):
        return list(labels)
    names = tuple(split_mnemonic(shown[at])[0] for at in wanting)
    chosen = dict(zip(wanting, _marked(names, ""), strict=True))
    return [chosen.get(at, label) for at, label in enumerate(labels)]


@lru_cache(maxsize=16)
def _marked(names: tuple[str, ...], taken: str) -> list[str]:
    # For each letter: which name marks it, and where.
    claims: dict[str, tuple[int, int]] = {}

    def claim(number: int, tried: set[str]) -> bool:
        """Find a name a letter. If all are taken, an earlier name moves on to another of its own."""
        name = names[number]
        letters = [keys.bare_letter(each) for each in name]
        # A keyboard has digits, and the letters of alphabets with two cases.
        places = [index for index, each in enumerate(letters) if each.islower() or each.isdecimal()]
        places.sort(
            key=lambda at: (not name[at].isascii(), letters[at] in claims, at > 0 and name[at - 1] != " ")
        )
        for index in places:
            if (letter := letters[index]) not in tried:
                tried.add(letter)
                if letter not in claims or claim(claims[letter][0], tried):
                    claims[letter] = (number, index)
                    return True
        return False

    for number in range(len(names)):
        claim(number, set(taken))
    labels = [literal(name) for name in names]
    for number, index in claims.values():
        labels[number] = f"{literal(names[number][:index])}&{literal(names[number][index:])}"
    return labels


def _always() -> bool:
    return True


@dataclass(frozen=True)
class Command:
    """Something that the user can ask for."""

    id: str
    label: str
    help: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = _always
    checked: Callable[[], bool] | None = None
    # What the command would act on now, shown after its label: "Undo" and "Draw".
    subject: Callable[[], str | None] | None = None
    # Whether holding its key down runs it again and again.
    repeats: bool = False

    @property
    def name(self) -> str:
        """The label as plain words."""
        return transformed(self.label, lambda label: split_mnemonic(label)[0].removesuffix("…"))

    @property
    def shortcut(self) -> str:
        """Its first shortcut as that is shown, else nothing."""
        return keys.shown(self.keys[0]) if self.keys else ""

    @property
    def tip(self) -> str:
        """The help line with the shortcut."""
        return tr("{help} ({shortcut})", help=self.help, shortcut=self.shortcut) if self.keys else self.help

    def invoke(self) -> None:
        """Run the command if it is enabled."""
        if self.enabled():
            self.run()


@dataclass(frozen=True)
class Menu:
    """A menu or submenu. Its items are asked for when it opens; `None` is a dividing line."""

    label: str
    items: Callable[[], Sequence["Command | Menu | None"]]


class CommandTable:
    """A shell's commands by id and by shortcut. What is not in it cannot be reached."""

    def __init__(self, commands: Iterable[Command] = ()) -> None:
        self._by_id: dict[str, Command] = {}
        self._by_key: dict[str, Command] = {}
        self.add(commands)

    def add(self, commands: Iterable[Command]) -> None:
        """Add commands, refusing an id or a shortcut that is taken."""
        for command in commands:
            for table, names in ((self._by_id, (command.id,)), (self._by_key, command.keys)):
                for name in names:
                    if name in table:
                        raise ValueError(f"{command.id} and {table[name].id} both claim {name}")
                    table[name] = command

    def __getitem__(self, command_id: str) -> Command:
        return self._by_id[command_id]

    def __iter__(self) -> Iterator[Command]:
        return iter(self._by_id.values())

    def under(self, prefix: str) -> list[Command]:
        """The commands whose ids start with `prefix`, in the order in which they were added."""
        return [command for command in self if command.id.startswith(prefix)]

    def press(self, event: pygame.Event) -> bool:
        """Run the command that a key press stands for; say whether there is one."""
        command = next(filter(None, map(self._by_key.get, keys.chords(event))), None)
        if command is not None and (command.repeats or not getattr(event, "repeated", False)):
            command.invoke()
        return command is not None
