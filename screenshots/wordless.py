"""Twelve moments of a child's game with every letter and digit blanked, for someone who has not
seen the game to read: ``python -m screenshots.wordless FOLDER``."""

import asyncio
import sys
from pathlib import Path

from tests.support.decks import played, stacked
from tests.support.tables import finish, state_of

from .gallery import PHONES, Gallery
from .moments import CHILD
from .pictures import picture

MOVES = ["1:2", "2:3", "0:4", "0:9", "1:8", "0:5", "0:2"]
#: For each: the moves made, the kind of the last move's beat to stop at, and the keys to press.
MOMENTS = {
    "her first turn": (0, None, ""),
    "she has picked a card": (0, None, "3"),
    "she asks": (1, "ask", ""),
    "she has made a pair": (1, None, ""),
    "she went fishing": (2, "done", ""),
    "she is asked": (3, "ask", ""),
    "she has given a card, which made a pair": (3, "done", ""),
    "she has said go fish": (4, "done", ""),
    "one bot has given to another": (5, "done", ""),
    "her turn, and another is ahead": (7, None, ""),
}


def game(moves):
    hands, names = ("234567T", "245689T", "256789T"), ["Cleo", "Puddle", "Doodle"]
    return played(stacked(*hands, stock="873", names=names, **CHILD), *MOVES[:moves])


def stop_at(screen, position, kind):
    """As if the table were showing that move's beat, or with "done", had just shown its last."""
    playback, view = screen.playback, position.view(0)
    screen.pacer.paused = screen.model._is_showing_moves = True
    playback.restart(
        playback.board._replace(view=view), None if kind == "done" else view.decisions[-1]
    )
    while kind != "done" and playback.step(motion=False).kind != kind:
        pass
    with screen.app._context():
        screen.update_widgets()
        screen.table_top.show_motion(screen.pacer.motion)


async def shoot_all(gallery):
    async def sit(session, position, *levels):
        await session._store.save(state := state_of(position, *levels, deck="pictures"))
        return await session.resume(state.id)

    for name, (moves, kind, keys) in MOMENTS.items():
        async with gallery.local() as session:
            link = await sit(session, game(0 if kind else moves), None, "gentle", "gentle")
            async with gallery.app(session, link) as player:
                await player.type(" ", *keys)
                if kind:
                    stop_at(player.app.screen, game(moves), kind)
                await gallery.shoot(player, name)
    async with gallery.local() as session:
        async with gallery.app(
            session, await sit(session, game(2), None, None, "gentle")
        ) as player:
            await gallery.shoot(player, "the cover")
        link = await sit(session, game(7), None, "gentle", "gentle")
        await finish(link)
        async with gallery.app(session, link) as player:
            await gallery.shoot(player, "the result")


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for device, size in (("phone", PHONES["phone"]), ("laptop", (80, 24))):
        await shoot_all(gallery := Gallery(size, touch=device == "phone"))
        for number, (name, screen) in enumerate(gallery.screens.items(), 1):
            for row in screen.buffer.values():
                row.update({x: c._replace(data=" ") for x, c in row.items() if c.data.isalnum()})
            picture(screen).save(folder / f"{device}-{number:02}.png")
            print(device, number, name)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
