"""What friends do at the full screen: pause, come late, change device, and play on without one."""

import pytest

from tests.support.screens import ENTER, ESC
from tests.support.tables import finish, setup, turn_of, until
from tests.ui.tables import asks, duel


@pytest.fixture
def friends(play, arrive):
    """Ann, who opened a private table, and Bo, each at a screen."""

    async def friends(**options):
        ann, bo = await arrive("Ann"), await arrive("Bo")
        links = [await ann.open(setup("human,human", **options), "pond"), await bo.join("pond")]
        return await play(links[0], who=ann), await play(links[1], who=bo), links

    return friends


async def test_one_friend_pauses_from_the_menu_and_the_other_goes_on(friends):
    ann, bo, links = await friends()
    await ann.type(ESC)
    await ann.sees("Pause")
    assert "full_stop" not in ann.text
    await ann.click("Pause")
    await bo.sees("Paused by Ann. Press . to go on.")
    assert links[1].latest.paused_by == "Ann" and "go on" in bo.line(-1)
    await bo.type(".")
    await until(lambda: "Paused" not in ann.text)
    assert not links[0].latest.paused_by


async def test_a_late_friend_is_dealt_in_with_one_key(friends, play, arrive):
    ann, _, links = await friends()
    cy = await arrive("Cy")
    late = await play(await cy.join("pond"), who=cy)
    await ann.sees("Cy would like to play. Press + to deal again.")
    await ann.type("+")
    await late.sees("rank")
    assert [seat.name for seat in links[0].latest.seats] == ["Ann", "Bo", "Cy"]


async def test_plus_says_why_a_seat_cannot_be_added_during_a_match(friends, arrive):
    ann, _, links = await friends(target=50)
    await finish(*links)
    await (await arrive("Cy")).join("pond")
    await ann.sees("Cy would like to play.")
    await ann.type("+")
    assert "A seat can be added once this match is over" in ann.words


async def test_a_seat_moves_to_another_device_when_the_opener_agrees(friends, play, arrive):
    ann, _, links = await friends()
    hand = links[1].latest.views[1].hand
    await links[1].close()
    tablet = await arrive("Tablet")
    again = await play(link := await tablet.join("pond"), who=tablet)
    assert "Are you Bo? Press w" in again.words
    await ann.sees("If that is Bo, they can ask for their seat.")
    await again.type("w", ENTER)
    await ann.sees("asks for Bo's seat and hand. Press + to give the seat.")
    assert not link.latest.own_seats
    await ann.type("+")
    await again.sees("rank")
    assert link.latest.views[1].hand == hand
    assert ("Your turn" in again.text) == (turn_of(link) == 1)


async def test_a_phone_can_end_a_pause_at_the_result(friends, play, arrive):
    _, _, links = await friends()
    await finish(*links)
    who = await arrive("Bo")
    phone = await play(await who.join("pond"), (51, 39), who=who, touch=True)
    await phone.sees("Game over")
    await phone.type(ESC)
    await phone.click("Pause")
    await phone.sees("Tap “go on”")
    assert "go on" in [label for label, _ in phone.app.page_status.buttons]


async def test_the_tally_is_in_the_menu_and_the_review_in_the_openers_key_bar(friends):
    ann, _, links = await friends()
    await finish(*links)
    await ann.sees("Game over")
    assert all(each in ann.line(-1) for each in ("c review", "/ chat", "g change game", "esc menu"))
    await ann.type(ESC)
    assert "Deals won at this table:" in ann.words and " of 1" in ann.words


async def test_the_memory_panel_is_closed_for_the_next_player_at_one_keyboard(play, deal):
    player = await play(await deal(duel(), None, None, coach=True))
    await player.type(ENTER, "m")
    assert "% chance" in player.text
    await player.type("2")
    await player.sees("Pass the keyboard")
    await player.type(" ", ENTER)
    await player.sees("Your turn")
    assert "%" not in player.text


async def test_a_long_name_in_the_lobby_hides_nobody_on_a_narrow_phone(play, arrive):
    long = await arrive("Wilhelmina Featherstonehaugh-Lee")
    await long.open(setup("human,human,human"), "pond", public=True)
    await (await arrive("Bo")).join("pond")
    phone = await play(None, (51, 39), who=await arrive("Zed"), touch=True)
    await phone.sees("Here now (3)")
    here = next(line for line in phone.lines if "Here now" in line)
    assert all(name in here for name in ("Wilhelmina", "Bo", "Zed"))
    assert sum("Wilhelmina" in line and "Bo" in line for line in phone.lines) == 2, phone.text


async def test_an_unshifted_digit_on_a_french_keyboard_picks_its_rank(play, deal, arrive):
    """But only if the terminal says which key it was. In the chat, it types its own letter."""
    two = "\x1b[233:50:50u"
    player = await play(link := await deal(duel(), None, "easy"))
    await player.type("é")
    assert not asks(link)
    await player.type(two)
    assert asks(link) == ["1:2"]
    ann = await arrive("Ann")
    chatter = await play(await ann.open(setup("human,human"), "pond"), who=ann)
    await chatter.type("/", f"caf{two}", ENTER)
    await chatter.sees("“café”")
