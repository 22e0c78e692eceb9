"""A player's record against each person, worked out from the deals that they shared."""

from gofish_tui.tables.values.history import PastSeat, Rivalry
from gofish_tui.tables.values.identity import GUEST

from . import results
from .database import Connection

_DEALS_READ = 5000
_MOST_LISTED = 20


def of_player(database: Connection, player: str, game: str | None) -> list[Rivalry]:
    found: dict[str, Rivalry] = {}
    for deal in results.past_deals(database, player, results.WITH_PEOPLE, _DEALS_READ):
        own = deal.seat_of(player)
        if own is None or not own.tallied or game not in (None, deal.game):
            continue
        for other in deal.seats:
            if other.player and other.player != player and other.level is None:
                # A guest has a new id each time. The name is the latest, since that comes first.
                key = other.name.casefold() if other.player.startswith(GUEST) else other.player
                before = found.get(key, Rivalry(other.name))
                lead = _standing(own) - _standing(other)
                found[key] = before._replace(
                    ahead=before.ahead + (lead > 0),
                    behind=before.behind + (lead < 0),
                    level=before.level + (lead == 0),
                )
    return sorted(found.values(), key=lambda each: -each.deals)[:_MOST_LISTED]


def _standing(seat: PastSeat) -> int:
    return -1 if seat.left else seat.points
