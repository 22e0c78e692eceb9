"""A page's socket and an SSH client, on different servers."""

import asyncio
import json
import re

import aiohttp
import pytest

from tests.support.lines import LinePlayer, play
from tests.support.postgres import sql
from tests.support.tables import until
from tests.support.web import page_version

OPEN = "play --game classic --seats human,human --to 999 --table pond"


def web_url(server):
    return "http://127.0.0.1:" + re.search(r"In a browser: .*:(\d+)", server.log)[1]


class PagePlayer(LinePlayer):
    """Line mode again, in a browser that keeps its cookies."""

    def __init__(self, name, http):
        super().__init__(name)
        self._http, self._tasks = http, []

    async def give_name(self, url):
        await self._http.post(url, data={"name": self.name}, headers={"Origin": url})

    async def connect(self, url, table=""):
        self.raw, self._read, self._prompt, self.closed = bytearray(), 0, None, False
        self.socket = await self._http.ws_connect(
            f"{url}/ws?plain&table={table}&version={page_version()}", origin=url
        )
        self._tasks.append(asyncio.create_task(self._listen()))
        return self

    async def _listen(self):
        async for message in self.socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self.hear(message.data)
        self.closed = True

    def send(self, typed):
        self._tasks.append(asyncio.create_task(self.socket.send_json(["stdin", typed])))


@pytest.fixture
async def http():
    # Each request on a new connection, as through a balancer with no stickiness.
    jar, connector = aiohttp.CookieJar(unsafe=True), aiohttp.TCPConnector(force_close=True)
    async with aiohttp.ClientSession(cookie_jar=jar, connector=connector) as session:
        yield session


async def at_one_table(http, port, url):
    ann = await LinePlayer("ann").connect(port, OPEN)
    await ann.reads("Waiting for players")
    await (bo := PagePlayer("bo", http)).give_name(url)
    await bo.connect(url, "pond")
    await play([ann, bo], 6)
    return ann, bo


async def test_a_browser_plays_ssh_across_servers_and_is_known_to_each(cluster, http):
    first, second = await asyncio.gather(*(cluster.start("--web-port", 0) for _ in range(2)))
    ann, bo = await at_one_table(http, first.port, web_url(second))
    bo.send("/ahoy\n")
    await ann.reads('bo says: "ahoy"')
    second.kill()
    await until(lambda: bo.closed)
    await bo.connect(web_url(first))  # with no code: the cookie alone finds the seat
    await play([ann, bo], 6)
    third = await cluster.start("--web-port", 0)
    people = json.loads(await cluster.admin(third, "who --json"))["people"]
    (person,) = {each["id"] for each in people if each["door"] == "browser"}
    await cluster.admin(third, f"kick {person}")
    await until(lambda: bo.closed)
    assert not ann.closed


async def test_a_balancer_is_told_of_a_server_without_its_database(cluster, postgres, http):
    server = await cluster.start("--web-port", 0)
    postgres.stop()
    try:
        await until(lambda: "play is paused" in server.log)
        assert (await http.get(f"{web_url(server)}/healthz")).status == 503
    finally:
        postgres.start()
    await until(lambda: "the database is back" in server.log)
    assert (await http.get(f"{web_url(server)}/healthz")).status == 200


async def test_a_cookie_holds_its_seat_whichever_worker_answers(cluster, http):
    server = await cluster.start("--workers", 2, "--web-port", 0)
    ann, bo = await at_one_table(http, server.port, url := web_url(server))
    came_through = set()
    async with asyncio.timeout(60):
        while len(came_through) < 2:  # the system chooses
            await bo.socket.close()
            await until(lambda: bo.closed)
            await (await bo.connect(url)).reads("deal")
            await play([ann, bo], 2)
            ((guests,),) = sql(cluster.url, "SELECT live::json -> 'participants' FROM saves")
            came_through |= {each["server"] for each in guests.values() if each["name"] == "bo"}
