"""A table in line mode."""

import asyncio
from collections.abc import Awaitable, Callable
from inspect import isawaitable

from gofish_tui.bots.coach import hint, review
from gofish_tui.engine import DRAW, Ask, Move, Rank, View, plural
from gofish_tui.tables.errors import Refused
from gofish_tui.tables.link import Link
from gofish_tui.text import clean
from gofish_tui.words.coaching import explain_hint, explain_luck, explain_note
from gofish_tui.words.phrases import listed
from gofish_tui.words.rulebook import rulebook

from .describe import tell_commands, tell_hand, tell_memory, tell_scores, tell_table, voice_for
from .narrator import Narrator
from .parse import read_ask, read_name
from .terminal import MAX_LINE, Terminal


class LineTable:
    def __init__(
        self,
        link: Link,
        terminal: Terminal,
        say: Callable[[str], None],
        invite: Callable[[str], str],
    ) -> None:
        self._link, self._terminal, self._say = link, terminal, say
        self._narrator = Narrator(say, invite)
        #: Half of an ask. The next line gives the other half, or drops it.
        self._half: tuple[int | None, Rank | None] = None, None

    async def run(self) -> bool:
        """False when the player has quit, True when they have only left the table."""
        self._narrator.tell(self._link.latest)
        while not self._link.latest.closed:
            line = await self._next_line()
            if self._link.latest.closed:
                break
            if line is None or line.lower() in ("quit", "exit"):
                return False
            if line.lower() == "leave":
                await self._link.close(leaving=True)
                break
            try:
                await self._obey(line)
            except Refused as refusal:
                self._say(str(refusal) + "." * (str(refusal)[-1] not in ".?"))
            self._narrator.tell(self._link.latest)
        self._say(f"{self._link.latest.closed}.")
        return True

    async def _next_line(self) -> str | None:
        """Meanwhile, tell what others do."""
        reading = asyncio.ensure_future(self._terminal.read_line())
        try:
            while not reading.done() and not self._link.latest.closed:
                news = asyncio.ensure_future(self._link.changed())
                try:
                    await asyncio.wait((reading, news), return_when=asyncio.FIRST_COMPLETED)
                finally:
                    news.cancel()
                self._narrator.tell(self._link.latest)
            line = reading.result() if reading.done() else None
            return line and clean(line, MAX_LINE)
        finally:
            reading.cancel()

    async def _obey(self, line: str) -> None:
        if self._link.latest.wants_key:
            await self._link.mark_active()
        update, word = self._link.latest, line.lower()
        turn = update.views[None].turn if update.views else None
        if turn in update.mine and turn != self._narrator.viewer:
            self._narrator.hand_over(update)
        commands: dict[str, Callable[[], Awaitable[None] | None]] = {
            "": lambda: None,
            "help": lambda: self._say("\n".join(tell_commands(update))),
            "rules": self._rules,
            "hand": lambda: self._say(f"{tell_hand(self._view)}\n{tell_table(self._view)}"),
            "score": lambda: self._say("\n".join(tell_scores(self._view, update.match))),
            "hint": self._hint,
            "memory": self._memory,
            "review": self._review,
            "start": self._link.start,
            "next": self._link.next_deal,
            "draw": lambda: self._play(DRAW),
        }
        short = {"?": "help", "s": "score", "scores": "score", "h": "hint", "m": "memory"}
        short |= {"n": "next", "rematch": "next", "d": "draw"}
        # After "Ask whom?", a letter that begins a name means that player, and no command.
        prompted = self._half[1] is not None and word not in commands
        named = read_name(line, voice_for(self._view).names, turn or 0) if prompted else None
        half, self._half = self._half, (None, None)
        if named is not None:
            await self._ask(named, half[1])
        elif word == "cancel":
            self._say("No ask was made.")
        elif command := commands.get(short.get(word, word)):
            if isawaitable(result := command()):
                await result
        elif word.startswith(("say ", "/")):
            await self._link.say(line[1 if word[0] == "/" else 4 :])
        else:
            view = self._view_on_turn()
            target, rank = read_ask(line, voice_for(view).names, view.seat or 0, half[1])
            await self._ask(half[0] if target is None else target, rank)

    @property
    def _view(self) -> View:
        if not self._link.latest.views:
            raise Refused("The cards have not been dealt yet")
        return self._link.latest.views[self._narrator.viewer]

    def _view_on_turn(self) -> View:
        view = self._view
        if not self._link.latest.mine:
            raise Refused("You are watching, and cannot move")
        if view.turn is None:
            raise Refused("This deal is over. Type n to play on, or quit")
        if view.turn != view.seat:
            raise Refused(f"Not yet: {voice_for(view).names[view.turn]} is to move")
        return view

    async def _ask(self, target: int | None, rank: Rank | None) -> None:
        view = self._view_on_turn()
        voice = voice_for(view)
        if target is None and len(view.players) == 2:
            target = view.opponents[0]
        if target is not None and rank:
            await self._play(Ask(target, rank))
        elif rank:
            if refusal := voice.rank_refusal(view, rank):
                raise Refused(refusal)
            self._half = None, rank
            others = [voice.names[seat] for seat in view.opponents if view.hand_sizes[seat]]
            self._say(f"Ask whom for {plural(rank)}? {listed(others, 'or')}.")
        elif target is not None:
            self._half = target, None
            self._say(f"Ask {voice.object(target)} for what?")

    async def _play(self, move: Move) -> None:
        view = self._view_on_turn()
        if fault := view.fault(move):
            raise Refused(voice_for(view).refusal(fault, move))
        await self._link.play(self._link.latest.position, move)

    def _rules(self) -> None:
        match = self._link.latest.match
        for title, sentences in rulebook(match.rules, match.target):
            self._say("\n".join([f"{title}.", *sentences]))

    async def _hint(self) -> None:
        view = self._view_on_turn()
        await self._link.use_coach(view.seat or 0)
        advice, voice = hint(view), voice_for(view)
        move = f"{voice.move(advice.move)[0].upper()}{voice.move(advice.move)[1:]}. "
        self._say(f"Hint: {move * (advice.reason == 'known')}{explain_hint(advice, view, voice)}")

    async def _memory(self) -> None:
        view = self._view
        if view.over:
            raise Refused("This deal is over")
        await self._link.use_coach(-1 if view.seat is None else view.seat)
        self._say("\n".join(tell_memory(view)))

    def _review(self) -> None:
        update = self._link.latest
        if not (self._view.over and update.mine):
            raise Refused("The review is for players, when the deal is over")
        for view in (update.views[seat] for seat in update.mine):
            found, voice = review(view), voice_for(view)
            self._say(f"{voice.names[view.seat or 0]}: {explain_luck(found)}")
            for note in found.notes:
                self._say(f"Move {view.decisions.index(note.at) + 1}. {explain_note(note, voice)}")
