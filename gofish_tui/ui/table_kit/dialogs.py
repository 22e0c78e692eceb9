"""The dialogs opened from a table, such as its menu and its list of people."""

from typing import Any

from textual import events, on
from textual.binding import Binding
from textual.timer import Timer

from gofish_tui.model.table import TableModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.history import Unrated
from gofish_tui.words.occasions import table_tally_line
from gofish_tui.words.stakes import leaving_note, rating_note

from ..art.spans import pad
from ..messages import HelpWanted, JoinedTable, LeftTable, ScoresWanted, SettingsWanted
from ..score_sheet import ScoreSheet
from ..widgets.menu import Menu, MenuItem
from ..widgets.page import Dialog, Question
from .widget_values import invitation_text

#: On a child's phone, the menu closes by itself after this long without a tap.
CHILD_MENU_TIMEOUT_SECONDS = 10


def _menu_binding(key: str, action: str, label: str, note: str = "") -> Binding:
    return Binding(key, action, label, show=False, tooltip=note)


class TableMenu(Dialog[None]):
    DEFAULT_CSS = "TableMenu Note { height: 3; }"
    MENU = [
        _menu_binding("escape", "back", "Back to the table"),
        _menu_binding("b", "rated", "Back to your rated deal", "This one is kept."),
        _menu_binding(
            "w", "own_seat", "I was playing", "Ask for the seat that you had on another device."
        ),
        _menu_binding("full_stop", "pause", "Pause", "No clock runs, and no bot plays for anyone."),
        _menu_binding("full_stop", "go_on", "Go on", "End the pause."),
        _menu_binding("y", "copy", "Copy the invitation"),
        _menu_binding("s", "scores", "Score log", "Points, and every move so far."),
        _menu_binding("question_mark", "help", "How to play", "The rules of this game."),
        _menu_binding("p", "people", "People", "Mute or remove someone."),
        _menu_binding("o", "settings", "Settings", "Your name, speed, theme and more."),
        _menu_binding("l", "leave", "Leave this game"),
        _menu_binding("q", "app.quit", "Quit"),
    ]
    BINDINGS = [*MENU[1:]]

    def __init__(self, model: TableModel[Any], sheet: ScoreSheet | None) -> None:
        self._model = model
        self._sheet = sheet
        update = model.update
        session = model.session
        words = [
            f"This table's code is {update.code}." if update.code else "",
            rating_note(update),
            table_tally_line(update),
        ]
        if update.own_seats and (rejoin := session.rejoin_code):
            words += ["If your link drops, this brings you back:", session.join_command(rejoin)]
        super().__init__("Menu", [] if self._is_for_a_child else list(filter(None, words)))
        self.menu.enter_runs_item = not self._is_for_a_child
        self._idle_timer: Timer | None = None

    @property
    def _is_for_a_child(self) -> bool:
        """Whether the player may be a child who cannot read, and who opened the menu by
        accident."""
        update = self._model.update
        return update.deck == "pictures" and self.app.look.touch and not update.is_opener

    @on(events.ScreenResume)
    @on(Menu.OptionHighlighted)
    def _close_when_idle(self) -> None:
        if self._idle_timer:
            self._idle_timer.stop()
        if self._is_for_a_child:
            self._idle_timer = self.set_timer(CHILD_MENU_TIMEOUT_SECONDS, self._close)

    def _close(self) -> None:
        if self.is_active:
            self.dismiss()

    def items(self) -> list[MenuItem]:
        update = self._model.update
        note = leaving_note(update)
        warns = bool(note and update.warning)
        # A small child may be tapping at random, so leaving needs two taps.
        if update.deck == "pictures":
            note = note or "This takes you away from the table."
            warns = True
        items = [MenuItem.of(each) for each in self.MENU if self.check_action(each.action, ())]
        for order, each in enumerate(items):
            if each.action in ("leave", "app.quit"):
                items[order] = each._replace(note=note, note_is_warning=warns)
            elif each.action == "copy":
                items[order] = each._replace(note=self._invitation.partition("\n")[0])
            elif self._is_for_a_child and each.action not in ("back", "go_on"):
                items[order] = each._replace(note_is_warning=True)
        return items

    @property
    def _invitation(self) -> str:
        """The text that invites a friend.

        It is not cached, since a tunnel may reconnect on a new link.
        """
        if self._model.session.tunnel_is_up is False:
            return ""
        return invitation_text(self._model, in_browser=bool(self.app.surroundings.browser))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        model = self._model
        update = model.update
        has_players = any(each.role == "playing" for each in update.others)
        applies = {
            "rated": update.unrated is Unrated.RATED_DEAL_ELSEWHERE,
            "own_seat": model.is_allowed("ask_for_own_seat") and has_players,
            "pause": model.is_allowed("pause") and not update.paused_by,
            "go_on": model.is_allowed("pause") and bool(update.paused_by),
            "people": bool(update.others),
            "copy": bool(self._invitation) and not self._is_for_a_child,
        }
        return applies.get(action, True)

    async def action_rated(self) -> None:
        self.post_message(JoinedTable(await self._model.session.resume_rated()))

    def action_own_seat(self) -> None:
        self.app.switch_screen(ReclaimSeatDialog(self._model))

    async def action_pause(self) -> None:
        await self._model.toggle_pause()
        self._close()

    async def action_go_on(self) -> None:
        await self.action_pause()

    def action_copy(self) -> None:
        self.news = self.app.copy(self._invitation)

    def action_scores(self) -> None:
        self.post_message(ScoresWanted(self._sheet))

    def action_help(self) -> None:
        update = self._model.update
        self.post_message(HelpWanted(update.match.rules, update.match.target, update.deck))

    def action_people(self) -> None:
        self.app.push_screen(PeopleDialog(self._model))

    def action_settings(self) -> None:
        self.post_message(SettingsWanted())

    def action_leave(self) -> None:
        self.post_message(LeftTable(self._model))


