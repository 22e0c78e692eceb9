"""Reports who has arrived, left or gone idle between two updates."""

from collections.abc import Iterator

from gofish_tui.tables.values.link import SeatStatus, Update
from gofish_tui.words.reports import seconds_left

_ARRIVAL_PHRASES = {
    "playing": "is here",
    "waiting": "is here, and waits for a seat",
    "watching": "is watching",
}


def tell_arrivals_and_departures(last: Update, update: Update) -> Iterator[str]:
    yield from _tell_people_changes(last, update)
    # Seats are matched by name, since their numbers can change when another game is chosen.
    before = {seat.name: seat for seat in last.seats if seat.name}
    for number, seat in enumerate(update.seats):
        if was := before.get(seat.name):
            yield from _tell_seat_changes(was, seat, own=number in update.own_seats)
        elif seat.level and update.views and last.deal == update.deal:
            yield f"{seat.name}, a bot, takes a seat."
    if update.is_opener and not last.is_opener and update.human_seat_count > 1:
        yield "You now run this table, and can use change, invite and remove."


def _tell_people_changes(last: Update, update: Update) -> Iterator[str]:
    before = {person.id: person for person in last.others}
    for person in update.others:
        was = before.pop(person.id, None)
        if was is None or (was.role, person.role) == ("watching", "waiting"):
            yield f"{person.name} {_ARRIVAL_PHRASES[person.role]}."
        elif was.name != person.name and was.role == person.role:
            yield f"{was.name} is now called {person.name}."
    # Announce who left only if there is no new notice, since a new notice would already have
    # reported the departure.
    if update.notice == last.notice:
        yield from (f"{each.name} has left." for each in before.values() if each.role != "watching")


def _tell_seat_changes(was: SeatStatus, seat: SeatStatus, *, own: bool) -> Iterator[str]:
    name = seat.name
    seconds = seconds_left(seat)
    if seat.ready and not was.ready:
        yield "Waiting for the others." if own else f"{name} is ready to play on."
    if was.presence == seat.presence and (was.seconds_left is None) == (seconds is None):
        return
    clock = "" if seconds is None else f" A bot covers in {seconds} seconds."
    match seat.presence:
        case "bot":
            yield f"A bot plays on for {name}."
        case "here" if was.presence != "idle":
            yield "You are back." if own else f"{name} is here."
        case "away":
            yield f"{name} is away.{clock}"
        case "idle":
            yield f"Still there?{clock}" if own else f"{name} is idle.{clock}"
        case "covered" if own:
            yield "A bot covers for you. Press Enter to take over."
        case "covered":
            yield f"A bot covers for {name}."
