"""Each in a process of its own, since the policy changes the collector for good."""

import subprocess
import sys
from textwrap import dedent, indent

PROGRAM = """
import asyncio, gc
from gofish_tui.serving.gc_policy import collect_only_on_growth
players = []
def full_collections():
    return gc.get_stats()[2]["collections"]
async def main():
    collect_only_on_growth(players.__len__)
{}
asyncio.run(main())
"""


def printed_by(body):
    program = PROGRAM.format(indent(dedent(body), "    "))
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert not done.stderr
    return done.stdout.split()


def test_a_full_collection_waits_for_growth_that_new_players_do_not_explain():
    body = """
        for kind in ("freed", "player", "garbage"):
            before = full_collections()
            for _ in range(50):
                batch = [[] for _ in range(4000)]
                gc.collect(1)
                if kind == "player":
                    players.append(batch)
                elif kind == "garbage":
                    batch.append(batch)
                await asyncio.sleep(0)
            print(full_collections() > before)
    """
    assert printed_by(body) == ["False", "False", "True"]


def test_what_players_leave_behind_is_collected():
    body = """
        for _ in range(50):
            players.append([[] for _ in range(4000)])
            players[-1].append(players[-1])
        gc.collect()
        before = full_collections()
        del players[10:]
        gc.collect(1)
        await asyncio.sleep(0)
        print(full_collections() > before)
    """
    assert printed_by(body) == ["True"]
