"""One connection to PostgreSQL: opening it, configuring it, and aborting it if it hangs."""

import re
import socket
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any, Self, TypeAlias

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from gofish_tui.tables.values.errors import StorageError

PsycopgConnection: TypeAlias = psycopg.Connection[tuple[Any, ...]]

#: The deadline for a request. ``statement_timeout`` below is shorter, so that a slow query fails
#: without losing its connection.
QUERY_TIMEOUT_SECONDS = 6.0
#: The deadline for a migration, or for one batch of a transfer.
MIGRATION_TIMEOUT_SECONDS = 60.0

#: Connection parameters that detect a dead connection in about ten seconds. Parameters given in the
#: database URL override these.
_CONNECTION_DEFAULTS: dict[str, Any] = {
    "application_name": "gofish",
    "keepalives_idle": 4,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
}
#: Settings that the queries rely on, whatever the defaults of the database or the role.
_SESSION_SETTINGS = {
    # A statement must see what was committed while it waited for a lock.
    "default_transaction_isolation": "read committed",
    # Times and ratings must be read back exactly as they were written.
    "extra_float_digits": "3",
    # Releases the row locks of a server that freezes in mid-transaction.
    "idle_in_transaction_session_timeout": "3s",
    "idle_session_timeout": "0",
    "lock_timeout": "0",
    "statement_timeout": "5s",
    "transaction_timeout": "0",
}
# The SQL join with ``pg_settings`` skips settings that this version of PostgreSQL lacks.
_APPLY_SETTINGS_SQL = """SELECT set_config(name, wanted, false)
    FROM unnest(%s::text[], %s::text[]) AS ours (name, wanted) JOIN pg_settings USING (name)"""
#: Matches the errors that PostgreSQL and PgBouncer give when they have no free connection.
_NO_FREE_CONNECTION_PATTERN = re.compile(
    "too many (clients|connections)|connection slots|no more connections|query_wait"
)


class NoAnswer(StorageError):
    pass


class NoFreeConnection(StorageError):
    """The database, or a pooler in front of it, has no connection to spare."""


class Session:
    """A ``Connection`` to PostgreSQL. Use it with ``with``, or close it."""

    def __init__(self, driver: PsycopgConnection) -> None:
        self.driver = driver
        self.opened = monotonic()
        # A second handle on the driver's socket, which another thread can safely use.
        self._socket = socket.fromfd(driver.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        self._socket.setblocking(False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def execute(
        self, query: str, values: Mapping[str, Any] | None = None, /
    ) -> psycopg.Cursor[Any]:
        return self.driver.execute(_convert_placeholders(query), values or {})

    @property
    def was_dropped(self) -> bool:
        """Whether the server has closed this idle connection, which makes its socket readable."""
        try:
            self._socket.recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            return self.driver.closed
        except OSError:
            pass
        return True

    def abort(self) -> None:
        """Shut down the socket, so that a query waiting on any thread fails at once.

        This is needed because psycopg has no query timeout, and a hung database cannot enforce its
        own.
        """
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def deadline(self, seconds: float) -> Iterator[None]:
        """Raise NoAnswer if the ``with`` block takes longer than ``seconds``.

        Each call starts a timer thread, so do not use this for frequent work.
        """
        deadline = monotonic() + seconds
        timer = threading.Timer(seconds, self.abort)
        timer.daemon = True
        timer.start()
        try:
            yield
        except psycopg.OperationalError:
            if monotonic() < deadline:
                raise
            raise NoAnswer(f"The database did not answer in {seconds:g} s") from None
        finally:
            timer.cancel()

    def close(self) -> None:
        self.driver.close()
        self._socket.close()


def connect(url: str, seconds: float = QUERY_TIMEOUT_SECONDS) -> Session:
    """Open a session. Raises StorageError, whose message never quotes the URL or its password."""
    try:
        if not url.startswith(("postgresql://", "postgres://")):
            raise ValueError
        settings = (
            _CONNECTION_DEFAULTS | {"connect_timeout": round(seconds)} | conninfo_to_dict(url)
        )
    except (ValueError, psycopg.Error):
        raise StorageError(
            "The database's URL must be like postgresql://USER:PASSWORD@HOST/NAME, "
            "with any special characters percent-encoded"
        ) from None
    try:
        details = make_conninfo("", **settings | {"client_encoding": "UTF8"})
        session = Session(psycopg.connect(details, autocommit=True))
        _apply_settings(session, seconds)
    except NoAnswer:
        # PgBouncer accepts any number of logins, but makes clients wait once its pool is full.
        raise NoFreeConnection(
            f"The database took a connection but did not answer it in {seconds:g} s, "
            "as when PgBouncer's pool is full"
        ) from None
    except (ValueError, OSError, psycopg.Error) as error:
        # Remove any quoted text from the error. It comes from the URL, and could be the password if
        # the URL is mistyped.
        reason = re.sub(r""" ?["'].*["']""", "", error_summary(error).rpartition("failed: ")[2])
        reason = " ".join(reason.removeprefix("FATAL:").split())
        kind = NoFreeConnection if _NO_FREE_CONNECTION_PATTERN.search(reason) else StorageError
        raise kind(f"Cannot connect to the database: {reason}") from None
    return session


def error_summary(error: Exception) -> str:
    """Return only an error's first line.

    The later lines could quote a query, and so reveal the order of a deck.
    """
    return str(error).partition("\n")[0]


def _apply_settings(session: Session, seconds: float) -> None:
    try:
        with session.deadline(seconds):
            session.driver.execute(
                _APPLY_SETTINGS_SQL, [list(_SESSION_SETTINGS), list(_SESSION_SETTINGS.values())]
            )
    except BaseException:
        session.close()
        raise


def _convert_placeholders(query: str) -> str:
    """Convert ``:name`` placeholders to psycopg's ``%(name)s``."""
    return re.sub(
        r"'[^']*'|(?<!:):(\w+)",
        lambda found: f"%({found[1]})s" if found[1] else found[0],
        query.replace("%", "%%"),
    )
