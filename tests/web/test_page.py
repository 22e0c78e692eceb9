"""The page in a real browser: coming, coming back and going."""

import re

from tests.support import ssh
from tests.support.tables import setup, until, visitor

DESK = {"size": (900, 560), "phone": False}


async def test_a_link_asks_for_a_name_and_then_keeps_the_seat_come_what_may(serve, browse):
    server = await serve()
    port, login = server.web.port, await ssh.log_in(server.ssh.port, "Cy", ssh.new_key())
    opener = await ssh.start(login, "play --table pond --seats human,human --speed instant")
    await opener.sees(f"{server.url}/t/pond")
    assert f"ssh -t -p {server.ssh.port} 127.0.0.1 join pond" in opener.text

    tab = await browse(f"{server.url}/t/pond?ping={server.url}/pinged&delay=1", **DESK)
    await tab.give_name("<i>Bo</i> é")
    await opener.sees("<i>Bo</i> é")
    await tab.sees("7 cards")
    (table,) = server.house.lobby.tables
    players = table.state.players
    cookies = await tab.context.cookies()
    assert all(each["httpOnly"] and each["sameSite"] == "Lax" for each in cookies) and cookies

    async def is_seated(server):
        await until(lambda: any(1 in each.state.here for each in server.house.lobby.tables))
        assert [each.state.players for each in server.house.lobby.tables] == [players]
        await tab.page.locator("#trouble:empty").wait_for(state="attached")
        await tab.sees("books")

    await tab.page.reload()
    await is_seated(server)

    await server.stop()
    await tab.page.get_by_text("Games in progress are saved. Reconnecting").wait_for()
    server = await serve(port=port)
    await is_seated(server)

    await tab.page.keyboard.press("Control+c")
    await tab.page.get_by_text("Thanks for playing.").wait_for()
    assert not server.house.visits
    await tab.button("Back to the table").click()
    await is_seated(server)
    assert all(re.match(rf"(http|ws)://127.0.0.1:{port}/(?!pinged)", url) for url in tab.requests)


async def test_a_page_waits_while_it_is_hidden_and_returns_to_the_waiting_room(server, browse):
    tab = await browse(server.url, "Ann", permissions=["clipboard-read"], **DESK)
    await tab.sees("Quick game")
    async with visitor(server.house.lobby, "Cy") as cy:
        link = await cy.open(setup("human,human,human"), "pond")
        await tab.sees("Cy")
        await tab.page.mouse.click(*tab.point(*tab.find("Join by code")))
        await tab.until(lambda text: "Quick game" not in text)
        await tab.page.keyboard.type("pond\n")
        await tab.page.wait_for_url("**/t/pond")
        await tab.sees("Waiting for players")
        await tab.page.keyboard.type("y")
        await tab.sees("Copied")
        copied = await tab.page.evaluate("navigator.clipboard.readText()")
        assert copied.startswith(f"{server.url}/t/pond")

        show = """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }"""
        await tab.page.clock.install()
        await tab.page.evaluate(show, True)
        server.drop_browsers()
        await tab.page.get_by_text("Reconnecting").wait_for()
        await tab.page.clock.run_for(60_000)
        assert sum(url.startswith("ws:") for url in tab.requests) == 1
        await until(lambda: link.latest.seats[1].presence == "open")
        await tab.page.evaluate(show, False)
        await until(lambda: link.latest.seats[1].name == "Ann")


async def test_a_socket_that_goes_silent_is_replaced(server, browse):
    tab = await browse(f"{server.url}/healthz", "Ann", **DESK)
    await tab.page.clock.install()
    await tab.page.goto(server.url)
    await tab.sees("Quick game")
    (old,) = server.house.visits
    old.io.tell = lambda kind, value: None  # as when a phone has changed networks
    while not server.house.visits - {old}:
        await tab.page.clock.run_for(10_000)
    await tab.page.locator("#trouble:empty").wait_for(state="attached")


async def test_a_full_table_can_be_watched_and_a_wrong_link_leads_to_the_lobby(
    server, store, browse
):
    async with visitor(server.house.lobby, "Cy") as cy:
        link = await cy.open(setup("human,easy"), "pond")
        tab = await browse(f"{server.url}/t/pond", "Ann", **DESK)
        await tab.page.get_by_text("Table pond is full").wait_for()
        await tab.button("Watch").click()
        await tab.page.wait_for_url("**/t/pond?watch=1")
        await tab.sees("Cy")

    await tab.page.goto("about:blank")
    await until(lambda: not server.house.lobby.tables)
    await store.discard(link.table.state.id)
    await tab.page.go_back()  # to a table that has gone since
    await tab.sees("Quick game")

    await tab.page.goto(f"{server.url}/t/<b>no")
    await tab.page.get_by_text("no table or held seat with the code <b>no.").wait_for()
    await tab.button("Go to the lobby").click()
    await tab.sees("Quick game")
    await server.house.bans.kick(server.house.lobby.hall.view.people[0].id)
    await tab.page.get_by_text("The host has disconnected you.").wait_for()


async def test_a_screen_reader_gets_lines_of_text_and_a_field(server, store, browse):
    tab = await browse(server.url, **DESK)
    await tab.page.get_by_label("Name").fill("<b>Ann")
    await tab.button("Play in line mode").click()
    log, field = tab.page.get_by_role("log"), tab.page.get_by_label("Command")
    await log.get_by_text("Hello, <b>Ann.").wait_for()
    await field.fill("play --speed instant")
    await field.press("Enter")
    await log.get_by_text("Your turn").wait_for()
    assert await tab.page.title() == "Your turn · Go Fish"
    await field.fill(re.findall(r"You hold \w+ (\w+)", await log.inner_text())[-1])
    await field.press("Enter")
    await log.get_by_text("You asked").first.wait_for()

    await tab.page.goto(server.url)  # the choice is remembered
    await log.get_by_text("You hold").first.wait_for()
    await tab.page.get_by_role("link", name="Switch to pictures").click()
    await tab.page.locator("#screen").wait_for()
    await tab.sees("Your turn")
    await tab.page.get_by_role("link", name="Switch to line mode").wait_for(state="attached")
