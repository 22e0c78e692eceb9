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
from gofish_tui.tables.values.history import Cost
from gofish_tui.tables.values.identity import handle
from tests.support.tables import move, setup, turn_of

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

    attended: bool = False
    #: They went while another stayed, and have not come back.
    walked_out: bool = False
    #: They have gone, and nobody has been at the table since.
    went_last: bool = False
    helped: bool = False
    removed: bool = False
    remover: bool = False
    #: Something happened to them while the database was away, so the table may not have known.
    in_doubt: bool = False


class Evening:
    def __init__(self, server, store, rng):
        self.server, self.store, self.rng = server, store, rng
        self.sessions, self.links = {}, {}
        self.conduct, self.setups = defaultdict(Conduct), {}
        self.seen, self.ratings, self.failing = set(), {}, False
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

    def seated(self, table=None):
        links = {n: link for n, link in self.links.items() if link.latest.mine}
        return {
            name: link
            for name, link in links.items()
            if not link.latest.closed and table in (None, link.table)
        }

    def own(self, name):
        link = self.links[name]
        return self.conduct[link.table.state.id, link.latest.deal, name]

    def note_who_is_here(self):
        for name, link in self.seated().items():
            state = link.table.state
            self.setups[state.id] = state.setup
            for (table, _, _), each in self.conduct.items():
                each.went_last &= table != state.id
            if link.latest.views and not link.latest.wants_key:
                self.own(name).attended = True
                self.own(name).walked_out &= link.latest.over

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
        self.note_who_is_here()
        if rng.random() < 0.1:
            await self.server.skip(rng.choice((10, 40, 40, 130, DAY + 1)))
        if rng.random() < (0.3 if self.failing else 0.02):
            self.failing = not self.failing
            await self.server.skip(0)
        if rng.random() < 0.01 and not self.failing:
            await self.server.restart()
            self.sessions.clear()
        await self.server.lobby.settled()
        for each in self.conduct.values():
            each.in_doubt |= self.failing and self.store.shared
        self.note_who_is_here()
        await self.check_new_entries()

    async def open(self, name):
        self.links[name] = await self.sessions[name].open(self.rng.choice(SETUPS), "pond")

    async def join(self, name):
        self.links[name] = await self.sessions[name].join("pond")

    async def discard(self, name):
        session = self.sessions[name]
        for saved in await session.unfinished():
            assert await session.discard(saved.id) == session.cost_of_discarding(saved)

    async def play(self, name):
        link = self.links[name]
        await (link.next_deal() if link.latest.views and link.latest.over else link.mark_active())
        self.note_who_is_here()
        for _ in range(self.rng.randrange(14)):
            for each in self.seated().values():
                if each.latest.views and turn_of(each) is not None:
                    await move(each)

    async def go(self, name):
        link = self.links[name]
        if link.latest.mine and not link.latest.over and self.own(name).attended:
            others_stay = len(self.seated(link.table)) > 1
            self.own(name).walked_out, self.own(name).went_last = others_stay, not others_stay
            assert (link.latest.cost_of_leaving is Cost.LOSS) >= others_stay or self.failing
        await link.close(leaving=self.rng.random() < 0.5)

    async def remove(self, name):
        link, other = self.links[name], self.rng.choice(NAMES)
        state, in_deal = link.table.state, link.latest.views and not link.latest.over
        key, is_seated = (state.id, state.dealt, other), f"key:{other}" in state.players
        await link.remove(handle(f"key:{other}"))
        if in_deal and is_seated:
            self.conduct[key].removed = self.own(name).remover = True

    async def help(self, name):
        await self.links[name].use_coach(next(iter(self.links[name].latest.mine), 0))
        self.own(name).helped = True

    async def entries(self):
        query = """SELECT id, sitting, dealt, player, seats FROM deals
            JOIN deal_players AS mine ON deal = id WHERE mine.game = '' ORDER BY id"""
        rows = await self.store.database.read(lambda database: database.execute(query).fetchall())
        return [
            (number, (sitting.split()[0], dealt, player[4:]), seat)
            for number, sitting, dealt, player, seats in rows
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
                self.check(self.conduct[key], self.setups[key[0]], seat, after - before, len(own))

    def check(self, conduct, played, seat, change, count):
        if conduct.in_doubt:
            return
        assert conduct.attended and not conduct.removed
        against_people = sum(each.is_human or each.stand_in for each in played.seats) > 1
        if conduct.went_last and not conduct.remover:
            assert not seat.tallied and (not against_people or len(played.humans) == 1)
        assert not (seat.left and seat.won) and not (conduct.remover and seat.won and seat.tallied)
        if count == 1:
            assert change <= 0 or not (conduct.helped or conduct.remover or seat.left)
            assert change == 0 or not played.coach

    async def end(self):
        self.failing = False
        await self.server.restart()
        await self.store._write(lambda database: None)
        await self.server.skip(DAY + 1)
        await self.check_new_entries()
        entries = await self.entries()
        by_deal = {key: seat for _, key, seat in entries}
        assert len(by_deal) == len(entries)
        for name in NAMES:
            own = [seat for key, seat in by_deal.items() if key[2] == name and seat.tallied]
            tally = (await self.server.standing(name)).tally
            assert (tally.games, tally.wins) == (len(own), sum(seat.won for seat in own))
        for key, conduct in self.conduct.items():
            if conduct.walked_out and not (conduct.removed or conduct.in_doubt):
                assert by_deal[key].tallied or conduct.remover
        return by_deal


@pytest.mark.parametrize("seed", range(2))
async def test_every_entry_follows_the_rules(server, store, seed):
    evening = Evening(server, store, Random(seed))
    # Where a lost reply falls depends on timing, so it goes on until both kinds have come up.
    for stretch in range(30):
        for _ in range(50):
            await evening.step()
        deals = await store.past_deals(None, None, 999)
        kinds = {seat.left for deal in deals for seat in deal.seats if seat.tallied}
        if stretch >= 4 and kinds == {False, True}:
            break
    assert {seat.left for seat in (await evening.end()).values()} == {False, True}
