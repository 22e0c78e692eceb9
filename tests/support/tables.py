"""Set-ups, links and waiting."""

import asyncio
import time
from random import Random

from gofish_tui.games import read_rules
from gofish_tui.options import seat_list_parser
from gofish_tui.tables.lobby.credentials import Credentials
from gofish_tui.tables.sessions.remote import RemoteSession
from gofish_tui.tables.table.counting import queue_result
from gofish_tui.tables.table.state import TableState
from gofish_tui.tables.values.identity import KEY_PREFIX, local_player_id
from gofish_tui.tables.values.link import DealScore
from gofish_tui.tables.values.setup import Seat, Setup

from .decks import random_game

PATIENCE = 30


def setup(seats="human,medium", *, seed=1, target=None, coach=False, **rules):
    kinds = ("human", "gentle", "easy", "medium", "hard", "expert")
    return Setup(read_rules(rules), seat_list_parser(kinds)(seats), target, coach, seed)


def state_of(game, *levels, **options):
    """A stacked game, ready to be saved and resumed. A level of None is a person."""
    seats = tuple(
        Seat(level, name, None if level else local_player_id(name))
        for name, level in zip(game.players, levels, strict=True)
    )
    return TableState(Setup(game.rules, seats, seed=1, **options), game=game, deal_count=1)


def finished(game, *levels):
    """A game that is over, with its result ready to be entered."""
    state = state_of(game, *levels)
    state.set_scores((DealScore(game.scores, game.scores),))
    queue_result(state)
    return state


def long_match(deals):
    """A Split match that is level after that many deals, with the next just dealt."""
    state = state_of(random_game(1, moves=0, game="split"), None, "easy", target=999)
    points = [(9, 4) if deal % 2 else (4, 9) for deal in range(deals)]
    state.set_scores(tuple(DealScore(each, each) for each in points))
    state.deal_count = deals + 1
    return state


def visitor(lobby, name, key=True, address="192.0.2.1"):
    """With a key of their own, with the one given, or with None as a guest."""
    player = key and KEY_PREFIX + (name if key is True else key)
    return RemoteSession(lobby, Credentials(name, player, address, ssh_target="host"))


async def until(condition, explain=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting:\n{explain()}"
        await asyncio.sleep(0.005)
    return result


def turn_of(link):
    turn = link.latest.views[None].turn
    return turn if turn in link.latest.own_seats else None


def presence(link, seat):
    return link.latest.seats[seat].presence


async def moves(count, *links):
    """That many, each by whichever of them is on turn."""
    for _ in range(count):
        await move((await until(lambda: [each for each in links if turn_of(each) is not None]))[0])


async def move(link):
    update = link.latest
    moves = update.views[turn_of(link)].legal_moves
    await link.play(update.position, Random(str(update.position)).choice(moves))


async def earn_a_rating(session):
    link = await session.open(setup())
    await finish(link)
    await link.close()


async def finish(*links):
    def next_up():
        return [link for link in links if turn_of(link) is not None or link.latest.views[None].over]

    while not links[0].latest.views[None].over:
        link = (await until(next_up))[0]
        if turn_of(link) is not None:
            await move(link)
