"""Chooses players' expressions and remarks from public events only, so they reveal no cards."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_tui.cardplay.phrases import number_in_words
from gofish_tui.engine import Asked, Booked, Drew, Ended, Event, Rules, Showed, is_decision
from gofish_tui.words.banter import Cue, remark
from gofish_tui.words.phrases import Voice

from ...table_kit.speech import Reaction

#: ``BIG_LOSS_CARDS`` is how many cards a player must lose at once to look shocked.
#: ``STREAK_LENGTH`` is how many successful asks in a row make a streak.
BIG_LOSS_CARDS = STREAK_LENGTH = 3


class ReactionMaker(NamedTuple):
    rules: Rules
    voice: Voice
    #: For each seat, the name of the bot whose remarks it uses, or None for no remarks.
    bot_name_by_seat: Sequence[str | None]
    #: The random seed and the deal's number, which make the bots' remarks differ from one game or
    #: deal to the next.
    seed: int
    deal: int

    def react_to_ask(self, history: Sequence[Event], ask: Asked) -> dict[int, Reaction]:
        """Return the asker's reaction while waiting for an answer.

        ``history`` ends before the ask.
        """
        ranks = self.voice.plural(ask.rank)
        count = sum(isinstance(each, Asked) and each.seat == ask.seat for each in history)
        lines = [line.format(ranks=ranks) for line in self._remark(ask.seat, "ask", count)]
        return {ask.seat: Reaction("calm", tuple(lines))}

    def react_to_latest_move(self, history: Sequence[Event], stock: int) -> dict[int, Reaction]:
        """Return each seat's reaction to the latest move in ``history``."""
        if history and isinstance(end := history[-1], Ended):
            return {
                seat: self.react_to_result(seat, end.winners)
                for seat in range(len(self.bot_name_by_seat))
            }
        at = next((n for n in reversed(range(len(history))) if is_decision(history[n])), None)
        if at is None:
            return {}
        move = history[at]
        before = history[:at]
        since = history[at + 1 :]
        reactions = (
            self._react_to_answer(before, move, since, stock) if isinstance(move, Asked) else {}
        )
        for book in (event for event in since if isinstance(event, Booked)):
            count = sum(isinstance(each, Booked) and each.seat == book.seat for each in before)
            reactions[book.seat] = Reaction("glad", self._remark(book.seat, "book", count))
        return reactions

    def _react_to_answer(
        self, before: Sequence[Event], ask: Asked, since: Sequence[Event], stock: int
    ) -> dict[int, Reaction]:
        asks = [each for each in before if isinstance(each, Asked)]
        own = [each for each in asks if each.seat == ask.seat]
        question = self.react_to_ask(before, ask)[ask.seat].words
        if ask.got:
            robbed = sum(each.target == ask.target and each.got > 0 for each in asks)
            reply = (
                *self._remark(ask.target, "robbed", robbed),
                f"Yes, {number_in_words(ask.got)}.",
                "Yes.",
            )
            run = next((n for n, each in enumerate(reversed(own)) if not each.got), len(own)) + 1
            boast = self._remark(ask.seat, "streak", len(own)) if run % STREAK_LENGTH == 0 else ()
            return {
                ask.seat: Reaction("glad", (*boast, *question)),
                ask.target: Reaction("shocked" if ask.got >= BIG_LOSS_CARDS else "glum", reply),
            }
        may_fish = stock or any(isinstance(each, Drew) and each.reason == "miss" for each in since)
        answer = Reaction(
            "glad", ("Go fish!" if may_fish and not self.rules.ask_or_draw else "No.",)
        )
        if any(isinstance(event, Showed) for event in since):
            return {ask.seat: Reaction("glad", ("Caught one!",)), ask.target: Reaction("shocked")}
        # While the asker draws, their speech bubble keeps the question. Afterwards it may show a
        # remark about the miss.
        settled = any(not isinstance(event, Drew) for event in since)
        sigh = self._remark(ask.seat, "miss", sum(not each.got for each in own)) if settled else ()
        return {ask.seat: Reaction("glum", (*sigh, *question)), ask.target: answer}

    def react_to_result(self, seat: int, winners: Sequence[int]) -> Reaction:
        won = seat in winners
        return Reaction("glad" if won else "glum", self._remark(seat, "win" if won else "lose", 0))

    def _remark(self, seat: int, cue: Cue, count: int) -> tuple[str, ...]:
        bot = self.bot_name_by_seat[seat]
        return (remark(bot, cue, count + self.deal, self.seed),) if bot else ()
