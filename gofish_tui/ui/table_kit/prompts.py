"""The prompt's text in each phase. Each game supplies its own text for the player's turn."""

from collections.abc import Sequence
from typing import Any

from gofish_tui.cardplay.phrases import listed
from gofish_tui.model.table import TableModel
from gofish_tui.tables.values.chat import MAX_CHAT_LENGTH
from gofish_tui.tables.values.history import Unrated
from gofish_tui.tables.values.link import Update
from gofish_tui.words.occasions import next_deal_label
from gofish_tui.words.reports import seat_request_label, seat_wait_note, should_offer_stand_in_bot
from gofish_tui.words.stakes import unexpected_rating_note

from ..art.spans import HIGHLIGHT_STYLE, Spans
from .prompt_line import Prompt

YOUR_TURN = (" Your turn ", HIGHLIGHT_STYLE)
#: Once a chat message is this long, the player is shown how near it is to the limit.
_DRAFT_WARNING_LENGTH = MAX_CHAT_LENGTH - 20


def prompt_for(model: TableModel[Any], clocks: Sequence[int | None], touch: bool) -> Prompt:
    match model.phase:
        case "waiting":
            return _waiting_room_prompt(model, touch)
        case "pacing":
            return Prompt([[("A tap skips ahead" if touch else "Space skips ahead", "soft")], ()])
        case "cover":
            name = model.voice.names[model.view.turn or 0]
            return Prompt(
                _press_key_wordings("Enter", f"when only {name} is looking", touch), "lift_cover"
            )
        case "turn":
            return Prompt([[YOUR_TURN]])
        case "others":
            return _other_turn_prompt(model, clocks)
        case "result":
            return _result_prompt(model, touch)


def chat_status(
    model: TableModel[Any], clocks: Sequence[int | None], trouble: str, draft: str, touch: bool
) -> Spans:
    """Return the lines that replace the prompt while the player is writing in the chat."""
    is_turn = model.phase == "turn"
    words: Spans = ()
    if trouble:
        words = [(trouble, "bad bold")]
    elif len(draft) >= _DRAFT_WARNING_LENGTH:
        words = [(f"{len(draft)} of {MAX_CHAT_LENGTH} characters", "gold")]
    elif is_turn:
        how = "Close the chat to play" if touch else "Esc closes the chat to play"
        words = [(how, "text bold")]
    elif model.phase == "others":
        words = _other_turn_prompt(model, clocks).status[0]
    elif not touch:
        words = [("Esc closes the chat", "soft")]
    return [YOUR_TURN, ("  ", "text"), *words] if is_turn else words


def default_note(model: TableModel[Any], touch: bool) -> Spans:
    """Return the note to show beneath the prompt when there is no error or advice."""
    update = model.update
    phase = model.phase
    if update.warning:
        return [(f"Not saved. {update.warning}", "bad")]
    if about_people := _note_about_people(model, touch):
        return [(about_people, "aqua")]
    if phase != "result" and (stakes := unexpected_rating_note(update)):
        has_way_back = update.unrated is Unrated.RATED_DEAL_ELSEWHERE
        return [(stakes + (" The menu leads back." if has_way_back else ""), "aqua")]
    if phase in ("waiting", "result") and model.should_ask_for_name:
        how = "Tap “your name”" if touch else "Press o"
        why = "put your name to this result" if phase == "result" else "tell the others your name"
        return [(f"{how} to {why}.", "aqua")]
    return ()


def own_clock_warning(update: Update, clocks: Sequence[int | None], touch: bool) -> str:
    for seat in update.own_seats:
        presence = update.seats[seat].presence
        if presence == "covered":
            return f"A bot is covering for you. {'Tap' if touch else 'Press a key'} to take over."
        if presence == "idle":
            act = "Play on" if update.over else "Move"
            return f"{act} within {clocks[seat]} s, or a bot covers for you."
    return ""


