"""Stacked games, and ways to play them as a person would."""

import re

from gofish_tui.engine import Ask, Asked
from gofish_tui.ui.table_kit.keys import rank_key
from tests.support.decks import stacked
from tests.support.tables import turn_of

SUITS = "[♣♦♥♠]"


def duel(**options):
    """Ann gets a king and a ten for the asking, and then misses."""
    return stacked("KKT2345", "KTQ6789", stock="AA", **options)


def four(**options):
    return stacked("KK234", "56789", "KQJT9", "56789", stock="AA", **options)


def asks(link, seat=0):
    history = link.latest.views[None].history
    return [f"{e.target}:{e.rank}" for e in history if isinstance(e, Asked) and e.seat == seat]


def some_move(link):
    moves = link.latest.views[turn_of(link)].legal_moves
    return moves[link.latest.position[1] * 7 % len(moves)]


def card(player, rank):
    """Where it is: just above the key that is written beneath it."""
    key = rank_key(rank)
    for y in reversed(range(player.screen.lines - 2)):
        line = re.sub("[▀-▟]", " ", player.line(y))
        if all(len(word.strip("[]")) == 1 or word == "dead" for word in line.split()) and (
            found := re.search(rf"(?<=[ \[]){re.escape(key)}(?=[ \]])", line)
        ):
            return found.start(), y - 2
    raise AssertionError(f"no {key} in\n{player.text}")


async def move_by_keys(player, link):
    move, view = some_move(link), link.latest.views[turn_of(link)]
    if not isinstance(move, Ask):
        await player.type("d")
    else:
        seat = "zxcv"[view.opponents.index(move.target)] if len(view.players) > 2 else ""
        await player.type(rank_key(move.rank) + seat)


async def move_by_mouse(player, link):
    move = some_move(link)
    if not isinstance(move, Ask):
        await player.click("in the pond")
        return
    await player.click(card(player, move.rank))
    if len(link.latest.seats) > 2:
        await player.click(link.latest.seats[move.target].name)
