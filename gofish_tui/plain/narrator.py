"""Turns a table model's events into line mode's sentences."""

from gofish_tui.cardplay.log import last_move_index
from gofish_tui.cardplay.phrases import listed
from gofish_tui.model import events
from gofish_tui.tables.values.history import Unrated
from gofish_tui.tables.values.link import Update
from gofish_tui.words import occasions
from gofish_tui.words.reports import (
    describe_setup,
    describe_table,
    seat_request_label,
    seat_wait_note,
    should_offer_stand_in_bot,
    welcome_back_message,
)
from gofish_tui.words.stakes import unexpected_rating_note

from .comings import tell_arrivals_and_departures
from .console import Console
from .describe_table import tell_invitation, tell_players
from .game_lines import LineGame


class Narrator:
    def __init__(self, game: LineGame, console: Console) -> None:
        self._game = game
        self._model = game.model
        self._session = game.model.session
        self._say = console.say
        self._console = console
        self._log_lines_told = 0
        self._last_chat_number_told = 0

    async def tell(self, event: events.TableEvent) -> None:
        model = self._model
        match event:
            case events.TableUpdated(last, update):
                self._tell_changes(last, update)
            case events.PrivateNoticeGiven(text) | events.HelpTaken(text):
                self._say(text)
            case events.TableClosed(reason):
                self._say(f"{reason}.")
            case events.HandoverBegan(seat):
                self._say(f"Pass the keyboard to {model.voice.names[seat]}, then press Enter.")
            case events.HandoverEnded():
                lines = model.log_lines(model.view)
                self._say(*(line.text for line in lines[last_move_index(lines, model.viewer) :]))
            case events.OwnTurnBegan():
                self._prompt_for_move()
            case events.OtherTurnBegan(seat):
                self._say(f"Waiting for {model.voice.names[seat]}.")
            case events.DealEnded():
                await self._tell_result()

    def _tell_changes(self, last: Update | None, update: Update) -> None:
        if (
            update.own_seats
            and not (last and last.own_seats)
            and (code := self._session.rejoin_code)
        ):
            way_back = self._session.join_command(code)
            self._say(f"Your rejoin code is {code}. To come back: {way_back}")
        if last:
            # If this player can grant a request for a seat, skip its notice. A later line announces
            # the request and says how to answer.
            is_told_below = update.seat_request not in (None, last.seat_request)
            self._say(
                update.notice[1] if update.notice != last.notice and not is_told_below else ""
            )
            self._say(*tell_arrivals_and_departures(last, update))
        if update.views:
            self._tell_new_moves(last, update)
        else:
            self._tell_waiting_room(last, update)
        self._tell_notes_and_chat(last, update)
        upcoming = occasions.next_game_line(update)
        if last and last.position == update.position and upcoming != occasions.next_game_line(last):
            self._say(upcoming)
            # Choosing a different game clears everyone's ready status, so say again how to start
            # the next deal.
            if not last.waiting and not update.waiting and update.notice != last.notice:
                self._tell_how_to_play_on(update)

    def _prompt_for_move(self) -> None:
        game = self._game
        self._say(game.describe_table(), game.describe_hand(), f"Your turn. {game.how_to_move()}")

    def _tell_waiting_room(self, last: Update | None, update: Update) -> None:
        if last is None and update.code:
            self._say(f"Waiting for players at table {update.code}: {describe_table(update)}.")
            self._say(tell_players(update), *tell_invitation(self._session, update.code))
            if update.own_seats:
                self._say("To change how others see you, type name or portrait.")
        elif last and update.next_setup and _visible_setup(last) != _visible_setup(update):
            self._say(f"The game is now {describe_setup(update.next_setup)}.", tell_players(update))

    def _tell_notes_and_chat(self, last: Update | None, update: Update) -> None:
        note = seat_wait_note(update)
        answer = seat_request_label(update)
        if (note, answer) != (last and (seat_wait_note(last), seat_request_label(last))):
            self._say(note, answer and f"Type add to {answer}.")
            if update.waiting and update.views and not update.claimed_seat:
                self._say("If you had a seat on another device, type seat and your name.")
        has_new_hand = last and last.deal == update.deal and update.own_seats and not last.own_seats
        if has_new_hand and update.views and update.views[None].turn not in update.own_seats:
            self._say(self._game.describe_hand())
        if update.paused_by and not (last and last.paused_by and last.deal == update.deal):
            self._say(f"The game is paused.{' Type pause to go on.' if update.own_seats else ''}")
        if should_offer_stand_in_bot(update) and not (last and should_offer_stand_in_bot(last)):
            away = listed([seat.name for seat in update.seats if seat.presence == "away"])
            self._say(f"The table waits for {away}. To have a bot play meanwhile, type cover.")
        if update.may("start") and not (last and last.may("start")):
            is_full = all(seat.presence != "open" for seat in update.seats)
            what = "deal without waiting" if is_full else "fill the open seats with bots"
            self._say(f"Type start to {what}.")
        for line in update.chat or ():
            if line.number > self._last_chat_number_told:
                self._say(f'{line.name} says: "{line.text}"')
                self._last_chat_number_told = line.number
        if update.warning and not (last and last.warning):
            self._say(f"Not saved. {update.warning}.")

    def _tell_new_moves(self, last: Update | None, update: Update) -> None:
        if last is None or last.deal != update.deal:
            self._log_lines_told = 0
            self._say(f"{describe_table(update)}. {tell_players(update)}")
            self._say(unexpected_rating_note(update))
            if update.unrated is Unrated.RATED_DEAL_ELSEWHERE:
                self._say("To go back to that one, type rated.")
        elif self._model.board.passes_keyboard and self._model.viewer is not None:
            self._console.scroll_text_off_screen()
        lines = self._model.log_lines(self._model.view_for_log)
        if last is None and update.missed_events:
            self._say(f"{welcome_back_message(update)} The story so far:".strip())
            self._log_lines_told = last_move_index(lines, self._model.viewer) or max(
                0, len(lines) - 10
            )
        self._say(*(line.text for line in lines[self._log_lines_told :]))
        self._log_lines_told = len(lines)

    async def _tell_result(self) -> None:
        model = self._model
        await model.read_summary()
        update = model.update
        outcome = model.outcome
        self._say("Game over.", *self._game.describe_scores())
        self._say(outcome.headline if update.match.target else "", *outcome.news)
        if model.share_text:
            self._say("To share:", model.share_text)
            self._say(
                "today tells the board and your recent days, and par a typical game by the expert."
                if update.occasion and update.occasion.kind == "daily"
                else ""
            )
        if model.should_ask_for_name:
            self._say("To put your name to this result, type name and then your name.")
        self._tell_how_to_play_on(update)

    def _tell_how_to_play_on(self, update: Update) -> None:
        if update.may("change_setup"):
            self._say("change picks another game, as in change --game split.")
        if update.may("next_deal") and not update.waiting:
            label = occasions.next_deal_label(update)
            article = "the" if label.startswith("next") else "a"
            way = f"to {label}" if label == "try again" else f"for {article} {label}"
            self._say(f"Type n {way}, or quit.")


def _visible_setup(update: Update) -> tuple[object, ...]:
    return describe_table(update), [seat.level for seat in update.seats], update.own_seats
