"""The desktop's shell: menus and panels around a board to play on."""

from collections import deque
from collections.abc import Hashable
from pathlib import Path

import pygame

from game.common.geometry import Pixel
from game.common.language import joined, numeral, tr
from game.life.board.windows import POOL_KERNELS
from game.life.rules import LIFE
from game.play.autosave.autosave import Autosave
from game.play.autosave.writer import AutosaveWriter
from game.play.jobs import Job
from game.play.sandbox import GAME_2D, USUAL_SIZE, Sandbox, SavedBoards, SavedGame, empty_world, welcome_world
from game.play.storage.profile import ProfileKeeper
from game.play.storage.themes import themes
from game.ui.app import App
from game.ui.board import overlays
from game.ui.board.renderer import BoardLook
from game.ui.board.tiler import TILE_KERNELS
from game.ui.desktop.context import DesktopContext
from game.ui.desktop.explain.features import explaining_features
from game.ui.desktop.features.appearance import AppearanceCommands
from game.ui.desktop.features.drawing_tools import DrawingTools
from game.ui.desktop.features.edge_commands import EdgeCommands
from game.ui.desktop.features.editing import EditCommands
from game.ui.desktop.features.exit_guard import ExitGuard
from game.ui.desktop.features.frame_meter import FrameMeter
from game.ui.desktop.features.gallery import GalleryCommands
from game.ui.desktop.features.help import HelpCommands
from game.ui.desktop.features.mode_commands import ModeCommands
from game.ui.desktop.features.new_games import NewGameCommands
from game.ui.desktop.features.notes import NotesCommand
from game.ui.desktop.features.opening import OpenCommands, PatternSource
from game.ui.desktop.features.placing_aids import PlacingAids
from game.ui.desktop.features.presentation import Presentation
from game.ui.desktop.features.rule_commands import RuleCommands
from game.ui.desktop.features.rule_files import rule_finder
from game.ui.desktop.features.run_commands import RunCommands
from game.ui.desktop.features.saving import SaveCommands
from game.ui.desktop.features.selection_commands import SelectionCommands
from game.ui.desktop.features.size_commands import SizeCommands
from game.ui.desktop.features.sound import BoardSound
from game.ui.desktop.features.wall_notice import WallNotice
from game.ui.desktop.menus import desktop_menus
from game.ui.desktop.panels.patterns_tab import PatternsTab
from game.ui.desktop.panels.run_bar import RUN_BAR_HEIGHT, Status, run_bar
from game.ui.desktop.panels.side_panels import RAIL_WIDTH, SIDE_WIDTH, side_panel, tool_rail
from game.ui.desktop.panels.state_palette import StatePalette
from game.ui.desktop.panels.tank_tab import TankTab
from game.ui.shell import Shell
from game.ui.show.flash_limiter import FlashLimiter
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.layer import Layer
from game.ui.toolkit.layout import Column, Region, Row, spring
from game.ui.toolkit.menus import BAR_HEIGHT, MenuBar
from game.ui.toolkit.style import BODY, Style, style_for

_FIRST_CELL_POINTS = 14
_WELCOME = tr("This gun fires gliders. Click to add cells, Space to stop, F2 to learn the rules.")
_WELCOME_SECONDS = 15


