"""Each earlier release's data opens whole here, and its commands get the same answers.

The fixtures were recorded from the releases themselves: see tests/data/README.md.
"""

import json
import shutil
import time
from datetime import date

import pytest

from gofish_tui.storage.sql_store import SqlStore, sqlite_store
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.table.terms import TableLimits
from tests.support import postgres
from tests.support.databases import sql
from tests.support.releases import (
    EVERY_ASK,
    HOST,
    RELEASES,
    Build,
    hand_in,
    holds,
    key_of,
    over_ssh,
    visit_in_browser,
)
from tests.support.tables import visitor

pytestmark = pytest.mark.slow

OUTPUTS = {
    path.parent.name: json.loads(path.read_text())
    for path in sorted(RELEASES.glob("*/outputs.json"))
}
every_release = pytest.mark.parametrize("release", OUTPUTS)
#: The first release had no puzzles, daily deal, host, browsers or PostgreSQL.
LATER = [release for release in OUTPUTS if release != "v1"]
later_releases = pytest.mark.parametrize("release", LATER)


@pytest.fixture
def build(home):
    return Build(home)


@pytest.fixture
def restore(release, home, request):
    """Copies one of the release's data folders, and returns a PostgreSQL URL if it has one."""

    def restore(name):
        # Or its games would have expired since they were recorded.
        freshen = f"UPDATE saves SET updated = updated + {time.time()} - "
        freshen += "(SELECT max(updated) FROM saves)"
        if name == "postgres":
            url = request.getfixturevalue("postgres").new_url()
            postgres.sql(url, (RELEASES / release / "postgres.sql").read_text(encoding="utf-8"))
            postgres.sql(url, freshen)
            return url
        shutil.copytree(RELEASES / release / name, home, dirs_exist_ok=True)
        for path in home.iterdir():
            path.chmod(0o600)
        for path in home.glob("*.db"):
            sql(path, freshen)
        return None

    return restore


def test_every_release_has_its_fixtures():
    assert {"v1", "v2", "v3"} <= OUTPUTS.keys()


@every_release
def test_every_command_option_and_choice_is_still_offered(release, build):
    before = OUTPUTS[release]["offered"]
    assert {"play --help", "serve --help", "stats --help"} <= before.keys()
    now = build.offered(list(before))
    for line in before:
        assert set(before[line]) <= set(now[line]), line


@every_release
def test_its_records_replay_to_the_same_positions(release, build):
    before = OUTPUTS[release]["replays"]
    assert len(before["positions"]) == 32
    assert holds(build.replay(before["records"]), before["positions"])


@later_releases
def test_a_seed_gives_the_same_puzzle(release, build):
    before = OUTPUTS[release]["puzzles"]
    assert len(before) == 24
    for line, text in build.run_many(list(before)).items():
        assert holds(json.loads(text), before[line]), line


@later_releases
def test_a_date_gives_the_same_daily_deal(release, build):
    assert len(OUTPUTS[release]["dailies"]) == 3
    for day, before in OUTPUTS[release]["dailies"].items():
        now = build.record(f"daily --date {day}")
        assert holds(now, {**before, "moves": now["moves"]}), day  # bots may have improved


@every_release
async def test_its_local_folder_opens_whole(release, restore, build):
    restore("local")
    before = OUTPUTS[release]["local"]
    assert len(before["stats"]["players"]) > 1 and before["unfinished"]["moves"]
    assert holds(json.loads(build.run("stats --json")), before["stats"])
    assert build.record("play --resume") == before["unfinished"]
    async with sqlite_store(build.home / "gofish.db") as store, LocalSession(store) as session:
        assert holds(session.settings._asdict(), before["settings"])
        assert (session.last_setup.target, len(session.last_setup.humans)) == (50, 2)


@later_releases
def test_its_hosted_table_is_reopened(release, restore, build):
    restore("hosted")
    unfinished = OUTPUTS[release]["hosted"]
    finished = build.record(f"{HOST} --resume", EVERY_ASK)
    made = len(unfinished["moves"])
    assert made and {**finished, "moves": finished["moves"][:made]} == unfinished


SERVERS = [(release, "server") for release in OUTPUTS] + [(each, "postgres") for each in LATER]
LATER_SERVERS = [(release, kind) for release, kind in SERVERS if release in LATER]


@pytest.mark.parametrize(("release", "kind"), SERVERS)
async def test_its_server_keeps_its_key_players_and_seats(release, kind, restore, build):
    before = OUTPUTS[release][kind]
    ann = key_of("ann")
    async with build.serving(browsers=False, database=restore(kind)) as server:
        assert server.fingerprint == before["fingerprint"]
        stats = json.loads(await over_ssh(server, ann, "stats --json"))
        assert before["stats"]["players"] and holds(stats, before["stats"])
        assert hand_in(await over_ssh(server, ann, "play --resume", "hand\n")) == before["hand"]
        guest = before["guest"]
        assert hand_in(await over_ssh(server, None, guest["command"], "hand\n")) == guest["hand"]


@pytest.mark.parametrize(("release", "kind"), LATER_SERVERS)
async def test_its_server_keeps_its_cookies_and_bans(release, kind, restore, build):
    before = OUTPUTS[release][kind]
    assert before["browser"]["name"] == "Zoë" and before["browser"]["bans"]["bans"]
    async with build.serving(browsers=True, database=restore(kind)) as server:
        assert holds(await visit_in_browser(server, before["cookies"]), before["browser"])


@pytest.mark.parametrize(("release", "kind"), LATER_SERVERS)
async def test_its_server_keeps_the_secret_that_shuffles_its_daily_deal(
    release, kind, restore, home, monkeypatch
):
    before = OUTPUTS[release][kind]["daily"]
    monkeypatch.setattr(RemoteSession, "today", lambda self: date.fromisoformat(before["day"]))
    if url := restore(kind):
        from gofish_tui.storage.postgres.database import Postgres

        store = SqlStore(Postgres(url))
    else:
        store = sqlite_store(home / "server.db")
    async with store:
        lobby = Lobby(store, TableLimits())
        async with visitor(lobby, "cy") as cy:
            link = await cy.daily()
            assert link.table.state.record()["deck"] == before["deck"]
        await lobby.wait_for_changes()
