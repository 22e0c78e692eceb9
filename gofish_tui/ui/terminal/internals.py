"""All the code that uses Textual's private attributes.

It is why Textual's version is pinned. A server that runs many apps needs each of these patches, and
Textual has no public way to do them. Each has a test in ``tests/ui/test_internals.py`` or
``tests/serving/test_memory.py``.
"""

import asyncio
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, ClassVar, TypeVar
from weakref import WeakSet

from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen

T = TypeVar("T")

# Textual's cache on this method includes ``self`` in its key, which keeps up to 1,024 closed
# widgets alive with all that they drew. The method never uses ``self``, so leave it out of the key.
StylesCache.get_inner_outer = staticmethod(  # type: ignore[assignment]
    lru_cache(1024)(partial(StylesCache.get_inner_outer.__wrapped__, None))
)


class _UncachedParser(XTermParser):
    # Remove Textual's cache from this method. It holds key events, which keep closed apps in
    # memory.
    _parse_extended_key = XTermParser._parse_extended_key.__wrapped__  # type: ignore[assignment]


def parse_input(sequence: str) -> list[Message]:
    """Parse plain keys or one whole escape sequence into events. Invalid input gives no events."""
    parser = _UncachedParser()
    try:
        return list(parser.feed(sequence))
    except (ValueError, OverflowError):
        return []
    finally:
        # Break the reference cycle between the parser and its generator, so that parsing a key
        # leaves nothing for the garbage collector.
        parser._gen.close()


class _SharedStylesheet(Stylesheet):
    """Parses each piece of CSS once for each theme, rather than once for each player."""

    _parsed: ClassVar[dict[object, Any]] = {}

    def _parse_rules(self, *source: Any, **options: Any) -> Any:
        key = self._variables.get("theme-name"), source, tuple(options.items())
        if key not in self._parsed:
            self._parsed[key] = super()._parse_rules(*source, **options)
        return self._parsed[key]

    def reparse(self) -> None:
        """Parse again in place. Textual's own method would create a new, unshared stylesheet."""
        self.parse()


#: The apps, screens and widgets whose tasks are waiting for their next message.
_awaiting_message: WeakSet[MessagePump] = WeakSet()
_original_get_message = MessagePump._get_message


async def _get_message_and_note_wait(pump: MessagePump) -> Message:
    _awaiting_message.add(pump)
    try:
        return await _original_get_message(pump)
    finally:
        _awaiting_message.discard(pump)


MessagePump._get_message = _get_message_and_note_wait  # type: ignore[method-assign, assignment]


def is_busy(pump: MessagePump) -> bool:
    """Return whether an app, screen or widget is handling a message, or has one queued.

    An empty queue is not enough to tell, since a handler may be waiting for the database.
    """
    return pump.message_queue_size > 0 or pump not in _awaiting_message


@contextmanager
def blocking_system_exit() -> Iterator[None]:
    """Turn SystemExit into an ordinary error, since it would end every app in the process."""
    try:
        yield
    except SystemExit as error:
        raise RuntimeError("a handler tried to exit the process") from error


_original_dispatch_message = MessagePump._dispatch_message


async def _dispatch_without_exit(pump: MessagePump, message: Message) -> None:
    with blocking_system_exit():
        await _original_dispatch_message(pump, message)


# Patched on MessagePump, since every screen and widget runs its handlers in its own task.
MessagePump._dispatch_message = _dispatch_without_exit  # type: ignore[method-assign, assignment]


class DirectScreen(Screen[T], inherit_bindings=False, inherit_css=False):
    """A screen that can send its rows to the terminal without Textual's compositor."""

    BLANK = True  # the screen's widgets cover it, so it needs no background

    @property
    def bypasses_compositor(self) -> bool:
        """Whether to repaint by calling ``send_rows`` instead of using the compositor."""
        return False

    def send_rows(self, rows: Collection[int]) -> None:
        raise NotImplementedError

    def _compositor_refresh(self) -> None:
        changed = self._compositor._dirty_regions
        if changed and self.bypasses_compositor:
            if self.app._batch_count:  # inside ``batch_update``, nothing should be drawn
                return
            self.send_rows({y for region in changed for y in region.line_range})
            changed.clear()
        super()._compositor_refresh()


class SharedApp(App[None], inherit_bindings=False, inherit_css=False):
    """An app that can run in one process with other apps, since it changes no process-wide
    state."""

    ENABLE_COMMAND_PALETTE = False  # its Screenshot command would write to the host's disk
    ALLOW_SELECT = False

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        #: The exception that ended the app, if one did.
        self.fault: Exception | None = None
        self.stylesheet = _SharedStylesheet(variables=self.get_css_variables())
        # Disable tooltips and toasts, which add two widgets to every screen and a timer to every
        # mouse movement.
        self._disable_tooltips = self._disable_notifications = True

    async def serve(self, *, size: tuple[int, int] | None = None) -> None:
        """Run the app.

        Unlike ``run_async``, this leaves the shared event loop's task factory alone.
        """
        # Stop Textual from redirecting stdout and stderr, since apps that run at the same time
        # would restore them in the wrong order.
        self._capture_stdout = sys.stdout  # type: ignore[assignment]
        self._capture_stderr = sys.stderr  # type: ignore[assignment]
        self._loop = asyncio.get_running_loop()
        try:
            await self._process_messages(mouse=False, terminal_size=size)
        finally:
            await asyncio.shield(self._shutdown())

    def _handle_exception(self, error: Exception) -> None:
        # Only record the error. Textual would print local variables, which could reveal a hand.
        self.fault = self.fault or getattr(error, "error", error)  # unwrap WorkerFailed
        self.exit(return_code=1)
