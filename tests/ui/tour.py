"""A way to every screen, for the tests of what must hold on all of them."""

from gofish_tui.tables.values.setup import Seat, Setup
from gofish_tui.ui.terminal.depth import ColourDepth
from tests.support.screens import DOWN, ENTER, ESC, LEFT, RIGHT, TAB
from tests.support.tables import finish, move, setup, turn_of

#: Each stop: the keys that lead there from the last, and words that show it was reached.
AT_HOME = [
    ("", "Quick game"),
    ("i", "Open a table"),
    (f"{ESC}|g", "Saved games"),
    (f"{ESC}|o", "Turn bell"),
    (f"{ESC}|?", "How to play"),
    (TAB, "At the table"),
    (f"{ESC}|s", "Best score"),
    ("r", "New name"),
    (f"{ESC}|{TAB}", "Deluxe"),
    (TAB, "rating"),
    (f"{ESC}|c", "Game over"),
    ("c", "accuracy"),
    (f"{ESC}|r|\x1b[6~|a", "After move 10"),
    (f"{ESC}|n|h|{ENTER}|h", "Your turn"),
    ("m", "%"),
    ("s", "This game"),
    (f"{ESC}|{ESC}", "Leave this game"),
    ("l|p", "Puzzle"),
    (f" |{ENTER}", ": ask"),
    (f"{ESC}|n", "Match to"),
    (f"{DOWN * 3}Di{ENTER}", "Is Di a person?"),
    (ENTER, "Pass the keyboard"),
]
ON_A_SERVER = [
    ("", "Here now"),
    ("j", "Code"),
    (f"{ESC}|t", "Turn clock"),
    (ENTER, "Waiting for players"),
    ("i", "Invite someone"),
    (f"{ESC}|g", "Change the game"),
    (f"{ESC}|{ESC}|l|j|pond{ENTER}", "Your turn"),
    (f"/{TAB}{LEFT}{RIGHT}", "Hello!"),
    (f"{ENTER}|{ESC}|p", "People at this table"),
    (f"{ESC}|{ESC}|l|j|reef{DOWN}{DOWN}{ENTER}", "Waiting for"),
    ("/", "Back to the table"),
]
#: Enough to meet every kind of widget, and each part of the table.
BRIEFLY_AT_HOME = [
    ("o", "Turn bell"),
    (f"{ESC}|s", "Best score"),
    (f"{ESC}|c", "Game over"),
    ("c", "The lead"),
    (f"{ESC}|nhm", "%"),
]
BRIEFLY_ON_A_SERVER = [("", "Here now"), (f"jpond{ENTER}/{TAB}", "Hello!")]


async def furnish_home(session, name="Zoë 山", other="Al"):
    """Two people with a history, and a match that is between deals."""
    session.override(name=name)
    await finish(await session.open(Setup(seats=(Seat(None, other), Seat("easy")), seed=1)))
    seats = (Seat(None, name), Seat("hard", other[::-1]), Seat("easy"))
    link = await session.open(Setup(setup(game="deluxe").rules, seats, 99, seed=1))
    await finish(link)
    await link.close()


async def furnish_server(arrive, name="Zoë 山", other="Al", said="Hi"):
    """A visitor who has a game to go back to, one to watch, and someone to invite."""
    own, host = await arrive(name), await arrive(other)
    theirs = await host.open(setup("human,human"), "pond")
    link = await own.join("pond")
    while turn_of(link) is None:
        await move(theirs)
    await theirs.say(said)
    await link.close()
    await (await arrive(f"{other}2")).open(setup("human,easy"), "reef")
    await arrive(f"{other}3", guest=True)
    return own


def extras():
    return {
        "describe_who_can_connect": lambda: "Anyone on this network.",
        "export_record": lambda record: "a.json",
    }


async def follow(player, stops):
    """Yields the words of each stop, once it is there."""
    for keys, words in stops:
        await player.type(*keys.split("|"))
        await player.sees(words)
        yield words


async def everywhere(
    play,
    session,
    arrive,
    size=(80, 24),
    *,
    names=(),
    depth=ColourDepth.TRUE,
    brief=False,
    **settings,
):
    """Yields the player at each stop, at home and then on a server."""
    home, server = (BRIEFLY_AT_HOME, BRIEFLY_ON_A_SERVER) if brief else (AT_HOME, ON_A_SERVER)
    await furnish_home(session, *names[:2])
    visitor = await furnish_server(arrive, *names)
    for who, stops, more in ((session, home, extras()), (visitor, server, {})):
        who.override(**settings)
        player = await play(None, size, who=who, depth=depth, **more)
        async for words in follow(player, stops):
            yield player, words
