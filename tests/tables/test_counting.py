"""The rules of what counts, under random comings, goings, failed saves and restarts.

What each person did is noted here from outside, and every entry in the database is held to it.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import pytest

from gofish_tui.storage import results
from gofish_tui.tables.values.errors import Refused, StorageError, Unreachable
from gofish_tui.tables.values.identity import public_id
from tests.support.tables import finish, move, setup, turn_of

pytestmark = pytest.mark.both_databases

NAMES, DAY = ("ann", "bo", "cy"), 24 * 3600
SETUPS = (
    setup("human,human", game="split", seed=None),
    setup("human,human", game="split", target=3, seed=None),
    setup("human,human,human", game="split", target=2, seed=None),
    setup("human,human", game="split", coach=True, seed=None),
    setup("human,easy", game="split", seed=None),
)


@dataclass
class Conduct:
    """One person's, in one deal."""

    #: Whether they were seen to be there, and not timed out, as it was dealt.
    dealt_in: bool = False
    friendly: bool = False
    helped: bool = False
    removed: bool = False
    remover: bool = False
    discarded: bool = False
    #: Something happened to them while the database was away, so the table may not have known.
    in_doubt: bool = False


class Evening:
    def __init__(self, server, store, rng):
        self.server, self.store, self.rng = server, store, rng
        self.sessions, self.links = {}, {}
        self.conduct, self.deals_seen = defaultdict(Conduct), set()
        self.seen, self.ratings, self.failing = set(), {}, False
        self.has_failed = False
        for name in ("write", "write_one"):
            setattr(store.database, name, self._unreliable(getattr(store.database, name)))

    def _unreliable(self, write):
        async def unreliable(*args):
            if not self.failing:
                return await write(*args)
            if not self.store.shared:
                raise StorageError("locked")
            if self.rng.random() < 0.5:  # it is stored, and only the reply is lost
                await write(*args)
            raise Unreachable("away")

        return unreliable

    def seated(self):
        links = self.links.items()
        return {
            name: link for name, link in links if link.latest.own_seats and not link.latest.closed
        }

    def own(self, name):
        link = self.links[name]
        return self.conduct[link.table.state.id, link.latest.deal, name]

    def note_new_deals(self):
        dealt = {
            name: (link.table.state.id, link.latest.deal)
            for name, link in self.seated().items()
            if link.latest.views
        }
        for name, deal in dealt.items():
            update = self.links[name].latest
            if deal not in self.deals_seen:
                self.own(name).dealt_in = not update.is_covered_by_bot
                self.own(name).friendly = update.human_seat_count > 1 and not update.public
            self.own(name).in_doubt |= self.has_failed and self.store.shared
        self.deals_seen.update(dealt.values())

    async def step(self):
        rng, name = self.rng, self.rng.choice(NAMES)
        if name not in self.sessions:
            self.sessions[name] = await self.server.arrive(name)
        link = self.links.get(name)
        if link is None or link.latest.closed:
            acts = [self.open, *[self.join] * 5, self.discard]
        else:
            acts = [*[self.play] * 9, self.go, self.go, self.remove, self.help, self.help]
        with suppress(Refused):
            await rng.choice(acts)(name)
        self.note_new_deals()
        if rng.random() < 0.1:
            await self.server.skip(rng.choice((10, 40, 40, 130, 31 * DAY)))
        self.has_failed = self.failing
        if rng.random() < (0.3 if self.failing else 0.02):
            self.failing = not self.failing
            await self.server.skip(0)
        self.note_new_deals()
        if rng.random() < 0.01 and not self.failing:
            await self.server.restart()
            self.sessions.clear()
        await self.server.lobby.wait_for_changes()
        for each in self.conduct.values():
            each.in_doubt |= self.failing and self.store.shared
        await self.check_new_entries()

    async def open(self, name):
        session, public = self.sessions[name], self.rng.random() < 0.7
        self.links[name] = await session.open(self.rng.choice(SETUPS), "pond", public)

    async def join(self, name):
        self.links[name] = await self.sessions[name].join("pond")

    async def discard(self, name):
        session = self.sessions[name]
        for saved in await session.unfinished():
            deal = (await self.store.load(saved.id)).deal_count
            self.conduct[saved.id, deal, name].discarded = True
            assert await session.discard(saved.id) == (
                session.player in saved.players_who_would_resign
            )

    async def play(self, name):
        link = self.links[name]
        await (link.next_deal() if link.latest.views and link.latest.over else link.mark_active())
        self.note_new_deals()
        for _ in range(self.rng.randrange(14)):
            for each in self.seated().values():
                if each.latest.views and turn_of(each) is not None:
                    await move(each)

    async def go(self, name):
        await self.links[name].close(leaving=self.rng.random() < 0.5)

    async def remove(self, name):
        link, other = self.links[name], self.rng.choice(NAMES)
        state, in_deal = link.table.state, link.latest.views and not link.latest.over
        key, is_seated = (state.id, state.deal_count, other), f"key:{other}" in state.players
        await link.remove(public_id(f"key:{other}"))
        if in_deal and is_seated:
            self.conduct[key].removed = self.own(name).remover = True

    async def help(self, name):
        await self.links[name].use_coach(next(iter(self.links[name].latest.own_seats), 0))
        self.own(name).helped = True

    async def rows(self, query):
        return await self.store.database.read(lambda database: database.execute(query).fetchall())

    async def entries(self):
        query = """SELECT id, sitting, dealt, player, seats FROM deals
            JOIN deal_players AS mine ON deal = id WHERE mine.game = '' ORDER BY id"""
        return [
            (number, (sitting.split()[0], dealt, player[4:]), seat)
            for number, sitting, dealt, player, seats in await self.rows(query)
            for seat in results.read_seats(seats)
            if seat.player == player
        ]

    async def check_new_entries(self):
        new = [(key, seat) for n, key, seat in await self.entries() if (n, key) not in self.seen]
        self.seen = {(number, key) for number, key, _ in await self.entries()}
        for name in {key[2] for key, _ in new}:
            before = self.ratings.get(name, 800)
            after = self.ratings[name] = (await self.server.standing(name)).rating or 800
            own = [(key, seat) for key, seat in new if key[2] == name]
            for key, seat in own:
                self.check(self.conduct[key], seat, after - before if len(own) == 1 else 0)

    def check(self, conduct, seat, change):
        if conduct.in_doubt:
            return
        assert conduct.dealt_in and not conduct.removed
        assert not seat.left or (conduct.discarded and not conduct.friendly and not seat.won)
        assert change <= 0 or not (conduct.helped or conduct.remover or seat.left)
        assert change == 0 or not conduct.friendly

    async def end(self):
        self.failing = False
        await self.server.restart()
        await self.store._write(lambda database: None)
        await self.check_new_entries()
        entries = await self.entries()
        await self.server.skip(31 * DAY)
        assert await self.entries() == entries and not await self.rows("SELECT 1 FROM saves")
        by_deal = {key: seat for _, key, seat in entries}
        assert len(by_deal) == len(entries)
        for name in NAMES:
            own = [seat for key, seat in by_deal.items() if key[2] == name]
            tally = (await self.server.standing(name)).tally
            assert (tally.games, tally.wins) == (len(own), sum(seat.won for seat in own))
        finished = set(await self.rows("SELECT sitting, dealt FROM deals"))
        for key, each in self.conduct.items():
            if key[:2] in finished and each.dealt_in:
                assert key in by_deal or each.removed or each.discarded or each.in_doubt
        return by_deal


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_every_entry_follows_the_rules(server, store, seed):
    evening = Evening(server, store, Random(seed))
    # Where a lost reply falls depends on timing, so it goes on until both kinds have come up.
    for stretch in range(30):
        for _ in range(50):
            await evening.step()
        deals = await store.past_deals(None, None, 999)
        if stretch >= 4 and {deal.has_record for deal in deals} == {False, True}:
            break
    assert {seat.left for seat in (await evening.end()).values()} == {False, True}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
