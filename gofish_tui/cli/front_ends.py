"""Picks the front end that suits the terminal, and runs it."""

import asyncio
import gc
import os
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.values.link import Link

from . import network
from .this_terminal import run_app, surroundings, wants_line_mode

_GC_PAUSE_SECONDS = 0.5

_RESUME_COMMAND = "gofish play --resume"


def pause_gc_during_startup() -> None:
    """Turn off garbage collection briefly, since it would take a tenth of the start-up time."""

    def resume() -> None:
        gc.freeze()
        gc.enable()

    gc.disable()
    asyncio.get_running_loop().call_later(_GC_PAUSE_SECONDS, resume)


async def run_front_end(
    args: Namespace,
    session: LocalSession,
    link: Link | None,
    *,
    puzzle_level: int | None = None,
    puzzle_seed: int | None = None,
) -> None:
    """Run the full-screen app or line mode until the player quits.

    Start at a table or a puzzle if one is given, and otherwise at the home screen.
    """
    if wants_line_mode(args):
        from gofish_tui.plain.local import play_in_line_mode

        await play_in_line_mode(session, link, puzzle_level, puzzle_seed)
    else:
        await show_screens(session, link, puzzle_level=puzzle_level, puzzle_seed=puzzle_seed)


async def show_screens(
    session: LocalSession,
    link: Link | None,
    records: Sequence[Mapping[str, Any]] = (),
    *,
    puzzle_level: int | None = None,
    puzzle_seed: int | None = None,
    reviewing: bool = False,
) -> None:
    # Textual shows a change only at its next frame, so a high frame rate answers keys sooner. With
    # only one player it costs little.
    os.environ.setdefault("TEXTUAL_FPS", "250")
    from gofish_tui.ui.app import GoFishApp, StartScreen

    # Look the address up only once, so that hosting listens on the address that the player was
    # shown.
    address = cache(network.local_address)
    here = surroundings()._replace(
        describe_who_can_connect=lambda: network.describe_who_can_connect(address())
    )
    app = GoFishApp(session, StartScreen(link, records, puzzle_level, puzzle_seed, reviewing), here)
    await run_app(app, _RESUME_COMMAND)
    update = session.table_update
    # If the terminal has been closed, printing would fail.
    if update and not (update.match.over or update.warning) and sys.stdout.isatty():
        print(f"The game is saved. To go on with it: {_RESUME_COMMAND}")
    if app.hosting:
        from gofish_tui.tunnels.failures import TunnelFailed

        from .host import host_from_home

        try:
            where = None if app.hosting.anywhere else address()
            await host_from_home(session, where, app.hosting.preset)
        # Return to the home screen, since hosting on the local network may still work.
        except TunnelFailed as failure:
            print(f"{failure}.")
            session.notify(f"{failure}.")
            await show_screens(session, None)
