"""A first visit over a slow link: from opening a friend's link to seeing one's cards."""

import re
from contextlib import AsyncExitStack, closing
from itertools import count
from statistics import median
from time import perf_counter

from tests.web import engines
from tests.web.browsers import Tab

from .builds import web_port
from .clients import connect
from .common import compare, compare_heading, whole
from .slow_link import slow_link_to

VISITS = 5
_PHONE = 390, 664
_numbers = count()


async def measure(run):
    async with AsyncExitStack() as stack:
        browser = await stack.enter_async_context(engines.chromium())
        servers = [
            await stack.enter_async_context(build.serving(run.home, "--web-port", 0))
            for build in run.builds
        ]
        rounds = [[await _visit(browser, each) for each in servers] for _ in range(VISITS)]
    compare_heading("A first visit on a slow link", run.builds)
    figures = {
        "From the link to cards": "{:.1f} s".format,
        "Connections": whole,
        "Bytes received": whole,
    }
    for at, (name, spell) in enumerate(figures.items()):
        by_build = zip(*rounds, strict=True)
        compare(name, [median(visit[at] for visit in visits) for visits in by_build], spell)


async def _visit(browser, server):
    """In a browser with nothing cached. The name is typed as soon as its field can be seen."""
    code = f"pond{next(_numbers)}"
    friend = await connect(server.port, f"play --seats human,human --table {code}")
    await friend.shows("Waiting for players")
    window = await engines.ChromiumWindow.open(browser, _PHONE, phone=True)
    tab = Tab(window, phone=True)
    with closing(friend):
        async with slow_link_to(web_port(server)) as link:
            began = perf_counter()
            await tab.page.goto(f"http://127.0.0.1:{link.port}/t/{code}", wait_until="commit")
            await tab.page.wait_for_function("() => performance.getEntriesByType('paint').length")
            await tab.give_name("Bo")
            await tab.until(_shows_a_hand)
            figures = perf_counter() - began, len(link.connections), link.down.carried
            await window.context.close()
    return figures


def _shows_a_hand(text):
    """The count is in the same frame as the cards, and is 0 during the draw for dealer."""
    return re.search(r"Bo +[1-9] cards", text)
