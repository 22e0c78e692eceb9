"""A table in line mode."""

from collections import deque
from collections.abc import Awaitable, Callable
from inspect import isawaitable

from gofish_tui.model.events import GameChanged, TableEvent
from gofish_tui.options import HelpWanted
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link
from gofish_tui.words.rulebook import rulebook
from gofish_tui.words.stakes import leaving_note, rating_note

from .console import Console
from .describe_table import tell_commands
from .games import line_game_class_for
from .narrator import Narrator
from .parse import read_command
from .people import PeopleCommands
from .player import PlayerCommands

_COMMAND_ALIASES = {
    "?": "help",
    "s": "score",
    "scores": "score",
    "h": "hint",
    "m": "memory",
    "n": "next",
    "rematch": "next",
    "u": "undo",
}


class LineModeTable:
    def __init__(self, session: PlayerSession, console: Console, link: Link) -> None:
        self._console = console
        self._say = console.say
        self._events: deque[TableEvent] = deque()
        self._link = link
        self._game = line_game_class_for(link.latest.match.rules)(
            session, link, self._events.append, console
        )
        model = self._game.model
        self._model = model
        self._narrator = Narrator(self._game, console)
        player = PlayerCommands(session, console)
        people = PeopleCommands(model, console)
        self._commands_without_arguments: dict[str, Callable[[], Awaitable[None] | None]] = {
            "": lambda: None,
            "cancel": self._game.cancel_move,
            "help": lambda: self._say(*tell_commands(model, self._game.move_help()), *player.help),
            "rules": self._print_rules,
            "hand": self._print_hand,
            "score": self._print_score,
            "hint": self._print_hint,
            "memory": self._print_memory,
            "review": self._print_review,
            "start": model.start,
            "next": model.next_deal,
            "undo": model.undo,
            "rated": self._resume_rated_deal,
        }
        self._commands_with_arguments = {**player.commands, **people.commands, "say": model.say}
        self._commands_with_arguments["from"] = self._practise_from_move
        #: The table that the player has moved on to from this one, if any.
        self.next_link: Link | None = None

    async def run(self) -> bool:
        """Run the table until the player leaves it (True) or quits the program (False)."""
        self._model.begin()
        while await self._tell_news():
            if not await self._console.wait_for_line(self._model.wait_for_update()):
                continue
            if not await self._tell_news():
                break
            line = await self._console.read()
            if line is None:
                self._say(leaving_note(self._model.update))
                return False
            try:
                await self._run_command(line)
            except HelpWanted as text:
                self._say(str(text))
            except Refused as refusal:
                self._console.say_refusal(refusal)
        return True

    async def _tell_news(self) -> bool:
        """Print what has happened, and return whether the player is still at the table."""
        await self._tell_events()
        self._model.apply_latest_update()
        await self._tell_events()
        self._model.note_moves_shown()
        await self._tell_events()
        return not self._model.closed

    async def _tell_events(self) -> None:
        while self._events:
            event = self._events.popleft()
            if isinstance(event, GameChanged):
                self.next_link = self._link
            await self._narrator.tell(event)

    async def _run_command(self, line: str) -> None:
        model = self._model
        typed = line.lower()
        if typed == "leave":
            self._say(leaving_note(self._model.update))
            await model.leave()
            return
        await model.take_seat_back()
        await self._tell_news()
        if model.phase == "cover" and not line:
            model.lift_cover()
            return
        command = _COMMAND_ALIASES.get(typed, typed)
        word, rest = ("say", line[1:]) if line.startswith("/") else read_command(line)
        if typed not in self._commands_without_arguments and await self._game.handle_answer(line):
            return
        if (
            command not in self._commands_without_arguments
            and word not in self._commands_with_arguments
        ):
            await self._game.handle_move(line)
            return
        self._game.on_other_command()
        if command in self._commands_without_arguments:
            if isawaitable(result := self._commands_without_arguments[command]()):
                await result
        elif word == "name" and len(model.update.own_seats) > 1:
            raise Refused("At a shared keyboard, say whose name: rename OLD NEW")
        else:
            await self._commands_with_arguments[word](rest)

    def _print_hand(self) -> None:
        if self._model.phase == "cover":
            self._game.check_turn()
        self._say(self._game.describe_hand(), self._game.describe_table())

    def _print_score(self) -> None:
        self._say(*self._game.describe_scores(), rating_note(self._model.update))

    async def _resume_rated_deal(self) -> None:
        if self._model.update.rated and not self._model.update.over:
            raise Refused("This is your rated deal")
        self.next_link = await self._model.session.resume_rated()

    def _print_rules(self) -> None:
        match = self._model.update.match
        for title, sentences in rulebook(match.rules, match.target, self._model.update.deck):
            self._say(f"{title}.", *sentences)

    async def _print_hint(self) -> None:
        self._say(f"Hint: {await self._model.hint()}")

    async def _print_memory(self) -> None:
        await self._model.open_memory()
        self._say(*self._game.describe_memory())

    async def _print_review(self) -> None:
        self._model.check_allowed("review")
        update = self._model.update
        assert update.record
        for seat in update.own_seats:
            self._say(*await self._game.describe_review(update.record, seat))
        self._say("To play on from a move, as practice, type from and its number.")

    async def _practise_from_move(self, number: str) -> None:
        model = self._model
        model.check_allowed("review")
        record = model.update.record
        view = model.update.views[None]
        assert record
        if not (number.isdecimal() and 1 <= int(number) <= len(view.decisions)):
            raise Refused(f"Type from and the number of a move, from 1 to {len(view.decisions)}")
        mover = view.at(view.decisions[int(number) - 1]).turn
        seat = mover if mover in model.update.own_seats else model.update.own_seats[0]
        self.next_link = await model.session.play_from_record(record, int(number) - 1, seat)
