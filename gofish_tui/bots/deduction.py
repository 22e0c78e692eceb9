"""What the public history proves about each hand.

A hand is the cards that it has shown, and a row of hidden cards, each with the set of ranks that
it could still be. Ranks are numbered by their place in ``RANKS``, and a set of them is a bit mask.
"""

from gofish_tui.engine import RANKS, Asked, Booked, Dealt, Drew, Event, PassedOver, Rules, Showed

PLACE = {rank: place for place, rank in enumerate(RANKS)}


class Hand:
    """One hand as the whole table knows it."""

    def __init__(self, ranks: int) -> None:
        #: Copies surely held, by rank, and the set of ranks with any.
        self.shown = [0] * ranks
        self.shown_ranks = 0
        #: What each other card could be, oldest first.
        self.hidden: list[int] = []
        #: The same, if this player never passes up a card that they know of. Only a guess.
        self.presumed: list[int] = []
        #: How often they have been seen to pass one up. The first time ends the presumption.
        self.lapses = 0
        #: How many of their asks everyone knew would hit, and how many would miss.
        self.takes = self.blunders = 0
        #: How many were not sure to hit, and how many of those were for a rank already shown.
        self.guesses = self.repeats = 0
        #: Whether they have ever drawn in place of asking.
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
        """No hidden card is of these ranks."""
        keep = ~ranks
        self.hidden = [card & keep for card in self.hidden]
        self.presumed = [card & keep for card in self.presumed]

    def reveal(self, rank: int, copies: int) -> None:
        """The hand holds at least this many of the rank."""
        while self.shown[rank] < copies:
            _take_out(self.hidden, 1 << rank)
            if not _take_out(self.presumed, 1 << rank):
                self._lapse()
            self.add(rank, 1)

    def reveal_newest(self, rank: int) -> None:
        self.hidden.pop()
        self.presumed.pop()
        self.add(rank, 1)

    def rule_out_newest(self, rank: int) -> None:
        self.hidden[-1] &= ~(1 << rank)
        self.presumed[-1] &= ~(1 << rank)

    def pass_up(self, ranks: int) -> None:
        """The player left these ranks with others who were known to hold them."""
        if ranks & self.shown_ranks:
            self._lapse()
        elif not self.lapses:
            self.presumed = [card & ~ranks for card in self.presumed]

    def _lapse(self) -> None:
        self.lapses += 1
        self.presumed = self.hidden.copy()


def _take_out(cards: list[int], rank_bit: int) -> bool:
    """Remove one card of a rank, not knowing which it was. False if none could be."""
    for place, oldest in enumerate(cards):
        if oldest & rank_bit:
            # Had it been a later card, that one's place now stands for the oldest. Older cards
            # nearly always have the smaller sets, so widening the later ones seldom loses a fact.
            cards[place:] = [
                card | oldest if card & rank_bit else card for card in cards[place + 1 :]
            ]
            return True
    return False


class Deduction:
    """Follows a deal event by event. What it holds is true after each one, even in mid-move."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.hands = [Hand(len(rules.ranks)) for _ in range(players)]
        #: Copies of each rank that are not in a book, and the ranks that can still make one.
        self.unlaid = [rules.copies(rank) for rank in rules.ranks]
        self._every_rank = self.live_ranks = (1 << len(rules.ranks)) - 1
        #: The hands that have gained cards and may yet lay a book with them.
        self.unsettled: list[Hand] = []
        self._asked = 0
        #: A single draw that has been neither shown nor laid.
        self._drawn: Drew | None = None

    def see(self, event: Event) -> None:
        if isinstance(event, Asked):
            self._see_ask(event)
        elif isinstance(event, Drew):
            self._see_draw(event)
        elif isinstance(event, Booked):
            self._see_book(event)
        elif isinstance(event, Showed):
            self.hands[event.seat].reveal_newest(PLACE[event.card[0]])
            self._drawn = None
        elif isinstance(event, Dealt):
            for hand in self.hands:
                hand.draw(event.each, self._every_rank)
            self.unsettled = self.hands.copy()
        else:
            self._settle()
            if isinstance(event, PassedOver) and event.reason == "dead cards":
                self.hands[event.seat].rule_out(self.live_ranks)

    def _see_ask(self, ask: Asked) -> None:
        self._settle()
        asker = self.hands[ask.seat]
        target = self.hands[ask.target]
        rank = self._asked = PLACE[ask.rank]
        if target.shown[rank]:
            asker.takes += 1
        else:
            asker.pass_up(self._on_offer(asker) & ~(1 << rank))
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
        self._settle()
        hand = self.hands[draw.seat]
        if draw.reason == "choice":
            hand.pass_up(self._on_offer(hand))
            hand.chose_to_draw = True
        hand.draw(draw.count, self._every_rank)
        self.unsettled.append(hand)
        self._drawn = draw if draw.count == 1 else None

    def _see_book(self, book: Booked) -> None:
        hand = self.hands[book.seat]
        rank = PLACE[book.rank]
        size = len(book.cards)
        if self._drawn:  # the card drawn made this book, so there is none over
            hand.reveal_newest(rank)
        hand.reveal(rank, size)
        if self._drawn:
            hand.rule_out(1 << rank)
        self._drawn = None
        hand.add(rank, -size)
        self.unlaid[rank] -= size
        if self.unlaid[rank] < size:
            self.live_ranks &= ~(1 << rank)

    def _settle(self) -> None:
        """Learn from what did not happen: no card was shown, and no more books were laid."""
        drawn = self._drawn
        self._drawn = None
        if drawn and drawn.reason == "miss" and self.rules.lucky_draw == "match":
            self.hands[drawn.seat].rule_out_newest(self._asked)
        one_short = self.rules.book_size - 1
        while self.unsettled:
            hand = self.unsettled.pop()
            if one_short in hand.shown:
                hand.rule_out(sum(1 << r for r, n in enumerate(hand.shown) if n == one_short))

    def _on_offer(self, asker: Hand) -> int:
        ranks = 0
        for hand in self.hands:
            if hand is not asker:
                ranks |= hand.shown_ranks
        return ranks & self.live_ranks
