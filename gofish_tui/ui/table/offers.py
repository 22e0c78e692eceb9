"""Which of the table's keys and buttons are offered now. The model says what is allowed."""

from gofish_tui.model.actions import Action
from gofish_tui.model.table import TableModel
from gofish_tui.words.occasions import next_label

from ..widgets.base_app import Surroundings

#: What the model must allow for each of these to be offered.
_NEEDS: dict[str, Action] = {
    **dict.fromkeys(("ask", "along_seats", "draw"), "pick"),
    **dict.fromkeys(("hint", "memory"), "coach"),
    **{name: name for name in ("undo", "start", "lift_cover", "replay", "review", "invite")},
    **{name: name for name in ("ask_for_seat", "add_seat", "next_deal")},
    "play_on": "next_deal",
    "change_game": "change_setup",
}
#: A phone has no button for these at a table with the picture deck. Some are in its menu.
_NOT_FOR_CHILDREN = {
    *("hint", "memory", "undo", "scores", "people", "help", "chat", "replay", "review"),
    *("copy", "invite", "networks", "change_game", "settings"),
}


def is_offered(action: str, detail: object, model: TableModel, where: Surroundings) -> bool:
    """``detail`` is the action's parameter, if it has one."""
    update = model.update
    session = model.session
    if action in _NEEDS and not model.may(_NEEDS[action]):
        return False
    is_childs_phone = where.touch and update.deck == "pictures" and model.phase != "waiting"
    if is_childs_phone and action in _NOT_FOR_CHILDREN:
        return False
    between = model.phase in ("waiting", "result")
    match action:
        case "ask":
            return detail in range(len(update.seats) - 1)
        case "draw":
            return model.view.rules.ask_or_draw
        case "play_on":
            return detail == next_label(update) and not update.waiting
        case "chat":
            return model.may("say") or bool(update.chat)
        case "networks":
            return between and len(session.networks) > 1
        case "copy":
            return bool(text_to_copy(model, where))
        case "invite":
            return between and session.has_lobby
        case "settings":
            return between and len(update.mine) == 1 and (model.offers_name or bool(update.code))
        case "today":
            return bool(model.share_text and update.occasion and update.occasion.kind == "daily")
        case "face":
            return bool(update.code and (update.mine or update.waiting))
        case "people":
            return bool(update.others)
    return True


def text_to_copy(model: TableModel, where: Surroundings) -> str:
    """The invitation, or a daily result."""
    update = model.update
    session = model.session
    if model.phase not in ("waiting", "result"):
        return ""
    if update.occasion or not update.code:
        return model.share_text
    link = session.join_link(update.code)
    command = session.join_command(update.code)
    return link if where.browser else f"{link}\n{command}".strip()
