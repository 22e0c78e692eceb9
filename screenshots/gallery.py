"""Every screen as a picture, to judge the look: ``python -m screenshots.gallery FOLDER``."""

import argparse
import asyncio
import random
from contextlib import AsyncExitStack, asynccontextmanager
from copy import deepcopy
from pathlib import Path

from gofish_tui.storage.sql_store import sqlite_store
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.lobby.lobby import Lobby
from gofish_tui.tables.sessions.local import LocalSession
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.table.terms import TableLimits
from gofish_tui.ui.app import StartScreen
from gofish_tui.ui.terminal.depth import ColourDepth
from tests.support.screens import ENTER, ESC, RIGHT, TAB, playing
from tests.support.tables import finish, moves, setup, until
from tests.web.targets import targets_of

from . import literature
from .moments import WORST, childrens
from .pictures import picture

TABLES = {
    "duel": ("Ann=human,medium", "classic", 7),
    "three": ("Ann=human,easy,hard", "deluxe", 7),
    "four": ("Ann=human,easy,hard,medium", "classic", 5),
    "five": ("Ann=human,easy,hard,medium,expert", "classic", 3),
    "split": ("Ann=human,hard", "split", 8),
}
PHONES = {"phone": (51, 39), "turned": (91, 21)}
SIZES = ["50x20", "80x24", "140x40", "200x55", "phone"]


