"""The first page, and how little a first visit has to fetch."""

import pytest

from gofish_tui.tables.values.presets import CHILDREN, with_preset
from gofish_tui.web import throttle
from gofish_tui.web.modules import join_modules
from tests.support.tables import setup, until, visitor

#: For each button that shows: its name, its middle, and whether it has a picture and is in view.
_BUTTONS = """() => {
  const found = {};
  for (const button of document.querySelectorAll(".sheet button")) {
    const { x, y, width, height, bottom } = button.getBoundingClientRect();
    const pictured = Boolean(button.querySelector("svg")) && bottom <= innerHeight && height >= 44;
    const name = button.ariaLabel ?? button.textContent.trim();
    if (width) found[name] = { middle: [x + width / 2, y + height / 2], pictured };
  }
  return found;
}"""


@pytest.mark.parametrize(("engine", "size"), [("chromium", (640, 360)), ("webkit", (360, 640))])
async def test_a_child_taps_a_face_and_is_in(server, open_tab, engine, size):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        await cy.choose_portrait("otter")
        link = await cy.open(with_preset(setup("human,human"), CHILDREN), "pond")
        tab = await open_tab(engine, size, phone=True)
        await tab.visit(f"{server.url}/t/pond")
        buttons = await tab.window.run(_BUTTONS)
        wordy = [name for name, button in buttons.items() if not button["pictured"]]
        assert len(buttons) == 10 and wordy == ["Play in line mode, for screen readers"]
        await tab.window.point(*buttons["Play as the frog"]["middle"], finger=True)
        await until(lambda: link.latest.views)
        assert (link.latest.seats[1].name, link.latest.seats[1].face) == ("Frog", "frog")
        await tab.sees("cards")
        assert "face" not in await tab.window.run("() => location.search")

        await server.game_server.bans.kick(link.latest.others[0].id)
        await tab.until_true("() => !document.querySelector('#ended').hidden")
        assert [each["pictured"] for each in (await tab.window.run(_BUTTONS)).values()] == [True]


async def test_a_child_whose_face_is_taken_picks_another_and_is_named_after_that(server, browse):
    async with visitor(server.game_server.lobby, "Cy") as cy:
        await cy.choose_portrait("otter")
        link = await cy.open(with_preset(setup("human,human,human"), CHILDREN), "pond")
        tab = await browse(f"{server.url}/t/pond")
        async with tab.page.expect_navigation():
            await tab.page.get_by_role("button", name="Play as the otter").tap()
        await tab.tap("penguin")
        seat = ("Penguin", "penguin")
        await until(lambda: (link.latest.seats[1].name, link.latest.seats[1].face) == seat)


@pytest.mark.parametrize(("phone", "focus"), [(True, ""), (False, "name")])
async def test_the_name_field_has_the_focus_only_at_a_keyboard(server, browse, phone, focus):
    tab = await browse(server.url, phone=phone)
    assert await tab.window.run("() => document.activeElement.id") == focus
    await tab.page.get_by_label("Name").fill("Ann")
    await tab.page.get_by_role("button", name="Play as the duck").click()
    await until(
        lambda: [each.portrait for each in _online(server) if each.name == "Ann"] == ["duck"]
    )


def _online(server):
    return server.game_server.lobby.roster.online_players


async def test_a_first_visit_fetches_one_script_and_no_other_file(server, browse):
    tab = await browse(server.url)
    await tab.give_name("Ann")
    await tab.sees("Quick game")
    files = {url.rpartition("/")[2] for url in tab.window.requests if "/static/" in url}
    assert files == {"main.js"}


@pytest.mark.parametrize(("code", "is_named"), [("pond", True), ("fdzt6w8vdhgz67zp", False)])
async def test_only_a_code_that_can_be_read_out_is_shown(server, http, code, is_named):
    async with http.get(f"{server.url}/t/{code}") as answer:
        assert (code in await answer.text()) == is_named


async def test_a_socket_is_reused_only_while_it_is_new(server, http, monkeypatch):
    async def is_kept(path):
        async with http.get(server.url + path) as answer:
            return answer.headers.get("Connection") != "close"

    assert await is_kept("/") and await is_kept("/") and len(server.web.sockets) == 1
    assert not await is_kept("/nowhere")
    monkeypatch.setattr(throttle, "SOCKET_REUSE_SECONDS", 0)
    assert not await is_kept("/")


def test_modules_are_joined_after_those_they_import_and_keep_their_own_names():
    joined = join_modules(
        {
            "a.js": 'import { B } from "./b.js";\nconst own = 1;\nexport const a = B;\n',
            "b.js": "const own = 2;\nexport class B {}\n",
        }
    )
    assert joined.splitlines() == [
        *(
            "export const { B } = (() => {",
            "const own = 2;",
            "class B {}",
            "return { B };",
            "})();",
        ),
        *(
            "export const { a } = (() => {",
            "const own = 1;",
            "const a = B;",
            "return { a };",
            "})();",
        ),
    ]
