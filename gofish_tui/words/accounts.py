"""The messages for linking devices and for deleting a player."""

from gofish_tui.tables.values.identity import LINK_CODE_SECONDS

from .stakes import format_duration

DELETE_WARNING = (
    "This deletes your name, settings, score log, rating and unfinished games from this server, "
    "for good. Those who played you keep their results."
)
DEVICE_LINK_NOTE = (
    "What was played here joins that player's score log. Their rating stays as it is."
)


def link_code_message(code: str) -> str:
    return f"Your code is {code}. It works once, within {format_duration(LINK_CODE_SECONDS)}."


def linked_message(name: str) -> str:
    return f"You now play as {name} on this device too."
