"""The screens and dialogs that can be opened over a table. Each is imported when first wanted."""

from typing import Literal, TypeAlias

from gofish_tui.model.table import TableModel
from gofish_tui.tables.values.settings import Settings

from .. import messages
from ..scene import Scene
from ..widgets.base_screen import BaseScreen

Place: TypeAlias = Literal[
    "menu", "people", "invite", "networks", "face", "change_game", "settings", "today", "replay",
    "review", "help",
]  # fmt: skip


def go_to(place: Place, table: BaseScreen[None], model: TableModel, scene: Scene | None) -> None:
    from . import dialogs

    update = model.update
    session = model.session
    app = table.app
    match place:
        case "menu":
            app.push_screen(dialogs.TableMenu(session, model.link, scene))
        case "people":
            app.push_screen(dialogs.People(model.link))
        case "invite":
            app.push_screen(dialogs.Invite(session))
        case "networks":
            app.push_screen(dialogs.Networks(session))
        case "face":
            _pick_face(table, model)
        case "change_game":
            table.post_message(messages.ChangeOfGameWanted(model.link))
        case "settings":
            table.post_message(messages.SettingsWanted())
        case "today":
            table.post_message(messages.TodayWanted())
        case "replay" if update.record:
            table.post_message(messages.ReplayWanted(update.record, next(iter(update.mine), None)))
        case "review" if update.record:
            table.post_message(messages.ReviewWanted(update.record, update.mine))
        case "help":
            match = update.match
            table.post_message(messages.HelpWanted(match.rules, match.target, update.deck))


def needs_a_face(model: TableModel) -> bool:
    """A child who joins must know her face: she has chosen none, or hers was taken."""
    update = model.update
    settings = model.session.settings
    if update.deck != "pictures" or update.is_opener or not (update.mine or update.waiting):
        return False
    is_taken = any(
        seat.face == settings.portrait and number not in update.mine
        for number, seat in enumerate(update.seats)
    )
    return not settings.face_chosen or (is_taken and _is_named_after_face(settings))


def _is_named_after_face(settings: Settings) -> bool:
    """As someone is who came in by tapping a face."""
    return settings.name == settings.portrait.title()


def _pick_face(table: BaseScreen[None], model: TableModel) -> None:
    from ..widgets.face_picker import FacePicker

    session = model.session

    async def picked(face: str | None) -> None:
        with table.complaining():
            if _is_named_after_face(session.settings):
                face = face or session.shown_as[1]
                await session.rename(face.title())
            await session.choose_portrait(face or session.settings.portrait)

    taken = tuple(seat.face for seat in model.update.seats)
    table.app.push_screen(FacePicker(*session.shown_as, taken), picked)
