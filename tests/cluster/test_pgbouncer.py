"""Servers behind a real PgBouncer."""

import asyncio
import re
from pathlib import Path

import pytest

from tests.support.lines import play, sit
from tests.support.pgbouncer import pgbouncer
from tests.support.terminals import run


async def refusal(home, url, *options):
    done = await asyncio.to_thread(run, home, "serve", "--port", 0, "--database", url, *options)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = [line for line in done.stderr.splitlines() if not line.endswith("is serving")]
    return line


async def test_a_pool_of_the_size_in_the_manual_is_enough(cluster, postgres):
    manual = (Path(__file__).parents[2] / "docs/dev/cluster.md").read_text(encoding="utf-8")
    for_eight = int(re.search(r"default_pool_size = (\d+)", manual)[1])
    async with pgbouncer(postgres, default_pool_size=for_eight * 2 // 8) as url:
        server = await cluster.start("--workers", 2, url=url)
        await play(await sit(server.port, server.port), 12)
        assert "paused" not in server.log


@pytest.mark.parametrize(
    ("settings", "workers", "words"),
    [
        ({}, 8, "PgBouncer's pool is full. --workers 8 needs 40 connections"),
        ({"default_pool_size": 4}, 0, "PgBouncer's pool is full. This server needs 5 connections"),
        ({"max_client_conn": 3}, 0, "(max_client_conn). This server needs 5 connections"),
        ({"pool_mode": "transaction"}, 0, "PgBouncer needs pool_mode = session"),
    ],
)
async def test_what_cannot_work_is_named_at_the_start(postgres, home, settings, workers, words):
    async with pgbouncer(postgres, **settings) as url:
        assert words in await refusal(home, url, *["--workers", workers] * bool(workers))
