"""How a player has fared against each other person, worked out from their shared deals."""

from gofish_tui.games import are_teammates
from gofish_tui.tables.values.history import PastSeat, Rivalry
from gofish_tui.tables.values.identity import GUEST_PREFIX

from . import results
from .database import Connection

_MAX_DEALS_READ = 5000
_MAX_RIVALS = 20


def rivalries_of(database: Connection, player: str, game: str | None) -> list[Rivalry]:
    found: dict[str, Rivalry] = {}
    for deal in results.past_deals(database, player, results.MULTI_HUMAN_GAME_KEY, _MAX_DEALS_READ):
        own = deal.seat_of(player)
        if own is None or not own.tallied or game not in (None, deal.game):
            continue
        for number, other in enumerate(deal.seats):
            is_rival = not are_teammates(deal.game, deal.seats.index(own), number)
            if is_rival and other.player and other.player != player and other.level is None:
                # Guests get a new id each visit, so they are matched by name. Deals come newest
                # first, so the name that is kept is the latest.
                key = (
                    other.name.casefold() if other.player.startswith(GUEST_PREFIX) else other.player
                )
                before = found.get(key, Rivalry(other.name))
                lead = _ranking_points(own) - _ranking_points(other)
                found[key] = before._replace(
                    ahead=before.ahead + (lead > 0),
                    deals_behind=before.deals_behind + (lead < 0),
                    level=before.level + (lead == 0),
                )
    return sorted(found.values(), key=lambda each: -each.deals)[:_MAX_RIVALS]


def _ranking_points(seat: PastSeat) -> int:
    return -1 if seat.left else seat.points
