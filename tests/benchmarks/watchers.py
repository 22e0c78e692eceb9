"""A seated player's keys, while a crowd watches another table."""

from .clients import connect
from .lobby import beside
from .play import Table

WATCHERS = 100


async def measure(run):
    await beside(run, "watchers", f"{run.players or WATCHERS} watching one table", _fill)


async def _fill(run, port):
    table = await Table.open(port)
    for number in range(run.players or WATCHERS):
        watcher = await connect(port, f"watch {table.code} --speed normal", name=f"w{number}")
        await watcher.shows(table.code.replace("t", "ann"))
    return table.play()
