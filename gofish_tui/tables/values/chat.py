"""What front ends and tables both know of chat."""

MAX_CHAT = 120
QUICK_PHRASES = ("Hello!", "Nice catch!", "So close!", "One moment.", "Good game!", "Rematch?")
NO_CHAT = "There is no chat at this table"
WATCHERS_ARE_SILENT = "Watchers can read the chat, but not write, so that nobody can be tipped off"
