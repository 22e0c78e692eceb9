"""Key bindings that several widgets share.

The key bar shows a binding's description, and the help screen shows its tooltip.
"""

from textual.binding import Binding

from gofish_tui.cardplay.cards import JOKER, RANKS, Rank

from ..widgets.key_bar import KEY_REMINDER, LOW_PRIORITY

#: The keys that choose the other players, from left to right.
SEAT_KEYS = "zxcvbn"


def key(
    keys: str,
    action: str,
    label: str = "",
    *,
    tooltip: str = "",
    key_display: str | None = None,
    group: Binding.Group | None = None,
) -> Binding:
    """Make a priority binding, which runs at once instead of passing through each widget's
    queue."""
    return Binding(
        key=keys,
        action=action,
        description=label,
        show=bool(label),
        key_display=key_display,
        priority=True,
        tooltip=tooltip,
        group=group,
    )


def rank_key(rank: Rank) -> str:
    return rank.lower()


def rank_bindings(label: str, tooltip: str) -> list[Binding]:
    """Bind each rank's key to the ``rank`` action.

    The 1 key is ignored and 0 picks the tens, so that a player can type "10".
    """
    more = {"T": ",0", JOKER: ",w"}
    return [
        key("2", "rank('2')", label, tooltip=tooltip, key_display="2–A", group=KEY_REMINDER),
        *(key(rank_key(rank) + more.get(rank, ""), f"rank('{rank}')") for rank in RANKS[1:]),
        key("1", "wait"),
    ]


def seat_bindings(action: str, tooltip: str) -> list[Binding]:
    """Bind each seat's key to ``action``, passing the seat's position from the left.

    After the first seat, the bindings are in reverse order. The key bar shows only the first of
    those that is enabled, and each one's label lists every key up to its own.
    """
    first = key(
        SEAT_KEYS[0], f"{action}(0)", tooltip=tooltip, key_display=" ".join(SEAT_KEYS[:3]) + "…"
    )
    others = [
        key(
            SEAT_KEYS[order],
            f"{action}({order})",
            "player",
            key_display=SEAT_KEYS[: order + 1],
            group=KEY_REMINDER,
        )
        for order in range(1, len(SEAT_KEYS))
    ]
    return [first, *reversed(others)]


def go_to_binding(
    keys: str, place: str, label: str, tooltip: str = "", *, spare: bool = False
) -> Binding:
    return key(
        keys, f"go_to('{place}')", label, tooltip=tooltip, group=LOW_PRIORITY if spare else None
    )


COPY_BINDING = key("y", "copy", "copy", tooltip="Copy the invitation, or your daily result.")
#: The key bindings that are shared by the waiting room and the result.
BETWEEN_DEALS_BINDINGS = [
    go_to_binding("t", "teams", "teams", "In Literature: choose who plays with whom."),
    go_to_binding("g", "change_game", "change game", "Change the rules or the seats.", spare=True),
    go_to_binding("i", "invite", "invite", "Invite someone from the lobby.", spare=True),
    go_to_binding(
        "e", "networks", "network", "As a host: use another of your networks.", spare=True
    ),
    go_to_binding("o", "settings", "your name", "Change your name and portrait.", spare=True),
]
SCORES_BINDING = go_to_binding(
    "s", "scores", "scores", "The score log, with every move.", spare=True
)
HELP_BINDING = go_to_binding(
    "question_mark,f1", "help", "help", "The rules, and these keys.", spare=True
)
