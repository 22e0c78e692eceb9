"""The players: portraits, counts, books, and what they are saying."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.engine import Card, rank_label
from gofish_tui.words.phrases import SUIT_SIGNS, book_name, counted

from ..art import cards
from ..art.canvas import Canvas
from ..art.portraits import SMALL, portrait
from ..art.spans import CHIP, Span, Spans, first_that_fits, width_of
from ..scene import Scene
from .layout import Layout, Place

SEAT_KEYS = "zxcv"
_QUOTES = (" “{}” ", "“{}”")


class _Marks(NamedTuple):
    """What sets one seat apart just now."""

    key: str
    aimed: bool
    turned: bool
    tag: Spans


def paint_seats(
    canvas: Canvas, layout: Layout, scene: Scene, target: int | None, clocks: Sequence[int | None]
) -> None:
    """``target`` is whom Enter would ask, and ``clocks`` are the seconds left for each seat."""
    for order, (seat, place) in enumerate(zip(scene.others, layout.places, strict=True)):
        hovered = target is not None and canvas.spot(place.region, f"ask({order})")
        aimed = len(scene.others) > 1 and (seat == target or hovered)
        keyed = scene.playing and len(scene.others) > 1 and not canvas.look.touch
        key = f"{SEAT_KEYS[order]} " if keyed else ""
        turned = place.stacked and place.region.x > layout.scene.width // 2 and layout.wide
        _paint_seat(
            canvas, place, scene, seat, _Marks(key, aimed, turned, _tag(scene, seat, clocks))
        )
    _paint_own(canvas, layout, scene, clocks)
    _paint_speech(canvas, layout, scene)


def score_spans(scene: Scene, seat: int, width: int) -> list[Span]:
    """In words that cannot be taken for a rank."""
    view, books = scene.view, len(scene.books(seat))
    laid = counted(books, book_name(view.rules))
    if not view.rules.joker_bonus:
        return [(laid, "gold")]
    points, bonus = [(counted(view.scores[seat], "point"), "gold")], view.scores[seat] - books
    made = [*points, (f" ({laid} + {bonus} bonus)", "soft")] if bonus else points
    return first_that_fits(width, made, points)


def _paint_seat(canvas: Canvas, place: Place, scene: Scene, seat: int, marks: _Marks) -> None:
    x, y, width, height = place.region
    held, mood = scene.open_hands.get(seat), scene.reaction(seat).mood
    face = place.face if held is None or width >= 38 else None
    words = Region(x + 1, y, width - 2, height)
    if face:
        canvas.put(
            portrait(scene.faces[seat], face, mood, turned=marks.turned), x, y + place.stacked
        )
        gap = int(width > 20)
        words = Region(x + face[0] + gap, y, width - face[0] - gap, height)
    count = [(counted(scene.view.hand_sizes[seat], "card"), "text")]
    if face and face != SMALL and place.stacked:
        _name(canvas, Region(x, y, width, 1), scene, seat, marks)
        _hand(canvas, Region(x, y + 9, width - 1, 2 if height > 11 else 0), scene, seat)
        counts = [*count, ("  ", "text"), *score_spans(scene, seat, width - 10)]
        canvas.spans(x, y + height - 2, counts, width)
        canvas.spans(x, y + height - 1, _last_line(scene, seat, marks, width), width)
        return
    top = y + (height - 8) // 2 if height > 8 else y
    _name(
        canvas,
        Region(x + 1, y, width - 1, 1) if place.stacked else Region(words.x, top, words.width, 1),
        scene,
        seat,
        marks,
    )
    if height >= 7:
        _hand(canvas, Region(words.x, top + 1 + (height > 7), words.width - 1, 3), scene, seat)
        top += 3 + (height > 7)
    elif held is not None or seat in scene.drawn:
        _hand(canvas, Region(words.x, top + 1, words.width, height - 2), scene, seat)
        score = score_spans(scene, seat, words.width - 10)
        counts = first_that_fits(words.width, [*count, ("  ", "text"), *score], score)
        canvas.spans(words.x, y + height - 1, counts, words.width)
        return
    elif words.width >= 24:
        _hand(canvas, Region(words.x + 11, top + 1, words.width - 12, 2), scene, seat)
    elif place.stacked or words.width >= 14:
        spare = (
            Region(words.x, top + 1, words.width - 1, 1)
            if place.stacked
            else Region(words.x + 9, top + 1, words.width - 10, 1)
        )
        _hand(canvas, spare, scene, seat)
        top += place.stacked
    room = 10 if height < 7 and words.width >= 24 else words.width
    canvas.spans(words.x, top + 1, count, room)
    canvas.spans(words.x, top + 2, score_spans(scene, seat, room), room)
    canvas.spans(words.x, top + 3, _last_line(scene, seat, marks, words.width), words.width)


def _name(canvas: Canvas, line: Region, scene: Scene, seat: int, marks: _Marks) -> None:
    """The seat on turn is lit, and the one aimed at has a pointer."""
    lit = CHIP if scene.view.turn == seat else "text bold on select" if marks.aimed else "text bold"
    mark = "►" if marks.aimed else " " if scene.view.turn == seat else ""
    name = scene.names(line.width - len(marks.key) - 2)[seat]
    spans = [(marks.key, "gold bold"), (f"{mark}{name} " if mark else name, lit)]
    level = [(f" {scene.seats[seat].level or ''}", "soft")]
    canvas.spans(line.x, line.y, first_that_fits(line.width - 1, [*spans, *level], spans))


def _last_line(scene: Scene, seat: int, marks: _Marks, width: int) -> Spans:
    return marks.tag or cards.book_chips(scene.books(seat), width - 1)


def _tag(scene: Scene, seat: int, clocks: Sequence[int | None]) -> Spans:
    """What is amiss with a seat, if anything."""
    presence, seconds = scene.seats[seat].presence, clocks[seat] if clocks else None
    if presence == "covered":
        return [("bot covers", "ink bold on alarm")]
    if presence in ("away", "idle"):
        return [("away" if presence == "away" else f"{seconds}s left", "ink bold on alarm")]
    return ()


def _hand(canvas: Canvas, space: Region, scene: Scene, seat: int) -> None:
    look = canvas.look
    if not space:
        return
    if card := scene.drawn.get(seat):
        canvas.place(cards.stack((card,), 5, space.height, "plain", look), *space.offset)
    elif (held := scene.open_hands.get(seat)) is not None:
        _open_hand(canvas, space, held)
    elif scene.view.history:
        width = 3 if space.height < 3 else 5
        count = scene.view.hand_sizes[seat]
        canvas.put(cards.backs(count, width, space.height, space.width, look), *space.offset)


def _open_hand(canvas: Canvas, space: Region, hand: Sequence[Card]) -> None:
    """With suits if they fit, or else ranks alone."""
    stacks = [list(run) for _, run in groupby(hand, itemgetter(0))]
    ranks = [[(each[0][0] * len(each), "ink bold on card")] for each in stacks]
    suited = [
        [(rank_label(each[0][0]), "ink bold on card")]
        + [(SUIT_SIGNS[card[1]], f"{canvas.look.suit_ink(card[1])} on card") for card in each]
        for each in stacks
    ]
    for words, gap in ((suited, " "), (ranks, " "), (ranks, "")):
        lines: list[list[Span]] = [[]]
        for word in words:
            if width_of([*lines[-1], *word]) > space.width:
                lines.append([])
            lines[-1] += [*word, (gap, "text")]
        if len(lines) <= space.height:
            break
    for y, line in zip(space.line_range, lines, strict=False):
        canvas.spans(space.x, y, line[:-1], space.width)


def _paint_own(canvas: Canvas, layout: Layout, scene: Scene, clocks: Sequence[int | None]) -> None:
    """On the sand. Beside a wide table there is room for a portrait, and a line for each thing."""
    seat, line = scene.home, layout.own.shrink((0, 1, 0, 1))
    name = scene.names(line.width // 4)[seat]
    on_turn = scene.view.turn == seat and not scene.playing
    title: list[Span] = [(f" {name} ", CHIP) if on_turn else (name, "text bold")]
    title.append((f"  {counted(scene.view.hand_sizes[seat], 'card')}  ", "text"))
    end, words = line.right, scene.reaction(seat).words
    if layout.wide:
        x = layout.scene.right
        if canvas.look.pictures:
            canvas.put(portrait(scene.faces[seat], SMALL, scene.reaction(seat).mood), x, line.y - 1)
            x += SMALL[0] + 1
        canvas.spans(x, line.y, title)
        canvas.spans(x, line.y + 1, score_spans(scene, seat, canvas.width - x))
        shelf = Region(x, line.y + 2, canvas.width - x - 1, 1)
    else:
        x = canvas.spans(line.x, line.y, [*title, *score_spans(scene, seat, line.width // 2 - 9)])
        shelf = Region(x + 2, line.y, end - x - 2, 1)
    speech = bubble(words, min(30, shelf.width - 8)) if words else ()
    if layout.wide:
        canvas.right(end, line.y, speech)
    room = shelf.width if layout.wide or not speech else shelf.width - width_of(speech) - 2
    tiles = _tag(scene, seat, clocks) or cards.book_chips(scene.books(seat), room)
    x = canvas.spans(shelf.x, shelf.y, tiles, shelf.width) + (2 if tiles else 0)
    if not layout.wide and x + width_of(speech) <= end:
        canvas.spans(x, line.y, speech)


def _paint_speech(canvas: Canvas, layout: Layout, scene: Scene) -> None:
    """Each bubble keeps clear of the next speaker's in its row."""
    speakers = [
        (place.region, words)
        for seat, place in zip(scene.others, layout.places, strict=True)
        if (words := scene.reaction(seat).words)
    ]
    taken: list[Region] = []
    for region, words in speakers:
        y = region.bottom
        start = max([1, *(each.right + 1 for each in taken if each.y == y)])
        later = [other.x + 2 for other, _ in speakers if other.bottom == y and other.x > region.x]
        end = min([layout.scene.right - 1, *later])
        speech = bubble(words, end - start)
        x = max(start, min(region.x + 1, end - width_of(speech)))
        canvas.spans(x, y, speech, max(0, end - x))
        taken.append(Region(x, y, width_of(speech), 1))


def bubble(words: Sequence[str], width: int) -> Spans:
    """The fullest that fits, with a margin if there is room."""
    forms = [[(form.format(each), "ink bold on bubble")] for each in words for form in _QUOTES]
    return next((form for form in forms if width_of(form) <= width), forms[-1])
