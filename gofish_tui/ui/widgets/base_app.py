"""The app's base class, which has the services that widgets and screens use."""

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
    """The app's state that the web page shows or acts on, outside the grid of cells."""

    title: str = "Go Fish"
    #: The key bar's buttons, as (label, key) pairs.
    buttons: tuple[tuple[str, str], ...] = ()
    #: The text of the focused field, or None if no field has the focus.
    field: str | None = None
    #: How many screens the browser's Back button can close, one for each press, before it leaves
    #: the site.
    depth: int = 0
    #: The copy key and the text that it copies. The page needs both in advance, since some browsers
    #: allow copying only during a key press or tap.
    copies: tuple[str, str] | None = None
    #: Whether the picture deck is in use. If so, buttons have icons, sound starts on, and the
    #: browser's Back button does nothing.
    pictures: bool = False
    #: Whether to stop the device's screen from sleeping, as during a deal.
    awake: bool = False


class Browser(Protocol):
    """The web page that shows the app."""

    @property
    def frames(self) -> Frames: ...

    def show_status(self, status: PageStatus) -> None: ...

    def copy(self, text: str) -> None:
        """Copy text to the clipboard. The page tells the player whether that worked."""

    def play(self, sound: Sound | None, speech: str = "") -> None:
        """Play a sound and speak ``speech``, if sound is on.

        Bystanders may hear, so ``speech`` must not reveal anything secret.
        """


class Surroundings(NamedTuple):
    """The settings and services that differ between a local terminal, SSH and a browser."""

    depth: ColourDepth = ColourDepth.TRUE
    driver_class: type[Driver] | None = None
    #: Writes a game record to a file and returns the file's name. None on a server.
    export_record: Callable[[Mapping[str, Any]], str] | None = None
    #: Returns the frame rate for animation. 0 turns animation off, and a negative number also turns
    #: off the pauses between moves.
    frame_rate: Callable[[], int] = lambda: FULL_FRAME_RATE
    #: Returns a sentence that says who could connect to a game hosted here. The field is None if
    #: hosting is impossible.
    describe_who_can_connect: Callable[[], str] | None = None
    browser: Browser | None = None
    touch: bool = False


class CopyByHandWanted(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class BaseApp(TerminalApp):
    #: A message from the server or the table, shown for a while in the top line.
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
        self.input.has_touch_buttons = look.touch
        theme = textual_theme(look.theme, look.depth)
        self.register_theme(theme)
        # Set the theme without running its watcher, since the stylesheet already has the theme's
        # variables.
        self.set_reactive(BaseApp.theme, theme.name)
        self.set_class(look.touch, "-touch", update=False)

    def get_css_variables(self) -> dict[str, str]:
        """Cache each theme's variables, since generating them is slower than drawing a table."""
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
        """Copy text to the clipboard, and return a confirmation message to show.

        Return "" if the web page or a dialog tells the player instead.
        """
        if browser := self.surroundings.browser:
            browser.copy(text)
            return ""
        is_second_try = text == self.clipboard
        self.copy_to_clipboard(text)
        # The copy may have failed silently, as it does by default in tmux, so let the player select
        # the text with the mouse.
        if self.in_tmux or is_second_try:
            self.post_message(CopyByHandWanted(text))
            return ""
        return "Copied, if your terminal allows it. If not, press y again."

    async def export(self, record: Mapping[str, Any]) -> str:
        """Write a game record to a file, and return a confirmation to show."""
        assert self.surroundings.export_record
        return f"Exported as {await asyncio.to_thread(self.surroundings.export_record, record)}"

    @property
    def screen_depth(self) -> int:
        """The number of screens open above the first one."""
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
