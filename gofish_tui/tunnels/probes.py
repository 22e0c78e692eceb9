"""Tests a tunnel by connecting to its public end, as a friend would."""

import asyncio
from contextlib import closing

import aiohttp

from .route import Endpoint

_PROBE_TIMEOUT_SECONDS = 6


async def is_url_reachable(url: str) -> bool:
    timeout = aiohttp.ClientTimeout(total=_PROBE_TIMEOUT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout) as http,
            # Skip the certificate check: the request holds no secret, and Python may not trust a
            # certificate that browsers do.
            http.get(f"{url}/healthz", ssl=False, allow_redirects=False) as response,
        ):
            text = await response.content.read(100)
    except (aiohttp.ClientError, OSError):
        return False
    return text in (b"ok\n", b"not taking new players\n")


async def is_ssh_reachable(endpoint: Endpoint) -> bool:
    try:
        async with asyncio.timeout(_PROBE_TIMEOUT_SECONDS):
            reader, writer = await asyncio.open_connection(*endpoint)
            with closing(writer):
                return await reader.readexactly(4) == b"SSH-"
    except (OSError, EOFError):
        return False
