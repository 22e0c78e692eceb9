"""A table in line mode."""

from collections import deque
from collections.abc import Awaitable, Callable
from inspect import isawaitable

from gofish_tui.engine import DRAW, Rank
from gofish_tui.model.events import TableEvent
from gofish_tui.model.go_fish import GoFishModel
from gofish_tui.model.review import review_of
from gofish_tui.options import HelpWanted
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link
from gofish_tui.words.coaching import tell_review
from gofish_tui.words.phrases import listed
from gofish_tui.words.rulebook import rulebook
from gofish_tui.words.stakes import leaving_note, rating_note

from .console import Console
from .describe import (
    tell_commands,
    tell_hand,
    tell_memory,
    tell_scores,
    tell_table,
)
from .narrator import Narrator
from .parse import read_ask, read_command, read_name
from .people import PeopleCommands
from .player import PlayerCommands

_SHORT = {
    "?": "help",
    "s": "score",
    "scores": "score",
    "h": "hint",
    "m": "memory",
    "n": "next",
    "rematch": "next",
    "d": "draw",
    "u": "undo",
}


class LineTable:
    def __init__(self, session: PlayerSession, console: Console, link: Link) -> None:
        self._console = console
        self._say = console.say
        self._events: deque[TableEvent] = deque()
        self._model = model = GoFishModel(session, link, self._events.append, spoken=True)
        self._narrator = Narrator(model, console)
        player = PlayerCommands(session, console)
        people = PeopleCommands(model, console)
        self._bare: dict[str, Callable[[], Awaitable[None] | None]] = {
            "": lambda: None,
            "cancel": lambda: self._say("No ask was made."),
            "help": lambda: self._say(*tell_commands(model), *player.help),
            "rules": self._rules,
            "hand": self._hand,
            "score": self._score,
            "hint": self._hint,
            "memory": self._memory,
            "review": self._review,
            "start": model.start,
            "next": model.next_deal,
            "undo": model.undo,
            "rated": self._resume_rated,
            "draw": lambda: model.play(DRAW),
        }
        self._worded = {**player.commands, **people.commands, "say": model.say}
        self._worded["from"] = self._play_on
        #: The table that the player has moved on to from this one, if any.
        self.next_link: Link | None = None

    async def run(self) -> bool:
        """False when the player has quit, True when they have only left the table."""
        self._model.begin()
        while await self._tell_news():
            if not await self._console.line_comes_before(self._model.changed()):
                continue
            if not await self._tell_news():
                break
            line = await self._console.read()
            if line is None:
                self._say(leaving_note(self._model.update))
                return False
            try:
                await self._obey(line)
            except HelpWanted as text:
                self._say(str(text))
            except Refused as refusal:
                self._console.refuse(refusal)
        return True

    async def _tell_news(self) -> bool:
        """False once the player is no longer at the table."""
        await self._tell_events()
        self._model.catch_up()
        await self._tell_events()
        self._model.moves_shown()
        await self._tell_events()
        return not self._model.closed

    async def _tell_events(self) -> None:
        while self._events:
            await self._narrator.tell(self._events.popleft())

    async def _obey(self, line: str) -> None:
        model = self._model
        typed = line.lower()
        if typed == "leave":
            self._say(leaving_note(self._model.update))
            await model.leave()
            return
        await model.take_over()
        await self._tell_news()
        if model.phase == "cover" and not line:
            model.lift_cover()
            return
        command = _SHORT.get(typed, typed)
        # After "Ask whom?", a letter that begins a name means that player, and no command.
        half = model.take_half_ask()
        prompted = half.rank is not None and typed not in self._bare
        named = read_name(line, model.voice.names, model.viewer or 0) if prompted else None
        word, rest = ("say", line[1:]) if line.startswith("/") else read_command(line)
        if named is not None:
            await self._ask(named, half.rank)
        elif command in self._bare:
            if isawaitable(result := self._bare[command]()):
                await result
        elif word == "name" and len(model.update.mine) > 1:
            raise Refused("At a shared keyboard, say whose name: rename OLD NEW")
        elif word in self._worded:
            await self._worded[word](rest)
        else:
            self._check_turn()
            target, rank = read_ask(line, model.voice, half.rank)
            await self._ask(half.target if target is None else target, rank)

    def _check_turn(self) -> None:
        how = {"result": ". Type n to play on, or quit", "cover": ", then press Enter"}
        if why := self._model.why_not("move"):
            raise Refused(why + (how.get(self._model.phase, "") if self._model.update.mine else ""))

    async def _ask(self, target: int | None, rank: Rank | None) -> None:
        self._check_turn()
        model = self._model
        view = model.view
        voice = model.voice
        if await model.ask(target, rank):
            return
        if rank:
            others = [voice.names[seat] for seat in view.opponents if view.hand_sizes[seat]]
            self._say(f"Ask whom for {voice.plural(rank)}? {listed(others, 'or')}.")
        elif target is not None:
            self._say(f"Ask {voice.object(target)} for what?")

    def _hand(self) -> None:
        model = self._model
        if model.phase == "cover":
            self._check_turn()
        self._say(tell_hand(model.view, model.voice), tell_table(model.view))

    def _score(self) -> None:
        model = self._model
        self._say(*tell_scores(model.view, model.update.match, model.voice))
        self._say(rating_note(model.update))

    async def _resume_rated(self) -> None:
        if self._model.update.rated and not self._model.update.over:
            raise Refused("This is your rated deal")
        self.next_link = await self._model.session.resume_rated()

    def _rules(self) -> None:
        match = self._model.update.match
        for title, sentences in rulebook(match.rules, match.target, self._model.update.deck):
            self._say(f"{title}.", *sentences)

    async def _hint(self) -> None:
        self._say(f"Hint: {await self._model.hint()}")

    async def _memory(self) -> None:
        await self._model.open_memory()
        self._say(*tell_memory(self._model.view, self._model.voice))

    async def _review(self) -> None:
        self._model.check("review")
        update = self._model.update
        assert update.record
        for seat in update.mine:
            view, voice, found = await review_of(update.record, seat, spoken=True)
            self._say(*tell_review(found, view, voice))
        self._say("To play on from a move, as practice, type from and its number.")

    async def _play_on(self, number: str) -> None:
        model = self._model
        model.check("review")
        record = model.update.record
        view = model.update.views[None]
        assert record
        if not (number.isdecimal() and 1 <= int(number) <= len(view.decisions)):
            raise Refused(f"Type from and the number of a move, from 1 to {len(view.decisions)}")
        mover = view.at(view.decisions[int(number) - 1]).turn
        seat = mover if mover in model.update.mine else model.update.mine[0]
        self.next_link = await model.session.play_on(record, int(number) - 1, seat)
