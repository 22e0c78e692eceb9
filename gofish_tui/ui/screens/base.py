"""What every screen shares: keys handled in order, size classes, and complaints in place."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.screen import Screen

from gofish_tui.tables.player_session import PlayerSession
from gofish_tui.text import clean

from ..widgets.page import MIN_HEIGHT, MIN_WIDTH

if TYPE_CHECKING:
    from ..app import GoFishApp


def bind(keys: str, action: str) -> Binding:
    """A priority binding is run by the app itself, to its end, before the next key is read.

    Other bindings wait in the queue of whichever screen was showing when the key arrived.
    """
    return Binding(keys, action, id=action, priority=True)


def too_small(size: Size) -> bool:
    return size.width < MIN_WIDTH or size.height < MIN_HEIGHT


class BaseScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    BLANK = True  # its widgets cover it
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        #: Why the last key or click did nothing. It lasts until the next.
        self.complaint = ""
        self._fit(self.app.size)

    @property
    def gofish(self) -> "GoFishApp":
        return cast("GoFishApp", self.app)

    @property
    def session(self) -> PlayerSession:
        return self.gofish.session

    async def load(self) -> None:
        """Read from storage whatever ``redraw`` will need."""

    def redraw(self) -> None:
        """Show the screen's state. The app calls this after every key and click."""

    def before_input(self) -> None:
        self.complaint = ""

    async def take_input(self, event: events.Key | events.Paste) -> bool:
        """A chance to use a key before the bindings do. True if it was used."""
        return False

    def on_mount(self) -> None:
        self.redraw()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # nothing restyles a hidden screen, and it is slow
        self.on_resize()

    def on_resize(self) -> None:
        self._fit(self.app.size)
        self.redraw()

    async def action_back(self) -> None:
        await self.gofish.go_back()

    def _fit(self, size: Size) -> None:
        # Not Textual's breakpoints, which would lay out the first frame twice.
        width, height = size
        self.update_classes(
            {
                "-tiny": too_small(size),
                "-narrow": width < 70,
                "-wide": width >= 120 and height >= 32,
                "-short": height < 24,
                "-tall": 30 <= height < 40,
                "-grand": height >= 40,
            },
            animate=False,
        )


def edited(text: str, event: events.Key | events.Paste, limit: int) -> str | None:
    """The text after a key or a paste; None for a key that is not typing.

    Textual's Input reads keys from a queue of its own, so Enter could overtake them.
    """
    if isinstance(event, events.Paste):
        typed = event.text
    elif event.key in ("backspace", "ctrl+h", "ctrl+u"):
        return "" if event.key == "ctrl+u" else text[:-1]
    elif event.key == "ctrl+w":
        return text[: text.rstrip().rfind(" ") + 1]
    elif event.is_printable and event.character:
        typed = event.character
    else:
        return None
    space = " " * (typed.endswith(" ") and bool(text))
    return (clean(text + typed, limit) + space)[:limit]
