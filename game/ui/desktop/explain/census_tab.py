"""The Census tab: the board's objects, counted."""

from collections.abc import Iterable
from functools import partial

import pygame

from game.common.errors import InputError
from game.common.language import joined, ngettext, numeral, tr
from game.formats.palette import mix
from game.play.jobs import ThrottledJob
from game.play.spotting.census_rows import CensusRow, CensusRows, census_rows
from game.play.spotting.tracker import ObjectTracker
from game.ui.board.renderer import thumbnail
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.explain.census_choice import CensusChoice
from game.ui.desktop.features.editing import EditCommands
from game.ui.desktop.messages import sentence
from game.ui.toolkit import paint
from game.ui.toolkit.buttons import Button, action
from game.ui.toolkit.commands import Command
from game.ui.toolkit.control import Label
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, EqualRow, LayoutItem, Row
from game.ui.toolkit.long_list import ListPlace, LongList
from game.ui.toolkit.style import SMALL, TITLE

_TAB = "tab.census"
MOST_UNASKED = 400_000  # live cells; a fuller board is counted only on request
_REST_SECONDS = 0.5
_MOST_RINGED = 200
_NO_OBJECTS = tr("Objects are not counted under B0, 1D, MAP, Larger than Life or table rules.")


class CensusTab(Feature):
    """The tab that counts the board's objects: quickly as it changes, thoroughly once it stands still."""

    def __init__(self, context: DesktopContext, editing: EditCommands, tracker: ObjectTracker) -> None:
        super().__init__(context)
        self._editing, self._tracker = editing, tracker
        self._job: ThrottledJob[CensusRows] = ThrottledJob(context.services.executor("census"), _REST_SECONDS)
        self.census: CensusRows | None = None
        # The revision that was last sent to be counted, and whether thoroughly.
        self._asked: tuple[int, bool] | None = None
        self._edits = context.sandbox.edits
        self._place = ListPlace()
        self._chosen = self._refusal = ""
        self._ringed: list[pygame.Rect] = []
        self._ringed_for: object = None
        self._choice = CensusChoice(context, editing, self._chosen_row)

    def commands(self) -> Iterable[Command]:
        """The command that shows the tab."""
        yield self.context.add_tab(
            "census",
            tr("&Census"),
            tr("Count the objects on the board"),
            self._layout,
            "Ctrl+3",
        )

    def update(self) -> bool:
        """Keep the count fresh."""
        context, now = self.context, self.context.services.clock()
        revision, showing = context.sandbox.revision, context.tab == _TAB
        outdated = context.sandbox.edits != self._edits and not self._automatic()
        if outdated or not (showing and context.world.rule.has_census):
            self._forget()
        elif self._job.pending and self._asked and self._asked[1] and self._asked[0] != revision:
            self._job.cancel()  # A thorough count is slow, and its board is gone.
        elif self._automatic() and self._job.ready(now) and self._asked != (revision, True):
            thorough = self._asked == (revision, False)
            if not (thorough and context.session.running):
                self._asked = (revision, thorough)
                self._job.send(partial(census_rows, context.world, thorough), now)
        self._edits = context.sandbox.edits
        try:
            if counted := self._job.collect(now):
                self._show(counted)
        except InputError as error:
            too_much = tr("Counting this board would take too much memory.")
            self.census, self._refusal = None, too_much if context.world.extent else sentence(error)
        return self._ring()

    def draw(self, surface: pygame.Surface) -> None:
        """Ring the objects of the chosen row."""
        style = self.context.view.style
        for rect in self._ringed:
            paint.box(surface, style.theme.pointer, rect, style.px(5), style.px(1.4))

    def close(self) -> None:
        """Stop counting."""
        self._job.cancel()

    def _automatic(self) -> bool:
        return self.context.world.population <= MOST_UNASKED

    def _forget(self) -> None:
        self._job.cancel()
        self.census, self._asked, self._chosen, self._place.chosen = None, None, "", None
        self._refusal = ""

    def _rows(self) -> list[CensusRow]:
        return self.census.rows if self.census else []

    def _chosen_row(self) -> CensusRow | None:
        rows, index = self._rows(), self._place.chosen
        return rows[index] if rows and index is not None else None

    def _show(self, counted: CensusRows) -> None:
        self.census, self._refusal = counted, ""
        codes = [row.apgcode for row in counted.rows]
        self._place.chosen = codes.index(self._chosen) if self._chosen in codes else None

    def _count_on_request(self) -> None:
        work = partial(census_rows, self.context.world, True)
        self.context.run_job(tr("Counting the objects"), work, self._show, tr("Could not take a census"))

    def _ring(self) -> bool:
        context, survey = self.context, self._tracker.survey
        camera, world = context.view.camera, context.world
        shown = self._chosen and (self._chosen, survey, context.sandbox.revision, camera.state)
        if shown == self._ringed_for:
            return False
        self._ringed_for, self._ringed = shown, []
        if self._chosen and survey is not None:
            room = context.view.style.px(6)
            for each in [each for each in survey.objects if each.apgcode == self._chosen][:_MOST_RINGED]:
                if each.is_in(world):
                    self._ringed.append(camera.rect_of(each.box_at(world.generation)).inflate(room, room))
        return True

    def _headline(self) -> str:
        if not self.context.world.rule.has_census:
            return tr("No census")
        if self.census is None:
            return tr("Counting…") if self._automatic() and not self._refusal else tr("Not counted")
        return ngettext("{count:,} object", "{count:,} objects", self.census.total)

    def _detail(self) -> str:
        if not self.context.world.rule.has_census:
            return _NO_OBJECTS
        if self.census is None:
            too_full = tr("A board this full takes a while to count. Press Count.")
            return self._refusal if self._automatic() else too_full
        kinds = ngettext(
            "{count:,} kind at generation {generation:,}",
            "{count:,} kinds at generation {generation:,}",
            len(self.census.rows),
            generation=self.census.generation,
        )
        unsettled = self.census.unsettled
        turmoil = ngettext("{count:,} region in turmoil", "{count:,} regions in turmoil", unsettled)
        return joined("\n", (kinds, turmoil)) if unsettled else kinds

    def _instead_of_rows(self) -> str:
        if self.census is None:
            return ""
        return tr("Nothing has settled") if self.census.unsettled else tr("No objects")

    def _layout(self, layer: Layer) -> LayoutItem:
        context, dim = self.context, layer.gui.style.theme.dim
        count = action(
            tr("Count"),
            self._count_on_request,
            tr("Count the board thoroughly, as it is now"),
            enabled=lambda: context.world.rule.has_census,
        )
        tip = tr("{name}\nClick to find it; double-click to use it")
        rows = LongList(
            layer,
            self._rows,
            self._paint_row,
            self._place,
            row_height=46,
            chose=lambda row: setattr(self, "_chosen", row.apgcode),
            opened=lambda row: self._editing.pick_up_unknown(row.name, row.cells),
            tip_of=lambda row: tip.format(name=row.name),
            version=lambda: self.census is None,
            empty=self._instead_of_rows,
            label=tr("Census list"),
        )
        headline = Label(layer, self._headline, size=TITLE, bold=True, longest=[tr("Not counted")])
        links = (
            Button(layer, context.commands[f"explain.{name}"], size=13) for name in ("identify", "guide")
        )
        return Column(
            Row(headline.stretched(), 8, Button(layer, count, size=13).sized(68, 28, centred=True)).sized(
                0, 30
            ),
            4,
            Label(layer, self._detail, dim, size=SMALL, wrap=True, longest=[_NO_OBJECTS]).sized(0, 36),
            6,
            rows.stretched(),
            8,
            self._choice.layout(layer),
            8,
            EqualRow(*links, gap=6).sized(0, 32),
        )

    def _paint_row(self, surface: pygame.Surface, rect: pygame.Rect, row: CensusRow) -> None:
        style = self.context.gui.style
        px, theme = style.px, style.theme
        frame = pygame.Rect(rect.left + px(6), rect.top + px(6), px(34), rect.height - px(12))
        picture = thumbnail(row.cells, frame.size, theme.accent, px(8), self.context.view.camera.hexagonal)
        surface.blit(picture, picture.get_rect(center=frame.center))
        line = pygame.Rect(frame.right + px(10), frame.top, rect.right - frame.right - px(18), px(22))
        bar = pygame.Rect(line.left, line.bottom + px(3), line.width, px(6))
        line.width -= style.write(surface, numeral(row.count), line, bold=True, align="right").width + px(8)
        style.write(surface, row.name, line, size=13)
        paint.box(surface, mix(theme.field, theme.line, 0.6), bar, px(3))
        bar.width = max(bar.height, round(bar.width * row.count / self._rows()[0].count))
        paint.box(surface, theme.accent, bar, px(3))
