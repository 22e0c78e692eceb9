"""A table in line mode."""

from collections.abc import Awaitable, Callable
from inspect import isawaitable

from gofish_tui.bots.coach import hint, review
from gofish_tui.engine import DRAW, Ask, Move, Rank, View, plural
from gofish_tui.options import HelpWanted
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link
from gofish_tui.words.coaching import explain_hint, tell_review
from gofish_tui.words.phrases import listed
from gofish_tui.words.rulebook import rulebook

from .console import Console
from .describe import tell_commands, tell_hand, tell_memory, tell_scores, tell_table, voice_for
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
        self._link, self._console, self._say = link, console, console.say
        self._narrator = Narrator(session, console)
        player, company = PlayerCommands(session, console), PeopleCommands(session, console, link)
        self._bare: dict[str, Callable[[], Awaitable[None] | None]] = {
            "": lambda: None,
            "cancel": lambda: self._say("No ask was made."),
            "help": lambda: self._say(*tell_commands(link.latest), *player.help),
            "rules": self._rules,
            "hand": lambda: self._say(tell_hand(self._view), tell_table(self._view)),
            "score": lambda: self._say(*tell_scores(self._view, link.latest.match)),
            "hint": self._hint,
            "memory": self._memory,
            "review": self._review,
            "start": link.start,
            "next": link.next_deal,
            "undo": link.undo,
            "draw": lambda: self._play(DRAW),
        }
        self._worded = {**player.commands, **company.commands, "say": link.say}
        #: Half of an ask. The next line gives the other half, or drops it.
        self._half: tuple[int | None, Rank | None] = None, None

    async def run(self) -> bool:
        """False when the player has quit, True when they have only left the table."""
        link = self._link
        while not link.latest.closed:
            await self._narrator.tell(link.latest)
            if not await self._console.line_comes_before(link.changed()) or link.latest.closed:
                continue
            await self._narrator.tell(link.latest)
            line = await self._console.read()
            if line is None:
                self._part()
                return False
            try:
                await self._obey(line)
            except HelpWanted as text:
                self._say(str(text))
            except Refused as refusal:
                self._console.refuse(refusal)
        self._say(f"{link.latest.closed}.")
        return True

    def _part(self) -> None:
        update = self._link.latest
        if update.views and update.mine and not update.match.over:
            self._say("The game is not saved." if update.warning else "The game is saved.")

    async def _obey(self, line: str) -> None:
        if line.lower() == "leave":
            await self._link.close(leaving=True)
            return
        if self._link.latest.wants_key:
            await self._link.mark_active()
        update, typed = self._link.latest, line.lower()
        command, turn = _SHORT.get(typed, typed), update.views[None].turn if update.views else None
        # Whoever takes a move back still has the keyboard, and must not hear the next hand.
        if turn in update.mine and turn != self._narrator.viewer and command != "undo":
            await self._narrator.hand_over(update)
        # After "Ask whom?", a letter that begins a name means that player, and no command.
        prompted = self._half[1] is not None and typed not in self._bare
        named = read_name(line, voice_for(self._view).names, turn or 0) if prompted else None
        half, self._half = self._half, (None, None)
        word, rest = ("say", line[1:]) if line.startswith("/") else read_command(line)
        if named is not None:
            await self._ask(named, half[1])
        elif command in self._bare:
            if isawaitable(result := self._bare[command]()):
                await result
        elif word == "name" and len(update.mine) > 1:
            raise Refused("At a shared keyboard, say whose name: rename OLD NEW")
        elif word in self._worded:
            await self._worded[word](rest)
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
            self._say(f"{title}.", *sentences)

    async def _hint(self) -> None:
        view = self._view_on_turn()
        await self._link.use_coach(view.seat or 0)
        advice, voice = hint(view), voice_for(view)
        move, why = voice.move(advice.move), explain_hint(advice, view, voice)
        if advice.reason == "known":  # the only reason that does not name its move
            why = f"{move[0].upper()}{move[1:]}. {why}"
        self._say(f"Hint: {why}")

    async def _memory(self) -> None:
        view = self._view
        if view.over:
            raise Refused("This deal is over")
        await self._link.use_coach(-1 if view.seat is None else view.seat)
        self._say(*tell_memory(view))

    def _review(self) -> None:
        update = self._link.latest
        if not (self._view.over and update.mine):
            raise Refused("The review is for players, when the deal is over")
        for view in (update.views[seat] for seat in update.mine):
            self._say(*tell_review(review(view), view, voice_for(view)))
