"""Gets the attention of a player who is looking elsewhere, by sound, window title or
notification."""

from typing import Any

from gofish_tui.model import events
from gofish_tui.model.table import TableModel

from ..widgets.base_app import BaseApp, PageStatus, Sound

_YOUR_TURN_TITLE = "Your turn · Go Fish"


class TurnAlerts:
    def __init__(self, app: BaseApp, model: TableModel[Any]) -> None:
        self._app = app
        self._model = model

    @property
    def _should_alert(self) -> bool:
        """Whether alerts are turned on, and people on other devices could be kept waiting."""
        update = self._model.update
        return self._model.session.settings.alerts and update.human_seat_count > len(
            update.own_seats
        )

    def handle_event(self, event: events.TableEvent) -> None:
        app = self._app
        is_spoken = self._model.update.deck == "pictures"
        if isinstance(event, events.DealEnded) and event.won:
            self.play("win", "You win!" if is_spoken else "")
        if not isinstance(event, events.OwnTurnBegan) or event.again:
            return
        if self._model.session.settings.bell:
            app.bell()
        else:
            self.play("turn", "Your turn." if is_spoken else "")
        if self._should_alert and not (app.surroundings.browser or app.input.window_has_focus):
            app.window.notify("Go Fish: it is your turn")

    def play(self, sound: Sound | None, speech: str = "") -> None:
        """Play a sound and say some words, if the player is in a browser."""
        if (browser := self._app.surroundings.browser) and (sound or speech):
            browser.play(sound, speech)

    def show_title(self) -> None:
        self._set_title(
            _YOUR_TURN_TITLE if self._should_alert and self._model.phase == "turn" else ""
        )

    def clear_title(self) -> None:
        self._set_title("")

    def _set_title(self, title: str) -> None:
        if self._app.surroundings.browser:
            self._app.update_page_status(title=title or PageStatus().title)
        else:
            self._app.window.set_title(title.replace("·", "-"))
