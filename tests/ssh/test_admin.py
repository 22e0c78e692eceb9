"""The host's commands. Every address here is on loopback, or named in a relay's header."""

import json
import subprocess

import asyncssh
import pytest

from gofish_tui.options import HelpWanted
from gofish_tui.serving import commands
from gofish_tui.serving import game_server as game_server
from gofish_tui.tables.lobby.peers import OnlinePlayer, PeerReport, Peers
from gofish_tui.tables.values.identity import public_id
from tests.ssh.programs import need
from tests.support import ssh
from tests.support.tables import until

HERE, THERE = "192.0.2.1", "192.0.2.2"


class Peer(Peers):
    """One other server, with one visitor."""

    others = {"other": PeerReport((OnlinePlayer("key:far", "Far", "", THERE, "browser", 0),))}

    def __init__(self):
        super().__init__()
        self.orders = []

    async def broadcast(self, order, *, here=False):
        if not here:
            self.orders.append(order)


class Host:
    def __init__(self, server, key):
        self.server, self.key = server, key

    async def visit(self, command=None, user="ann", key=None, ip=HERE):
        connection = await ssh.log_in_through_relay(self.server.port, ip, user, key)
        return await ssh.start(connection, command, term=None)

    async def arrives(self, *args, **options):
        client = await self.visit(None, *args, **options)
        await client.reads("Hello")
        return client

    async def is_banned(self, key=None, ip=HERE):
        client = await self.visit("stats", key=key, ip=ip)
        return await client.ended() == 1 and b"banned" in client.raw

    async def orders(self, order, status=0):
        client = await self.visit(f"admin {order}", "host", self.key)
        assert await client.ended() == status, client.raw
        return client.raw.decode()

    async def id_of(self, name):
        people = json.loads(await self.orders("who --json"))["people"]
        return next(person["id"] for person in people if person["name"] == name)


@pytest.fixture
def open_house(serve, key_file):
    key = ssh.new_key()

    async def open_house(options="", **settings):
        server = await serve(admin_keys=key_file(key, options), proxy_protocol=True, **settings)
        return Host(server, key)

    return open_house


@pytest.fixture
async def host(open_house, caplog):
    caplog.set_level("INFO", "gofish")
    return await open_house()


@pytest.mark.parametrize("order", ["who", "say hi", "ban 192.0.2.9", "bans", "drain 0", "totals"])
async def test_only_an_admin_key_that_has_signed_gives_orders(host, order, caplog):
    (forged,) = asyncssh.load_keypairs([ssh.new_key()])
    forged.public_data = host.key.public_data
    for key in (None, ssh.new_key(), forged):
        client = await host.visit(f"admin {order}", "host", key)
        assert await client.ended() == 2 and b"only for" in client.raw
    assert (
        host.server.game_server.is_accepting_players and caplog.text.count("was refused admin") == 3
    )


async def test_an_admin_key_is_held_to_the_limits_on_its_line(open_house):
    assert "only for" in await (await open_house(f'from="{THERE}"')).orders("who", status=2)


async def test_the_host_gets_into_a_full_private_server(open_house, key_file):
    member = ssh.new_key()
    host = await open_house(game_server={"max_connections": 1}, authorized_keys=key_file(member))
    await host.arrives("ann", member)
    assert "ann" in await host.orders("who") and not host.server.game_server.is_accepting_players


async def test_who_and_totals_count_every_server(open_house):
    host, key = await open_house(peers=Peer()), ssh.new_key()
    await (await host.visit("play --table pond", key=key)).reads("pond")
    ann, far = json.loads(await host.orders("who --json"))["people"]
    assert ann["id"] == public_id(f"key:{key.get_fingerprint()}")
    assert (ann["address"], ann["table"], ann["doing"]) == (HERE, "pond", "playing")
    assert (far["name"], far["door"], far["doing"]) == ("Far", "browser", "lobby")
    assert (await host.orders("who")).splitlines()[1].split()[:2] == [ann["id"], HERE]
    totals = json.loads(await host.orders("totals --json"))
    assert (totals["people_online"], totals["tables_in_use"], totals["servers"]) == (2, 1, 2)
    assert "people online: 2\n" in await host.orders("totals")


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        ("It's Ann's turn --seed", "It's Ann's turn --seed"),
        ("'Tea  is up'", "Tea is up"),
        ("\x1b[2J[red]hi\nthere", "[red]hi there"),
    ],
)
async def test_an_announcement_arrives_as_typed(open_house, typed, heard):
    host = await open_house(peers=Peer())
    ann = await host.arrives()
    await host.orders(f"say {typed}")
    await ann.reads(f"The host says: {heard}\n")
    assert host.server.game_server.lobby.peers.orders == [{"say": f"The host says: {heard}"}]


async def test_a_kick_disconnects_one_person_who_may_come_back(host, caplog):
    key = ssh.new_key()
    ann, bo = await host.arrives("ann", key), await host.arrives("bo")
    assert "ann" in await host.orders(f"kick {await host.id_of('ann')}")
    assert await ann.ended() == 1 and b"host has disconnected you" in ann.raw and not bo.closed
    ann.connection.close()
    await until(lambda: f"{HERE} left after" in caplog.text)
    assert "admin kick by" in caplog.text and not await host.is_banned(key)


