"""Parses the PROXY header, in which a proxy gives the real address of a connection's client."""

import struct
from dataclasses import dataclass

from proxyprotocol import ProxyProtocolIncompleteError
from proxyprotocol.detect import ProxyProtocolDetect
from proxyprotocol.result import ProxyResult, is_ipv4, is_ipv6

MAX_HEADER_BYTES = 4096
_HEADER_PARSER = ProxyProtocolDetect()


@dataclass(frozen=True, slots=True)
class Endpoints:
    """A client's address, and the address and port that it reached."""

    ip: str
    host: str
    port: int


def split_header(data: bytes, direct: Endpoints) -> tuple[Endpoints, bytes] | None:
    """Parse a PROXY header, and return the endpoints and the bytes that follow it.

    Return None if the header is incomplete. For the proxy's own connections, such as health checks,
    the ``direct`` argument is returned as the endpoints. Raises ValueError.
    """
    if data.startswith(b"SSH-"):
        return direct, data
    size = 0
    while size <= len(data):
        try:
            return _endpoints(_HEADER_PARSER.unpack(data[:size])) or direct, data[size:]
        except ProxyProtocolIncompleteError as more:
            end_of_line = data.find(b"\n", size) + 1 or len(data) + 1
            size = size + wanted if (wanted := more.want_read.want_bytes) else end_of_line
        except struct.error:
            raise ValueError("it is cut short") from None
        if size > MAX_HEADER_BYTES:
            raise ValueError(f"it is over {MAX_HEADER_BYTES} bytes")
    return None


def _endpoints(header: ProxyResult) -> Endpoints | None:
    if is_ipv4(header) or is_ipv6(header):
        return Endpoints(str(header.source[0]), str(header.dest[0]), header.dest[1])
    return None
