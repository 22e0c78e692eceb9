"""Deduces what the public history proves about each hand.

A hand is modelled as the cards that it has shown, and a list of hidden cards, each with the set of
ranks that it could still be. A rank is its index in ``RANKS``, and a set of ranks is a bit mask.
"""

from gofish_tui.engine import RANKS, Asked, Booked, Dealt, Drew, Event, PassedOver, Rules, Showed

RANK_INDEX = {rank: place for place, rank in enumerate(RANKS)}


class Hand:
    """What all the players know about one hand."""

    def __init__(self, ranks: int) -> None:
        #: ``shown`` is how many copies of each rank the hand is sure to hold. ``shown_ranks`` is a
        #: mask of the ranks for which that count is above 0.
        self.shown = [0] * ranks
        self.shown_ranks = 0
        #: For each hidden card, oldest first, a mask of the ranks that it could be.
        self.hidden: list[int] = []
        #: Like ``hidden``, but assuming that the player always asks for a card that they know an
        #: opponent holds.
        self.presumed: list[int] = []
        #: How many times the player knew that an opponent held a card, but did not ask for it.
        #: After the first time, ``presumed`` no longer assumes that the player always asks for such
        #: cards.
        self.lapses = 0
        #: How many times the player asked for a card when everyone knew that it would hit
        #: (``takes``), or that it would miss (``blunders``).
        self.takes = self.blunders = 0
        #: ``guesses`` counts the player's asks that were not sure to hit. ``repeats`` counts the
        #: guesses for a rank that the player had already shown.
        self.guesses = self.repeats = 0
        #: Whether the player has ever chosen to draw instead of asking.
        self.chose_to_draw = False

    @property
    def possible_ranks(self) -> int:
        ranks = self.shown_ranks
        for card in self.hidden:
            ranks |= card
        return ranks

    def draw(self, count: int, ranks: int) -> None:
        self.hidden += [ranks] * count
        self.presumed += [ranks] * count

    def add(self, rank: int, copies: int) -> None:
        self.shown[rank] += copies
        if self.shown[rank]:
            self.shown_ranks |= 1 << rank
        else:
            self.shown_ranks &= ~(1 << rank)

    def rule_out(self, ranks: int) -> None:
        """Record that no hidden card is of any of these ranks."""
        keep = ~ranks
        self.hidden = [card & keep for card in self.hidden]
        self.presumed = [card & keep for card in self.presumed]

    def reveal(self, rank: int, copies: int) -> None:
        """Record that the hand holds at least this many copies of the rank."""
        while self.shown[rank] < copies:
            _remove_candidate(self.hidden, 1 << rank)
            if not _remove_candidate(self.presumed, 1 << rank):
                self._note_lapse()
            self.add(rank, 1)

    def reveal_newest(self, rank: int) -> None:
        self.hidden.pop()
        self.presumed.pop()
        self.add(rank, 1)

    def rule_out_newest(self, rank: int) -> None:
        self.hidden[-1] &= ~(1 << rank)
        self.presumed[-1] &= ~(1 << rank)

    def note_sure_asks_skipped(self, ranks: int) -> None:
        """Record that the player passed up asking for ranks that others were known to hold."""
        if ranks & self.shown_ranks:
            self._note_lapse()
        elif not self.lapses:
            self.presumed = [card & ~ranks for card in self.presumed]

    def _note_lapse(self) -> None:
        self.lapses += 1
        self.presumed = self.hidden.copy()


def _remove_candidate(cards: list[int], rank_bit: int) -> bool:
    """Remove one hidden card that could be of the rank. Return False if there is none."""
    for place, oldest in enumerate(cards):
        if oldest & rank_bit:
            # The card revealed may really have been a later candidate, and not this oldest one. To
            # allow for that, each later candidate also takes on the oldest one's possible ranks.
            # This seldom loses a fact, since older cards nearly always have fewer possible ranks.
            cards[place:] = [
                card | oldest if card & rank_bit else card for card in cards[place + 1 :]
            ]
            return True
    return False


