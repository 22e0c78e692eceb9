"""The widget for one seat: the player's portrait, hand size, score, recent asks and speech."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.engine import Card
from gofish_tui.tables.values.setup import Deck

from ...art import cards
from ...art.canvas import Canvas
from ...art.icons import crown
from ...art.names import MAX_NAME_CELLS, clip_names
from ...art.portraits import SMALL_FACE, Mood, portrait
from ...art.spans import HIGHLIGHT_STYLE, PICKED_STYLE, Span, Spans, first_that_fits, width_of
from ...table_kit.keys import SEAT_KEYS
from ...table_kit.piece import Piece
from ...table_kit.speech import presence_label, speech_bubble
from ..scene import Scene
from .layout import seat_layout_for_size
from .seat_layout import SeatLayout
from .seat_words import (
    STAR_STYLE,
    CountLabel,
    ask_bubbles,
    book_labels,
    open_hand_lines,
    pack_counts_into_lines,
    recent_ask_labels,
    seat_counts,
    star_lines,
)

#: A fan of face-down cards is drawn if a seat's ``counts_area`` has at least this many rows.
_MIN_ROWS_FOR_FAN = 5
_FAN_ROWS = 3


class SeatView(NamedTuple):
    """Everything that a Seat widget shows."""

    #: All the players' names, so that this one can be shortened and still differ from the rest.
    names: tuple[str, ...]
    seat: int
    face: str
    level: str = ""
    deck: Deck = "standard"
    mood: Mood = "calm"
    hand_size: int = 0
    #: The counts shown beside the seat, such as "5 cards".
    counts: tuple[CountLabel, ...] = ()
    books: tuple[Span, ...] = ()
    #: The player's recent asks, oldest first.
    recent_asks: tuple[Span, ...] = ()
    #: The speech bubbles for the player's current ask and for their remark. Each has several
    #: wordings, the longest first.
    ask_bubbles: tuple[tuple[Span, ...], ...] = ()
    remarks: tuple[str, ...] = ()
    on_turn: bool = False
    #: A warning label, such as "away".
    warning: str = ""
    #: Cards shown face up at this seat. ``dealer_draw`` is the card drawn to choose the dealer, and
    #: ``open_hand`` is the whole hand in a replay. Each is None when it is not shown.
    dealer_draw: tuple[Card, ...] | None = None
    open_hand: tuple[Card, ...] | None = None
    #: ``askable`` is whether a click asks this player. ``is_target`` is whether Enter would ask
    #: them.
    askable: bool = False
    is_target: bool = False
    key: str = ""
    is_yours: bool = False
    #: The picture deck shows points as stars. None if no stars are shown.
    points_and_top_score: tuple[int, int] | None = None
    is_leader: bool = False


def seat_view(
    scene: Scene, seat: int, *, may_ask: bool, is_target: bool, seconds: int | None
) -> SeatView:
    """Build what one seat shows. ``seconds`` is the time left on its turn clock."""
    status = scene.seats[seat]
    reaction = scene.reaction(seat)
    own = seat == scene.home
    card = scene.dealer_draw.get(seat)
    is_one_of_several = scene.viewer_is_playing and len(scene.others) > 1 and not own
    return SeatView(
        names=scene.full_names,
        seat=seat,
        face=status.face,
        level=status.level or "",
        deck=scene.voice.deck,
        mood=reaction.mood,
        hand_size=scene.view.hand_sizes[seat],
        counts=seat_counts(scene, seat),
        books=book_labels(scene, seat),
        recent_asks=recent_ask_labels(scene, seat),
        ask_bubbles=ask_bubbles(scene, seat),
        remarks=reaction.words,
        # The player's own seat is not highlighted on their turn, since their hand lights up
        # instead.
        on_turn=scene.view.turn == seat and not (own and scene.viewer_is_playing),
        warning=presence_label(status, seconds),
        dealer_draw=(card,) if card and not own else None,
        open_hand=None if own else scene.open_hands.get(seat),
        askable=may_ask and not own,
        is_target=is_target and is_one_of_several,
        key=SEAT_KEYS[scene.others.index(seat)] if is_one_of_several else "",
        is_yours=own and scene.viewer_is_playing,
    )


class Seat(Piece):
    DEFAULT_CSS = "Seat { width: 40; height: 5; }"

    player: reactive[SeatView | None] = reactive(None, init=False)
    #: The seat's layout. If it is None, the largest one that fits is used.
    seat_layout: reactive[SeatLayout | None] = reactive(None, init=False)

    class Chosen(Message):
        def __init__(self, seat: int) -> None:
            super().__init__()
            self.seat = seat

    def action_ask_seat(self, seat: int) -> None:
        self.post_as_sender(self.Chosen(seat))

    def paint(self, canvas: Canvas) -> None:
        if (player := self.player) is None:
            return
        place = self.seat_layout or seat_layout_for_size(
            canvas.size, pictures=canvas.look.can_show_pictures
        )
        if place.plate:
            _paint_name_plate(canvas, place, player)
        else:
            _paint_single_row(canvas, place.name, player)


def _paint_name_plate(canvas: Canvas, place: SeatLayout, seat: SeatView) -> None:
    if seat.askable and canvas.add_click_area(place.region, f"ask_seat({seat.seat})"):
        seat = seat._replace(is_target=seat.is_target or bool(seat.key))
    if seat.is_yours and seat.points_and_top_score is not None and place.face:
        canvas.add_click_area(place.face, "go_to('face')")
    # The whole name plate is highlighted on a player's turn. With the picture deck, whose seats
    # have no row of asks, the picked opponent's plate is highlighted too.
    lit = "chip" if seat.on_turn else "pick" if seat.is_target and not place.asks else ""
    canvas.fill(place.plate, lit or "plate")
    if (
        seat.open_hand is not None and place.counts_area.width < 2 * SMALL_FACE[0]
    ):  # drop the portrait to make room for the face-up cards
        area = place.name.translate((0, 1))
        place = place._replace(
            face=Region(), counts_area=area.grow((0, 0, place.counts_area.height - 1, 0))
        )
    if seat.is_target:
        canvas.fill(place.name.grow((0, 1, 0, 1)).intersection(place.plate), "pick")
    if place.face:
        _paint_face(canvas, place, seat, lit)
    name = place.name
    if seat.is_leader and place.face:
        name = _paint_crown(canvas, place)
    title = _name_spans(seat, name.width, canvas.look.touch)
    lines = [
        (name, _warning_or_asks(seat, name.width) if seat.warning and not place.asks else title)
    ]
    lines += _paint_counts(canvas, place.counts_area, seat)
    lines.append((place.asks, _warning_or_asks(seat, place.asks.width)))
    for region, spans in lines:
        if region:
            canvas.draw_spans(*region.offset, _in_dark_text(spans) if lit else spans, region.width)
    if place.speech:
        said = _speech_spans(seat, place.speech.width)
        # Give the speech bubble a tail that points at the speaker.
        if said and said[0][0].startswith(" "):
            said = [(f"▲{said[0][0][1:]}", said[0][1]), *said[1:]]
        canvas.draw_spans(*place.speech.offset, said)


def _paint_face(canvas: Canvas, place: SeatLayout, seat: SeatView, lit: str) -> None:
    region = place.face
    size = (place.face.width, place.face.height)
    if lit and size != SMALL_FACE:
        canvas.put(cards.portrait_frame(*size, lit, canvas.look), region.x - 1, region.y)
    elif lit:
        # A small portrait has no room for a frame. It gets a neutral background instead, since the
        # colour ``lit`` might match the portrait and hide it.
        canvas.fill(region, "plate")
    canvas.put(portrait(seat.face, size, seat.mood, looks_left=place.looks_left), *region.offset)


def _paint_crown(canvas: Canvas, place: SeatLayout) -> Region:
    """Paint the leader's crown on their portrait, and return the region left for their name."""
    face = place.face
    small = place.face.size == SMALL_FACE
    picture = crown("flat" if small else "large")
    if small:
        canvas.fill(Region(face.x, face.y - 1, face.width, 1), "plate")
    canvas.put(picture, face.x + (face.width - picture.width) // 2, face.y - small)
    return place.name.shrink((0, 0, 0, face.width + 1)) if small else place.name


def _paint_counts(canvas: Canvas, space: Region, seat: SeatView) -> list[tuple[Region, Spans]]:
    """Paint a seat's fan of card backs, or the cards that it drew to choose the dealer.

    Return the lines of text still to be painted in ``space``, each with its region.
    """
    look = canvas.look
    roomy = space.height >= _MIN_ROWS_FOR_FAN
    if seat.dealer_draw:
        card = cards.card_stack(
            cards=seat.dealer_draw,
            width=5,
            height=min(4, space.height),
            card_style="plain",
            look=look,
            deck=seat.deck,
        )
        canvas.put(card, *space.offset)
        return []
    lines: list[Spans] = pack_counts_into_lines(seat.counts, space.width)
    if seat.open_hand is not None:
        held = open_hand_lines(seat.open_hand, space.width, space.height, look)
        lines = [*held, *lines]
    elif roomy:
        canvas.put(
            cards.fan_of_backs(
                count=seat.hand_size, width=5, height=_FAN_ROWS, room=space.width, look=look
            ),
            *space.offset,
        )
        space = space.shrink((_FAN_ROWS, 0, 0, 0))
    if seat.points_and_top_score is not None and look.can_show_pictures:
        # Drop any line of text that is too wide, since the stars already show the score.
        lines = [line for line in lines if width_of(line) <= space.width]
        lines[:0] = star_lines(
            *seat.points_and_top_score, space.width, max(1, space.height - len(lines))
        )
    lines.append(_fitted_books(seat.books, space.width))
    rows = (Region(space.x, y, space.width, 1) for y in space.line_range)
    return list(zip(rows, lines, strict=False))


def _paint_single_row(canvas: Canvas, line: Region, seat: SeatView) -> None:
    """Paint a seat in one row.

    The player's speech goes at the right, and may leave no room for their asks and books.
    """
    name = clip_names(seat.names, min(MAX_NAME_CELLS, line.width // 5))[seat.seat]
    parts: list[Spans] = [[(f" {name} ", HIGHLIGHT_STYLE if seat.on_turn else "text bold")]]
    parts += [[(count.text, count.style)] for count in seat.counts]
    room = line.width - (len(seat.warning) + 2 if seat.warning else 0)
    while seat.warning and sum(width_of(part) + 2 for part in parts) > room + 4:
        parts.pop()  # a warning such as "bot covers" matters more than the counts
    speech = _speech_spans(seat, min(34, room - sum(width_of(part) + 2 for part in parts)))
    x = line.x - 1
    end = canvas.draw_right_aligned(line.right, line.y, speech) - (2 if speech else 0)
    for part in parts:
        x = canvas.draw_spans(x, line.y, part) + (1 if part is parts[0] else 2)
    if last := _warning_or_asks(seat, end - x):
        x = canvas.draw_spans(x, line.y, last) + 2
    canvas.draw_spans(x, line.y, _fitted_books(seat.books, end - x))


def _name_spans(seat: SeatView, width: int, touch: bool) -> Spans:
    key = f"{seat.key} " if seat.key and not touch else ""
    name = clip_names(seat.names, min(MAX_NAME_CELLS, width - len(key) - seat.is_target))[seat.seat]
    if seat.is_target:
        return first_that_fits(
            width, [(f"{key}ask {name}?", PICKED_STYLE)], [(f"{key}►{name}", PICKED_STYLE)]
        )
    title = [(key, "gold bold"), (name, "text bold")]
    return first_that_fits(width, [*title, (f" {seat.level}", "soft")], title)


def _warning_or_asks(seat: SeatView, width: int) -> Spans:
    return (
        [(seat.warning, "ink bold on alarm")]
        if seat.warning
        else _fitted_asks(seat.recent_asks, width)
    )


@lru_cache(maxsize=1024)
def _fitted_asks(asks: tuple[Span, ...], width: int) -> Spans:
    """Return as many of the latest asks as fit the width."""
    spaced = [span for ask in asks for span in ((" ", "text"), ask)]
    latest = [spaced[start:] for start in range(0, len(spaced), 2)]
    forms = [[("asked", "soft"), *some] for some in latest[:-1] or latest]
    return first_that_fits(width, *forms, *(some[1:] for some in latest), ())


@lru_cache(maxsize=1024)
def _fitted_books(tiles: tuple[Span, ...], width: int) -> Spans:
    """Return as many book labels as fit the width, followed by a count of the rest."""

    def spaced(some: Sequence[Span], form: str) -> list[Span]:
        return [
            span for text, style in some for span in ((form.format(text), style), (" ", "text"))
        ]

    forms = [spaced(tiles, " {} ")[:-1], spaced(tiles, "{}")[:-1]]
    counts = range(min(len(tiles) - 1, width // 2), 0, -1)
    forms += ([*spaced(tiles[:n], "{}"), (f"+{len(tiles) - n}", "soft")] for n in counts)
    return first_that_fits(width, *forms, ())


def _speech_spans(seat: SeatView, width: int) -> Spans:
    if not seat.ask_bubbles:
        return speech_bubble(seat.remarks, width)
    ask = first_that_fits(width, *seat.ask_bubbles)
    said = speech_bubble(seat.remarks, width - width_of(ask) - 1)
    return [*ask, (" ", "text"), *said] if said else ask


def _in_dark_text(spans: Spans) -> Spans:
    """Restyle text in dark colours, so that it can be read on a highlighted background."""
    styles = {STAR_STYLE: "glow bold on ink"}
    return [
        (text, styles.get(style, style if " on " in style else "ink bold")) for text, style in spans
    ]
