"""Builds the Update that each connection to a table gets."""

from functools import cached_property
from typing import NamedTuple

from ..values.chat import NO_CHAT_MESSAGE
from ..values.identity import HOST_PLAYER_ID, are_all_guests, public_id
from ..values.link import Person, Presence, Request, SeatStatus, Update
from ..values.setup import Setup
from . import chat, clocks, counting, latecomers, lineup, permissions
from .live import Participant
from .state import TableState
from .terms import TableLimits


class ArrivalPoint(NamedTuple):
    """How far the game had got when a participant connected."""

    deal: int = 0
    takebacks: int = 0
    #: The length of the deal's history.
    event_count: int = 0


class UpdateBuilder:
    """Builds the updates for one moment. The part that all connections share is built once."""

    def __init__(self, state: TableState, terms: TableLimits, now: float, warning: str) -> None:
        self._state = state
        self._terms = terms
        self._now = now
        self._faces = state.faces
        self._seatless = lineup.waiting_without_vacancy(state)
        game = state.game
        setup = state.setup
        participants = state.live.participants.values()
        self._public = Update(
            position=state.position,
            seats=tuple(map(self._seat_status, range(len(setup.seats)))),
            own_seats=(),
            views={None: game.view(None)} if game else {},
            match=state.match,
            scores=state.scores,
            draw=state.draw,
            occasion=setup.occasion,
            deck=setup.deck,
            takebacks=state.takebacks,
            code=state.code,
            public=state.public,
            clock=round(clocks.turn_seconds(state, terms)) if len(setup.humans) > 1 else 0,
            next_setup=None if state.in_deal else _public_next_setup(state),
            tallies=tuple(sorted(state.tallies.values(), key=lambda each: -each.won)),
            watcher_count=sum(participant.watching for participant in participants),
            paused=state.paused,
            notice=state.live.notice,
            warning=warning,
            seeded=setup.seed is not None
            and state.opener_id == HOST_PLAYER_ID
            and not setup.occasion,
            coach_for_everyone=setup.coach,
            climbed_ladder=counting.climbed_ladder(state),
            expiry_seconds=self._expiry_seconds(),
            paused_by=state.paused_by,
        )

    def build_for(
        self, participant: Participant, arrived: ArrivalPoint, covered_moves: int
    ) -> Update:
        state = self._state
        game = self._state.game
        public = self._public
        seats = state.seats_of(participant)
        muted = state.live.muted.get(participant.player or "", ())
        played = bool(seats) or not state.setup.humans
        is_opener = lineup.is_opener(state, participant)
        # Only the player who opened the table is told the watchers' names. Others have no use for
        # them, since watchers cannot chat and nobody else can remove them.
        people = {**self._players, **self._watchers} if is_opener else self._players
        is_waiting = not (seats or participant.watching or participant.player is None)
        claimed = latecomers.seat_claimed_by(state, participant) if is_waiting else None
        return public._replace(
            own_seats=seats,
            views={**public.views, **{seat: game.view(seat) for seat in seats}} if game else {},
            missed_events=arrived.event_count
            if arrived[:2] == (state.deal_count, state.takebacks)
            else 0,
            moves_made_by_bot=covered_moves,
            record=state.record() if game and game.over and played else None,
            refusals=self._refusals(participant),
            is_opener=is_opener,
            waits_without_vacancy=participant in self._seatless,
            unrated=counting.why_unrated(state, seats[0]) if seats else None,
            helped_seats=tuple(seat for seat in seats if state.attendance_at(seat).took_help),
            help_would_unrate=bool(seats) and counting.is_in_penalty_free_moves(state, seats[0]),
            waiting=is_waiting,
            claimed_seat="" if claimed is None else state.setup.seats[claimed].name,
            seat_request=latecomers.seat_request_for(state, participant),
            others=tuple(
                person._replace(muted=True) if person.id in muted else person
                for player, person in people.items()
                if participant.player not in (None, player)
            ),
            chat=chat.lines_visible_to(state, participant.player or "")
            if self._terms.chat
            else None,
        )

    def _expiry_seconds(self) -> float | None:
        if self._state.code is None:
            return None
        return self._terms.seconds_kept(guests_only=are_all_guests(self._state.players))

    def _refusals(self, participant: Participant) -> dict[Request, str]:
        refusals = permissions.refusals(self._state, participant)
        return refusals if self._terms.chat else {**refusals, "say": NO_CHAT_MESSAGE}

    @cached_property
    def _players(self) -> dict[str, Person]:
        people = {
            seat.player: Person(public_id(seat.player), seat.name, "playing")
            for seat in self._state.setup.seats
            if seat.player
        }
        for participant in lineup.waiting_for_seat(self._state):
            people[participant.player or ""] = Person(
                public_id(participant.player or ""), participant.name, "waiting"
            )
        return people

    @cached_property
    def _watchers(self) -> dict[str, Person]:
        return {
            participant.player: Person(public_id(participant.player), participant.name, "watching")
            for participant in self._state.live.participants.values()
            if participant.player and participant.player not in self._players
        }

    def _seat_status(self, number: int) -> SeatStatus:
        state = self._state
        seat = self._state.setup.seats[number]
        if not seat.is_human or seat.is_open:
            kind: Presence = "open" if seat.is_open else "bot"
            return SeatStatus(
                seat.name, seat.level, kind, face="" if seat.is_open else self._faces[number]
            )
        presence, seconds = clocks.presence(state, number, self._now)
        ready = number in clocks.ready_seats(state)
        return SeatStatus(
            name=seat.name,
            level=None,
            presence=presence,
            seconds_left=seconds,
            ready=ready,
            face=self._faces[number],
        )


def _public_next_setup(state: TableState) -> Setup:
    """Return the next deal's set-up, made safe to show: with no seed, and only public ids."""
    setup = lineup.next_setup(state) if state.game else state.setup
    seats = tuple(
        seat._replace(player=seat.player and public_id(seat.player)) for seat in setup.seats
    )
    return setup._replace(seats=seats, seed=None)
