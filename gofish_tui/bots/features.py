"""Turns a position into the neural network's inputs, each roughly between -1 and 1.

A move's inputs come in three parts: the table, the rank asked for, and the ask itself. The names in
the ``..._FEATURES`` constants label the rows of the weights files, in the order in which the
functions here return the values.
"""

from dataclasses import dataclass
from math import fsum

from gofish_tui.engine import JOKER, Ask, Move, View

from .deduction import RANK_INDEX, Deduction
from .odds import Odds

TABLE_FEATURES = """
    constant stock stock_running_out no_stock three_players five_players hand_size ranks_held
    ranks_shown ranks_one_short shown_one_short score lead best_rival_score rivals_lapses
    best_chance best_chance_at_shown_rank lucky_match never_lucky asked_goes_next large_refill
    bonus_points rivals_care rivals_blunders rivals_repeats rivals_ranks_shown rivals_hidden
    draws_last draws_last_soon last_card rivals_never_draw
""".split()  # noqa: SIM905
RANK_FEATURES = """
    hold_one hold_two hold_three new_rank holding_back one_shown_elsewhere two_shown_elsewhere
    all_placed one_unseen hidden_with_rivals none_hidden_with_rivals none_in_stock top_of_stock
    best_chance_at_rank shown_by_two half_laid half_laid_here joker suspected_here
""".split()  # noqa: SIM905
ASK_FEATURES = """
    draw chance sure hopeless copies_expected makes_book none_with_the_rest new_rank_by_chance
    hit_and_safe shown_by_the_rest presumed_away target_distance target_is_next target_hand
    target_last_cards target_lead target_lapses chance_by_held
""".split()  # noqa: SIM905
FEATURES = (*TABLE_FEATURES, *RANK_FEATURES, *ASK_FEATURES)

_FITTING_PASSES = 4
_RANK_FEATURES_WHEN_DRAWING = [0.0] * len(RANK_FEATURES)
_ASK_FEATURES_WHEN_DRAWING = [1.0] + [0.0] * (len(ASK_FEATURES) - 1)


@dataclass(frozen=True, slots=True)
class PositionFeatures:
    #: The values of ``TABLE_FEATURES``.
    table: list[float]
    #: A row of ``RANK_FEATURES`` for each rank that can be asked for, plus one row for drawing if
    #: that is legal.
    rank_features: list[list[float]]
    #: For each move, the index of its row in ``rank_features``.
    rank_of_move: list[int]
    #: A row of ``ASK_FEATURES`` for each move.
    moves: list[list[float]]


def position_features(view: View, deduction: Deduction, moves: list[Move]) -> PositionFeatures:
    position = _FeatureBuilder(view, deduction)
    rows: dict[int, int] = {}
    ranks: list[list[float]] = []
    rank_of_move: list[int] = []
    asks: list[list[float]] = []
    for move in moves:
        rank = RANK_INDEX[move.rank] if isinstance(move, Ask) else -1
        if rank not in rows:
            rows[rank] = len(ranks)
            ranks.append(position.rank(rank) if rank >= 0 else _RANK_FEATURES_WHEN_DRAWING)
        rank_of_move.append(rows[rank])
        asks.append(
            position.ask_features(move.target, rank)
            if isinstance(move, Ask)
            else _ASK_FEATURES_WHEN_DRAWING
        )
    return PositionFeatures(position.table(), ranks, rank_of_move, asks)


