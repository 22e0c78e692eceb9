"""Tells what is new at a table since it last spoke."""

from contextlib import suppress

from gofish_tui.engine import View
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import StorageError
from gofish_tui.tables.values.link import Update
from gofish_tui.tables.values.setup import DEFAULT_NAME
from gofish_tui.words import occasions
from gofish_tui.words.move_log import move_log, since_last_move
from gofish_tui.words.reports import describe_setup, describe_table, match_news, welcome_back
from gofish_tui.words.story import turning_point

from .comings import tell_comings
from .console import Console
from .describe import tell_hand, tell_invitation, tell_players, tell_scores, tell_table, voice_for


class Narrator:
    def __init__(self, session: PlayerSession, console: Console) -> None:
        #: Whose hand may be told. None for a watcher, and while a shared keyboard changes hands.
        self.viewer: int | None = None
        self._session, self._say = session, console.say
        self._last: Update | None = None
        self._lines_told = 0
        self._chat_told = 0

    async def tell(self, update: Update) -> None:
        if update is self._last or update.closed:
            return
        last, self._last = self._last, update
        if len(update.mine) < 2:
            self.viewer = update.mine[0] if update.mine else None
        if update.mine and not (last and last.mine) and (code := self._session.rejoin_code):
            way_back = self._session.join_command(code)
            self._say(f"Your rejoin code is {code}. To come back: {way_back}")
        if last:
            self._say(update.notice[1] if update.notice != last.notice else "")
            self._say(*tell_comings(last, update))
        if update.views:
            self._tell_play(last, update)
        else:
            self._tell_waiting_room(last, update)
        self._tell_asides(last, update)
        if not update.views:
            return
        if last is None or (last.position, last.takebacks) != (update.position, update.takebacks):
            await self._prompt(update)
        elif (upcoming := occasions.upcoming_line(update)) != occasions.upcoming_line(last):
            self._say(upcoming)
            if not last.waiting and not update.waiting and update.notice != last.notice:
                self._tell_way_on(update)  # a change of game takes back everyone's "n"

    async def hand_over(self, update: Update) -> None:
        """The next person has the keyboard: tell them what they missed."""
        self.viewer = update.views[None].turn
        view = update.views[self.viewer]
        lines = move_log(view, voice_for(view))
        self._say(*(line.text for line in lines[since_last_move(lines, self.viewer) :]))
        await self._prompt(update)

    async def _prompt(self, update: Update) -> None:
        view = update.views[self.viewer]
        if view.turn is None:
            await self._tell_result(update, view)
        elif view.turn == self.viewer:
            whom = "a rank" if len(view.players) == 2 else "a player and a rank"
            or_draw = ", or draw" if view.rules.ask_or_draw and view.stock else ""
            self._say(tell_table(view), tell_hand(view), f"Your turn. Type {whom}{or_draw}.")
        elif view.turn in update.mine:
            self.viewer = None
            self._say(f"Pass the keyboard to {update.seats[view.turn].name}, then press Enter.")
        else:
            self._say(f"Waiting for {update.seats[view.turn].name}.")

    def _tell_waiting_room(self, last: Update | None, update: Update) -> None:
        if last is None and update.code:
            self._say(f"Waiting for players at table {update.code}: {describe_table(update)}.")
            self._say(tell_players(update), *tell_invitation(self._session, update.code))
            if update.mine:
                self._say("To change how others see you, type name or portrait.")
        elif last and update.upcoming and _choices(last) != _choices(update):
            self._say(f"The game is now {describe_setup(update.upcoming)}.", tell_players(update))

    def _tell_asides(self, last: Update | None, update: Update) -> None:
        if update.waiting and not (last and last.waiting):
            self._say("You are watching until a seat is free, between deals.")
        if update.may_start and not (last and last.may_start):
            self._say("Type start to fill the open seats with bots.")
        for line in update.chat or ():
            if line.number > self._chat_told:
                self._say(f'{line.name} says: "{line.text}"')
                self._chat_told = line.number
        if update.warning and not (last and last.warning):
            self._say(f"Not saved. {update.warning}.")

    def _tell_play(self, last: Update | None, update: Update) -> None:
        if last is None or last.deal != update.deal:
            self.viewer = self.viewer if len(update.mine) == 1 else None
            self._lines_told = 0
            self._say(f"{describe_table(update)}. {tell_players(update)}")
        view = update.views[self.viewer]
        voice = voice_for(view)
        # When the keyboard is about to change hands, the next player must not read a drawn card.
        if len(update.mine) > 1 and view.turn != self.viewer:
            view = update.views[None]
        lines = move_log(view, voice, update.draw)
        if last is None and update.missed:
            self._say(f"{welcome_back(update)} The story so far:".strip())
            self._lines_told = since_last_move(lines, self.viewer) or max(0, len(lines) - 10)
        if last and last.takebacks != update.takebacks:
            self._say("The move is taken back.")
        self._say(*(line.text for line in lines[self._lines_told :]))
        self._lines_told = len(lines)

    async def _tell_result(self, update: Update, view: View) -> None:
        view = update.views[None] if len(update.mine) > 1 else view
        voice = voice_for(view)
        self._say("Game over.", *tell_scores(view, update.match), turning_point(view, voice))
        self._say(match_news(update.match, voice))
        if update.occasion and update.mine:
            with suppress(StorageError):  # the table has said that nothing is saved
                await self._tell_occasion(update)
        else:
            self._say(occasions.tonight_line(update), occasions.upcoming_line(update))
        self._offer_name(update)
        self._tell_way_on(update)

    async def _tell_occasion(self, update: Update) -> None:
        self._say(occasions.ladder_news(update))
        streak = (await self._session.daily_standing()).streak
        if share := occasions.daily_share(update, streak):
            self._say(occasions.daily_verdict(update, streak), "To share:", *share)
            self._say("board tells how others did today." if update.code else "")

    def _offer_name(self, update: Update) -> None:
        settings = self._session.settings
        chosen = update.code is None and settings.name != DEFAULT_NAME
        if len(update.mine) == 1 and not (settings.name_offered or chosen):
            self._session.remember(name_offered=True)
            self._say(f"Your scores are kept as {settings.name}. To change that, type: name Ann")

    def _tell_way_on(self, update: Update) -> None:
        if update.may_change:
            self._say("change picks another game, as in change --game split.")
        if update.mine or not update.people:
            label = occasions.next_label(update)
            article = "the" if label.startswith("next") else "a"
            way = f"to {label}" if label == "try again" else f"for {article} {label}"
            self._say(f"Type n {way}, or quit.")


def _choices(update: Update) -> tuple[object, ...]:
    return describe_table(update), [seat.level for seat in update.seats]
