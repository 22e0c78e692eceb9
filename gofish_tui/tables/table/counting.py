"""Decides which deals count and are rated, and for whom. See docs/counting.md for the rules."""

from gofish_tui.games import game_of, rules_named

from ..values.history import PastSeat, Result, Unrated
from ..values.link import TableTally
from .state import TableState

#: In a game against bots, a player may use help or discard the game without losing rating, until
#: they have made this many moves.
_PENALTY_FREE_MOVES = 3
#: A player's rating cannot rise if a bot made more than this many of their moves.
_MAX_BOT_MOVES_FOR_RATING_GAIN = 3


def why_unrated(state: TableState, number: int) -> Unrated | None:
    """Return why this deal is unrated for the person in a seat, or None if it is rated."""
    setup = state.setup
    own = state.attendance_at(number)
    if own.missed_deal:
        return Unrated.ABSENT_AT_DEAL
    if setup.is_practice:
        return Unrated.PRACTICE
    if not game_of(setup.rules).is_rated(rules_named(setup.rules.game)):
        return Unrated.GAME
    if state.people_dealt_in > 1 and not state.public:
        return Unrated.PRIVATE_TABLE
    # A server's daily deal is unrated, since a player could practise it under another SSH key.
    if setup.is_daily and state.is_on_server:
        return Unrated.DAILY
    if setup.coach:
        return Unrated.COACH
    return own.unrated if game_of(setup.rules).is_rated(setup.rules) else Unrated.HOUSE_RULES


def rated_players(state: TableState) -> frozenset[str]:
    """Return the players for whom this deal is rated.

    A player may have only one rated deal in progress at a time.
    """
    if not (state.in_deal and state.is_on_server):
        return frozenset()
    seats = enumerate(state.setup.seats)
    return frozenset(seat.player for n, seat in seats if seat.player and not why_unrated(state, n))


def is_in_penalty_free_moves(state: TableState, number: int) -> bool:
    """Return whether the player can still use help or discard the game without penalty.

    They can if they are the only person in the deal and have made fewer than three moves.
    """
    if state.game is None or state.people_dealt_in > 1:
        return False
    return state.game.view(None).movers.count(number) < _PENALTY_FREE_MOVES


def note_help(state: TableState, number: int) -> None:
    """Make the deal unrated if the player's first use of help is in their opening moves.

    The opening moves are as defined by ``is_in_penalty_free_moves``. Call this before recording the
    use of a hint, the memory panel or an undo.
    """
    own = state.attendance_at(number)
    if not own.took_help and is_in_penalty_free_moves(state, number):
        own.unrated = own.unrated or Unrated.HELP


def climbed_ladder(state: TableState) -> bool:
    """Whether the finished deal moves the player up a rung of the ladder."""
    occasion = state.setup.occasion
    return occasion is not None and not occasion.again and _won_ladder_game(state)


def _won_ladder_game(state: TableState) -> bool:
    occasion = state.setup.occasion
    game = state.game
    if not (game and occasion and occasion.kind == "ladder"):
        return False
    return game.winners == (0,) and not state.attendance_at(0).took_help


def would_resign(state: TableState, player: str) -> bool:
    """Return whether discarding the game now would count as a loss for this player."""
    number = state.seat_of(player)
    if number is None or state.setup.seats[number].player not in rated_players(state):
        return False
    return not is_in_penalty_free_moves(state, number)


def queue_resignation(state: TableState, number: int) -> None:
    result = _result(state, counted=(number,))
    seats = list(result.seats)
    seats[number] = seats[number]._replace(left=True)
    state.results.append(result._replace(seats=tuple(seats)))


def queue_result(state: TableState) -> None:
    """Queue the result of the deal that has just ended, to be stored with the next save."""
    counted = tuple(number for number, each in state.people() if not each.missed_deal)
    ends_match = state.setup.target is not None and state.match.over
    participants = state.live.participants.values()
    addresses = {each.address for each in participants if state.seats_of(each)}
    result = _result(state, counted)._replace(
        seats_ending_match=tuple(number for number, _ in state.people()) if ends_match else (),
        record=state.record(),
        occasion=state.setup.occasion,
        won_ladder_rung=_won_ladder_game(state),
        quota_holders=(*state.players, *sorted(addresses)) if state.is_on_server else (),
    )
    state.results.append(result)
    for seat, past in zip(state.setup.seats, result.seats, strict=True):
        key = seat.player or seat.name
        before = state.tallies.get(key, TableTally(seat.name))
        state.tallies[key] = TableTally(seat.name, before.played + 1, before.won + past.won)


def _result(state: TableState, counted: tuple[int, ...]) -> Result:
    setup = state.setup
    return Result(
        deal_number=state.deal_count,
        game=setup.rules.game,
        target=setup.target,
        deal_in_match=len(state.scores) + state.in_deal,
        seats=tuple(_past_seat(state, number) for number in range(len(setup.seats))),
        counted_seats=counted,
    )


def _past_seat(state: TableState, number: int) -> PastSeat:
    """Return a seat's score log entry, naming whoever sat there when the cards were dealt."""
    assert state.game
    seat = state.former_players.get(number, state.setup.seats[number])
    match = state.match
    past = PastSeat(
        name=seat.name,
        level=seat.level,
        player=seat.player,
        points=state.game.scores[number],
        won=number in state.game.winners,
        match_total=match.totals[number],
        won_match=match.target is not None and number in match.winners,
    )
    if number in state.former_players or seat.player is None:
        return past
    own = state.attendance_at(number)
    return past._replace(
        level=state.setup.stand_in_level if own.missed_deal else None,
        won_match=past.won_match and not own.removed_in_match,
        coached=own.coached,
        undid=own.undid,
        practice=state.setup.is_practice,
        tallied=not (state.setup.is_practice or own.missed_deal),
        rated=why_unrated(state, number) is None,
        may_gain=not (
            own.took_help or own.removed_in_deal or own.bot_moves > _MAX_BOT_MOVES_FOR_RATING_GAIN
        ),
    )