class _FeatureBuilder:
    def __init__(self, view: View, deduction: Deduction) -> None:
        assert view.seat is not None
        self._view = view
        self._seat = view.seat
        self._deduction = deduction
        self._hands = deduction.hands
        self._own = deduction.hands[view.seat]
        self._odds = odds = Odds(view, deduction, presume=True, passes=_FITTING_PASSES)
        self._rivals = rivals = view.opponents
        self._live = [
            rank for rank, held in enumerate(odds.held) if held and deduction.live_ranks >> rank & 1
        ]
        #: These four dicts are keyed by the ranks that the bot holds. ``_hidden`` is each seat's
        #: chance of holding a hidden copy, ``_expected`` is the opponents' expected number of
        #: hidden copies, and ``_shown`` is how many copies opponents have shown. ``_best`` is the
        #: best chance of a hit.
        self._hidden: dict[int, list[float]] = {}
        self._expected: dict[int, float] = {}
        self._shown: dict[int, int] = {}
        self._best: dict[int, float] = {}
        for rank in self._live:
            chances = [0.0] * len(self._hands)
            expected = 0.0
            shown = 0
            for seat in rivals:
                chances[seat] = odds.hidden_chance(seat, rank)
                expected += odds.expected[seat][rank]
                shown += self._hands[seat].shown[rank]
            self._hidden[rank] = chances
            self._expected[rank] = expected
            self._shown[rank] = shown
            self._best[rank] = 1.0 if shown else max(chances)
        self._possible = [hand.possible_ranks for hand in self._hands]
        self._targets = {
            seat: self._target_features(seat, step) for step, seat in enumerate(rivals)
        }

    def table(self) -> list[float]:
        view = self._view
        rules = self._view.rules
        held = self._odds.held
        one_short = [rank for rank in self._live if held[rank] == rules.book_size - 1]
        shown = [rank for rank in self._live if self._own.shown[rank]]
        score = view.scores[self._seat]
        rival = max([view.scores[seat] for seat in self._rivals])
        rivals = [self._hands[seat] for seat in self._rivals]
        goal = rules.books_to_win or rules.total_books / 2
        # Whether this seat would draw the stock's last card, if one card were drawn on every turn.
        # With two players, the player who does not draw it takes all the remaining books.
        draws_last = view.stock % len(view.players) == 1
        never_draw = rules.ask_or_draw and not any(hand.chose_to_draw for hand in rivals)
        asks = sum([hand.takes + hand.guesses for hand in rivals])
        return [
            1.0,
            view.stock / 30,
            max(0, 8 - view.stock) / 8,
            float(not view.stock),
            float(len(view.players) == 3),
            float(len(view.players) == 5),
            len(view.hand) / 10,
            len(self._live) / 7,
            len(shown) / 4,
            len(one_short) / 3,
            len([rank for rank in one_short if rank in shown]) / 2,
            score / goal,
            2 * (score - rival) / goal,
            rival / goal,
            fsum([_scale_below_one(hand.lapses) for hand in rivals]) / len(rivals),
            max(self._best.values()),
            max([self._best[rank] for rank in shown], default=0.0),
            float(rules.lucky_draw == "match"),
            float(rules.lucky_draw == "never"),
            float(rules.next_turn == "asked"),
            float(rules.refill > 1),
            float(rules.repeat_bonus),
            fsum([_scale_below_one(hand.takes) for hand in rivals if not hand.lapses])
            / len(rivals),
            fsum([_scale_below_one(hand.blunders) for hand in rivals]) / len(rivals),
            fsum([hand.repeats / (hand.guesses + 1) for hand in rivals]) / len(rivals),
            sum([hand.shown_ranks.bit_count() for hand in rivals]) / len(rivals) / 4,
            sum([len(hand.hidden) for hand in rivals]) / len(rivals) / 6,
            float(draws_last),
            max(0, 16 - view.stock) / 16 if draws_last else 0.0,
            float(view.stock == 1),
            min(max(0, asks - 2), 4) / 2 if never_draw else 0.0,
        ]

    def rank(self, rank: int) -> list[float]:
        view = self._view
        odds = self._odds
        held = odds.held[rank]
        own = self._own.shown[rank]
        elsewhere = self._shown[rank]
        unseen = odds.unseen[rank]
        in_stock = odds.in_stock[rank]
        letter = view.rules.ranks[rank]
        half_laid = self._deduction.unlaid[rank] < view.rules.copies(letter)
        return [
            float(held == 1),
            float(held == 2),
            float(held == 3),
            float(not own),
            float(0 < own < held),
            float(elsewhere == 1),
            float(elsewhere > 1),
            float(not unseen),
            float(unseen == 1),
            self._expected[rank],
            _chance_of_none(self._expected[rank], unseen),
            _chance_of_none(in_stock, unseen),
            min(1.0, 4 * in_stock / view.stock) if view.stock else 0.0,
            self._best[rank],
            float(elsewhere > 1 and all(self._hands[s].shown[rank] < 2 for s in self._rivals)),
            float(half_laid),
            float(half_laid and any(b.rank == letter and b.seat == self._seat for b in view.books)),
            float(letter == JOKER),
            self._cards_that_could_be(rank),
        ]

    def ask_features(self, seat: int, rank: int) -> list[float]:
        odds = self._odds
        shown = self._hands[seat].shown[rank]
        unseen = odds.unseen[rank]
        hidden = self._hidden[rank][seat]
        expected = odds.expected[seat][rank]
        chance = 1.0 if shown else hidden
        needed = self._view.rules.book_size - odds.held[rank] - shown
        if needed > 1:
            makes_book = (expected / unseen) ** needed if unseen >= needed else 0.0
        else:
            makes_book = hidden if needed == 1 else 1.0
        shown_by_the_rest = self._shown[rank] > shown
        safe = (
            0.0 if shown_by_the_rest else _chance_of_none(self._expected[rank] - expected, unseen)
        )
        return [
            0.0,
            chance,
            float(chance > 0.99),
            float(not self._possible[seat] >> rank & 1),
            (shown + expected) / 2,
            makes_book,
            safe,
            0.0 if self._own.shown[rank] else chance,
            chance * safe,
            float(shown_by_the_rest),
            self._copies_if_careless(seat, rank),
            *self._targets[seat],
            chance * odds.held[rank] / 2,
        ]

    def _target_features(self, seat: int, step: int) -> list[float]:
        view = self._view
        size = view.hand_sizes[seat]
        return [
            step / 3,
            float(step == 0),
            size / 10,
            1 / size if size else 0.0,
            (view.scores[seat] - view.scores[self._seat]) / 4,
            _scale_below_one(self._hands[seat].lapses),
        ]

    def _copies_if_careless(self, seat: int, rank: int) -> float:
        """Estimate how many more cards of this rank the seat holds if it plays carelessly.

        A careless player does not always ask for a card that an opponent is known to hold.
        """
        hand = self._hands[seat]
        unseen = self._odds.unseen
        bit = 1 << rank
        if hand.lapses or not unseen[rank]:
            return 0.0
        cards = sum([card & bit for card in hand.hidden]) - sum([c & bit for c in hand.presumed])
        return 2 * (cards >> rank) * unseen[rank] / sum(unseen)

    def _cards_that_could_be(self, rank: int) -> float:
        """Return a scaled count of this seat's hidden cards that rivals think could be the rank."""
        bit = 1 << rank
        return len([card for card in self._own.hidden if card & bit]) / 6


def _chance_of_none(expected: float, copies: int) -> float:
    """Return the chance that a hand or the stock has no card of a rank.

    The rank has ``copies`` unseen cards, and on average ``expected`` of them are there.
    """
    return max(0.0, 1 - expected / copies) ** copies if copies else 1.0


def _scale_below_one(count: int) -> float:
    return count / (count + 1)
