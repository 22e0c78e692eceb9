"""Every deal that fits a view, found by the rules alone and with no code from the deduction."""

from itertools import product

from gofish_tui.literature.engine import SEATS, Asked, cards_of


def placings(view, card_set):
    """Each way that the set can now lie, if hand sizes are ignored."""
    cards = cards_of(card_set)
    asks = [event for event in view.history if isinstance(event, Asked) and event.card in cards]
    others = [seat for seat in SEATS if seat != view.seat]
    choices = []
    for card in cards:
        # A card that has moved was dealt to the first who gave it up.
        givers = [ask.target for ask in asks if ask.card == card and ask.hit]
        unseen = (
            [view.seat] if card in view.dealt_cards else [s for s in others if view.hand_sizes[s]]
        )
        choices.append(givers[:1] or unseen)
    for first_holders in product(*choices):
        where = dict(zip(cards, first_holders, strict=True))
        if all(_replay(ask, where) for ask in asks):
            yield where


def _replay(ask, where):
    is_legal = ask.seat in where.values() and where[ask.card] != ask.seat
    fits = is_legal and ask.hit == (where[ask.card] == ask.target)
    if ask.hit:
        where[ask.card] = ask.seat
    return fits


def count_deals(view):
    """For each card in play, in how many of the deals that fit each seat holds it."""
    by_set = [
        [(where, _sizes(where)) for where in placings(view, each)] for each in view.sets_in_play
    ]
    counts = {}
    for index, options in enumerate(by_set):
        ways = {view.hand_sizes: 1}
        for others in by_set[:index] + by_set[index + 1 :]:
            ways = _take_away(ways, [sizes for _, sizes in others])
        for where, sizes in options:
            for card, seat in where.items():
                counts.setdefault(card, [0] * 6)[seat] += ways.get(sizes, 0)
    return counts


def _sizes(where):
    return tuple(map(list(where.values()).count, SEATS))


def _take_away(ways, options):
    """``ways`` counts the ways to be left with each list of hand sizes."""
    repeats = {sizes: options.count(sizes) for sizes in set(options)}
    after = {}
    for room, count in ways.items():
        for sizes, copies in repeats.items():
            left = tuple(map(int.__sub__, room, sizes))
            if min(left) >= 0:
                after[left] = after.get(left, 0) + count * copies
    return after


def is_small(view):
    """Whether so few cards are unseen that counting is quick."""
    seen = {event.card for event in view.history if isinstance(event, Asked) and event.hit}
    unseen = [set(cards_of(each)) - seen - set(view.hand) for each in view.sets_in_play]
    return max(map(len, unseen)) <= 4 and sum(map(len, unseen)) <= 12
