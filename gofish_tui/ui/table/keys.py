"""The table's keys. The key bar shows their descriptions, and the help their tooltips."""

from textual.binding import Binding

from gofish_tui.engine import RANKS, Rank

from ..widgets.key_bar import REMINDER

SEAT_KEYS = "zxcv"


def rank_key(rank: Rank) -> str:
    return rank.lower()


def key(
    keys: str, action: str, label: str = "", use: str = "", shown_as: str | None = None
) -> Binding:
    """With priority the app runs it at once, rather than passing it down and up again."""
    return Binding(keys, action, label, bool(label), shown_as, priority=True, tooltip=use)


def _reminder(keys: str, action: str, label: str, use: str, shown_as: str) -> Binding:
    return Binding(keys, action, label, True, shown_as, priority=True, tooltip=use, group=REMINDER)


_MORE_KEYS = {"T": ",0", "*": ",w"}
_RANK_USE = "Pick a rank: 2 to 9, t, j, q, k, a, or * for the joker. In a duel, that is the ask."

COPY = key("y", "copy", "copy", "Copy the invitation, or your daily result.")
SCORES = key("s", "scores", "scores", "The score log, with every move.")
HELP = key("question_mark,f1", "help", "help", "The rules, and these keys.")
SCROLL = [
    key("pageup", "scroll(-3)", "", "Scroll the account of play.", "PgUp PgDn"),
    key("pagedown", "scroll(3)"),
]
HAND = [
    _reminder("2", "rank('2')", "rank", _RANK_USE, "2–A"),
    *(key(rank_key(rank) + _MORE_KEYS.get(rank, ""), f"rank('{rank}')") for rank in RANKS[1:]),
    key("left", "step(-1)", "", "Move along your hand.", "← →"),
    key("right", "step(1)"),
]
SEATS = [
    key(SEAT_KEYS[0], "ask(0)", "", "Ask that opponent for the picked rank.", SEAT_KEYS),
    # The bar shows the first that is in force, which names as many keys as there are opponents.
    *(
        _reminder(SEAT_KEYS[order], f"ask({order})", "player", "", SEAT_KEYS[: order + 1])
        for order in (3, 2, 1)
    ),
    key("up,shift+tab", "along_seats(-1)", "", "Choose the opponent.", "↑ ↓ Tab"),
    key("down,tab", "along_seats(1)"),
]
PLAYING = [
    *SEATS,
    key("enter", "start", "start"),
    key("enter", "lift_cover", "show my hand"),
    key("enter", "enter", "", "Make the picked move.", "Enter"),
    key("space", "skip", "", "Skip ahead to your next decision.", "Space"),
    key("1", "wait"),  # so that typing 10 is one key
    key("d", "draw", "draw", "Draw a card, in Split."),
    *(
        key("n", f"play_on('{label}')", label, "" if order else "At the end: play on.")
        for order, label in enumerate(
            ("next deal", "rematch", "next opponent", "try again", "new game")
        )
    ),
    key("j", "ask_for_seat", "join", "As a watcher: take a seat when one is free."),
    key("h", "hint", "hint", "A hint, and its reason."),
    key("slash", "chat", "chat", "Chat, on a server."),
    COPY,
    key(
        "i",
        "go_to('invite')",
        "invite",
        "Invite someone from the lobby to a table that you opened.",
    ),
    key("plus", "add_seat", "add a seat", "For someone waiting at a table that you opened.", "+"),
    key(
        "e",
        "go_to('networks')",
        "network",
        "As a host: invite friends on another of your networks.",
    ),
    key(
        "g", "go_to('change_game')", "change game", "Between games: change the rules or the seats."
    ),
    key("o", "go_to('settings')", "your name", "Before and after a deal: your name and portrait."),
    key(
        "d", "go_to('today')", "today", "After the daily deal: par's game, the board and your days."
    ),
    key("r", "go_to('replay')", "replay", "At the end: the replay."),
    key("c", "go_to('review')", "review", "At the end: the coach's review."),
    key("m", "memory", "memory", "The memory panel."),
    key("u", "undo", "undo", "Take back a move, in a local game."),
    SCORES,
    key(
        "p",
        "go_to('people')",
        "people",
        "Mute someone, or remove them from a table that you opened.",
    ),
    key(HELP.key, "go_to('help')", HELP.description, HELP.tooltip),
    *SCROLL,
    key("escape", "go_to('menu')", "menu", "The menu, or back.", "esc"),
]
