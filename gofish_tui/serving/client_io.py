"""One client's input and output, limited so that it cannot slow the others down."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from time import perf_counter

from . import limits
from .shares import AddressCpuShare, CpuAccount
from .token_bucket import TokenBucket

TOO_MUCH_INPUT = f"Too much input: the limit is {limits.MAX_UNREAD_INPUT_BYTES // 1024} KB waiting."
_INPUT_CHUNK_BYTES = 256


@dataclass(frozen=True, slots=True)
class LineEditingSettings:
    """A terminal's line-editing settings, as ``stty`` shows them. A disabled key is empty."""

    echo: bool = True
    erase: str = "\x7f"
    erase_word: str = "\x17"
    erase_line: str = "\x15"
    interrupt: str = "\x03"
    end: str = "\x04"


@dataclass(frozen=True, slots=True)
class TerminalInfo:
    #: The value of TERM. None for a client with no terminal, which sends and receives whole lines.
    term_name: str | None
    environment: Mapping[str, str] = field(default_factory=dict)
    keys: LineEditingSettings = LineEditingSettings()


@dataclass(frozen=True, slots=True)
class Preferences:
    """Defaults that the client supplies. A player's stored settings override them."""

    #: The portrait that the player picked while connecting, or "" if none.
    face: str = ""
    reduced_motion: bool = False


class ClientIO(ABC):
    """A client's input and output.

    A subclass implements ``send`` and ``unsent_bytes``, and calls ``receive``, ``resize`` and
    ``end_input``.
    """

    def __init__(
        self, share: AddressCpuShare, terminal: TerminalInfo, size: tuple[int, int]
    ) -> None:
        self.account = CpuAccount(share)
        self.terminal = terminal
        self.size = _clamp_size(*size)
        self.preferences = Preferences()
        self.on_resize: Callable[[], None] = lambda: None
        self._unread: deque[tuple[float, bytes]] = deque()
        self._unread_bytes = 0
        self._arrival = asyncio.Event()
        self._ended = False
        self._bucket = TokenBucket()
        self._resizing = False

    @abstractmethod
    def send(self, data: bytes, *, error: bool) -> None:
        """Send bytes to the client. It must not block or raise, even if the client has gone."""

    @property
    @abstractmethod
    def unsent_bytes(self) -> int:
        """How many bytes are buffered in this process for the client."""

    def receive(self, data: bytes) -> bool:
        """Queue input from the client. Returns False if too much is now waiting."""
        self._unread_bytes += len(data)
        if self._unread_bytes > limits.MAX_UNREAD_INPUT_BYTES:
            return False
        moment = perf_counter()
        self._unread += (
            (moment, data[at : at + _INPUT_CHUNK_BYTES])
            for at in range(0, len(data), _INPUT_CHUNK_BYTES)
        )
        self._arrival.set()
        self.account.note_input()
        return True

    def resize(self, width: int, height: int) -> None:
        self.size = _clamp_size(width, height)
        if not self._resizing:
            self._resizing = True
            asyncio.get_running_loop().call_later(limits.RESIZE_DELAY_SECONDS, self._report_resize)

    def end_input(self) -> None:
        self._ended = True
        self._arrival.set()

    async def read(self) -> tuple[float, bytes]:
        """Wait for the next chunk of input, and return (arrival time, chunk).

        The chunk is empty once the input has ended.
        """
        while not self._unread:
            if self._ended:
                return perf_counter(), b""
            self._arrival.clear()
            await self._arrival.wait()
        self._unread_bytes -= len(self._unread[0][1])
        return self._unread.popleft()

    async def throttle(self, spent_before: float) -> None:
        """Sleep if the client is sending too much input.

        Call this after each event, with the value that ``account.spent`` had before the event.
        """
        cost = (self.account.spent - spent_before) / limits.MAX_CPU_SHARE
        await asyncio.sleep(self._bucket.spend(min(max(1 / limits.EVENTS_PER_SECOND, cost), 1.0)))

    @property
    def is_congested(self) -> bool:
        """Whether the client has stopped reading, so that too much output is buffered."""
        return self.unsent_bytes > limits.MAX_UNSENT_OUTPUT_BYTES

    def write(self, text: str, *, error: bool = False) -> None:
        self.send(text.encode("utf-8", "replace"), error=error)

    def write_lines(self, text: str, *, error: bool = False) -> None:
        ending = "\n" if self.terminal.term_name is None else "\r\n"
        self.write("".join(line + ending for line in text.splitlines() or [""]), error=error)

    def _report_resize(self) -> None:
        self._resizing = False
        self.on_resize()


def _clamp_size(width: int, height: int) -> tuple[int, int]:
    width = width if width > 0 else 80
    height = height if height > 0 else 24
    return min(width, limits.MAX_WIDTH), min(height, limits.MAX_HEIGHT)