async def test_friends_who_only_stop_and_resume_never_lose_anything(server, seed):
    rng = Random(seed)
    links = await server.table(game="split", target=5, public=False, seed=None)
    stops = 0
    while not links[0].latest.match.over:
        if links[0].latest.over:
            for link in links:
                await link.next_deal()
        elif rng.random() < 0.1:
            # Whoever is on turn goes last, or a bot would rightly move for the one who had left.
            for link in sorted(links, key=lambda each: turn_of(each) is not None):
                await link.close(leaving=rng.random() < 0.5)
            await (server.restart() if rng.random() < 0.5 else server.lobby.wait_for_changes())
            await server.skip(rng.choice((3600, DAY, 7 * DAY, 29 * DAY)))
            views = {link.latest.own_seats: link.latest.views for link in links}
            sessions = [await server.arrive(name) for name in rng.sample(("ann", "bo"), 2)]
            links = [await session.resume_latest() for session in sessions]
            assert {link.latest.own_seats: link.latest.views for link in links} == views
            stops += 1
        else:
            await move(next(link for link in links if turn_of(link) is not None))
    await finish(*links)
    match = links[0].latest.match
    for seat, name in enumerate(("ann", "bo")):
        standing = await server.standing(name)
        assert (standing.tally.games, standing.tally.wins) == (len(match.deals), match.totals[seat])
        assert (standing.tally.matches, standing.rating) == (1, None)
    assert stops > 5