class DesktopShell(Shell):
    """The shell for free play. It holds the features, routes events, and saves the profile and board."""

    kernels = LIFE.stepper.kernels, TILE_KERNELS, POOL_KERNELS

    def __init__(self, app: App, keeper: ProfileKeeper, notices: deque[str], welcome: bool = True) -> None:
        super().__init__(app)
        services, self._keeper, self._notices = app.services, keeper, notices
        writer = AutosaveWriter(services.folders.data, notices.append)
        saved = writer.restore()
        welcome = welcome and saved is None and keeper.first_launch
        boards, size = saved or self._first_boards(welcome), keeper.profile.board_size or USUAL_SIZE
        sandbox = Sandbox(boards, services.executor("engine"), services.clock, size)
        autosave = Autosave(sandbox, writer, notices.append, services.executor("autosave"), services.clock)
        self.context = context = DesktopContext(app, keeper.profile, sandbox, autosave, notices.append)
        self.gui = context.gui
        self._assemble(context)
        self._limiter = FlashLimiter()
        self._built: object = None
        self._drawn: object = None
        # The message about an unexpected error, which waits to hear whether the board was saved.
        self._crash: tuple[str, Job[None]] | None = None
        self._game = sandbox.game
        self._wanted_cell_size = keeper.profile.cell_size
        if welcome:
            context.session.start()
            context.show_notice(_WELCOME, _WELCOME_SECONDS)

    def _first_boards(self, welcome: bool) -> SavedBoards:
        profile, size = self._keeper.profile, self.app.window.size
        scale = style_for(profile, self.app.window, self.app.services.language).scale
        width = int(size[0] / scale) - RAIL_WIDTH - SIDE_WIDTH - 24
        height = int(size[1] / scale) - BAR_HEIGHT - RUN_BAR_HEIGHT - 24
        board = profile.board_size or (width // _FIRST_CELL_POINTS, height // _FIRST_CELL_POINTS)
        world = welcome_world(board) if welcome else empty_world(board, profile.wrap)
        return SavedBoards({GAME_2D: SavedGame(world)}, GAME_2D)

    def _assemble(self, context: DesktopContext) -> None:
        self.opening, self.editing, self.running = (
            OpenCommands(context),
            EditCommands(context),
            RunCommands(context),
        )
        self.wall, self.edges, sizing = WallNotice(context), EdgeCommands(context), SizeCommands(context)
        games, rules = NewGameCommands(context, self.editing, self.opening), RuleCommands(context)
        appearance, saving = AppearanceCommands(context), SaveCommands(context)
        self.states, self._presentation = StatePalette(context), Presentation(context)
        self._exit_guard = ExitGuard(context, saving)
        self.features = [
            *(self.running, self.editing, self.opening, saving, games, rules, sizing, appearance),
            NotesCommand(context),
            BoardSound(context),
            DrawingTools(context, self.editing),
            SelectionCommands(context, self.editing.selection),
            PlacingAids(context, self.editing),
            GalleryCommands(context, self.opening),
            self.states,
            TankTab(context, rules, sizing, self.running, appearance),
            PatternsTab(context, self.editing, games, self.opening),
            *explaining_features(context, self.editing),
            *(self.edges, self.wall, ModeCommands(context), HelpCommands(context), FrameMeter(context)),
            self._presentation,
        ]
        for feature in self.features:
            context.commands.add(feature.commands())
        self.menu_bar = MenuBar(context.gui, desktop_menus(context.commands, self.opening, games, rules))
        context.gui.open(Layer(context.gui, self._build_panels))

    @property
    def title(self) -> str:
        """The window's title, with the name of the file or pattern, and a star for unsaved changes."""
        document = self.context.sandbox.document
        name = self.app.services.language(document.title or (tr("Untitled") if document.unsaved else ""))
        return f"{'*' * document.unsaved}{name[:150]} – Gliderbox" if name else "Gliderbox"

    @property
    def working(self) -> bool:
        """Whether generations or edits are on their way."""
        return self.context.session.running or self.context.session.busy or self.context.busy

    @property
    def rest_seconds(self) -> float:
        """The time until the next generation of a slow run."""
        return 0.0 if self.context.busy else self.context.session.rest_seconds

    def layout(self) -> None:
        """Build the panels for the window's size and the profile's theme and scale."""
        context = self.context
        style = style_for(context.profile, self.app.window, self.app.services.language)
        # The controls ignore the user's board colours, so a colour picker can stay under the pointer.
        context.gui.layout(
            self.app.window.size, Style(themes()[style.theme.name], style.scale, style.language)
        )
        self._built = self._layout_key()
        wanted, self._wanted_cell_size = self._wanted_cell_size, None
        if wanted:
            context.view.navigator.fit(size=wanted)

    def _layout_key(self) -> object:
        context = self.context
        return context.profile.theme, context.profile.scale, context.sandbox.game, self.states.rule

    def _build_panels(self, layer: Layer) -> None:
        context, (width, height), board = self.context, layer.gui.bounds.size, Region()
        self.menu_bar.build(layer)
        bar = run_bar(layer, context, self.running, self._status)
        top = height - bar.wanted_height(width)
        bar.at(pygame.Rect(0, top, width, height - top))
        rail, side = tool_rail(layer, context, self.menu_bar), side_panel(layer, context)
        states = self.states.bar(layer, width - rail.wanted_width() - side.wanted_width())
        middle = Row(rail, Column(self._presentation.bar(layer), states, board.stretched()).stretched(), side)
        middle.at(pygame.Rect(0, BAR_HEIGHT, width, top - BAR_HEIGHT))
        puzzles = Button(layer, context.commands["game.puzzles"])
        Row(spring(), puzzles.sized(96), padding=(8, 3)).at(pygame.Rect(0, 0, width, BAR_HEIGHT))
        context.view.layout(board.area, layer.gui.style)
        context.view.style = self._board_style()

    def _board_style(self) -> Style:
        scale = self.gui.style.scale * self._presentation.magnification
        return Style(self.context.profile.current_theme(), scale, self.gui.style.language)

    def _status(self) -> Status:
        context, cell = self.context, self.context.view.pointed
        news = filter(None, (each.status() for each in self.features))
        place = [tr("row {row:,}, column {column:,}", row=cell[0] + 1, column=cell[1] + 1)] if cell else []
        size = joined(" × ", map(numeral, context.size)) if context.world.extent else tr("No edges")
        facts = (*place, size, context.world.rule.name)
        return Status(self.menu_bar.help or context.view.tool.hint, tuple(news), facts)

    def click_target(self, position: Pixel) -> Hashable:
        """A control, or the board."""
        return self.gui.click_target(position)

    def handle(self, event: pygame.Event) -> None:
        """Offer an event to dialogs and menus, then controls, shortcuts and the board."""
        if self.context.work.input.hold(event):
            return
        context, gui, view = self.context, self.context.gui, self.context.view
        is_mouse = event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        if event.type in (pygame.DROPFILE, pygame.DROPTEXT):
            self._drop(event)
        elif is_mouse and view.gesture is not None:
            view.handle(event)
        elif gui.handle(event):
            if is_mouse:
                view.lose_pointer()
        elif event.type != pygame.KEYDOWN:
            if not self.wall.handle(event):
                view.handle(event)
        elif any(
            take(event)
            for take in (self.states.press_key, self.menu_bar.press_key, context.commands.press, view.handle)
        ):
            pass
        elif event.key == pygame.K_ESCAPE and not self.editing.put_down():
            self.app.window.set_fullscreen(False)
        # The next event of this frame must find the gesture over, and the panels that go with the game.
        self._follow_context()

    def _drop(self, event: pygame.Event) -> None:
        self.menu_bar.close()
        if self.context.gui.covered:
            self.context.show_notice(tr("Close the dialog, then drop it again."))
        elif event.type == pygame.DROPFILE:
            self.opening.open(PatternSource.file(Path(event.file), rule_finder(self.context)))
        else:
            self.editing.paste(event.text)

    def _follow_context(self) -> None:
        context = self.context
        if context.gui.covered:
            context.view.end_gestures()
        context.view.follow_shape()
        if self._game != context.sandbox.game:
            self._game = context.sandbox.game
            context.view.navigator.fit()
        if self._layout_key() != self._built:
            self.layout()

    def update(self) -> bool:
        """Collect finished work, let each feature move on, and save what has changed."""
        context, view = self.context, self.context.view
        self._report_crash()
        context.sandbox.catch_up()
        context.update()
        context.work.input.release(self.handle)
        changed = [feature.update() for feature in self.features]
        if self._notices and not context.gui.covered:
            context.show_message(tr("Your saved files"), self._notices.popleft())
        self._follow_context()
        self._note_profile()
        self._keeper.tick()
        context.autosave.tick(view.held_move)
        view.style = self._board_style()
        picture = (
            context.sandbox.revision,
            view.camera.state,
            view.pointed,
            view.tool.render_key(),
            context.notice,
        )
        redrawing = picture != self._drawn
        changed += [context.gui.update(throttled=context.session.running, redrawing=redrawing), redrawing]
        self._drawn = picture
        return any(changed) or (context.profile.reduced_motion and self._limiter.calming)

    def end_frame(self) -> None:
        """Send the generations that are due."""
        self.context.first_frame_is_out = True
        self.context.sandbox.tick()

    def _note_profile(self) -> None:
        context, profile, window = self.context, self.context.profile, self.app.window
        if context.world.extent:
            profile.board_size, profile.wrap = context.size, context.world.wrap
        profile.cell_size = int(context.view.camera.size) or None
        if not window.fullscreen:
            profile.window_size, profile.window_position = window.screen_size, window.position

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the board with its marks, then the controls."""
        context, view, profile = self.context, self.context.view, self.context.profile
        world, viewport, style = context.world, view.camera.viewport, view.style
        view.draw(
            surface, BoardLook(style.theme.palette, profile.show_grid, profile.trails), context.sandbox.edits
        )
        if profile.reduced_motion:
            self._limiter.apply(
                surface.subsurface(viewport.clip(surface.get_rect())), self.app.services.clock()
            )
        surface.set_clip(viewport)
        if world.living_area and world.living_area != world.extent:
            overlays.outline(surface, view.camera, style, world.living_area, style.theme.dim)
        for feature in self.features:
            feature.draw(surface)
        if context.notice:
            bubble = style.bubble(context.notice, BODY, round(viewport.width / style.scale) - 48)
            surface.blit(
                bubble, bubble.get_rect(midbottom=(viewport.centerx, viewport.bottom - style.px(20)))
            )
        surface.set_clip(None)
        context.gui.draw(surface, kept=True)

    def suspend(self) -> None:
        """Stop the board, and keep it safe while another shell is on top."""
        self._stop_and_save()

    def _stop_and_save(self) -> Job[None]:
        self.context.view.end_gestures()
        self.context.gui.release()
        self.context.session.stop()
        return self.context.autosave.save_soon()

    def recover(self, message: str) -> bool:
        """Put everything down and save the board, then say what happened."""
        for layer in self.context.gui.layers[1:]:
            layer.close()
        self.context.view.end_gestures(cancel=True)
        self._crash = message, self._stop_and_save()
        return True

    def _report_crash(self) -> None:
        if self._crash and self._crash[1].done:
            message, self._crash = self._crash[0], None
            failure = self.context.autosave.take_failure()
            outcome = (
                tr("Your board could not be saved: {cause}.", cause=failure)
                if failure
                else tr("Your board has been saved.")
            )
            self.context.show_message(tr("An unexpected error"), joined("\n", (message, outcome)))

    def prepare_to_quit(self) -> bool:
        """Save the board; if that fails, offer Save as."""
        self.menu_bar.close()
        return self._exit_guard.save_or_ask()

    def close(self) -> None:
        """Save the board first, then the rest."""
        self._exit_guard.close()
        self._keeper.close()
        for feature in self.features:
            feature.close()
        self.context.work.close()
