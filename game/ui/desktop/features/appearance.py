"""The commands for how the desktop looks: themes, colours, scale, zoom and full screen."""

from collections.abc import Iterable
from functools import partial

from game.common.catalogues import bundled_codes, own_name
from game.common.geometry import Area
from game.common.language import tr
from game.formats.palette import Colour
from game.play.storage.themes import themes
from game.ui.board.selection import SelectTool
from game.ui.desktop.context import Feature
from game.ui.system.locales import profile_language, system_language
from game.ui.toolkit.colour_picker import ColourPicker
from game.ui.toolkit.commands import Command, marked
from game.ui.toolkit.style import fitting_scale
from game.ui.toolkit.text import percentage

# Spelled out, since asking Babel for them would slow the launch.
_LANGUAGE_LABELS = {"en": "&English", "de": "&Deutsch", "es": "E&spañol", "fr": "F&rançais"}
_SCALES = (0.85, 1.0, 1.25, 1.5, 2.0, 3.0)
_ADVICE_SECONDS = 8


def _language_label(code: str | None) -> str:
    return tr("&Follow the system") if code is None else _LANGUAGE_LABELS.get(code) or own_name(code)


class AppearanceCommands(Feature):
    """The commands that change the look. Most set the profile, which the shell follows each frame."""

    def commands(self) -> Iterable[Command]:
        """The options of the Config and View menus that change no cell."""
        context, view, window = self.context, self.context.view, self.context.app.window
        yield context.option(
            "look.grid", tr("Show &grid"), tr("Draw dead cells as buttons too"), "show_grid", ("G",)
        )
        yield context.option(
            "look.age", tr("Colour by &age"), tr("Shade live cells from new to old"), "colour_by_age"
        )
        yield context.option(
            "look.trails", tr("Fading t&rails"), tr("Let cells that die fade away"), "trails"
        )
        yield context.option(
            "look.names",
            tr("&Name objects"),
            tr("Label the objects that emerge on the board"),
            "name_objects",
            ("L",),
        )
        yield context.option(
            "look.calm",
            tr("Reduced &motion"),
            tr("Soften flashing, and hold the demo's camera still"),
            "reduced_motion",
        )
        yield Command(
            "look.tank",
            tr("Tan&k colour…"),
            tr("Choose the board's background"),
            partial(self._pick, "tank", tr("Tank colour")),
        )
        yield Command(
            "look.cell",
            tr("Ce&ll colour…"),
            tr("Choose the colour of live cells"),
            partial(self._pick, "cell", tr("Cell colour")),
        )
        for label, name in zip(marked(map(tr, themes())), themes(), strict=True):
            yield Command(
                f"theme.{name}",
                label,
                tr("Use the {name} theme", name=tr(name)),
                partial(self._use_theme, name),
                checked=partial(self._is_set_to, "theme", name),
            )
        labels = marked([tr("Follow the display"), *map(percentage, _SCALES)])
        for label, scale in zip(labels, (None, *_SCALES), strict=True):
            yield Command(
                f"scale.{scale}",
                label,
                tr("Set the size of text and controls, as far as the window has room"),
                partial(self._use_scale, scale),
                checked=partial(self._is_set_to, "scale", scale),
            )
        for code in (None, *bundled_codes()):
            yield Command(
                f"language.{code}",
                _language_label(code),
                tr("Choose the language of the window"),
                partial(self._use_language, code),
                checked=partial(self._speaks, code),
            )
        yield Command(
            "view.in",
            tr("Zoom &in"),
            tr("Make the cells larger"),
            lambda: view.zoom(1),
            ("Ctrl++", "Ctrl+=", "]"),
            repeats=True,
        )
        yield Command(
            "view.out",
            tr("Zoom &out"),
            tr("Make the cells smaller"),
            lambda: view.zoom(-1),
            ("Ctrl+-", "["),
            repeats=True,
        )
        yield Command(
            "view.fit", tr("&Fit the board"), tr("Show the whole board"), view.navigator.fit, ("F", "Ctrl+0")
        )
        yield Command(
            "view.pattern",
            tr("Fit patte&rn"),
            tr("Show all the live cells"),
            view.navigator.fit_pattern,
            ("Ctrl+9",),
        )
        yield Command(
            "view.selection",
            tr("Fit se&lection"),
            tr("Show the selected cells"),
            lambda: view.navigator.fit(self._selected()),
            ("Ctrl+8",),
            enabled=lambda: self._selected() is not None,
        )
        yield context.option(
            "view.scrolling",
            tr("Scrolling mo&ves the view"),
            tr("Pan with two fingers or the wheel, and zoom with Ctrl held"),
            "scrolling_pans",
        )
        yield Command(
            "view.fullscreen",
            tr("Full &screen"),
            tr("Fill the display"),
            lambda: window.set_fullscreen(not window.fullscreen),
            ("F11",),
            checked=lambda: window.fullscreen,
        )

    def update(self) -> bool:
        """Tell the view what scrolling does."""
        self.context.view.scrolling_pans = self.context.profile.scrolling_pans
        return False

    def _selected(self) -> Area | None:
        tool = self.context.view.tool
        return tool.area if isinstance(tool, SelectTool) else None

    def colour(self, role: str) -> Colour:
        """The "tank" or "cell" colour on show."""
        palette = self.context.view.style.theme.palette
        return palette.tank if role == "tank" else palette.young

    def _is_set_to(self, name: str, value: object) -> bool:
        return bool(getattr(self.context.profile, name) == value)

    def _speaks(self, code: str | None) -> bool:
        """Whether that choice is in force. `--lang` outranks the profile's."""
        chosen, spoken = self.context.profile.language, self.context.services.language.code
        return code == (None if chosen is None and spoken == system_language().code else spoken)

    def _use_language(self, code: str | None) -> None:
        self.context.profile.language = code
        self.context.app.set_language(profile_language(code))

    def _use_scale(self, scale: float | None) -> None:
        context, window = self.context, self.context.app.window
        context.profile.scale = scale
        most = fitting_scale(window.interface_scale(scale), window.size) / window.density
        if scale and round(most, 2) < scale:
            words = tr("This window has room for {most}. For a projector, try View > Presentation.")
            context.show_notice(words.format(most=percentage(most)), _ADVICE_SECONDS)

    def _use_theme(self, name: str) -> None:
        profile = self.context.profile
        profile.theme, profile.tank_colour, profile.cell_colour = name, None, None

    def _pick(self, role: str, title: str) -> None:
        profile, name = self.context.profile, f"{role}_colour"
        ColourPicker(
            self.context.gui,
            title,
            self.colour(role),
            getattr(profile, name),
            partial(setattr, profile, name),
        ).show()
