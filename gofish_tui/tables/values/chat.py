"""The chat's length limit, quick phrases and refusal messages, for tables and front ends."""

MAX_CHAT_LENGTH = 120
QUICK_PHRASES = ("Hello!", "Nice catch!", "So close!", "One moment.", "Good game!", "Rematch?")
NO_CHAT_MESSAGE = "There is no chat at this table"
WATCHERS_CANNOT_CHAT = "Watchers can read the chat, but not write, so that nobody can be tipped off"
