"""The two lines beneath the hand: what the table is waiting for, and a note."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.engine import Ask
from gofish_tui.model.table import TableModel
from gofish_tui.tables.values.chat import MAX_CHAT
from gofish_tui.tables.values.history import Unrated
from gofish_tui.tables.values.link import Update
from gofish_tui.words.occasions import next_label
from gofish_tui.words.phrases import listed
from gofish_tui.words.reports import seatless_note
from gofish_tui.words.stakes import unexpected_stakes

from ..art.canvas import Canvas
from ..art.spans import CHIP, Spans, first_that_fits, width_of, wrap
from .keys import SEAT_KEYS, rank_key
from .lessons import next_lesson

_YOUR_TURN = " Your turn ", CHIP
#: From this length, a line of chat is counted against its limit.
LONG_DRAFT = MAX_CHAT - 20


class Prompt(NamedTuple):
    #: Ways of saying one thing, the fullest first.
    status: Sequence[Spans]
    #: What a click on it does.
    action: str = ""


def paint_prompt(canvas: Canvas, space: Region, prompt: Prompt, note: Spans) -> None:
    if prompt.action:
        first_line = space.clip(space.right, space.y + 1)
        canvas.spot(space.grow((1, 0, 0, 0)) if canvas.look.touch else first_line, prompt.action)
    lines = [first_that_fits(space.width, *prompt.status), list(note)]
    if width_of(note) > space.width:  # a long note takes both lines, after the briefest status
        status = prompt.status[-1]
        stop = "" if not status or " on " in status[-1][1] else "."  # a chip needs none
        lines = wrap([*status, (f"{stop} ", "soft"), *note], space.width)
        lines[1:] = [[span for line in lines[1:] for span in line]]
    for y, line in enumerate(lines, space.y):
        canvas.centre(y, line, space)


def prompt_for(model: TableModel, clocks: Sequence[int | None], touch: bool) -> Prompt:
    match model.phase:
        case "waiting" if model.may("start"):
            return Prompt(
                _press("Enter", "to start now, with bots in the open seats", touch), "start"
            )
        case "waiting":
            return _quietly("The deal comes when the seats are full")
        case "pacing":
            return Prompt([[("A tap skips ahead" if touch else "Space skips ahead", "soft")], ()])
        case "cover":
            name = model.voice.names[model.view.turn or 0]
            return Prompt(_press("Enter", f"when only {name} is looking", touch), "lift_cover")
        case "turn":
            return _by_finger(model) if touch else _by_key(model)
        case "others":
            return _others(model, clocks)
        case "result":
            return _result(model, touch)


def chat_status(
    model: TableModel, clocks: Sequence[int | None], trouble: str, draft: str, touch: bool
) -> Spans:
    """In place of the prompt and its note while the chat has the keys."""
    is_turn = model.phase == "turn"
    words: Spans = ()
    if trouble:
        words = [(trouble, "bad bold")]
    elif len(draft) >= LONG_DRAFT:
        words = [(f"{len(draft)} of {MAX_CHAT} characters", "gold")]
    elif is_turn:
        words = [
            ("Close the chat to play" if touch else "Esc closes the chat to play", "text bold")
        ]
    elif model.phase == "others":
        words = _others(model, clocks).status[0]
    elif not touch:
        words = [("Esc closes the chat", "soft")]
    return [_YOUR_TURN, ("  ", "text"), *words] if is_turn else words


def standing_note(model: TableModel, touch: bool) -> Spans:
    """What is said when there is no complaint or advice."""
    update = model.update
    phase = model.phase
    if update.warning:
        return [(f"Not saved. {update.warning}", "bad")]
    if seatless := seatless_note(update):
        how = (" Tap Add a seat." if touch else " + adds one.") if model.may("add_seat") else ""
        return [(seatless + how, "aqua")]
    if phase != "result" and (stakes := unexpected_stakes(update)):
        has_way_back = update.unrated is Unrated.ANOTHER_WAITS
        return [(stakes + (" The menu leads back." if has_way_back else ""), "aqua")]
    if phase in ("waiting", "result") and model.offers_name:
        how = "Tap “your name”" if touch else "Press o"
        why = "put your name to this result" if phase == "result" else "tell the others your name"
        return [(f"{how} to {why}.", "aqua")]
    if phase == "turn" and (lesson := next_lesson(model, touch)):
        return [(lesson.tip, "aqua")]
    return ()


def own_clock(update: Update, clocks: Sequence[int | None], touch: bool) -> str:
    for seat in update.mine:
        presence = update.seats[seat].presence
        if presence == "covered":
            return f"A bot is covering for you. {'Tap' if touch else 'Press a key'} to take over."
        if presence == "idle":
            act = "Play on" if update.over else "Move"
            return f"{act} within {clocks[seat]} s, or a bot covers for you."
    return ""


def _by_key(model: TableModel) -> Prompt:
    view = model.view
    move = model.selection.move(model.view)
    if move is None:
        how = "Pick a card" if model.selection.can_ask(view) else "Press d to draw a card"
        return Prompt([[_YOUR_TURN, (f"  {how}", "text")], [_YOUR_TURN]])
    question = "Draw a card?"
    keys = "d"
    if isinstance(move, Ask):
        count = len(view.opponents)
        words = model.voice.move(move)
        question = f"{words[0].upper()}{words[1:]}?"
        keys = rank_key(move.rank) if count == 1 else " ".join(SEAT_KEYS[:count])
        keys += "; d draws" if view.rules.ask_or_draw and view.stock else ""
    asked = [_YOUR_TURN, (f"  {question}", "text bold")]
    return Prompt([[*asked, (f"  Enter, or {keys}", "soft")], asked, [_YOUR_TURN]], "enter")


def _by_finger(model: TableModel) -> Prompt:
    view = model.view
    rank = model.selection.rank(view)
    if not model.selection.can_ask(view) or model.selection.draws(view):
        how = "Tap Draw to draw a card"
    elif model.asks_at_once(by_tap=True):
        how = "Tap a card to ask for it"
    elif rank is None:
        how = "Tap a card"
    else:
        how = f"Ask whom for {model.voice.plural(rank)}? Tap them"
    return Prompt([[_YOUR_TURN, (f"  {how}", "text bold")], [_YOUR_TURN]])


def _others(model: TableModel, clocks: Sequence[int | None]) -> Prompt:
    update = model.update
    turn = model.view.turn or 0
    name = model.voice.names[turn]
    if update.paused:
        return _quietly("Paused until a player comes back")
    if (seconds := clocks[turn]) is None:
        return _quietly(f"Waiting for {name}")
    state = "is away" if update.seats[turn].presence == "away" else "is short of time"
    return Prompt([[(f"{name} {state}: a bot covers in {seconds} s", "bad")]])


def _result(model: TableModel, touch: bool) -> Prompt:
    update = model.update
    if update.waiting and not update.is_seatless:
        return _quietly("You play when the others are ready")
    if update.waiting or not model.may("next_deal"):
        return _quietly("The players may play on")
    if any(update.seats[seat].ready for seat in update.mine):
        present = [seat for seat in update.seats if seat.presence in ("here", "away", "idle")]
        awaited = [seat.name for seat in present if not seat.ready]
        return _quietly(f"Waiting for {listed(awaited) or 'the server'}")
    what = next_label(update)
    ready = [seat.name for seat in update.seats if seat.ready]
    offer = [(f" {what.capitalize()} ", CHIP)] if touch else _press("n", what, touch)[0]
    status = [[*offer, (f"   Ready: {listed(ready)}", "good")], offer] if ready else [offer]
    return Prompt(status, "next_deal")


def _quietly(words: str) -> Prompt:
    return Prompt([[(words, "soft")]])


def _press(key: str, words: str, touch: bool) -> list[Spans]:
    chip = (" Tap here " if touch else f" {key} ", CHIP)
    return [[chip, (f" {words}", "text")], [chip]]
