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
    (table,) = server.game_server.lobby.tables
    players = table.state.players
    cookies = await tab.page.context.cookies()
    assert all(each["httpOnly"] and each["sameSite"] == "Lax" for each in cookies) and cookies

    async def is_seated(server):
        await until(
            lambda: any(1 in each.state.connected_seats for each in server.game_server.lobby.tables)
        )
        assert [each.state.players for each in server.game_server.lobby.tables] == [players]
        await tab.page.locator("#trouble:empty").wait_for(state="attached")
        await tab.sees("books")

    await tab.page.reload()
    await is_seated(server)

    await server.stop()
    await tab.page.get_by_text("Games in progress are saved. Reconnecting").wait_for()
    server = await serve(port=port)
    await is_seated(server)

    await tab.window.press("Escape")
    await tab.tap("Quit")
    await tab.page.get_by_text("Thanks for playing.").wait_for()
    assert not server.game_server.visits
    await tab.press("Back to the table")
    await is_seated(server)
    assert all(
        re.match(rf"(http|ws)://127.0.0.1:{port}/(?!pinged)", url) for url in tab.window.requests
    )


async def test_a_page_waits_while_it_is_hidden_and_returns_to_the_waiting_room(server, browse):
    tab = await browse(server.url, "Ann", permissions=["clipboard-read"], **DESK)
    await tab.sees("Quick game")
    async with visitor(server.game_server.lobby, "Cy") as cy:
        link = await cy.open(setup("human,human,human"), "pond")
        await tab.page.mouse.click(*tab.point(*tab.find("Join by code")))
        await tab.until(lambda text: "Quick game" not in text)
        await tab.page.keyboard.insert_text(f"{server.url}/t/pond?key=1")
        await tab.page.keyboard.press("Enter")
        await tab.page.wait_for_url("**/t/pond")
        await tab.sees("Waiting for players")
        await tab.page.keyboard.type("y")
        await tab.page.get_by_text("Copied.").wait_for()
        copied = await tab.page.evaluate("navigator.clipboard.readText()")
        assert copied == f"{server.url}/t/pond"

        show = """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }"""
        await tab.page.clock.install()
        await tab.page.evaluate(show, True)
        server.drop_browsers()
        await tab.page.get_by_text("Reconnecting").wait_for()
        await tab.page.clock.run_for(60_000)
        assert sum(url.startswith("ws:") for url in tab.window.requests) == 1
        await until(lambda: link.latest.seats[1].presence == "open")
        await tab.page.evaluate(show, False)
        await until(lambda: link.latest.seats[1].name == "Ann")


async def test_a_socket_that_goes_silent_is_replaced(server, browse):
    tab = await browse(f"{server.url}/healthz", "Ann", **DESK)
    await tab.page.clock.install()
    await tab.page.goto(server.url)
    await tab.sees("Quick game")
    (old,) = server.game_server.visits
    old.io.send_status = lambda kind, value: None  # as when a phone has changed networks
    while not server.game_server.visits - {old}:
        await tab.page.clock.run_for(10_000)
    await tab.page.locator("#trouble:empty").wait_for(state="attached")


async def test_a_full_table_is_watched_and_a_wrong_link_leads_to_the_lobby(server, store, browse):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        link = await cy.open(setup("human,easy"), "pond")
        tab = await browse(f"{server.url}/t/pond", "Ann", **DESK)
        await tab.sees("Cy")
        assert [each.name for each in link.latest.others] == ["Ann"]

    await tab.page.goto("about:blank")
    await until(lambda: not server.game_server.lobby.tables)
    await store.discard(link.table.state.id)
    await tab.page.go_back()  # to a table that has gone since
    await tab.sees("Quick game")

    await tab.page.goto(f"{server.url}/t/<b>no")
    await tab.page.get_by_text("no table or held seat with the code <b>no.").wait_for()
    await tab.press("Go to the lobby")
    await tab.sees("Quick game")
    await server.game_server.bans.kick(server.game_server.lobby.roster.view.people[0].id)
    await tab.page.get_by_text("The host has disconnected you.").wait_for()