class Deduction:
    """Follows a deal event by event, and keeps what is publicly known about each hand."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.hands = [Hand(len(rules.ranks)) for _ in range(players)]
        #: ``unlaid`` is how many copies of each rank are not yet in a book. ``live_ranks`` is a
        #: mask of the ranks that can still make a book.
        self.unlaid = [rules.copies(rank) for rank in rules.ranks]
        self._every_rank = self.live_ranks = (1 << len(rules.ranks)) - 1
        #: The hands that have gained cards and may yet lay a book with them.
        self.unsettled: list[Hand] = []
        self._asked = 0
        #: The latest draw of a single card, kept until it is known whether the player shows that
        #: card, lays it in a book or keeps it.
        self._drawn: Drew | None = None

    def see(self, event: Event) -> None:
        if isinstance(event, Asked):
            self._see_ask(event)
        elif isinstance(event, Drew):
            self._see_draw(event)
        elif isinstance(event, Booked):
            self._see_book(event)
        elif isinstance(event, Showed):
            self.hands[event.seat].reveal_newest(RANK_INDEX[event.card[0]])
            self._drawn = None
        elif isinstance(event, Dealt):
            for hand in self.hands:
                hand.draw(event.each, self._every_rank)
            self.unsettled = self.hands.copy()
        else:
            self._note_end_of_move()
            if isinstance(event, PassedOver) and event.reason == "dead cards":
                self.hands[event.seat].rule_out(self.live_ranks)

    def _see_ask(self, ask: Asked) -> None:
        self._note_end_of_move()
        asker = self.hands[ask.seat]
        target = self.hands[ask.target]
        rank = self._asked = RANK_INDEX[ask.rank]
        if target.shown[rank]:
            asker.takes += 1
        else:
            asker.note_sure_asks_skipped(self._ranks_shown_by_others(asker) & ~(1 << rank))
            asker.blunders += not target.possible_ranks >> rank & 1
            asker.guesses += 1
            asker.repeats += asker.shown[rank] > 0
        asker.reveal(rank, 1)
        if asker.shown[rank] == self.rules.book_size - 1:
            asker.rule_out(1 << rank)
        if ask.got:
            target.reveal(rank, ask.got)
            target.add(rank, -ask.got)
            asker.add(rank, ask.got)
            self.unsettled.append(asker)
        target.rule_out(1 << rank)

    def _see_draw(self, draw: Drew) -> None:
        self._note_end_of_move()
        hand = self.hands[draw.seat]
        if draw.reason == "choice":
            hand.note_sure_asks_skipped(self._ranks_shown_by_others(hand))
            hand.chose_to_draw = True
        hand.draw(draw.count, self._every_rank)
        self.unsettled.append(hand)
        self._drawn = draw if draw.count == 1 else None

    def _see_book(self, book: Booked) -> None:
        hand = self.hands[book.seat]
        rank = RANK_INDEX[book.rank]
        size = len(book.cards)
        if self._drawn:  # the drawn card completed this book, so the hand has no more of this rank
            hand.reveal_newest(rank)
        hand.reveal(rank, size)
        if self._drawn:
            hand.rule_out(1 << rank)
        self._drawn = None
        hand.add(rank, -size)
        self.unlaid[rank] -= size
        if self.unlaid[rank] < size:
            self.live_ranks &= ~(1 << rank)

    def _note_end_of_move(self) -> None:
        """After a move, rule out hidden cards that the rules would have forced into view.

        For example, a player cannot be hiding the card that would complete a book.
        """
        drawn = self._drawn
        self._drawn = None
        if drawn and drawn.reason == "miss" and self.rules.lucky_draw == "match":
            self.hands[drawn.seat].rule_out_newest(self._asked)
        one_short = self.rules.book_size - 1
        while self.unsettled:
            hand = self.unsettled.pop()
            if one_short in hand.shown:
                hand.rule_out(sum(1 << r for r, n in enumerate(hand.shown) if n == one_short))

    def _ranks_shown_by_others(self, asker: Hand) -> int:
        ranks = 0
        for hand in self.hands:
            if hand is not asker:
                ranks |= hand.shown_ranks
        return ranks & self.live_ranks
