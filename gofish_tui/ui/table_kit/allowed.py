"""What may be done at a table now. Keys, and a phone's buttons, are offered only for that."""

from typing import Any

from gofish_tui.model.table import TableModel

from .ways_out import open_places

#: A phone has no button for these where the player cannot read. Some are in its menu.
WORDY = {
    *("coach", "undo", "scores", "people", "help", "chat", "replay", "review", "copy"),
    *("invite", "networks", "change_game", "settings"),
}


def allowed_at(model: TableModel[Any], *, can_copy: bool) -> frozenset[str]:
    """By the names of the model's actions, of the screen's own, and of the places to go to."""
    update = model.update
    conditions = {
        "chat": model.may("say") or bool(update.chat),
        "copy": can_copy,
        "go_on": model.may("pause") and bool(update.paused_by),
        "invite": False,  # it is a place too, and that decides
        "next_deal": model.may("next_deal") and not update.waiting,
        "scroll": True,
        "skip": True,
    }
    allowed = {name for name in map(str, model.allowed) if name not in conditions}
    allowed |= {name for name, holds in conditions.items() if holds}
    return frozenset(allowed | open_places(model))


def grounds_of(model: TableModel[Any]) -> object:
    """While this stays equal, so does ``allowed_at``, which costs too much for every frame."""
    update = model.update
    people = (bool(update.others), update.knock, update.paused_by)
    return (model.viewer, update.deal, update.refusals, update.upcoming, bool(update.chat), people)
