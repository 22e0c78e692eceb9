"""Tracks which lines of chat are recent. A small screen shows only those, over part of the log."""

from collections.abc import Sequence

from gofish_tui.tables.values.link import ChatLine

from ...terminal.keyboard import now

RECENT_CHAT_SECONDS = 15


class RecentChat:
    def __init__(self, chat: Sequence[ChatLine]) -> None:
        #: When the player first saw each line, or None if they have not seen it yet.
        self._seen_at: dict[ChatLine, float | None] = dict.fromkeys(chat)

    def update(self, chat: Sequence[ChatLine]) -> bool:
        """Note the chat's current lines, and return whether any is new."""
        known = self._seen_at
        self._seen_at = {line: known.get(line) for line in chat}
        return any(line not in known for line in chat)

    def note_seen(self) -> None:
        for line, seen_at in self._seen_at.items():
            if seen_at is None:
                self._seen_at[line] = now()

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        oldest = now() - RECENT_CHAT_SECONDS
        return tuple(line for line, at in self._seen_at.items() if at is None or at > oldest)

    @property
    def has_expiring_lines(self) -> bool:
        """Whether any line on display has been seen by the player, and so will soon expire."""
        return any(self._seen_at[line] is not None for line in self.lines)
