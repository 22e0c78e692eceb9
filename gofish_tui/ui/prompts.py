"""What the table says it is waiting for, and which keys it offers."""

from typing import Literal, TypeAlias

from gofish_tui.engine import Rank, View, plural
from gofish_tui.tables.chat import QUICK_PHRASES
from gofish_tui.tables.link import Update
from gofish_tui.words.phrases import book_name, listed, number
from gofish_tui.words.reports import seconds_left

from .art.spans import CHIP, Spans
from .scene import Scene
from .widgets.bars import QUIT, Key
from .widgets.hand import rank_key
from .widgets.seats import SEAT_KEYS

Phase: TypeAlias = Literal["waiting", "pacing", "cover", "turn", "others", "result"]
Status: TypeAlias = tuple[Spans, ...]

LESSONS = 4
_YOUR_TURN = " Your turn ", CHIP


def your_turn(scene: Scene, rank: Rank | None, target: int | None) -> Status:
    if rank is None or target is None:
        return [_YOUR_TURN, ("  Pick a rank that you hold", "text")], [_YOUR_TURN]
    keys = rank_key(rank) if len(scene.others) == 1 else " ".join(SEAT_KEYS[: len(scene.others)])
    keys += "; d draws" * bool(scene.view.rules.ask_or_draw and scene.view.stock)
    return _offer(f"Ask {scene.voice.names[target]} for {plural(rank)}?", keys)


def draw() -> Status:
    return _offer("Draw a card?", "d")


def _offer(question: str, keys: str) -> Status:
    asked = [_YOUR_TURN, (f"  {question}", "text bold")]
    return [*asked, (f"  Enter, or {keys}", "soft")], asked, [_YOUR_TURN]


def waiting(update: Update) -> Status:
    if update.may_start:
        return (
            [(" Enter ", CHIP), (" starts now, with bots in the open seats", "text")],
            [(" Enter ", CHIP)],
        )
    return ([("The deal comes when the seats are full", "soft")],)


def cover(name: str) -> Status:
    return ([(" Enter ", CHIP), (f" when only {name} is looking", "text")],)


def others(scene: Scene, update: Update) -> Status:
    turn = scene.view.turn
    if update.paused:
        return ([("Paused until a player comes back", "soft")],)
    if turn is None:
        return ((),)
    name, status = scene.voice.names[turn], update.seats[turn]
    if (seconds := seconds_left(status)) is not None:
        return ([(f"{name} is {status.presence}: a bot covers in {seconds} s", "bad")],)
    return ([(f"Waiting for {name}", "soft")],)


def result(update: Update) -> Status:
    what = "rematch" if update.match.over else "next deal"
    if not update.mine and update.people:
        return ([(f"The players may ask for a {what}".replace("a next", "the next"), "soft")],)
    if any(update.seats[seat].ready for seat in update.mine):
        awaited = [
            s.name for s in update.seats if s.presence in ("here", "away", "idle") and not s.ready
        ]
        return ([(f"Waiting for {listed(awaited)}", "soft")],)
    ready = [seat.name for seat in update.seats if seat.ready]
    offer = [(" n ", CHIP), (f" {what}", "text bold")]
    return ([*offer, (f"   Ready: {listed(ready)}", "good")], offer) if ready else (offer,)


def own_clock(update: Update) -> str:
    for seat in (update.seats[mine] for mine in update.mine):
        if seat.presence == "covered":
            return "A bot is covering for you. Press a key to take over."
        if seat.presence == "idle":
            return f"Still there? A bot covers for you in {seconds_left(seat)} s."
    return ""


def lesson(count: int, view: View, rank: Rank | None, coach: bool) -> str:
    """A line of guidance for each of a new player's first turns."""
    rules = view.rules
    key = rank_key(rank) if rank else "its key"
    first = f"Ask for a rank you hold: press {key} or click its card."
    if len(view.players) > 2:
        first = f"Pick a rank ({key}, or a click), then a player (z, or a click)."
    lines = (
        first,
        "Each turn, either ask, or press d to draw."
        if rules.ask_or_draw
        else "A hit earns another ask. A miss draws a card from the pond.",
        f"{number(rules.book_size).capitalize()} of a kind make a {book_name(rules)}, and score.",
        "Whoever asks for a rank holds it. " + ("Press h for a hint." if coach else "Remember!"),
    )
    return lines[count] if 0 <= count < LESSONS else ""


def keys(phase: Phase, update: Update) -> tuple[Key, ...]:
    """The same from move to move, so that the buttons stay where they are."""
    bar: list[Key] = []
    if phase == "result":
        if update.mine or not update.people:
            bar += [Key("n", "rematch" if update.match.over else "next deal", "next_deal", 8)]
        if update.record:
            bar += [Key("r", "replay", "replay", 6)]
        if update.mine:
            bar += [Key("c", "coach's review", "review", 5)]
    elif phase == "waiting":
        bar += [Key("enter", "start", "enter", 8)] * update.may_start
    elif phase == "cover":
        bar += [Key("enter", "show my hand", "enter", 8)]
    elif update.mine:
        others = len(update.seats) - 1
        bar += [Key("2–A", "ask" if others == 1 else "rank", worth=1)]
        bar += [Key(SEAT_KEYS[:others], "player", worth=0)] * (others > 1)
        bar += [Key("d", "draw", "draw", 8)] * update.match.rules.ask_or_draw
        bar += [Key("h", "hint", "hint", 7), Key("m", "memory", "memory", 4)] * update.coach
    bar += [Key("s", "scores", "scores", 5)]
    bar += [Key("/", "chat", "chat", 6)] * bool(update.chat is not None and update.mine)
    return (*bar, Key("?", "help", "help", 4), Key("esc", "menu", "menu", 9), QUIT)


def chat_keys() -> tuple[Key, ...]:
    phrases = [Key("", phrase, f"phrase({order})", 3) for order, phrase in enumerate(QUICK_PHRASES)]
    return (Key("tab", "phrases", worth=2), *phrases, Key("esc", "close", "chat", 9))
