"""Line-mode commands for the people at a server's table, and for changing the game."""

from collections.abc import Sequence
from typing import Any, TypeVar

from gofish_tui import options
from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.model.table import TableModel
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Person
from gofish_tui.tables.values.lobby_view import LobbyPerson
from gofish_tui.words.occasions import next_game_line, table_tally_line

from .console import Console
from .describe_table import tell_invitation, tell_players
from .names import names_matching
from .parse import read_options, split_words
from .player import Commands

PersonT = TypeVar("PersonT", Person, LobbyPerson)


class PeopleCommands:
    def __init__(self, model: TableModel[Any], console: Console) -> None:
        self._model = model
        self._say = console.say
        self._session = model.session
        self.commands: Commands = {
            "who": self._list_people,
            "mute": self._mute,
            "unmute": self._unmute,
            "remove": self._remove_person,
            "invite": self._invite,
            "sit": lambda _: self._model.ask_for_seat(),
            "seat": self._ask_for_own_seat,
            "add": lambda _: self._model.add_seat(),
            "pause": lambda _: model.toggle_pause(),
            "cover": lambda _: self._model.let_bots_play_for_absent(),
            "change": self._change_game,
            "swap": self._swap_seats,
        }

    async def _list_people(self, _: str) -> None:
        update = self._model.update
        self._say(tell_players(update))
        groups = {
            "Waiting for a seat": [each for each in update.others if each.role == "waiting"],
            "Watching": [each for each in update.others if each.role == "watching"],
            "Muted": [each for each in update.others if each.muted],
        }
        for label, people in groups.items():
            if people:
                self._say(f"{label}: {listed([person.name for person in people])}.")
        # Only the player who opened the table is told the watchers' names. Others get a count.
        if update.watcher_count and not groups["Watching"]:
            self._say(f"{counted(update.watcher_count, 'watcher')}.")
        self._say(table_tally_line(update), next_game_line(update))

    async def _ask_for_own_seat(self, name: str) -> None:
        self._model.check_allowed("ask_for_own_seat")
        seated = [each for each in self._model.update.others if each.role == "playing"]
        await self._model.ask_to_move_seat_here(_find_person("seat", name, seated).id)

    async def _mute(self, name: str) -> None:
        person = _find_person("mute", name, self._model.update.others)
        await self._model.mute(person.id, muted=True)
        self._say(f"{person.name} is muted, for you alone.")

    async def _unmute(self, name: str) -> None:
        person = _find_person(
            "unmute", name, [each for each in self._model.update.others if each.muted]
        )
        await self._model.mute(person.id, muted=False)
        self._say(f"{person.name} is no longer muted.")

    async def _remove_person(self, name: str) -> None:
        await self._model.remove(_find_person("remove", name, self._model.update.others).id)

    async def _invite(self, name: str) -> None:
        session = self._session
        code = self._model.update.code
        if not code:
            raise Refused("Friends can be invited to a table on a server: see gofish host")
        free = session.invitable_people()
        if name:
            person = _find_person("invite", name, free)
            session.invite(person.id)
            self._say(f"{person.name} is invited.")
            return
        if session.tunnel_is_up is False:  # the link may be different when the tunnel is back
            raise Refused("The tunnel is down. You will be told the link when it is back")
        self._say(*tell_invitation(session, code))
        if free and self._model.is_allowed("invite"):
            self._say(f"Or type invite and a name: {listed([each.name for each in free], 'or')}.")

    async def _swap_seats(self, text: str) -> None:
        self._model.check_allowed("change_setup")
        upcoming = self._model.update.next_setup
        assert upcoming
        names = dict(enumerate(seat.name for seat in upcoming.seats))
        found = [
            [int(word) - 1] if word.isdecimal() and len(word) < 3 else names_matching(word, names)
            for word in split_words(text)
        ]
        match found:
            case [[first], [second]]:
                await self._model.swap_seats(first, second)
            case _:
                seats = ", ".join(f"{n + 1} {name or 'open'}" for n, name in names.items())
                raise Refused(f"Type swap and two names or numbers. The seats are: {seats}")

    async def _change_game(self, flags: str) -> None:
        self._model.check_allowed("change_setup")
        upcoming = self._model.update.next_setup
        assert upcoming
        args = read_options("change", flags or "--help", options.add_setup_options, on_server=True)
        await self._model.change_setup(options.setup_from(args, upcoming))


def _find_person(command: str, text: str, people: Sequence[PersonT]) -> PersonT:
    """Return the person with this name. If several share it, ``bo #2`` chooses the second."""
    if not people:
        raise Refused(f"There is nobody to {command}")
    name, _, order = text.rpartition(" #") if " #" in text else (text, "", "")
    names = dict(enumerate(person.name for person in people))
    found = [people[at] for at in names_matching(text, names) or names_matching(name, names)]
    if not found:
        raise Refused(f"Type {command} and one of these: {listed(list(names.values()), 'or')}")
    if order.isdecimal() and 1 <= int(order) <= len(found):
        return found[int(order) - 1]
    if len(found) > 1:
        choices = [
            f"{name} #{at} for {_distinguishing_label(each)}" for at, each in enumerate(found, 1)
        ]
        raise Refused(f"Which one? Type {command} and {listed(choices, 'or')}")
    return found[0]


def _distinguishing_label(person: Person | LobbyPerson) -> str:
    return f"{person.name} ({person.role if isinstance(person, Person) else person.portrait})"