async def test_a_screen_reader_gets_lines_of_text_and_a_field(server, store, browse):
    tab = await browse(server.url, **DESK)
    await tab.page.get_by_label("Name").fill("<b>Ann")
    await tab.press("Play in line mode, for screen readers")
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


async def test_back_closes_one_screen_at_a_time_and_then_leaves(server, browse):
    tab = await browse(f"{server.url}/healthz", "Ann", **DESK)
    await tab.page.goto(server.url)
    await tab.sees("Quick game")
    for keys, words in (("s", "Totals"), ("Escape", "Quick game"), ("Enter", "books")):
        await tab.window.press(keys)
        await tab.sees(words)
    for keys, words in (("Escape", "Leave this game"), ("s", "This game")):
        await tab.window.press(keys)
        await tab.sees(words)
    for words in ("Leave this game", "books", "Leave this game"):
        await tab.until_true("() => history.state.depth == 2")
        await tab.window.back()
        await tab.sees(words)
        assert "/t/" in tab.page.url
    await tab.window.press("l")
    await tab.sees("Quick game")
    await tab.until_true("() => !history.state.depth && location.pathname == '/'")
    await tab.page.go_back()
    assert tab.page.url.endswith("/healthz")


async def test_back_after_a_refused_name_sends_no_form_again(server, browse):
    tab = await browse(f"{server.url}/t/pond/", **DESK)
    await tab.give_name("\u200b")
    await tab.page.get_by_text("A name needs at least one letter").wait_for()
    await tab.give_name("Ann")
    methods = []
    tab.page.on("request", lambda request: methods.append(request.method))
    await tab.page.go_back()
    await tab.page.get_by_text("no table or held seat with the code pond.").wait_for()
    assert set(methods) == {"GET"}


async def test_a_page_left_open_across_an_upgrade_reloads_itself(serve, browse):
    server = await serve()
    tab = await browse(server.url, "Ann", **DESK)
    await tab.sees("Quick game")
    await tab.window.press("Enter")
    await tab.page.wait_for_url("**/t/*")
    url = tab.page.url
    await server.stop()
    async with tab.page.expect_response("**/static/newer/main.js"):
        await serve(port=server.web.port, version="newer")
    await tab.sees("books")
    assert tab.page.url == url


async def test_the_mouse_the_wheel_pasting_and_an_input_method_work_on_a_laptop(server, browse):
    tab = await browse(server.url, "Ann", permissions=["clipboard-read", "clipboard-write"], **DESK)
    await tab.tap("How to play")
    await tab.sees("Rules")
    top = await tab.read()
    await tab.page.mouse.wheel(0, 120)
    await tab.until(lambda text: text != top)
    await tab.window.press("Escape", "o")
    await tab.sees("Portrait")

    method = await tab.page.context.new_cdp_session(tab.page)
    await method.send(
        "Input.imeSetComposition", {"text": "さk", "selectionStart": 2, "selectionEnd": 2}
    )
    box, (x, y) = await tab.page.locator("#keys.composing").bounding_box(), tab.find("Ann")
    assert abs(box["y"] - tab.point(x, y)[1]) < tab.cell[1]
    await method.send("Input.insertText", {"text": "さくら"})
    await tab.page.evaluate("navigator.clipboard.writeText(' one\\ntwo')")
    await tab.window.press("Space", "Control+v", "Alt+Backspace", "B", "Tab")
    await until(
        lambda: (
            [each.name for each in server.game_server.lobby.roster.online_players]
            == ["さくら one B"]
        )
    )


async def test_text_that_cannot_be_copied_is_offered_and_not_called_copied(server, browse):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        await cy.open(setup("human,human,human"), "pond")
        tab = await browse(f"{server.url}/t/pond", "Ann")
        await tab.sees("Waiting for players")
        refuse = "navigator.clipboard.writeText = () => Promise.reject();"
        refuse += "document.execCommand = () => false"
        await tab.page.evaluate(f"() => {{ {refuse} }}")
        await tab.tap("Waiting for players")
        offered = tab.page.get_by_label("The text to copy")
        await offered.wait_for()
        assert await offered.input_value() == f"{server.url}/t/pond"
        assert not await tab.page.get_by_text("Copied").count()
