"""Literature in line mode."""

import asyncio
import re
from collections.abc import Callable, Mapping
from typing import Any

from gofish_tui.cardplay.cards import JOKERS, RANKS, SUITS, Card, rank_label, rank_name
from gofish_tui.cardplay.match import Match
from gofish_tui.cardplay.phrases import SUIT_NAMES, SUIT_SIGNS, listed, shown_names
from gofish_tui.literature.coach import memory, review
from gofish_tui.literature.engine import SETS, CardSet, Game, Move, team_of
from gofish_tui.literature.words import describe
from gofish_tui.literature.words.coaching import tell_memory, tell_review
from gofish_tui.literature.words.move_log import move_log
from gofish_tui.literature.words.phrases import Voice, set_name
from gofish_tui.literature.words.tips import LINE_MODE_TIPS
from gofish_tui.model.events import TableEvent
from gofish_tui.model.literature import LiteratureModel
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.link import Link

from .game_lines import LineGame
from .names import names_matching, read_name, words_in

_FILLER_WORDS = {"ask", "for", "the", "do", "you", "have", "got", "please", "from", "to", "pass"}
_MAX_WORDS_PER_CARD = 3


def _card_spellings() -> dict[tuple[str, ...], Card]:
    """Map each way of typing a card, as a tuple of words, to that card."""
    spellings: dict[tuple[str, ...], Card] = {}
    for rank in RANKS[:-1]:
        for suit in SUITS:
            suit_name = SUIT_NAMES[suit]
            for short in (rank.lower(), rank_label(rank).lower()):
                spellings[(short + suit.lower(),)] = rank + suit
                spellings[(short + SUIT_SIGNS[suit],)] = rank + suit
            for first in (rank.lower(), rank_label(rank).lower(), rank_name(rank)):
                for last in (suit.lower(), suit_name, suit_name[:-1]):
                    spellings[first, last] = rank + suit
                    spellings[first, "of", last] = rank + suit
    for joker, colour in zip(JOKERS, ("red", "black"), strict=True):
        for words in ((joker.lower(),), (colour, "joker"), ("joker", colour)):
            spellings[words] = joker
    return spellings


def _card_set_spellings() -> dict[str, CardSet]:
    spellings = {"8": "8C", "8s": "8C", "eights": "8C", "jokers": "8C"}
    for card_set in SETS:
        name = set_name(card_set)
        half, _, suit = name.partition(" ")
        spellings[name] = card_set
        if card_set != "8C":
            for short in (name[:-1], f"{half} {suit[0]}", half[0] + suit[0], card_set.lower()):
                spellings[short] = card_set
    return spellings


_CARD_SPELLINGS = _card_spellings()
_SET_SPELLINGS = _card_set_spellings()


def read_ask(line: str, voice: Voice) -> tuple[int | None, Card | None]:
    """Return the seat and the card that a line asks for. Either may be None. Raises Refused."""
    words = words_in(line)
    if words[-1:] == ["please"]:
        words.pop()
    card = None
    for length in range(min(_MAX_WORDS_PER_CARD, len(words)), 0, -1):
        if card := _CARD_SPELLINGS.get(tuple(words[-length:])):
            del words[-length:]
            break
        first = next((at for at, word in enumerate(words) if word not in _FILLER_WORDS), 0)
        if card := _CARD_SPELLINGS.get(tuple(words[first : first + length])):
            del words[: first + length]
            break
    seat = voice.you or 0
    name = " ".join(word for word in words if word not in _FILLER_WORDS)
    target = read_name(name or " ".join(words), voice.names, seat) if name or not card else None
    if target is None and name and card:
        raise Refused(f"Nobody here is called {name}")
    if target is None and not card:
        raise Refused(f"I do not understand: {line}. Type a player and a card, such as bo ks.")
    return target, card


def tell_record(record: Mapping[str, Any]) -> list[str]:
    game = Game.from_record(record)
    view = game.view(None)
    voice = Voice(shown_names(game.players), None, spoken=True)
    teams = " against ".join(voice.list_names(team_of(seat)) for seat in (0, 1))
    return [
        f"{game.rules.title}: {teams}.",
        *(line.text for line in move_log(view, voice)),
        "Game over." if game.over else "The record ends here.",
        *describe.tell_scores(view, Match(game.rules, len(game.players)), voice),
    ]


