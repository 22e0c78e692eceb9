"""The dialogs of a table: its menu, and the people at it or in the lobby."""

from textual.binding import Binding

from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.history import Unrated
from gofish_tui.tables.values.link import Link
from gofish_tui.words.stakes import leaving_note, rating_note

from ..art.spans import pad
from ..messages import HelpWanted, LeftTable, ScoresWanted, Seated, SettingsWanted
from ..scene import Scene
from ..widgets.menu import MenuItem
from ..widgets.page import Dialog, Question


class TableMenu(Dialog[None]):
    DEFAULT_CSS = "TableMenu Note { height: 3; }"
    MENU = [
        Binding("escape", "back", "Back to the table", show=False),
        Binding("b", "rated", "Back to your rated deal", show=False, tooltip="This one is kept."),
        Binding("s", "scores", "Score log", show=False, tooltip="Points, and every move so far."),
        Binding("question_mark", "help", "How to play", show=False),
        Binding("p", "people", "People", show=False, tooltip="Mute or remove someone."),
        Binding(
            "o", "settings", "Settings", show=False, tooltip="Your name, speed, theme and more."
        ),
        Binding("l", "leave", "Leave this game", show=False),
        Binding("q", "app.quit", "Quit", show=False),
    ]
    BINDINGS = [*MENU[1:]]

    def __init__(self, session: PlayerSession, link: Link, scene: Scene | None) -> None:
        self._session = session
        self._link = link
        self._scene = scene
        update = link.latest
        words = []
        if update.code:
            words.append(f"This table's code is {update.code}.")
        if stakes := rating_note(update):
            words.append(stakes)
        if update.mine and (rejoin := session.rejoin_code):
            words += ["If your link drops, this brings you back:", session.join_command(rejoin)]
        super().__init__("Menu", words)

    def items(self) -> list[MenuItem]:
        update = self._link.latest
        note = leaving_note(update)
        warns = bool(note and update.warning)
        if update.deck == "pictures":  # where a small child may be tapping
            note = note or "This takes you away from the table."
            warns = True
        items = [MenuItem.of(each) for each in self.MENU if self.check_action(each.action, ())]
        return [
            each._replace(note=note, warns=warns) if each.action in ("leave", "app.quit") else each
            for each in items
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "rated":
            return self._link.latest.unrated is Unrated.ANOTHER_WAITS
        return action != "people" or bool(self._link.latest.others)

    async def action_rated(self) -> None:
        self.post_message(Seated(await self._session.resume_rated()))

    def action_scores(self) -> None:
        self.post_message(ScoresWanted(self._scene))

    def action_help(self) -> None:
        update = self._link.latest
        self.post_message(HelpWanted(update.match.rules, update.match.target, update.deck))

    def action_people(self) -> None:
        self.app.push_screen(People(self._link))

    def action_settings(self) -> None:
        self.post_message(SettingsWanted())

    def action_leave(self) -> None:
        self.post_message(LeftTable(self._link))


class People(Dialog[None]):
    BINDINGS = [Binding("m", "mute", "mute"), Binding("r", "remove", "remove")]

    def __init__(self, link: Link) -> None:
        self._link = link
        self._people = link.latest.others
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
            return self._link.latest.may("remove") and bool(self._people)
        return action != "mute" or bool(self._people)

    async def action_mute(self, order: int | None = None) -> None:
        person = self._people[self.menu.highlighted or 0 if order is None else order]
        await self._link.mute(person.id, not person.muted)
        self._read_people()

    def action_remove(self) -> None:
        person = self._people[self.menu.highlighted or 0]

        async def answered(answer: int | None) -> None:
            if answer == 1:
                await self.run_action(f"confirmed({person.id!r})")

        words = f"Remove {person.name}? They cannot come straight back, and lose nothing by it."
        self.app.push_screen(Question("Remove", [words], "Let them stay", "Remove them"), answered)

    async def action_confirmed(self, person: str) -> None:
        await self._link.remove(person)
        self._read_people()

    def _read_people(self) -> None:
        self._people = self._link.latest.others
        self.menu.show(self.items())
        self.refresh_bindings()
        self.redraw()


class Invite(Dialog[None]):
    def __init__(self, session: PlayerSession) -> None:
        self._session = session
        super().__init__("Invite someone from the lobby")

    def items(self) -> list[MenuItem]:
        note = "Your invitation goes to the top of their list of tables."
        people = {each.id: each.name for each in self._session.invitable()}
        items = [
            MenuItem([(name, "text")], f"invite({key!r})", note) for key, name in people.items()
        ]
        return items[:100] or [MenuItem([("Nobody is in the lobby just now.", "soft")])]

    def action_invite(self, person: str) -> None:
        self._session.invite(person)
        self.tell("Invited.")


class Networks(Dialog[None]):
    """For a host whose machine is on several."""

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


class Notice(Dialog[None]):
    """For someone who cannot chat. What the player goes on to type does nothing here."""

    def items(self) -> list[MenuItem]:
        return [MenuItem([("Back to the table", "text")], "back", key="enter")]
