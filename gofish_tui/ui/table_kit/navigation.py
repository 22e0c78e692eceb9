"""Opens the screens and dialogs that can be reached from a table, importing each on first use."""

from typing import Any

from gofish_tui.model.table import TableModel
from gofish_tui.tables.values.link import Update
from gofish_tui.tables.values.settings import Settings

from .. import messages
from ..score_sheet import ScoreSheet
from ..widgets.base_screen import BaseScreen


def is_anyone_away(update: Update) -> bool:
    return any(seat.presence == "away" for seat in update.seats)


def available_screens(model: TableModel[Any]) -> set[str]:
    """Return the names of the screens and dialogs that the player can open now."""
    update = model.update
    session = model.session
    is_daily = update.occasion is not None and update.occasion.kind == "daily"
    places = {
        "change_game": model.is_allowed("change_setup"),
        "face": update.code and (update.own_seats or update.waiting),
        "invite": model.is_allowed("invite") and session.has_lobby,
        "networks": len(session.networks) > 1,
        "own_seat": model.is_allowed("ask_for_own_seat") and is_anyone_away(update),
        "people": update.others,
        "replay": model.is_allowed("replay"),
        "review": model.is_allowed("review"),
        "settings": len(update.own_seats) == 1 and (model.should_ask_for_name or update.code),
        "teams": model.is_allowed("change_setup")
        and update.next_setup
        and update.next_setup.has_teams,
        "today": is_daily and model.share_text,
    }
    return {"menu", "scores", "help"} | {place for place, is_open in places.items() if is_open}


def open_screen(
    place: str, table: BaseScreen[None], model: TableModel[Any], sheet: ScoreSheet | None
) -> None:
    from . import dialogs

    update = model.update
    session = model.session
    app = table.app
    match place:
        case "menu":
            app.push_screen(dialogs.TableMenu(model, sheet))
        case "people":
            app.push_screen(dialogs.PeopleDialog(model))
        case "own_seat":
            app.push_screen(dialogs.ReclaimSeatDialog(model))
        case "teams":
            app.push_screen(dialogs.TeamsDialog(model))
        case "invite":
            app.push_screen(dialogs.InviteDialog(session))
        case "networks":
            app.push_screen(dialogs.NetworksDialog(session))
        case "face":
            _pick_face(table, model)
        case "change_game":
            table.post_message(messages.ChangeOfGameWanted(model))
        case "settings":
            table.post_message(messages.SettingsWanted())
        case "scores":
            table.post_message(messages.ScoresWanted(sheet))
        case "today":
            table.post_message(messages.DailyResultsWanted())
        case "replay" if update.record:
            table.post_message(
                messages.ReplayWanted(update.record, next(iter(update.own_seats), None))
            )
        case "review" if update.record:
            table.post_message(messages.ReviewWanted(update.record, update.own_seats))
        case "help":
            match = update.match
            table.post_message(messages.HelpWanted(match.rules, match.target, update.deck))


def needs_a_face(model: TableModel[Any]) -> bool:
    """Return whether to ask a child who has joined to pick a portrait.

    The child is asked if they have no portrait yet, or if their portrait is already in use.
    """
    update = model.update
    settings = model.session.settings
    if update.deck != "pictures" or update.is_opener or not (update.own_seats or update.waiting):
        return False
    is_taken = any(
        seat.face == settings.portrait and number not in update.own_seats
        for number, seat in enumerate(update.seats)
    )
    return not settings.face_chosen or (is_taken and _is_named_after_face(settings))


def _is_named_after_face(settings: Settings) -> bool:
    """Return whether the player is named after their portrait, as after joining by tapping one."""
    return settings.name == settings.portrait.title()


def _pick_face(table: BaseScreen[None], model: TableModel[Any]) -> None:
    from ..widgets.face_picker import FacePicker

    session = model.session

    async def picked(face: str | None) -> None:
        with table.showing_refusals():
            if _is_named_after_face(session.settings):
                face = face or session.shown_name_and_portrait[1]
                await session.rename(face.title())
            await session.choose_portrait(face or session.settings.portrait)

    taken = tuple(seat.face for seat in model.update.seats)
    table.app.push_screen(FacePicker(*session.shown_name_and_portrait, taken), picked)
