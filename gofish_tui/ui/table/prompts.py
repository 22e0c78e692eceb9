"""What the table says it is waiting for, and a new player's first tips."""

from typing import Literal, TypeAlias

from gofish_tui.engine import Rank, View, plural
from gofish_tui.tables.values.link import Update
from gofish_tui.tables.values.settings import Settings
from gofish_tui.words.occasions import next_label
from gofish_tui.words.phrases import book_name, listed, number

from ..art.spans import CHIP, Spans
from ..scene import Scene
from .hand import rank_key
from .seats import SEAT_KEYS

Phase: TypeAlias = Literal["waiting", "pacing", "cover", "turn", "others", "result"]
#: Ways of saying one thing, the fullest first.
Status: TypeAlias = tuple[Spans, ...]

_YOUR_TURN = " Your turn ", CHIP


def your_turn(scene: Scene, rank: Rank | None, target: int | None, touch: bool) -> Status:
    if rank is None or target is None:
        return [_YOUR_TURN, ("  Tap a card" if touch else "  Pick a rank that you hold", "text")], [
            _YOUR_TURN
        ]
    duel = len(scene.others) == 1
    if touch:
        words = "Tap a card to ask for it" if duel else f"Ask whom for {plural(rank)}? Tap them"
        return [_YOUR_TURN, (f"  {words}", "text bold")], [_YOUR_TURN]
    keys = rank_key(rank) if duel else " ".join(SEAT_KEYS[: len(scene.others)])
    if scene.view.rules.ask_or_draw and scene.view.stock:
        keys += "; d draws"
    return _offer(f"Ask {scene.voice.names[target]} for {plural(rank)}?", keys)


def draw(picked: bool, touch: bool) -> Status:
    if touch:
        return [_YOUR_TURN, ("  Tap Draw to draw a card", "text bold")], [_YOUR_TURN]
    if picked:
        return _offer("Draw a card?", "d")
    return [_YOUR_TURN, ("  Press d to draw a card", "text")], [_YOUR_TURN]


def _offer(question: str, keys: str) -> Status:
    asked = [_YOUR_TURN, (f"  {question}", "text bold")]
    return [*asked, (f"  Enter, or {keys}", "soft")], asked, [_YOUR_TURN]


def _press(key: str, words: str, touch: bool) -> Status:
    chip = (" Tap here " if touch else f" {key} ", CHIP)
    return [chip, (f" {words}", "text")], [chip]


def waiting(update: Update, touch: bool) -> Status:
    if update.may_start:
        return _press("Enter", "to start now, with bots in the open seats", touch)
    return ([("The deal comes when the seats are full", "soft")],)


def cover(name: str, touch: bool) -> Status:
    return _press("Enter", f"when only {name} is looking", touch)


def others(scene: Scene, update: Update, seconds: int | None) -> Status:
    """``seconds`` are those left to whoever is on turn."""
    turn = scene.view.turn
    if update.paused:
        return ([("Paused until a player comes back", "soft")],)
    if turn is None:
        return ((),)
    name = scene.voice.names[turn]
    if seconds is not None:
        state = "is away" if update.seats[turn].presence == "away" else "is short of time"
        return ([(f"{name} {state}: a bot covers in {seconds} s", "bad")],)
    return ([(f"Waiting for {name}", "soft")],)


def result(update: Update, touch: bool) -> Status:
    what = next_label(update)
    if not update.mine and update.people:
        words = (
            "You play when the others are ready" if update.waiting else "The players may play on"
        )
        return ([(words, "soft")],)
    if any(update.seats[seat].ready for seat in update.mine):
        present = [seat for seat in update.seats if seat.presence in ("here", "away", "idle")]
        awaited = [seat.name for seat in present if not seat.ready]
        return ([(f"Waiting for {listed(awaited) or 'the server'}", "soft")],)
    ready = [seat.name for seat in update.seats if seat.ready]
    offer = [(f" {what.capitalize()} ", CHIP)] if touch else _press("n", what, touch)[0]
    return ([*offer, (f"   Ready: {listed(ready)}", "good")], offer) if ready else (offer,)


def own_clock(update: Update, clocks: tuple[int | None, ...], touch: bool) -> str:
    for seat in update.mine:
        presence = update.seats[seat].presence
        if presence == "covered":
            return f"A bot is covering for you. {'Tap' if touch else 'Press a key'} to take over."
        if presence == "idle":
            act = "Play on" if update.over else "Move"
            return f"{act} within {clocks[seat]} s, or a bot covers for you."
    return ""


def lesson(
    settings: Settings, view: View, rank: Rank | None, coach: bool, touch: bool
) -> tuple[str, str]:
    """The next tip, and the setting that counts it. After how to ask comes what is special."""
    rules = view.rules
    key = rank_key(rank) if rank else "its key"
    first = f"Ask for a rank you hold: press {key} or click its card."
    if len(view.players) > 2:
        first = f"Pick a rank ({key}, or a click), then a player (z, or a click)."
    basics = [
        "You can ask for any rank that you hold." if touch else first,
        "Only a rank that you hold can be asked for."
        if rules.ask_or_draw
        else "A hit earns another ask. A miss draws a card from the pond.",
        f"{number(rules.book_size).capitalize()} of a kind make a {book_name(rules)}, and score.",
        "Whoever asks for a rank holds it. "
        + ("Press h for a hint." if coach and not touch else "Remember!"),
    ]
    counter, special = "lessons", []
    if rules.ask_or_draw:
        counter = "split_lessons"
        special = [
            f"Each turn is one ask or one draw{'' if touch else ' (d)'}, and then it passes.",
            f"First to {rules.books_to_win} {book_name(rules)}s wins. A fourth card is dead.",
        ]
    elif rules.joker_bonus:
        counter = "deluxe_lessons"
        special = [
            f"The two jokers{'' if touch else ' (w)'} score {1 + rules.joker_bonus}. "
            "Gold tiles mark a bonus.",
            f"Your second pair of one rank scores {1 + rules.repeat_bonus}, not 1.",
        ]
    knows_how = settings.lessons > 0 or rules.ask_or_draw
    if knows_how and 0 <= (seen := getattr(settings, counter)) < len(special):
        return special[seen], counter
    return (
        (basics[settings.lessons], "lessons") if 0 <= settings.lessons < len(basics) else ("", "")
    )
