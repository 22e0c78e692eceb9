"""Every request, in a seeded random order."""

from contextlib import suppress
from random import Random

import pytest

from gofish_tui.tables.lobby import lobby
from gofish_tui.tables.table.state_json import state_to_json
from gofish_tui.tables.values.errors import Refused, StorageError
from gofish_tui.tables.values.identity import public_id
from tests.support.tables import move, setup, turn_of

pytestmark = pytest.mark.both_databases

NAMES = ("ann", "bo", "cy", "di", "gus")
CODES = ("pond", "lake")
SETUPS = (
    setup("human,human"),
    setup("human,human,human", book_size=2, target=30),
    setup("human,easy,human,human", game="deluxe"),
    setup("human,human", game="split", target=2),
    setup("human,easy"),
)


def requests(rng, session, link):
    someone, wanted = public_id(f"key:{rng.choice(NAMES)}"), rng.choice(SETUPS)

    async def discard():
        for saved in await session.unfinished(1):
            await session.discard(saved.id)

    if link is None or link.latest.closed or rng.random() < 0.03:
        return [
            lambda: session.open(wanted, rng.choice(CODES)),
            *[lambda: session.join(rng.choice(CODES))] * 4,
            lambda: session.watch(rng.choice(CODES)),
            session.return_to_held_seat,
            session.resume_latest,
            discard,
        ]
    return [
        *[link.next_deal] * 8,
        link.start,
        link.ask_for_seat,
        link.mark_active,
        link.undo,
        lambda: link.change_setup(wanted._replace(seed=None)),
        lambda: link.say("hello"),
        lambda: link.mute(someone, rng.random() < 0.5),
        lambda: link.remove(someone),
        lambda: link.use_coach(0),
        lambda: link.close(leaving=rng.random() < 0.5),
        lambda: session.rename(rng.choice(("Ann", "Marlin", "A name as long as any"))),
    ]


def check_update(update):
    assert set(update.views) <= {None, *update.own_seats} and len(update.own_seats) <= 1
    assert update.record is None or (update.over and update.own_seats)
    assert not (update.own_seats and update.waiting) and not update.warning
    names = [seat.name.casefold() for seat in update.seats if seat.name]
    assert len(names) == len(set(names))
    if update.views and not (update.over or update.paused):
        # The table waits only for a person who is there, or whose seat is being held.
        assert update.seats[update.views[None].turn].presence in ("here", "idle", "away")


async def check_table(store, table):
    state, stored = table.state, await store.load(table.state.id)
    assert state_to_json(stored) == state_to_json(state) and stored.match == state.match
    assert len(state.players) == len(set(state.players))
    assert set(state.seats_left_on_purpose) <= set(state.setup.humans)
    seated = [seat for link in table.links.values() for seat in link.latest.own_seats]
    assert sorted(seated) == sorted(state.connected_seats)
    assert sum(link.latest.is_opener for link in table.links.values()) <= 1


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_no_order_of_requests_breaks_a_table(server, store, seed, caplog, monkeypatch):
    monkeypatch.setattr(
        lobby, "GUEST_HISTORY_EXPIRY_SECONDS", 1e9
    )  # so that every deal can be counted
    rng, sessions, links, finished = Random(seed), {}, {}, set()
    for _ in range(400):
        name = rng.choice(NAMES)
        if name not in sessions:
            sessions[name] = await server.arrive(name, key=None if name == "gus" else True)
        with suppress(Refused):
            try:
                link = await rng.choice(requests(rng, sessions[name], links.get(name)))()
            except StorageError as error:
                pytest.fail(str(error))
            links[name] = link or links.get(name)
        if rng.random() < 0.06:
            await server.skip(rng.choice((20, 40, 100, 700, 90_000)))
        if rng.random() < 0.005:
            await server.restart()
            sessions.clear()
        await server.lobby.wait_for_changes()
        for link in filter(None, links.values()):
            while not link.latest.closed and link.latest.views and turn_of(link) is not None:
                await move(link)
        for table in server.lobby.tables:
            await check_table(store, table)
            for link in table.links.values():
                check_update(link.latest)
                if link.latest.over:
                    finished.add((table.state.id, link.latest.deal))
    assert (await store.totals())["deals"] >= len(finished) > 3
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
