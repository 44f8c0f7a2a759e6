"""The command that shows a board's name, author and comments, and the dialog that edits them."""

from collections.abc import Iterable

import pygame

from game.common.language import tr
from game.play.sandbox import Sandbox
from game.ui.desktop.context import Feature
from game.ui.system import keys
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.dialogs import Form
from game.ui.toolkit.field import Field
from game.ui.toolkit.layer import LayerStack
from game.ui.toolkit.layout import Column, LayoutItem, Row
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL


class NotesCommand(Feature):
    """The feature that offers Pattern notes."""

    def commands(self) -> Iterable[Command]:
        """The Pattern notes command."""
        yield Command(
            "file.notes",
            tr("Pattern &notes…"),
            tr("Read or edit the pattern's name, author and comments"),
            self._show,
        )

    def _show(self) -> None:
        context, document = self.context, self.context.sandbox.document
        editor = NotesDialog(context.gui, context.sandbox)
        if not document.has_notes:
            editor.show()
            return
        context.show_message(
            document.name or document.title or tr("Pattern notes"),
            tr("By {author}", author=document.author) if document.author else tr("No author is named."),
            (tr("&Edit…"), editor.show),
            details=document.comments,
            dismiss=tr("Close"),
        )


class NotesDialog(Form):
    """A form for the name, the author and the comments, of which one line at a time is typed."""

    title = tr("Pattern notes")
    width, height = 620, 340

    def __init__(self, gui: LayerStack, sandbox: Sandbox) -> None:
        super().__init__(gui)
        self._sandbox, document = sandbox, sandbox.document
        self._name, self._author, self._lines = document.name, document.author, [*document.comments, ""]
        self._place = ListPlace(chosen=len(self._lines) - 1)

    def body(self) -> LayoutItem:
        """Two fields, over the comments and the field for the chosen line."""
        style = self.gui.style
        headings = tr("Name"), tr("Author"), tr("Comments")
        width = max(map(style.width_of, headings))
        self.first_focus = Field(
            self, self._name, lambda text: setattr(self, "_name", text), label=headings[0]
        )
        author = Field(self, self._author, lambda text: setattr(self, "_author", text), label=headings[1])
        self._field = Field(self, "", self._typed, entered=self._add_line, label=headings[2])
        self._list = LongList(
            self,
            lambda: self._lines,
            lambda surface, rect, line: style.write(surface, line, rect.inflate(-style.px(12), 0)),
            self._place,
            chose=self._edit,
            version=lambda: self._lines[self._at],
            label=tr("Lines of comment"),
        )
        remove = Button(self, action(tr("Remove line"), self._remove_line), size=13)
        advice = tr("Enter begins a new line. The up and down arrows choose one.")
        comments = Column(
            Row(self._field.stretched(), 8, remove.sized(104, 32)).sized(height=32),
            self._list.stretched(),
            Label(self, advice, style.theme.dim, size=SMALL, wrap=True),
            gap=6,
        )
        name_row, author_row, comments_row = (
            Row(Column(Label(self, heading).sized(width, 32)), 12, item.stretched())
            for heading, item in zip(headings, (self.first_focus, author, comments), strict=True)
        )
        return Column(name_row.sized(height=32), author_row.sized(height=32), comments_row.stretched(), gap=8)

    def build(self) -> None:
        """Scroll to the chosen line, and begin with the name."""
        super().build()
        self._list.choose(self._at)
        self.focus(self.first_focus)

    def press_key(self, event: pygame.Event) -> bool:
        """The list follows the arrow keys even while a line is being typed."""
        if keys.chord(event) in ("Up", "Down", "PgUp", "PgDn"):
            return self._list.press_key(event)
        return super().press_key(event)

    def accept(self) -> None:
        """Give the board the notes, less any empty lines at their end."""
        lines = list(self._lines)
        while lines and not lines[-1].strip():
            lines.pop()
        self._sandbox.set_notes(self._name.strip(), self._author.strip(), tuple(lines))

    @property
    def _at(self) -> int:
        return self._place.chosen or 0

    def _edit(self, line: str) -> None:
        self.focus(self._field)
        self._field.show_text(line)

    def _typed(self, text: str) -> None:
        self._lines[self._at] = text

    def _add_line(self) -> None:
        self._lines.insert(self._at + 1, "")
        self._list.choose(self._at + 1)

    def _remove_line(self) -> None:
        self._lines = self._lines[: self._at] + self._lines[self._at + 1 :] or [""]
        self._list.choose(self._at)
