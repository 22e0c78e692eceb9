"""Deals the cards and makes the moves at a table, for people and for bots."""

import logging
import traceback

from gofish_tui import dealing, games
from gofish_tui.cardplay.errors import IllegalMove
from gofish_tui.cardplay.interface import AnyMove

from ..values.errors import Refused
from ..values.link import DealScore
from . import counting, lineup
from .attendance import Attendance
from .clocks import ready_seats
from .live import Participant
from .state import TableState

log = logging.getLogger("gofish")

#: If a bot raises an error, a bot of this level moves instead. It is the simplest level, so the
#: least likely to fail.
_FALLBACK_BOT_LEVEL = "easy"


def play(
    state: TableState, participant: Participant, position: tuple[int, int], move: AnyMove
) -> None:
    if state.game is None or state.game.turn not in state.seats_of(participant):
        raise Refused("It is not your turn")
    if position != state.position:
        raise Refused("The table has moved on")
    try:
        _apply_move(state, move)
    except IllegalMove as error:
        raise Refused(str(error).capitalize()) from None
    state.live.covered_moves.pop(participant.player or "", None)


def undo(state: TableState) -> None:
    assert state.game
    for made, mover in reversed(list(enumerate(state.game.view(None).movers))):
        if mover in state.setup.humans:
            _note_help_and_get_attendance(state, mover).undid = True
            record = state.game.to_record()
            state.game = games.from_record({**record, "moves": record["moves"][:made]})
            state.takebacks += 1
            return
    raise Refused("There is no move to take back")


def use_coach(state: TableState, participant: Participant, seat: int) -> None:
    if seat not in state.seats_of(participant):
        raise Refused("That is not your hand")
    _note_help_and_get_attendance(state, seat).coached = True


def _note_help_and_get_attendance(state: TableState, seat: int) -> Attendance:
    counting.note_help(state, seat)
    return state.attendance_at(seat)


def ask_for_deal(state: TableState, participant: Participant) -> None:
    if state.setup.humans:
        for seat in state.seats_of(participant):
            state.attendance_at(seat).ready = True
    else:
        deal(state)


def deal_is_due(state: TableState) -> bool:
    """Return whether it is time to deal.

    After the first deal, every person must be connected and ready, unless a bot is playing for
    them.
    """
    if state.game is None:
        is_full = not any(seat.is_open for seat in state.setup.seats)
        return is_full and not state.paused and state.connected_seats == set(state.setup.humans)
    awaited = set(state.setup.humans) - state.seats_played_by_bot
    return (
        state.game.over and bool(awaited) and awaited <= ready_seats(state) & state.connected_seats
    )


def deal(state: TableState, *, afresh: bool = False) -> None:
    """Deal the cards. If ``afresh`` is true, also restart the match."""
    last = state.game
    setup = lineup.next_setup(state)
    same_match = last is not None and not (state.match.over or afresh)
    state.set_setup(setup)
    lineup.dequeue_seated_players(state)
    state.former_players = {}
    state.attendance = {
        player: each.in_new_deal(same_match=same_match) for player, each in state.attendance.items()
    }
    state.next_setup = None
    count = len(setup.seats)
    rng = dealing.randomness(setup.seed, "deal", state.deal_count)
    if last is None:
        dealer, state.draw = dealing.choose_dealer(setup.rules, count, rng)
    else:
        dealer = (last.dealer + 1) % count
        state.draw = ()
    if not same_match:
        state.set_scores(())
    state.game = games.deal(setup.rules, [seat.name for seat in setup.seats], dealer, rng)
    state.deal_count += 1
    state.live.covered_moves.clear()


def bot_on_turn(state: TableState) -> str | None:
    """Return the level of the bot that should move now, or None if none should."""
    game = state.game
    if game is None or game.turn is None or state.paused:
        return None
    if game.turn in state.seats_played_by_bot:
        return None if state.paused_by else state.setup.stand_in_level
    return state.setup.seats[game.turn].level


def play_for_bot(state: TableState, level: str) -> None:
    assert state.game and state.game.turn is not None
    seat = state.setup.seats[state.game.turn]
    view = state.game.view(state.game.turn)
    if seat.player:
        state.attendance[seat.player].bot_moves += 1
        moves = state.live.covered_moves
        moves[seat.player] = moves.get(seat.player, 0) + 1
    # Seed the bot by the position, so that it makes the same move if the deal is resumed.
    seed = int(state.id.encode().hex(), 16) if state.setup.seed is None else state.setup.seed
    bot_seed = dealing.randomness(seed, "move", state.position).getrandbits(64)
    on_ladder = state.setup.occasion is not None and state.setup.occasion.kind == "ladder"
    make_bot = games.game_of(state.setup.rules).make_bot
    try:
        move = make_bot(level, bot_seed, seat.name if on_ladder else "").choose(view)
        if fault := view.fault(move):
            raise IllegalMove(fault.name)
    except Exception as error:
        # Log the traceback without the error's message, which could reveal a hand.
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("the %s bot failed with %s\n%s", level, type(error).__name__, where)
        state.live.announce(f"{seat.name} got in a muddle, so another bot made that move.")
        move = make_bot(_FALLBACK_BOT_LEVEL, bot_seed).choose(view)
    _apply_move(state, move)


def _apply_move(state: TableState, move: AnyMove) -> None:
    game = state.game
    assert game
    game.play(move)
    if game.over:
        state.scores += (DealScore(game.scores, game.view(None).books_won),)
        state.match = state.match.with_deal_added(game.scores)
        counting.queue_result(state)
