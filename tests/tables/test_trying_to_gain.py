"""One player meets the same deals twice: honestly, and with a trick whenever a deal looks bad."""

from statistics import fmean

import pytest

from gofish_tui import make_bot
from tests.support.tables import setup, turn_of

DEALS = 40


def looks_bad(link):
    """Not before the third move against bots, when the rules let anyone start afresh."""
    scores = link.latest.views[None].scores
    return scores[0] < max(scores) and not link.latest.help_would_unrate


class Career:
    """A player's deals in seat 0. Every person plays as the medium bot would."""

    def __init__(self, server, name, seats, trick=None):
        self.server, self.name, self.seats, self.trick = server, name, seats, trick
        self.tricks_tried, self.ratings = 0, []

    async def run(self):
        self.session = await self.server.arrive(self.name)
        self.partner = await self.server.arrive(f"{self.name}'s partner")
        for seed in range(DEALS):
            await self.deal(seed)
            self.ratings.append((await self.server.standing(self.name)).rating or 800)
        return fmean(self.ratings)

    async def deal(self, seed):
        chosen = setup(self.seats, seed=seed, game="split")
        self.own = await self.session.open(chosen, public=True)
        self.other = None
        if len(chosen.humans) > 1:
            self.other = await self.partner.join(self.own.latest.code)
        await self.play(until=looks_bad if self.trick else None)
        if self.trick and not self.own.latest.over:
            self.tricks_tried += 1
            await self.trick(self)
            await self.play()

    async def play(self, *links, until=None):
        while not (until and until(self.own)):
            here = [each for each in links or (self.own, self.other) if each]
            playing = [each for each in here if not each.latest.closed]
            link = next((each for each in playing if turn_of(each) is not None), None)
            if link is None:
                return
            update = link.latest
            bot = make_bot("medium", seed=update.position[1])
            await link.play(update.position, bot.choose(update.views[turn_of(link)]))

    async def discard(self, session=None):
        session = session or self.session
        for saved in await session.unfinished():
            await session.discard(saved.id)


async def discards(career):
    await career.discard()


async def plays_another_and_returns(career):
    """In the hope that the other can be kept if it is won, and dropped if it is not."""
    bad = career.own.table.state.id
    career.own = await career.session.open(setup(game="split", seed=1000 + career.tricks_tried))
    await career.play(until=looks_bad)
    if not career.own.latest.over:
        await career.session.discard(career.own.table.state.id)
    career.own = await career.session.resume(bad)


async def leaves(career):
    await career.own.close(leaving=True)


async def leaves_last_and_discards(career):
    await career.other.close(leaving=True)
    await career.own.close(leaving=True)
    await career.discard()
    await career.discard(career.partner)


async def times_out(career):
    """And takes over again once the deal looks good."""
    await career.play(career.other)
    await career.server.skip(90)
    await career.play(career.other, until=lambda own: not looks_bad(own))


async def removes(career):
    await career.own.remove(career.own.latest.others[0].id)


async def has_a_second_key_give_up(career):
    await career.discard(career.partner)
    await career.discard()


@pytest.mark.parametrize(
    ("trick", "seats"),
    [
        (discards, "human,medium"),
        (plays_another_and_returns, "human,medium"),
        (leaves, "human,human"),
        (leaves_last_and_discards, "human,human"),
        (times_out, "human,human"),
        (removes, "human,human"),
        (has_a_second_key_give_up, "human,human,medium"),
    ],
)
@pytest.mark.slow
async def test_no_trick_beats_playing_honestly(server, trick, seats):
    honest, trickster = Career(server, "ann", seats), Career(server, "bo", seats, trick)
    assert await trickster.run() <= await honest.run()
    assert trickster.tricks_tried > DEALS / 4
