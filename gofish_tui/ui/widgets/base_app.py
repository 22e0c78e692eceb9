"""What widgets and screens may ask of their app."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from textual.driver import Driver
from textual.message import Message
from textual.reactive import var

from ..art.look import Look, textual_theme
from ..terminal.depth import ColourDepth
from ..terminal.frames import Frames
from ..terminal.terminal_app import TerminalApp
from ..terminal.terminal_frames import TerminalFrames

FULL_FRAME_RATE = 24

Sound: TypeAlias = Literal["turn", "catch", "splash", "book", "win", "bell"]


class PageStatus(NamedTuple):
    """What a web page shows, or does, in its own way."""

    title: str = "Go Fish"
    #: The key bar's buttons: each label, and the key that it presses.
    buttons: tuple[tuple[str, str], ...] = ()
    #: The text of the field that has the focus, if one has.
    field: str | None = None
    #: How many screens the browser's Back button should close before it leaves the site.
    depth: int = 0
    #: A key that copies, and its text. Some browsers let a page copy only during the key or tap.
    copies: tuple[str, str] | None = None
    #: At a table with the picture deck: buttons have icons, sound starts on, and Back does nothing.
    pictures: bool = False
    #: Whether to keep the screen on: during a deal, and while waiting for the first.
    awake: bool = False


class Browser(Protocol):
    """The web page that shows the app."""

    @property
    def frames(self) -> Frames: ...

    def show_status(self, status: PageStatus) -> None: ...

    def copy(self, text: str) -> None:
        """The page itself says whether it could."""

    def play(self, sound: Sound | None, speech: str = "") -> None:
        """The page decides whether it is heard. If it is, the whole room hears it."""


class Surroundings(NamedTuple):
    """All that differs between a terminal here, one over SSH, and a browser."""

    depth: ColourDepth = ColourDepth.TRUE
    driver_class: type[Driver] | None = None
    #: Writes a record to a file and gives its name. None where the files are someone else's.
    export: Callable[[Mapping[str, Any]], str] | None = None
    #: Frames a second that can be spared for motion. 0 is none; below 0, no pauses either.
    frame_rate: Callable[[], int] = lambda: FULL_FRAME_RATE
    #: Says who could connect if friends were invited from here. None where they cannot be.
    hosting_reach: Callable[[], str] | None = None
    browser: Browser | None = None
    touch: bool = False


class CopyByHandWanted(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class BaseApp(TerminalApp):
    #: Word from the host or the table, shown for a while in the top line.
    notice = var("", init=False)

    _variables_by_theme: dict[str, dict[str, str]] = {}

    def __init__(self, look: Look, surroundings: Surroundings) -> None:
        self.look = look
        self.surroundings = surroundings
        self.page_status = PageStatus()
        browser = surroundings.browser
        frames = browser.frames if browser else TerminalFrames(look.depth)
        super().__init__(frames, surroundings.driver_class)
        self.frames.ascii = look.ascii
        self.input.has_tapped_buttons = look.touch
        theme = textual_theme(look.theme, look.depth)
        self.register_theme(theme)
        self.set_reactive(BaseApp.theme, theme.name)  # the stylesheet has its variables already
        self.set_class(look.touch, "-touch", update=False)

    def get_css_variables(self) -> dict[str, str]:
        """Working a theme's shades out takes longer than drawing a table, so it is done once."""
        theme = textual_theme(self.look.theme, self.look.depth)
        if theme.name not in self._variables_by_theme:
            shades = theme.to_color_system().generate()
            self._variables_by_theme[theme.name] = {**shades, **theme.variables}
        self.theme_variables = self._variables_by_theme[theme.name]
        return self.theme_variables

    def change_look(self, look: Look) -> None:
        self.look = look
        self.frames.ascii = look.ascii
        theme = textual_theme(look.theme, look.depth)
        self.register_theme(theme)
        self.theme = theme.name
        self.repaint_terminal()

    def copy(self, text: str) -> str:
        """Returns words to say so, unless a web page or another screen will."""
        if browser := self.surroundings.browser:
            browser.copy(text)
            return ""
        is_second_try = text == self.clipboard
        self.copy_to_clipboard(text)
        # No terminal says whether it has copied, and by default tmux does not.
        if self.in_tmux or is_second_try:
            self.post_message(CopyByHandWanted(text))
            return ""
        return "Copied, if your terminal allows it. If not, press y again."

    async def export(self, record: Mapping[str, Any]) -> str:
        """Returns words to say so."""
        assert self.surroundings.export
        return f"Exported as {await asyncio.to_thread(self.surroundings.export, record)}"

    @property
    def screens_deep(self) -> int:
        """How many screens lie above the first."""
        return len(self.screen_stack) - 2

    def bell(self) -> None:
        if browser := self.surroundings.browser:
            browser.play("bell")
        else:
            super().bell()

    def update_page_status(self, **changes: Any) -> None:
        status = self.page_status._replace(**changes)
        if status != self.page_status and self.surroundings.browser:
            self.surroundings.browser.show_status(status)
        self.page_status = status