class ReclaimSeatDialog(Dialog[None]):
    """Lets a player who has come back on another device ask for their seat."""

    def __init__(self, model: TableModel[Any]) -> None:
        self._model = model
        words = "Which player are you? Someone at the table has to agree before you get the hand."
        super().__init__("I was playing", [words])

    def items(self) -> list[MenuItem]:
        update = self._model.update
        present = {seat.name for seat in update.seats if seat.presence == "here"}
        players = [each for each in update.others if each.role == "playing"]
        players.sort(key=lambda each: each.name in present)
        return [MenuItem([(each.name, "text")], f"ask({each.id!r})") for each in players]

    async def action_ask(self, person: str) -> None:
        await self._model.ask_to_move_seat_here(person)
        if self.is_active:
            self.dismiss()


class TeamsDialog(Dialog[None]):
    """Lets the player who opened the table swap two players between the teams."""

    def __init__(self, model: TableModel[Any]) -> None:
        self._model = model
        self._first_chosen_seat: int | None = None
        super().__init__("Teams", ["Choose a player, and then one on the other team to swap with."])

    def items(self) -> list[MenuItem]:
        upcoming = self._model.update.next_setup
        seats = list(enumerate(upcoming.seats if upcoming else ()))
        items = []
        for team in (0, 1):
            items.append(MenuItem([(f"Team {team + 1}", "aqua bold")]))
            for number, seat in seats[team::2]:
                label = [
                    ("► " if number == self._first_chosen_seat else "  ", "gold bold"),
                    (pad(seat.name or "open seat", 24), "text"),
                    (f"{seat.level} bot" if seat.level else "", "soft"),
                ]
                items.append(MenuItem(label, f"pick({number})"))
        return items

    async def action_pick(self, number: int) -> None:
        first = self._first_chosen_seat
        if first is None or first % 2 == number % 2:
            self._first_chosen_seat = None if first == number else number
        else:
            self._first_chosen_seat = None
            await self._model.swap_seats(first, number)
        self.menu.show(self.items())


class PeopleDialog(Dialog[None]):
    BINDINGS = [Binding("m", "mute", "mute"), Binding("r", "remove", "remove")]

    def __init__(self, model: TableModel[Any]) -> None:
        self._model = model
        self._people = model.update.others
        super().__init__("People at this table", click_selects=True)

    def items(self) -> list[MenuItem]:
        items = []
        for order, person in enumerate(self._people):
            label = [(pad(person.name, 26), "text"), (f" {person.role}", "soft")]
            label += [("  muted", "bad")] if person.muted else []
            note = "Their chat is hidden from you." if person.muted else "Muting hides their chat."
            items.append(MenuItem(label, f"mute({order})", note))
        return items or [MenuItem([("Nobody else is here.", "soft")])]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "remove":
            return self._model.is_allowed("remove") and bool(self._people)
        return action != "mute" or bool(self._people)

    async def action_mute(self, order: int | None = None) -> None:
        person = self._people[self.menu.highlighted or 0 if order is None else order]
        await self._model.mute(person.id, muted=not person.muted)
        self._refresh_people()

    def action_remove(self) -> None:
        person = self._people[self.menu.highlighted or 0]

        async def answered(answer: int | None) -> None:
            if answer == 1:
                await self.run_action(f"confirmed({person.id!r})")

        words = f"Remove {person.name}? They cannot come straight back, and lose nothing by it."
        self.app.push_screen(Question("Remove", [words], "Let them stay", "Remove them"), answered)

    async def action_confirmed(self, person: str) -> None:
        await self._model.remove(person)
        self._refresh_people()

    def _refresh_people(self) -> None:
        self._people = self._model.update.others
        self.menu.show(self.items())
        self.refresh_bindings()
        self.show_note()


class InviteDialog(Dialog[None]):
    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        super().__init__("Invite someone from the lobby")

    def items(self) -> list[MenuItem]:
        note = "Your invitation goes to the top of their list of tables."
        people = {each.id: each.name for each in self._session.invitable_people()}
        items = [
            MenuItem([(name, "text")], f"invite({key!r})", note) for key, name in people.items()
        ]
        return items[:100] or [MenuItem([("Nobody is in the lobby just now.", "soft")])]

    def action_invite(self, person: str) -> None:
        self._session.invite(person)
        self.news = "Invited."


class NetworksDialog(Dialog[None]):
    """Lets a host whose machine is on several networks choose one."""

    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        super().__init__("Network", ["Choose the network that your friends' phones are on."])

    def items(self) -> list[MenuItem]:
        return [
            MenuItem([(pad(address, 17), "text"), (name, "soft")], f"use({address!r})")
            for address, name in self._session.networks.items()
        ]

    async def action_use(self, address: str) -> None:
        await self._session.use_network(address)
        self.dismiss()
