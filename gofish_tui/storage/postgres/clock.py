"""The time that all servers agree on, which comes from the database's clock.

Turn clocks need a time that never jumps, and PostgreSQL has none. So the ``clock`` table's one row
holds ``skew``, an offset to add to the database's time, and ``checked``, when a server last
verified the offset. Servers check about once a second. If the last check seems to be in the future
or long past, then either the database's clock was changed or no server could check, and the offset
is recomputed.
"""

from time import monotonic
from typing import NamedTuple

from ..database import MIN_CLOCK_JUMP_SECONDS, Connection

#: The database's time is ignored if the query took longer than this, since it is then too
#: imprecise.
_MAX_ROUND_TRIP_SECONDS = 0.25
#: The minimum time between writes to the ``clock`` row, across all servers.
_MIN_WRITE_INTERVAL_SECONDS = 0.5

_SELECT_CLOCK = "SELECT extract(epoch FROM clock_timestamp())::float8, checked, skew FROM clock"
_UPDATE_CLOCK = "UPDATE clock SET checked = :now, skew = :skew WHERE checked = :checked"


class ClockReading(NamedTuple):
    #: The database's time minus this process's monotonic time.
    offset: float
    skew: float


def read_clock(database: Connection, last: ClockReading | None, longest_gap: float) -> ClockReading:
    """Read the database's clock, and adjust ``skew`` to cancel any jump in that clock.

    ``longest_gap`` is the most seconds that can pass between checks while any server is running.
    """
    asked = monotonic()
    now, checked, skew = database.execute(_SELECT_CLOCK).fetchone()
    answered = monotonic()
    if last and answered - asked > _MAX_ROUND_TRIP_SECONDS:
        return last
    offset = now - (asked + answered) / 2
    if not -MIN_CLOCK_JUMP_SECONDS < now - checked < longest_gap:
        # The database's clock has jumped, so choose a skew that keeps its time plus the skew
        # continuous. A server that has just started has no earlier reading, so it can only keep
        # that sum from running backward.
        wanted = last.offset + last.skew - offset if last else skew + max(checked - now, 0)
        skew = wanted if abs(wanted - skew) > MIN_CLOCK_JUMP_SECONDS else skew
    if abs(now - checked) > _MIN_WRITE_INTERVAL_SECONDS:
        database.execute(_UPDATE_CLOCK, {"now": now, "skew": skew, "checked": checked})
    return ClockReading(offset, skew)
