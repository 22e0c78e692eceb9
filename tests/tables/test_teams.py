"""Who plays with whom at Literature."""

import pytest

from gofish_tui.games import rules_named
from gofish_tui.tables.values import teams
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import Unrated
from gofish_tui.tables.values.setup import Seat
from tests.support.tables import finish, setup

THREE_FRIENDS = "human,easy,human,easy,human,easy"


@pytest.mark.parametrize(
    ("people", "expected"),
    [
        (1, "person medium hard medium hard medium"),
        (2, "person medium person medium hard medium"),
        (3, "person medium person medium person medium"),
        (4, "person person person person hard hard"),
        (6, "person person person person person person"),
    ],
)
def test_up_to_three_friends_start_on_one_side_with_hard_partners(people, expected):
    seats = teams.seats_for(rules_named("literature"), [Seat()] * people)
    assert [seat.level or "person" for seat in seats] == expected.split()


async def test_a_seat_that_nobody_takes_goes_to_a_hard_partner(server):
    ann, bo = await server.table(THREE_FRIENDS, people=2, game="literature")
    await ann.start()
    assert (ann.latest.own_seats, bo.latest.own_seats) == ((0,), (2,))
    assert ann.latest.seats[4].level == "hard"


async def test_only_the_opener_arranges_the_teams_and_only_between_games(server):
    ann, bo = await server.table(THREE_FRIENDS, people=2, game="literature")
    with pytest.raises(Refused, match="opened"):
        await bo.swap_seats(2, 1)
    with pytest.raises(Refused, match="from 1 to 6"):
        await ann.swap_seats(2, 6)
    await ann.swap_seats(2, 1)
    await ann.start()
    assert (ann.latest.own_seats, bo.latest.own_seats) == ((0,), (1,))
    with pytest.raises(Refused):
        await ann.swap_seats(1, 2)
    await finish(ann, bo)
    await ann.swap_seats(1, 4)
    assert bo.latest.own_seats == (1,)  # the result is still shown as it was played
    await ann.next_deal()
    await bo.next_deal()
    assert bo.latest.own_seats == (4,) and bo.latest.views[4].hand


async def test_a_table_changes_between_the_games_and_keeps_its_people(server):
    ann, bo = await server.table(public=False)
    for seats, game in (
        ("human,easy,human,easy,hard,easy", "literature"),
        ("human,human", "split"),
    ):
        await finish(ann, bo)
        await ann.change_setup(setup(seats, game=game))
        await ann.next_deal()
        await bo.next_deal()
        assert bo.latest.views[None].rules.game == game
        assert [seat.name for seat in bo.latest.seats if not seat.level] == ["ann", "bo"]


async def test_a_match_counts_deals_won_and_nothing_is_rated(session, store):
    link = await session.open(setup("human" + ",easy" * 5, game="literature", target=2))
    assert link.latest.unrated is Unrated.GAME
    await finish(link)
    while not link.latest.match.over:
        await link.next_deal()
        await finish(link)
    totals = link.latest.match.totals
    assert totals == totals[:2] * 3 and max(totals) == 2
    assert sum(totals[:2]) == len(link.latest.scores)
    standing = await store.standing(session.player, None)
    assert (standing.tally.games, standing.rating) == (len(link.latest.scores), None)


@pytest.mark.both_databases
async def test_teammates_are_not_rivals_in_the_score_log(server):
    ann, bo, cy = await server.table("human,human,human,easy,easy,easy", game="literature")
    await finish(ann, bo, cy)
    assert [each.name for each in await server.store.rivalries("key:ann", None)] == ["bo"]


def test_bots_on_teams_have_different_initials():
    seats = setup("Fay=human,medium,hard,medium,hard,medium", game="literature").with_bots_named()
    assert len({seat.name[0] for seat in seats.seats}) == 6
