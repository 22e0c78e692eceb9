"""Literature in line mode."""

import pytest

from tests.literature.support import dealt
from tests.plain.support import Typist, told
from tests.support.tables import setup, state_of, turn_of, until


@pytest.fixture
def sit(session, store):
    async def sit(*moves):
        await store.save(state := state_of(dealt(*moves), None, *["hard"] * 5))
        return await session.resume(state.id)

    return sit


def moves_of(link):
    return link.table.state.game.to_record()["moves"]


@pytest.mark.parametrize(
    "lines",
    [
        ["bo 7c"],
        ["Ask Bo for the seven of clubs, please"],
        ["7♣ from bo"],
        ["7 c", "Bo"],
        ["hint", "cancel", "BO 7 CLUBS"],
    ],
)
async def test_an_ask_is_read_as_people_type_it(session, sit, lines):
    link = await sit()
    said = await told(session, link, *lines)
    assert moves_of(link) == ["1:7C"] and "You asked Bo for the seven of clubs" in said


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bo 2c", "You hold the two of clubs"),
        ("bo ks", "high spades"),
        ("cy 7c", "team"),
        ("zed 7c", "Nobody here is called zed"),
        ("bo", "Type a card too"),
        ("bo kings", "I do not understand"),
        ("claim trumps", "no set called trumps"),
        ("", "Your turn"),
    ],
)
async def test_a_line_that_is_no_move_names_the_cause(session, sit, line, cause):
    link = await sit()
    assert cause in await told(session, link, line)
    assert moves_of(link) == []


async def test_a_claim_asks_for_each_card_that_is_not_held_and_then_for_a_yes(session, sit):
    link = await sit()
    said = await told(session, link, "claim low clubs", "hand", "bo", "cy", "no")
    assert "Who has the seven of clubs? Cy or Ed." in said and moves_of(link) == []
    link = await sit()
    said = await told(session, link, "claim", "low clubs", "cy", "yes")
    assert moves_of(link) == ["claim:2C:000002"] and "Bo had the seven of clubs" in said


async def test_a_whole_game_by_hints_ends_with_a_review(session):
    link = await session.open(setup("human" + ",easy" * 5, game="literature"))
    ann = Typist(session, link)
    await ann.hears("Your turn")
    while not link.latest.over:
        position = link.latest.position
        await ann.types("memory")
        await ann.types("hint", "Hint: ")
        hint = ann.text.rpartition("Hint: ")[2].partition(":")[0]
        await ann.types("yes" if hint.startswith("Claim") else hint)
        await until(lambda old=position: link.latest.position != old, lambda: ann.text)
        await until(lambda: link.latest.over or turn_of(link) is not None)
    await ann.hears("Game over")
    await ann.types("review", "asks hit")
    await ann.types(None)
