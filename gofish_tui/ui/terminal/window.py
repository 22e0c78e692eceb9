"""A terminal window's title, and its desktop notifications."""

from collections.abc import Callable

_SAVE_TITLE = "\x1b[22;2t"
_RESTORE_TITLE = "\x1b[23;2t"


class Window:
    """Sets the window's title and sends notifications.

    Text is sent unescaped, so never pass it anything that a player typed.
    """

    def __init__(self, send: Callable[[str], None]) -> None:
        self._send = send
        self._title = ""

    def set_title(self, title: str) -> None:
        """Set the window's title. An empty string restores the original."""
        was = self._title
        self._title = title
        if title != was:
            # Save the original title before the first change, and restore it when the title is
            # cleared. A terminal that cannot restore titles shows its default one.
            before = "" if was else _SAVE_TITLE
            after = "" if title else _RESTORE_TITLE
            self._send(f"{before}\x1b]2;{title}\x1b\\{after}")

    def notify(self, words: str) -> None:
        """Send a desktop notification. Terminals that do not support it ignore it."""
        self._send(f"\x1b]9;{words}\x1b\\")
