"""The desktop's names on the board, and its notices of objects found."""

import pygame

from game.common.geometry import Area
from game.common.language import joined, ngettext, tr
from game.play.jobs import Job
from game.play.library import LibraryEntry
from game.play.sound.soundtrack import Cue
from game.play.spotting.finds import Finds
from game.play.spotting.survey import Survey
from game.play.spotting.unedited_run import RunTracker, UneditedRun
from game.ui.board.stamp import StampTool
from game.ui.desktop.context import DesktopContext, Feature
from game.ui.desktop.explain.following import Follow
from game.ui.desktop.explain.why import Why
from game.ui.explain.labels import MOST_LABELS, NameLabels

_NAMED_IN_A_NOTICE = 3
_NOTICE_SIZE, _NOTICE_LIFT = (640, 52), 20


class Spotting(Feature):
    """The feature that labels objects. With "Name objects" off it still looks, for the field guide."""

    def __init__(
        self,
        context: DesktopContext,
        labels: NameLabels,
        runs: RunTracker,
        found: Finds,
        why: Why,
        follow: Follow,
    ) -> None:
        super().__init__(context)
        self.labels, self._follow = labels, follow
        self._runs, self._found, self._why = runs, found, why
        self._run: UneditedRun | None = None
        self._noted: Survey | None = None
        self._noting: Job[list[LibraryEntry]] | None = None
        self._news: list[LibraryEntry] = []

    def update(self) -> bool:
        """Move the labels on, and note what has been found."""
        context, view, labels = self.context, self.context.view, self.labels
        if (run := self._runs.of(context.session)) is not self._run:
            # What was seen in another run says nothing of what has arisen in this one.
            self._run = run
            labels.tracker.forget()
        if not context.first_frame_is_out:
            return False
        wanted = context.profile.name_objects
        labels.most = MOST_LABELS if wanted else 0
        pointed = None if context.gui.covered or view.gesture else view.pointed
        labels.tracker.resting = view.gesture is not None
        labels.names_pointed = wanted and view.tool is not self._why.tool
        changed = labels.update(
            context.world, view.camera, view.style, context.services.clock(), pointed, self._taken()
        )
        self._note_found(run)
        return changed

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the labels."""
        self.labels.draw(surface)

    def status(self) -> str:
        """The name of the object that is pointed at, unless Follow already gives it."""
        return "" if self.labels.pointed_name == self._follow.ship_name else self.labels.pointed_name

    def close(self) -> None:
        """Stop looking, and let the record be saved."""
        self.labels.clear()
        self._found.close()

    def _taken(self) -> list[pygame.Rect]:
        """Where the lens, the template in hand and the notice are."""
        view, taken = self.context.view, []
        if self._why.lens is not None:
            taken.append(self._why.lens.rect)
            if view.pointed:
                taken.append(view.camera.rect_of(Area(*view.pointed, 1, 1).grown(view.world().rule.reach)))
        if isinstance(view.tool, StampTool) and (held := view.tool.area_at(view)):
            taken.append(view.camera.rect_of(held))
        if self.context.notice:
            notice = view.style.rect(pygame.Rect((0, 0), _NOTICE_SIZE))
            notice.midbottom = view.camera.viewport.move(0, -view.style.px(_NOTICE_LIFT)).midbottom
            taken.append(notice)
        return taken

    def _note_found(self, run: UneditedRun) -> None:
        survey = self.labels.tracker.survey
        has_run = self.context.world.generation > run.generation
        if survey is not None and survey is not self._noted and self._noting is None and has_run:
            self._noted, self._noting = survey, self._found.note(survey, run)
        if self._noting is not None and self._noting.done:
            noting, self._noting = self._noting, None
            self._news += noting.result()
        # It waits its turn, so that it never replaces something that the user has yet to read.
        if self._news and not self.context.notice and not self.context.gui.covered:
            *first, last = names = [entry.name for entry in self._news]
            self._news = []
            if len(first) > _NAMED_IN_A_NOTICE:
                first = names[:_NAMED_IN_A_NOTICE]
                last = ngettext("{count} more", "{count} more", len(names) - _NAMED_IN_A_NOTICE)
            listed = tr("{others} and {last}", others=joined(", ", first), last=last) if first else last
            self.context.soundtrack.cue(Cue.FIND)
            self.context.show_notice(tr("New in your field guide: {names}", names=listed))
