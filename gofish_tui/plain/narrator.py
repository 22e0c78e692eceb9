"""Tells what is new at a table since it last spoke."""

from collections.abc import Callable

from gofish_tui.engine import View
from gofish_tui.tables.link import Update
from gofish_tui.words.move_log import move_log, since_last_move
from gofish_tui.words.phrases import listed
from gofish_tui.words.reports import describe_table, match_news, seconds_left, welcome_back

from .describe import tell_hand, tell_scores, tell_table, voice_for


class Narrator:
    def __init__(self, say: Callable[[str], None], invite: Callable[[str], str]) -> None:
        #: Whose hand may be told. None for a watcher, and while a shared keyboard changes hands.
        self.viewer: int | None = None
        self._say, self._invite = say, invite
        self._last: Update | None = None
        self._entries_told = 0
        self._chat_told = 0
        self._prompted: tuple[int, int] | None = None

    def tell(self, update: Update) -> None:
        if update is self._last:
            return
        last, self._last = self._last, update
        if len(update.mine) == 1:
            self.viewer = update.mine[0]
        if last:
            self._tell_people(last, update)
        if update.views:
            self._tell_play(last, update)
        elif last is None and update.code:
            self._say(f"Waiting for players at table {update.code}: {describe_table(update)}.")
            self._say(f"Send a friend this command: {self._invite(update.code)}")
        if update.may_start and not (last and last.may_start):
            self._say("Type start to fill the open seats with bots.")
        for line in update.chat or ():
            if line.number > self._chat_told:
                self._say(f'{line.name} says: "{line.text}"')
                self._chat_told = line.number
        if update.warning and not (last and last.warning):
            self._say(f"Not saved. {update.warning}.")
        if update.views and self._prompted != update.position:
            self._prompted = update.position
            self.prompt(update)

    def hand_over(self, update: Update) -> None:
        """The next person has the keyboard: tell them what they missed."""
        self.viewer = update.views[None].turn
        view = update.views[self.viewer]
        entries = move_log(view, voice_for(view))
        for entry in entries[since_last_move(entries, self.viewer) :]:
            self._say(entry.text)
        self.prompt(update)

    def prompt(self, update: Update) -> None:
        view = update.views[self.viewer]
        if view.turn is None:
            self._tell_result(update, view)
        elif view.turn == self.viewer:
            self._say(f"{tell_table(view)}\n{tell_hand(view)}")
            whom = "a rank" if len(view.players) == 2 else "a player and a rank"
            or_draw = ", or draw" * bool(view.rules.ask_or_draw and view.stock)
            self._say(f"Your turn. Type {whom}{or_draw}.")
        elif view.turn in update.mine:
            self.viewer = None
            self._say(f"Pass the keyboard to {update.seats[view.turn].name}, then press Enter.")
        else:
            self._say(f"Waiting for {update.seats[view.turn].name}.")

    def _tell_play(self, last: Update | None, update: Update) -> None:
        if last is None or last.deal != update.deal:
            self.viewer = self.viewer if len(update.mine) == 1 else None
            self._entries_told = 0
            players = [
                f"{seat.name} ({seat.level})" if seat.level else seat.name for seat in update.seats
            ]
            self._say(f"{describe_table(update)}. Players: {listed(players)}.")
        view = update.views[self.viewer]
        voice = voice_for(view)
        # When the keyboard is about to change hands, the next player must not read a drawn card.
        if len(update.mine) > 1 and view.turn != self.viewer:
            view = update.views[None]
        entries = move_log(view, voice, update.draw)
        if last is None and update.missed:
            self._say(f"{welcome_back(update)} The story so far:".strip())
            self._entries_told = since_last_move(entries, self.viewer) or max(0, len(entries) - 10)
        for entry in entries[self._entries_told :]:
            self._say(entry.text)
        self._entries_told = len(entries)

    def _tell_result(self, update: Update, view: View) -> None:
        view = update.views[None] if len(update.mine) > 1 else view
        self._say("Game over.")
        for line in filter(
            None, [*tell_scores(view, update.match), match_news(update.match, voice_for(view))]
        ):
            self._say(line)
        if update.mine or not update.people:
            self._say(
                f"Type n for {'a rematch' if update.match.over else 'the next deal'}, or quit."
            )

    def _tell_people(self, last: Update, update: Update) -> None:
        for number, (was, seat) in enumerate(zip(last.seats, update.seats, strict=True)):
            own, seconds = number in update.mine, seconds_left(seat)
            if seat.ready and not was.ready:
                self._say("Waiting for the others." if own else f"{seat.name} is ready to play on.")
            if was.presence == seat.presence and (was.seconds_left is None) == (seconds is None):
                continue
            clock = "" if seconds is None else f" A bot covers in {seconds} seconds."
            self._say(
                {
                    "open": f"{was.name} has left.",
                    "bot": f"{seat.name}, a bot, takes a seat.",
                    "here": "You are back." if own else f"{seat.name} is here.",
                    "away": f"{seat.name} is away.{clock}",
                    "idle": f"Still there?{clock}" if own else f"{seat.name} is idle.{clock}",
                    "covered": "A bot is covering for you. Press Enter to take over."
                    if own
                    else f"A bot is covering for {seat.name}.",
                }[seat.presence]
            )
