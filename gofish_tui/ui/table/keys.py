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
    return Binding(
        key=keys,
        action=action,
        description=label,
        show=bool(label),
        key_display=shown_as,
        priority=True,
        tooltip=use,
    )


def _reminder(keys: str, action: str, label: str, use: str, shown_as: str) -> Binding:
    return Binding(
        key=keys,
        action=action,
        description=label,
        show=True,
        key_display=shown_as,
        priority=True,
        tooltip=use,
        group=REMINDER,
    )


_MORE_KEYS = {"T": ",0", "*": ",w"}
_RANK_USE = "Pick a rank: 2 to 9, t, j, q, k, a, or * for the joker. In a duel, that is the ask."

COPY = key("y", "copy", "copy", "Copy the invitation, or your daily result.")
SCORES = key("s", "scores", "scores", "The score log, with every move.")
HELP = key("question_mark,f1", "help", "help", "The rules, and these keys.")
SCROLL = [
    key(
        keys="pageup",
        action="scroll(-3)",
        label="",
        use="Scroll the account of play.",
        shown_as="PgUp PgDn",
    ),
    key("pagedown", "scroll(3)"),
]
HAND = [
    _reminder(keys="2", action="rank('2')", label="rank", use=_RANK_USE, shown_as="2–A"),
    *(key(rank_key(rank) + _MORE_KEYS.get(rank, ""), f"rank('{rank}')") for rank in RANKS[1:]),
    key(keys="left", action="step(-1)", label="", use="Move along your hand.", shown_as="← →"),
    key("right", "step(1)"),
]
SEATS = [
    key(
        keys=SEAT_KEYS[0],
        action="ask(0)",
        label="",
        use="Ask that opponent for the picked rank.",
        shown_as=SEAT_KEYS,
    ),
    # The bar shows the first that is in force, which names as many keys as there are opponents.
    *(
        _reminder(
            keys=SEAT_KEYS[order],
            action=f"ask({order})",
            label="player",
            use="",
            shown_as=SEAT_KEYS[: order + 1],
        )
        for order in (3, 2, 1)
    ),
    key(
        keys="up,shift+tab",
        action="along_seats(-1)",
        label="",
        use="Choose the opponent.",
        shown_as="↑ ↓ Tab",
    ),
    key("down,tab", "along_seats(1)"),
]
PLAYING = [
    *SEATS,
    key("enter", "start", "start"),
    key("enter", "lift_cover", "show my hand"),
    key(keys="enter", action="enter", label="", use="Make the picked move.", shown_as="Enter"),
    key(
        keys="space",
        action="skip",
        label="",
        use="Skip ahead to your next decision.",
        shown_as="Space",
    ),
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
    key(
        keys="plus",
        action="add_seat",
        label="add a seat",
        use="For someone waiting at a table that you opened.",
        shown_as="+",
    ),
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
    key(
        keys="escape",
        action="go_to('menu')",
        label="menu",
        use="The menu, or back.",
        shown_as="esc",
    ),
]
