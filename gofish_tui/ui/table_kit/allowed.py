"""Works out which actions are available at a table, so that only their keys and buttons are
shown."""

from typing import Any

from gofish_tui.model.table import TableModel

from .navigation import available_screens, is_anyone_away

#: Actions that only a player who can read could use. They get no button on a small child's phone,
#: though some are still in the menu.
ACTIONS_THAT_NEED_READING = {
    *("coach", "undo", "scores", "people", "help", "chat", "replay", "review", "copy"),
    *("invite", "networks", "change_game", "settings"),
}


def allowed_actions(model: TableModel[Any], *, can_copy: bool) -> frozenset[str]:
    """Return the names of the actions that can be used now, and the screens that can open."""
    update = model.update
    conditions = {
        "chat": model.is_allowed("say") or bool(update.chat),
        "copy": can_copy,
        "go_on": model.is_allowed("pause") and bool(update.paused_by),
        "invite": False,  # added below by available_screens, if it applies
        "next_deal": model.is_allowed("next_deal") and not update.waiting,
        "scroll": True,
        "skip": True,
    }
    allowed = {name for name in map(str, model.allowed) if name not in conditions}
    allowed |= {name for name, holds in conditions.items() if holds}
    return frozenset(allowed | available_screens(model))


def allowed_actions_cache_key(model: TableModel[Any]) -> object:
    """Return the values that ``allowed_actions`` depends on, so that it is rerun only when they
    change."""
    update = model.update
    people = (bool(update.others), is_anyone_away(update), update.seat_request, update.paused_by)
    return (
        model.viewer,
        update.deal,
        update.refusals,
        update.next_setup,
        bool(update.chat),
        people,
    )
