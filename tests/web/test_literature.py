"""A phone and OpenSSH on one team."""

import re

from gofish_tui.literature.coach import hint
from gofish_tui.literature.engine import SETS, Ask, Claim, Claimed, cards_of, set_of
from gofish_tui.ui.table_kit.keys import SEAT_KEYS
from tests.support.tables import until
from tests.support.web import player_of
from tests.web.players import BrowserPlayer
from tests.web.targets import targets_of
from tests.web.test_together import over_ssh  # noqa: F401


def quick_move(game):
    """It peeks at the hands, since each move costs the test time. A player who has not claimed
    yet gathers a set and claims it; afterwards they give the turn away."""
    view = game.view(game.turn)
    if not view.hand:
        return view.legal_moves[0]
    where = {card: seat for seat in range(6) for card in game.view(seat).hand}
    asks = [move for move in view.legal_moves if isinstance(move, Ask)]
    if any(claim.seat == view.seat for claim in view.claims):
        return next((ask for ask in asks if where[ask.card] != ask.target), None) or hint(view).move
    card_set = min(view.held_sets, key=lambda s: sum(where[card] % 2 for card in cards_of(s)))
    hits = [ask for ask in asks if set_of(ask.card) == card_set and where[ask.card] == ask.target]
    return hits[0] if hits else Claim(card_set, tuple(map(where.get, cards_of(card_set))))


def named(move, view):
    """The cards of a claim that need a teammate's name, each with its seat."""
    has_choice = all(view.hand_sizes[seat] for seat in (0, 2, 4))
    pairs = zip(cards_of(move.card_set), move.holders, strict=True)
    return [(card, seat) for card, seat in pairs if seat != view.seat and has_choice]


async def by_keys(player, move, view):
    def key_of(seat):
        return SEAT_KEYS[(seat - view.seat - 1) % 6 // 2]

    if isinstance(move, Ask):
        player.screen.send(move.card.lower() + key_of(move.target))
    elif isinstance(move, Claim):
        holders = "".join(key_of(seat) for _, seat in named(move, view))
        player.screen.send(f"d{SETS.index(move.card_set) + 1}{holders}")
        await player.screen.sees("Enter makes this claim")
        player.screen.send("\r")
    else:
        player.screen.send(key_of(move.target))


async def by_finger(player, move, view):
    async def tap(action):
        target = await until(lambda: targets_of(player.app).get(action), player.shown)
        await player.until_text(lambda text: text == player.shown())
        await player.tap(target)

    if isinstance(move, Claim):
        await player.press("claim")
        await player.screen.sees("Claim which set?")
        await tap(f"set({SETS.index(move.card_set)})")
        for card, seat in named(move, view):
            await tap(f"name('{card}', {seat})")
        await until(lambda: player.seconds_since_press() > 1.5)  # or it is taken for a repeat
        await tap("go_on")
        return
    if isinstance(move, Ask):
        if "open(None)" in targets_of(player.app) and player.opened != set_of(move.card):
            await tap("open(None)")
            await player.screen.sees("Tap a set")
        if f"card('{move.card}')" not in targets_of(player.app):
            await tap(f"open('{set_of(move.card)}')")
        player.opened = set_of(move.card)
        await tap(f"card('{move.card}')")
        await player.screen.sees("Ask ")
    await tap(f"choose_seat({move.target})")


async def test_a_phone_and_a_terminal_win_sets_for_one_team(server, store, browse, over_ssh):  # noqa: F811
    cy = over_ssh("Cy", "play --game literature --seats human,human --speed instant")
    await cy.screen.sees("Waiting for players")
    await store.save_settings(player_of("Ann"), {"speed": "instant"})
    link = re.search(r"http://\S+/t/\w+", cy.screen.text)[0]
    ann = BrowserPlayer(server, await browse(link, "Ann", (360, 640)), "Ann")
    (table,) = server.game_server.lobby.tables
    await until(lambda: table.state.game)
    while not (game := table.state.game).over:
        made = game.moves_made
        player, play = {0: (cy, by_keys), 2: (ann, by_finger)}[game.turn]
        await player.catch_up(table)
        await player.screen.sees("Your turn")
        await play(player, move := quick_move(game), game.view(game.turn))
        await until(lambda made=made: table.state.game.moves_made > made, player.shown)
        await table.wait_for_changes()
        assert table.state.game.to_record()["moves"][made] == str(move)
    for player in (cy, ann):
        await player.screen.sees("Game over")
    history = game.view(None).history
    assert {0, 2} <= {
        each.seat for each in history if isinstance(each, Claimed) and each.is_correct
    }
    (deal,) = await store.past_deals(player_of("Ann"), "literature", 5)
    assert deal.seats[0].won == deal.seats[2].won