def _note_about_people(model: TableModel[Any], touch: bool) -> str:
    update = model.update
    away = listed([seat.name for seat in update.seats if seat.presence == "away"], "or")

    def how(key: str, button: str) -> str:
        return f"Tap “{button}”." if touch else f"Press {key} to {button}."

    if update.waiting and away and not update.claimed_seat and model.is_allowed("ask_for_own_seat"):
        return f"Are you {away}? {'Tap “I was playing”' if touch else 'Press w'} to get your seat."
    if seatless := seat_wait_note(update):
        request = update.seat_request
        if request and away and request.effect_if_granted != "own seat":
            return f"{seatless} If that is {away}, they can ask for their seat."
        answer = seat_request_label(update)
        return f"{seatless} {how('+', answer)}" if answer else seatless
    if update.paused_by:
        return (
            f"Paused by {update.paused_by}. {how('.', 'go on') if update.own_seats else ''}".strip()
        )
    if away and model.session.link_has_changed:
        return "The link has changed, so send the new one. It is in the menu."
    if should_offer_stand_in_bot(update) and not update.over:
        return f"The seat is kept for them. {how('l', 'let a bot play')}"
    return ""


def _waiting_room_prompt(model: TableModel[Any], touch: bool) -> Prompt:
    seats = model.update.seats
    is_full = all(seat.presence != "open" for seat in seats)
    away = listed([seat.name for seat in seats if seat.presence == "away"])
    if model.is_allowed("start"):
        what = f"without waiting for {away}" if is_full else "with bots in the open seats"
        return Prompt(_press_key_wordings("Enter", f"to start now, {what}", touch), "start")
    if is_full and away:
        return _dim_prompt(f"The deal comes when {away} is back")
    when_full = "The deal comes when the seats are full"
    return Prompt([[(f"{when_full}, or the opener starts", "soft")], [(when_full, "soft")]])


def _other_turn_prompt(model: TableModel[Any], clocks: Sequence[int | None]) -> Prompt:
    update = model.update
    turn = model.view.turn or 0
    name = model.voice.names[turn]
    is_away = update.seats[turn].presence == "away"
    if update.paused:
        return _dim_prompt("Paused until a player comes back")
    if (seconds := clocks[turn]) is None:
        return _dim_prompt(f"Waiting for {name}, who is away" if is_away else f"Waiting for {name}")
    state = "is away" if is_away else "is short of time"
    return Prompt([[(f"{name} {state}: a bot covers in {seconds} s", "bad")]])


def _result_prompt(model: TableModel[Any], touch: bool) -> Prompt:
    update = model.update
    if update.waiting and not update.waits_without_vacancy:
        return _dim_prompt("You play when the others are ready")
    if update.waiting or not model.is_allowed("next_deal"):
        return _dim_prompt("The players may play on")
    if any(update.seats[seat].ready for seat in update.own_seats):
        present = [seat for seat in update.seats if seat.presence in ("here", "away", "idle")]
        awaited = [seat.name for seat in present if not seat.ready or seat.presence == "away"]
        return _dim_prompt(f"Waiting for {listed(awaited) or 'the server'}")
    what = next_deal_label(update)
    ready = [seat.name for seat in update.seats if seat.ready]
    offer = (
        [(f" {what.capitalize()} ", HIGHLIGHT_STYLE)]
        if touch
        else _press_key_wordings("n", what, touch)[0]
    )
    status = [[*offer, (f"   Ready: {listed(ready)}", "good")], offer] if ready else [offer]
    return Prompt(status, "next_deal")


def _dim_prompt(words: str) -> Prompt:
    return Prompt([[(words, "soft")]])


def _press_key_wordings(key: str, words: str, touch: bool) -> list[Spans]:
    chip = (" Tap here " if touch else f" {key} ", HIGHLIGHT_STYLE)
    return [[chip, (f" {words}", "text")], [chip]]
