"""The time that all servers agree on, which is the database's.

Turn clocks need a time that is never set back or forward, and PostgreSQL has none. So the one
row of ``clock`` holds the ``skew`` to add to its time, and when a server last ``checked`` that.
Servers check every second or so. If the last check seems to be in the future or long past, then
either the time was set or no server could check, and the skew is worked out again.
"""

from time import monotonic
from typing import NamedTuple

from ..database import LEAST_JUMP_SECONDS, Connection

#: A slower answer, as to a process that was frozen, says too little of when it was given.
_PROMPT_SECONDS = 0.25
#: However many servers there are, the row is written no more often.
_WRITE_SECONDS = 0.5

_READ = "SELECT extract(epoch FROM clock_timestamp())::float8, checked, skew FROM clock"
_WRITE = "UPDATE clock SET checked = :now, skew = :skew WHERE checked = :checked"


class Reading(NamedTuple):
    #: The database's time, less this process's monotonic time.
    offset: float
    skew: float


def read_clock(database: Connection, last: Reading | None, longest_gap: float) -> Reading:
    """``longest_gap`` is the most seconds between checks while any server is running."""
    asked = monotonic()
    now, checked, skew = database.execute(_READ).fetchone()
    answered = monotonic()
    if last and answered - asked > _PROMPT_SECONDS:
        return last
    offset = now - (asked + answered) / 2
    if not -LEAST_JUMP_SECONDS < now - checked < longest_gap:
        # One that has just started has nothing to go by, except that time does not run backward.
        wanted = last.offset + last.skew - offset if last else skew + max(checked - now, 0)
        skew = wanted if abs(wanted - skew) > LEAST_JUMP_SECONDS else skew
    if abs(now - checked) > _WRITE_SECONDS:
        database.execute(_WRITE, {"now": now, "skew": skew, "checked": checked})
    return Reading(offset, skew)