async def test_a_key_is_banned_alone_everywhere_and_past_a_restart(host, open_house):
    key = ssh.new_key()
    ann = await host.arrives("ann", key)
    person = await host.id_of("ann")
    await host.orders(f"ban {person}")
    assert await ann.ended() == 1 and b"banned" in ann.raw
    host = await open_house()
    assert await host.is_banned(key) and await host.is_banned(key, THERE)
    assert not await host.is_banned() and not await host.is_banned(ssh.new_key())
    assert f"ann, by the key {key.get_fingerprint()}" in await host.orders("bans")
    await host.orders(f"unban {person}")
    assert not await host.is_banned(key) and await host.orders("bans") == "No bans.\n"


async def test_a_guests_ban_bars_the_keyless_there_even_after_they_hang_up(host):
    guest = await host.arrives()
    person = await host.id_of("ann")
    guest.send("quit\n")
    await guest.ended()
    await host.orders(f"ban {person}")
    assert await host.is_banned()
    assert not await host.is_banned(ip=THERE) and not await host.is_banned(ssh.new_key())


@pytest.mark.parametrize(("named", "ip"), [(HERE, HERE), ("2001:db8::1", "2001:db8::2")])
async def test_an_address_is_banned_except_for_admin_keys(host, named, ip):
    ann, own = await host.arrives("ann", ssh.new_key(), ip), await host.arrives("me", host.key, ip)
    await host.orders(f"ban {named}")
    assert await ann.ended() == 1 and await host.is_banned(ssh.new_key(), ip)
    assert not (own.closed or await host.is_banned(host.key, ip) or await host.is_banned(ip=THERE))
    await host.orders(f"unban {named}")
    assert not await host.is_banned(ip=ip)


async def test_orders_that_make_no_sense_are_refused(host):
    await host.arrives("me", host.key)
    for order, why in (
        ("", "required"),
        ("say \x07", "something to say"),
        ("kick nobody", "Nobody with the id"),
        ("ban nobody", "neither an address"),
        ("ban 192.0.2.0/24", "one IPv4 address"),
        (f"ban {await host.id_of('me')}", "admin key"),
        ("unban nobody", "no ban"),
        ("drain soon", "must be a number"),
    ):
        assert why in await host.orders(order, status=2)


async def test_a_drain_lets_no_deal_start_and_waits_for_those_in_play(host, monkeypatch):
    monkeypatch.setattr(game_server, "RESULT_READING_SECONDS", 0)
    ann = await host.visit("play --speed instant")
    await ann.reads("Your turn")
    await host.orders("drain")
    late = await host.visit("play", "bo")
    assert await late.ended() == 2 and b"no new deal" in late.raw
    served = host.server.game_server
    assert not served.is_accepting_players and not served.stop_wanted.is_set()
    ann.send("quit\n")
    await until(served.stop_wanted.is_set)


@pytest.mark.parametrize(("order", "passed_on"), [("0", [0]), ("--here 0", [])])
async def test_a_drain_ends_on_time_and_reaches_the_servers_named(open_house, order, passed_on):
    host = await open_house(peers=Peer())
    await (await host.visit("play --speed instant")).reads("Your turn")
    await host.orders(f"drain {order}")
    await until(host.server.game_server.stop_wanted.is_set)
    assert [each["drain"] for each in host.server.game_server.lobby.peers.orders] == passed_on


def test_the_helps_commands_get_past_ssh():
    need("ssh")
    with pytest.raises(HelpWanted) as help_text:
        commands.parse("--help")
    usage = str(help_text.value).split("[")[0].split()[1:]
    # -G only prints the configuration, but it reads the options as a connection would.
    line = [usage[0], "-G", "-F", "none", *usage[1:], "--plain"]
    assert subprocess.run(line, capture_output=True).returncode == 0


@pytest.mark.parametrize("by", ["id", "fingerprint"])
async def test_the_host_deletes_a_player_who_is_not_connected(host, by):
    key = ssh.new_key()
    ann = await host.visit("play", key=key)
    await ann.reads("Your turn")
    target = await host.id_of("ann") if by == "id" else key.get_fingerprint()
    assert f"called ann are: {await host.id_of('ann')}" in await host.orders("delete ann", 2)
    ann.send("quit\n")
    await ann.ended()
    assert "Deleted" in await host.orders(f"delete {target}")
    assert json.loads(await host.orders("totals --json"))["unfinished_games"] == 0
    assert "No player has" in await host.orders(f"delete {target}", 2)


async def test_a_ban_follows_a_linked_key(host):
    first, second = ssh.new_key(), ssh.new_key()
    ann, other = await host.arrives(key=first), await host.arrives("other", second)
    ann.send("link\n")
    await ann.reads("It works once")
    other.send(f"link {ann.raw.decode().partition('Your code is ')[2][:9]}\n")
    await other.reads("You now play as")
    await host.orders(f"ban {await host.id_of('ann')}")
    assert await host.is_banned(second, THERE)