class Gallery:
    def __init__(self, size, depth=ColourDepth.TRUE, touch=False, **settings):
        self.size, self.depth, self.touch = size, depth, touch
        self.settings = {"speed": "instant", "name": "Ann", "lessons": 9, **settings}
        self.screens = {}

    @asynccontextmanager
    async def local(self):
        async with sqlite_store(None) as store, LocalSession(store, "", None) as session:
            session.override(**self.settings)
            yield session

    def app(self, session, link=None, **options):
        return playing(session, link, self.size, self.depth, touch=self.touch, **options)

    async def shoot(self, player, name, *keys):
        await player.type(*keys)
        await player.settle()
        self.screens[name] = deepcopy(player.screen)

    @property
    def pictures(self):
        return {name: picture(screen) for name, screen in self.screens.items()}

    async def worst(self, moments=WORST):
        for moment in moments:
            random.seed(1)  # for the bots' lines
            async with self.local() as session:
                state, last_move = moment()
                await session._store.save(state)
                link = await session.resume(state.id)
                if last_move:
                    await link.play(link.latest.position, last_move)
                async with self.app(session, link) as player:
                    await self.shoot(player, moment.__name__.replace("_", "-"), " ")

    async def worst_of_literature(self):
        await self.worst(literature.WORST)
        async with self.local() as session:
            await session._store.save(state := literature.nine_sets()[0])
            async with self.app(session, await session.resume(state.id)) as player:
                await self.shoot(player, "all-cards-remembered", "m")
                await self.shoot(player, "suit-awaited", "m", "8")
                await self.shoot(player, "claim-which-set", ESC, "d")
                await self.shoot(player, "claim-half-made", "9", "z", "x")
                await self.shoot(player, "claim-with-memory", "m")

    async def literature(self):
        async with self.local() as session:
            link = await session.open(
                setup("Ann=human" + ",medium,hard" * 2 + ",medium", game="literature", seed=2)
            )
            async with self.app(session, link) as player:
                await self.shoot(player, "literature-hint", "h")
                if self.touch:
                    await player.click(targets_of(player.app)["open('2D')"].offset)
                    await self.shoot(player, "literature-opened")
                await finish(link)
                await player.sees("Game over")
                await self.shoot(player, "literature-result")
                await self.shoot(player, "literature-review", "c")
                await self.shoot(player, "literature-replay", ENTER, "a")
                await self.shoot(player, "literature-score-sheet", ESC, ESC, "s")
                await self.shoot(player, "literature-history", TAB, TAB)
                await self.shoot(player, "literature-setup", ESC, ESC, "l", "n")

    async def children(self):
        for players in (2, 4):
            async with self.local() as session:
                await session._store.save(state := childrens(players)[0])
                async with self.app(session, link := await session.resume(state.id)) as player:
                    await self.shoot(player, f"child-{players}", " ")
                    await self.shoot(player, f"child-{players}-picked", RIGHT)
                    await finish(link)
                    await player.sees("Game over")
                    await self.shoot(player, f"child-{players}-result")

    async def tables(self):
        for name, (seats, game, turns) in TABLES.items():
            async with self.local() as session:
                link = await session.open(setup(seats, game=game, seed=3))
                await moves(turns, link)
                async with self.app(session, link) as player:
                    await player.sees("Your turn")
                    await self.shoot(player, name)
                    if name == "four":
                        await self.shoot(player, "memory", "m")

    async def endings(self):
        async with self.local() as session:
            for seed in range(14):  # a history, for the score log
                await finish(await session.open(setup("Ann=human,easy", seed=seed)))
            link = await session.open(setup("Ann=human,easy,medium", seed=5))
            await finish(link)
            async with self.app(session, link) as player:
                await self.shoot(player, "result")
                await self.shoot(player, "review", "c")
                await self.shoot(player, "replay", ENTER, "a")
                await self.shoot(player, "score-sheet", ESC, ESC, "s")
                await player.type(TAB)
                await player.sees("Accuracy")
                await self.shoot(player, "score-log")
                await self.shoot(player, "history", TAB)
                await self.shoot(player, "menu", ESC, ESC)

    async def home(self):
        async with (
            self.local() as session,
            self.app(session, describe_who_can_connect=str) as player,
        ):
            await self.shoot(player, "home")
            await self.shoot(player, "setup", "n")
            await self.shoot(player, "settings", ESC, "o")
            await self.shoot(player, "help", ESC, "?")

    async def occasions(self):
        async with self.local() as session:
            async with self.app(
                session, opening=StartScreen(puzzle_level=2, puzzle_seed=4)
            ) as player:
                await self.shoot(player, "puzzle")
                await self.shoot(player, "puzzle-answer", " ", ENTER)
            await finish(link := await session.daily())
            async with self.app(session, link) as player:
                await self.shoot(player, "daily")
                await self.shoot(player, "today", "d")
            async with self.app(session) as player:
                home = player.app.screen
                home.standing = home.standing._replace(
                    rung=7, beaten_rungs=frozenset({0, 1, 4, 5, 6})
                )
                await self.shoot(player, "ladder", "l")
            await moves(5, link := await session.open(setup("Ann=human,Bo=human,easy")))
            async with self.app(session, link) as player:
                await self.shoot(player, "cover")

    async def server(self):
        async with sqlite_store(None) as store, AsyncExitStack() as stack:
            lobby = Lobby(store, TableLimits())

            async def arrive(name):
                credentials = Credentials(
                    name, f"key:{name}", name, ssh_target="-p 2222 fish.example"
                )
                session = await stack.enter_async_context(RemoteSession(lobby, credentials))
                session.override(**self.settings | {"name": name})
                return session

            bo = await (await arrive("Bo")).open(setup("human,human,human,easy"), "pond")
            await (await arrive("Cy")).open(setup("human,hard", game="split"), "reef")
            await (await arrive("Di")).open(setup("human,human", game="deluxe"), "lagoon")
            async with self.app(await arrive("Ann")) as player:
                await self.shoot(player, "lobby")
                await self.shoot(player, "open-table", "t")
                await self.shoot(player, "waiting-room", ESC, RIGHT, "j", "pond", ENTER)
                await bo.start()
                await bo.say("Good luck, everyone!")
                await until(lambda: "Good luck" in player.text)
                await self.shoot(player, "chat")


SETS = ("tables", "worst", "children", "endings", "home", "occasions", "server")
SETS += ("worst_of_literature", "literature")


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", nargs="+", default=SIZES, help="such as 80x24 or phone")
    parser.add_argument("--sets", nargs="+", default=SETS, choices=SETS)
    parser.add_argument("--depth", default="TRUE", choices=ColourDepth.__members__)
    parser.add_argument("--theme", default="dark")
    parser.add_argument("--ascii", action="store_true")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for size in args.sizes:
        touch = size in PHONES
        cells = PHONES.get(size) or tuple(map(int, size.split("x")))
        gallery = Gallery(cells, ColourDepth[args.depth], touch, theme=args.theme, ascii=args.ascii)
        for name in args.sets:
            await getattr(gallery, name)()
        for name, image in gallery.pictures.items():
            image.save(args.folder / f"{name}-{size}.png")


if __name__ == "__main__":
    asyncio.run(main())