class LineLiterature(LineGame):
    model: LiteratureModel

    def make_model(
        self, session: PlayerSession, link: Link, listener: Callable[[TableEvent], None]
    ) -> LiteratureModel:
        return LiteratureModel(session, link, listener, spoken=True)

    def describe_hand(self) -> str:
        return describe.tell_hand(self.model.view, self.model.voice)

    def describe_table(self) -> str:
        return describe.tell_table(self.model.view, self.model.voice)

    def how_to_move(self) -> str:
        model = self.model
        if model.must_pass:
            return f"You have no cards. Pass to whom? {self._list_choices(model.targets)}."
        if not (model.targets and model.view.askable_cards):
            return "You can only claim. Type claim and a set."
        how = "Type an opponent and a card, or claim and a set."
        is_first = model.session.settings.literature_lessons == 0
        return " ".join([how, *LINE_MODE_TIPS]) if is_first else how

    def move_help(self) -> list[str]:
        return [
            "To ask, type an opponent and a card: bo ks, or ask Bo for the king of spades.",
            "To claim, type claim and a set: claim low spades, claim high hearts or claim eights.",
            "You are then asked who has each card, and to confirm. cancel drops the claim.",
        ]

    def describe_scores(self) -> list[str]:
        return describe.tell_scores(self.model.view, self.model.update.match, self.model.voice)

    def describe_memory(self) -> list[str]:
        return [tell_memory(each, self.model.voice) for each in memory(self.model.view)]

    async def describe_review(self, record: Mapping[str, Any], seat: int) -> list[str]:
        view = Game.from_record(record).view(seat)
        voice = Voice(self.model.board.names, None, spoken=True)
        return tell_review(await asyncio.to_thread(review, view), view, voice)

    def on_other_command(self) -> None:
        """Do nothing, so that a partly entered claim is kept.

        The player may be checking their cards before finishing the claim.
        """

    def cancel_move(self) -> None:
        self.say("No claim was made." if self.model.draft else "No ask was made.")
        self.model.cancel_claim()
        self.model.unpick_card()

    async def handle_answer(self, line: str) -> bool:
        model = self.model
        if model.phase != "turn":
            return False
        draft = model.draft
        if draft is None:
            names = {seat: model.voice.names[seat] for seat in model.targets}
            found = names_matching(line, names) if model.picked_card or model.must_pass else []
            if len(found) == 1:
                await self._ask_or_pass_to(found[0])
            return len(found) == 1
        if draft.claim and line.lower() in ("y", "yes"):
            await self._play_move(draft.claim)
        elif draft.claim and line.lower() in ("n", "no"):
            self.cancel_move()
        elif draft.card_set is None and (card_set := _SET_SPELLINGS.get(" ".join(words_in(line)))):
            model.choose_set(card_set)
            self._ask_next_claim_question()
        elif draft.unplaced and (holder := self._teammate_named(line)) is not None:
            model.assign_holder(draft.unplaced[0], holder)
            self._ask_next_claim_question()
        else:
            return False
        return True

    async def handle_move(self, line: str) -> None:
        self.check_turn()
        model = self.model
        if claimed := re.fullmatch(
            r"(?:claim|declare)\b\s*(?:the )?(.*)", " ".join(words_in(line))
        ):
            self._begin_claim(claimed[1])
        elif model.draft:
            self._ask_next_claim_question()
            self.say("Or type cancel.")
        else:
            target, card = read_ask(line, model.voice)
            if card:
                model.pick_card(card)
            if target is None and len(model.targets) > 1:
                wanted = model.voice.card(card or "")
                self.say(f"Ask whom for {wanted}? {self._list_choices(model.targets)}.")
            else:
                await self._ask_or_pass_to(
                    model.targets[0] if target is None and model.targets else target
                )

    async def _ask_or_pass_to(self, target: int | None) -> None:
        model = self.model
        if target is None:
            raise Refused("No opponent has cards, so you can only claim")
        if not (model.picked_card or model.must_pass):
            raise Refused(f"Type a card too, as in {model.voice.names[target]} ks")
        await self._play_move(model.pick_target(target))

    async def _play_move(self, move: Move) -> None:
        await self.model.play(move)
        if self.model.session.settings.literature_lessons == 0:
            self.model.session.remember(literature_lessons=1)

    def _begin_claim(self, name: str) -> None:
        if not name:
            self.model.begin_claim()
        elif card_set := _SET_SPELLINGS.get(name):
            self.model.choose_set(card_set)
        else:
            raise Refused(f"There is no set called {name}. {self._which_set_question()}")
        self._ask_next_claim_question()

    def _ask_next_claim_question(self) -> None:
        model = self.model
        draft = model.draft
        assert draft
        if claim := draft.claim:
            placing = model.voice.describe_holders(claim.card_set, claim.holders)
            self.say(f"Claim the {set_name(claim.card_set)}: {placing}? Type yes or no.")
        elif draft.card_set is None:
            self.say(self._which_set_question())
        else:
            card = model.voice.card(draft.unplaced[0])
            self.say(f"Who has {card}? {self._list_choices(model.teammates_with_cards)}.")

    def _which_set_question(self) -> str:
        sets = [set_name(each) for each in self.model.view.sets_in_play]
        return f"Claim which set? The {listed(sets, 'or')}."

    def _list_choices(self, seats: tuple[int, ...]) -> str:
        return self.model.voice.list_names(seats, "or")

    def _teammate_named(self, text: str) -> int | None:
        names = self.model.voice.names
        found = names_matching(
            text, {seat: names[seat] for seat in self.model.teammates_with_cards}
        )
        return found[0] if len(found) == 1 else None
