"""What is shown in place of the cards: the waiting room, the cover, and the result."""

from collections.abc import Sequence
from random import Random

from textual.geometry import Region

from gofish_tui.tables.link import ChatLine, Update
from gofish_tui.words.move_log import since_last_move
from gofish_tui.words.phrases import book_name
from gofish_tui.words.reports import match_news

from .art import cards, lettering
from .art.canvas import HEAVY, Canvas
from .art.names import clip_names
from .art.spans import CHIP, Span, Spans, first_that_fits, pad, width_of, wrap
from .art.water import water
from .scene import Scene
from .widgets.move_log import chat_spans, entry_spans, wrapped


def waiting_room(canvas: Canvas, update: Update, invitation: str) -> None:
    lines: list[Spans] = [[("Waiting for players", "text bold")], []]
    for number, seat in enumerate(update.seats):
        name = ("an open seat", "soft") if seat.presence == "open" else (seat.name, "text bold")
        kind = "you" if number in update.mine else f"{seat.level} bot" if seat.level else ""
        lines.append(
            [(f"{number + 1}  ", "soft"), (pad(name[0], 22), name[1]), (pad(kind, 10), "aqua")]
        )
    kind = "public" if update.public else "private"
    lines += [
        [],
        [(f"This table is {kind}. Its code is ", "text"), (update.code or "", "gold bold")],
    ]
    lines += [
        [("Send a friend this command:", "soft")],
        *wrap([(invitation, "aqua bold")], canvas.width),
    ]
    _centred(canvas, _above_chat(canvas, update.chat, len(lines)), lines)


def cover(canvas: Canvas, scene: Scene, seat: int) -> None:
    """Made from the public view, since the last player may still be looking."""
    canvas.spot(canvas.region, "enter")
    sea = Region(0, canvas.height - 2, canvas.width, 2)
    water(canvas, sea)
    width = min(canvas.width - 4, 72)
    title = [("Pass the keyboard to ", "text bold"), (scene.voice.names[seat], "gold bold")]
    news = scene.entries[since_last_move(scene.entries, seat) :]
    lines = wrapped(map(entry_spans, news), width)[-(sea.y - 5) :]
    top = max(0, sea.y - len(lines) - 5) // 2
    frame = Region((canvas.width - width_of(title)) // 2 - 3, top, width_of(title) + 6, 3)
    canvas.box(frame, "gold", HEAVY)
    canvas.centre(top + 1, title)
    left = (canvas.width - max(map(width_of, lines), default=0)) // 2
    for row, line in enumerate(lines, top + 4):
        canvas.spans(left, row, line)


def result(canvas: Canvas, scene: Scene, update: Update, confetti: float | None) -> None:
    """``confetti`` runs from 0 to 1 while it falls."""
    view, voice, match = scene.view, scene.voice, update.match
    if confetti is not None:
        _confetti(canvas, confetti)
    prize = "the deal" if match.target else ""
    words: list[Spans] = [[(" Game over ", CHIP)], []]
    words += wrap([(voice.winners(view.winners, prize), "gold bold")], canvas.width)
    if news := match_news(match, voice):
        words += wrap([(news, "gold bold" if match.over else "text")], canvas.width)
    last = [entry for entry in scene.entries if entry.mover is not None][-1:]
    ending = wrapped([entry_spans(entry, old=True) for entry in last], canvas.width - 2)
    count = len(view.players)
    needed = len(words) + 2 + count
    room = _above_chat(canvas, update.chat, needed)
    ending = [[], *ending] if needed + len(ending) < room else []
    spare = room - needed - len(ending)
    won = (match.winners if match.target else view.winners) == (voice.you,)
    crown = lettering.HEIGHT + 1 if won and spare > lettering.HEIGHT else 0
    # Rows for each player: tall cards, small cards, or a line of ranks.
    each = next(rows for rows in (6, 4, 2, 1) if rows == 1 or spare - crown >= (rows - 1) * count)
    top = (spare - crown - (each - 1) * count) // 2
    if crown:
        lettering.headline(canvas, top, "YOU WIN", ("aqua", "gold"))
    for row, line in enumerate(words, top + crown):
        canvas.centre(row, line)
    end = _standings(canvas, top + crown + len(words) + 1, scene, update, each)
    for row, line in enumerate(ending, end):
        canvas.centre(row, line)


def _standings(canvas: Canvas, y: int, scene: Scene, update: Update, each: int) -> int:
    view, match = scene.view, update.match
    names, noun = scene.voice.names, book_name(view.rules)
    name_width = min(max(width_of([(name, "")]) for name in names), canvas.width // 4) + 1
    short = clip_names(names, name_width)
    heads = "points" + "  match" * bool(match.target)
    lead = 2 + name_width + len(heads) + 3
    most = max(len(scene.books(seat)) for seat in range(len(names)))
    shelf = min(canvas.width - lead - 2, most * (8 if each > 5 else 6))
    x = (canvas.width - lead - shelf) // 2
    legend = " (+ bonus)" * any(book.bonus for book in view.books)
    canvas.spans(x + 2 + name_width, y, [(f"{heads}   {noun}s{legend}", "soft")])
    y += 1
    for seat in sorted(range(len(names)), key=lambda seat: -view.scores[seat]):
        ink = "gold bold" if seat in view.winners else "text"
        numbers = f"{view.scores[seat]:>6}" + f"{match.totals[seat]:>7}" * bool(match.target)
        mark = "► " if seat in view.winners else "  "
        rows = max(1, each - 1)
        middle = cards.book_height(shelf, rows, most) // 2
        canvas.spans(x, y + middle, [(mark + pad(short[seat], name_width) + numbers, ink)])
        cards.lay_books(
            canvas,
            Region(x + lead, y, shelf, middle * 2 + 1 if middle else rows),
            scene.books(seat),
            noun,
        )
        y += each
    return y - (each > 1)


def _confetti(canvas: Canvas, progress: float) -> None:
    rng = Random(canvas.width)
    for _ in range(canvas.width // 2):
        x, start, speed = rng.randrange(canvas.width), -rng.random(), rng.uniform(2, 3)
        y = int((start + progress * speed) * canvas.height)
        canvas.text(x, y, rng.choice("♣♦♥♠*"), rng.choice(("gold", "aqua", "good", "bad")))


def _above_chat(canvas: Canvas, chat: Sequence[ChatLine] | None, needed: int) -> int:
    """Put the latest chat along the bottom, and return how many rows are left above it."""
    rows = max(0, min(4, canvas.height - needed))
    lines: list[list[Span]] = wrapped(map(chat_spans, (chat or ())[-4:]), canvas.width - 4)
    lines = lines[max(0, len(lines) - rows) :]
    for row, line in enumerate(lines, canvas.height - len(lines)):
        canvas.spans(2, row, line)
    return canvas.height - len(lines)


def _centred(canvas: Canvas, height: int, lines: Sequence[Spans]) -> None:
    for row, line in enumerate(lines, max(0, height - len(lines)) // 2):
        canvas.centre(row, first_that_fits(canvas.width, line))
