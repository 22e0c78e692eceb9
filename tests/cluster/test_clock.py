"""The database's clock is set back or forward under running servers."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from gofish_tui.tables.table.terms import TableLimits
from tests.support.postgres import sql
from tests.support.tables import PATIENCE, move, presence, setup, until, visitor


def set_clock(url, seconds):
    """These hide PostgreSQL's own functions, for a URL that has ``pg_catalog`` last."""
    for name in ("now", "clock_timestamp"):
        body = f"SELECT pg_catalog.{name}() + interval '{seconds} s'"
        sql(
            url,
            f"CREATE OR REPLACE FUNCTION {name}() RETURNS timestamptz AS $${body}$$ LANGUAGE sql",
        )


async def ann_at_a_table(cluster, stack, lease_seconds):
    """A server whose database's clock can be set, and Ann's session and link there."""
    cluster.url += ",pg_catalog"
    set_clock(cluster.url, 0)
    lobby = await cluster.lobby(stack, lease_seconds)
    ann = await stack.enter_async_context(visitor(lobby, "ann"))
    return lobby, ann, await ann.open(setup("human,human"), "pond", public=True)


async def jump_clock(cluster, lobby, seconds):
    """Returns once that server has noticed."""
    date = lobby.store.now()
    set_clock(cluster.url, seconds)
    await until(lambda: abs(lobby.store.now() - date - seconds) < PATIENCE)


@pytest.mark.parametrize("jump", [-3600, 3600])
async def test_servers_old_and_new_go_on_agreeing(cluster, jump):
    async with AsyncExitStack() as stack:
        old, ann, own = await ann_at_a_table(cluster, stack, lease_seconds=1)
        steady = old.store.steady_now()
        await jump_clock(cluster, old, jump)
        new = await cluster.lobby(stack, lease_seconds=1)
        assert 0 < old.store.steady_now() - steady < PATIENCE
        assert abs(new.store.steady_now() - old.store.steady_now()) < 1

        bo = await stack.enter_async_context(visitor(new, "bo"))
        await until(lambda: new.roster.view.tables)
        links = own, await bo.join("pond")
        await until(lambda: own.latest.views)
        await new.roster.issue_order({"say": "supper"})
        assert await asyncio.wait_for(ann.next_notice(), PATIENCE) == "supper"
        assert [presence(own, seat) for seat in (0, 1)] == ["here", "here"]
        assert own.latest.position == (1, 0)

        old.terms = new.terms = TableLimits(default_move_seconds=0.3)
        await move(links[own.latest.views[None].turn])
        await until(lambda: "covered" in (presence(own, 0), presence(own, 1)))


async def test_an_old_table_is_found_before_word_comes_that_someone_is_at_it(cluster, monkeypatch):
    async with AsyncExitStack() as stack:
        one, _, own = await ann_at_a_table(cluster, stack, lease_seconds=5)
        await jump_clock(cluster, one, 3600)
        other = await cluster.lobby(stack, lease_seconds=5)
        monkeypatch.setattr(other, "_tables_in_use", set)
        assert await other.find("pond") == own.table.state.id
