"""A strip of pictures that shows the latest move and its outcome, for a child who cannot read."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from textual.geometry import Region
from textual.reactive import reactive

from gofish_tui.engine import Asked, Booked, Drew, Rank, Showed, is_decision

from ...art import cards
from ...art.canvas import Canvas
from ...art.icons import icon
from ...art.look import Look
from ...art.picture import Picture
from ...art.portraits import SMALL_FACE, Mood, portrait
from ...table_kit.piece import Piece
from ..pieces.layout import MAX_MOVE_PICTURE_ROWS, MIN_MOVE_PICTURE_ROWS
from ..scene import Scene

#: The least width at which the pictures of an ask and of its outcome fit side by side.
MIN_ONE_LINE_WIDTH = 78


class FaceView(NamedTuple):
    name: str
    mood: Mood
    #: The action that a tap on this face runs, or "" if the player cannot be asked.
    action: str


class MovePicturesView(NamedTuple):
    mover: FaceView
    #: The player who was asked and the rank asked for, or None if the move was a draw.
    asked: tuple[FaceView, Rank] | None
    outcome: Literal["waiting", "given", "fished", "nothing"]
    #: The rank of the card that the mover got, if the viewer is allowed to know it.
    card: Rank | None
    #: The rank of the book that the move completed, if any.
    book: Rank | None


def move_pictures_view(scene: Scene, may_ask: bool) -> MovePicturesView | None:
    view = scene.view
    ask = scene.ask

    def face(seat: int) -> FaceView:
        action = f"ask_seat({seat})" if may_ask and seat != scene.home else ""
        return FaceView(scene.seats[seat].face, scene.reaction(seat).mood, action)

    if ask and scene.ask_stage != "done":
        outcome: Literal["waiting", "given"] = "given" if scene.ask_stage == "giving" else "waiting"
        return MovePicturesView(
            mover=face(ask.seat),
            asked=(face(ask.target), ask.rank),
            outcome=outcome,
            card=ask.rank,
            book=None,
        )
    at = next((n for n in reversed(range(len(view.history))) if is_decision(view.history[n])), None)
    if at is None or not isinstance(move := view.history[at], Asked | Drew):
        return None
    since = view.history[at:]
    books = [each.rank for each in since if isinstance(each, Booked) and each.seat == move.seat]
    asked = (face(ask.target), ask.rank) if ask else None
    book = next(iter(books), None)
    if ask and ask.got:
        return MovePicturesView(
            mover=face(move.seat), asked=asked, outcome="given", card=ask.rank, book=book
        )
    drew = next(
        (each for each in since if isinstance(each, Drew) and each.reason != "refill"), None
    )
    if drew is None and (view.rules.ask_or_draw or not view.stock):
        return MovePicturesView(
            mover=face(move.seat), asked=asked, outcome="nothing", card=None, book=None
        )
    card = next((each.card[0] for each in since if isinstance(each, Showed)), None)
    if drew and move.seat == view.seat:
        card = view.gained[-sum(map(view.cards_gained_in, since))][0]
    return MovePicturesView(
        mover=face(move.seat), asked=asked, outcome="fished", card=card, book=book
    )


class MovePictures(Piece):
    shown_move: reactive[MovePicturesView | None] = reactive(None, init=False)

    def paint(self, canvas: Canvas) -> None:
        if (shown := self.shown_move) is None:
            return
        self._paint_pictures(canvas, shown)
        faces = [shown.mover, shown.asked[0]] if shown.asked else [shown.mover]
        actions = {
            _face_picture(each, looks_left=way): each.action
            for each in faces
            for way in (False, True)
        }
        for layer in canvas.layers:
            if action := actions.get(layer.picture):
                canvas.add_click_area(layer.region, action)

    def _paint_pictures(self, canvas: Canvas, shown: MovePicturesView) -> None:
        look = canvas.look
        two_lines = canvas.height >= 2 * MIN_MOVE_PICTURE_ROWS
        rows = min(MAX_MOVE_PICTURE_ROWS, max(MIN_MOVE_PICTURE_ROWS, (canvas.height - 1) // 2))
        ask = _ask_pictures(shown, rows, look)
        if two_lines:
            gap = int(canvas.height > 2 * rows)
            top = (canvas.height - 2 * rows - gap) // 2
            outcome = _outcome_pictures(shown, rows, look, canvas.width)
            _paint_centred_line(canvas, top, rows, ask)
            _paint_centred_line(canvas, top + rows + gap, rows, outcome)
        # There is room only for the question, so an icon for the answer replaces its arrow.
        elif canvas.width < MIN_ONE_LINE_WIDTH:
            if ask and shown.outcome != "waiting":
                ask[2] = _answer_icon(shown, look)
            line = ask or _outcome_pictures(shown, rows, look, canvas.width)
            _paint_centred_line(canvas, 0, rows, line)
        else:  # left-align the question, so that it stays put when the outcome appears
            x = max(0, canvas.width - MIN_ONE_LINE_WIDTH - 8) // 2
            _paint_line(canvas, x, 0, rows, pictures=ask)
            x += _total_width(ask) + 2
            _paint_line(
                canvas,
                x,
                0,
                rows,
                pictures=_outcome_pictures(shown, rows, look, canvas.width - x),
            )


def _ask_pictures(move: MovePicturesView, rows: int, look: Look) -> list[Picture]:
    if move.asked is None:
        return []
    target, rank = move.asked
    arrow = icon("arrow", look)
    return [
        _face_picture(move.mover),
        _ask_bubble_picture(rank, rows, look),
        arrow,
        _face_picture(target, looks_left=True),
    ]


def _outcome_pictures(move: MovePicturesView, rows: int, look: Look, room: int) -> list[Picture]:
    """Return pictures of the answer, the cards gained and their new owner, as many as fit."""
    if move.outcome == "waiting":
        return []
    answer = _answer_icon(move, look)
    mover = _face_picture(move.mover, looks_left=True)
    if move.outcome == "nothing":
        return [answer]
    missed = move.asked is not None and move.outcome == "fished"
    answers = [icon("cross", look), answer] if missed else [answer]
    if move.book:
        pair = _pair_picture(move.book, rows, look)
        forms = [[*answers, pair, icon("star", look), mover], [*answers, pair, mover]]
        forms += [[*answers, pair], [pair, mover]]
    else:
        card = _card_picture(move.card, rows, look)
        forms = [[*answers, card, icon("arrow", look), mover], [*answers, card, mover]]
        forms.append([answer, card, mover])
    return next((form for form in forms if _total_width(form) <= room), forms[-1])


def _answer_icon(move: MovePicturesView, look: Look) -> Picture:
    return icon({"given": "tick", "fished": "rod"}.get(move.outcome, "cross"), look)


def _face_picture(face: FaceView, *, looks_left: bool = False) -> Picture:
    return portrait(face.name, SMALL_FACE, face.mood, looks_left=looks_left)


def _card_picture(rank: Rank | None, rows: int, look: Look) -> Picture:
    size = 2 * rows - 1, rows
    return cards.rank_card(rank, *size, look, "pictures") if rank else cards.card_back(*size, look)


@lru_cache(maxsize=64)
def _pair_picture(rank: Rank, rows: int, look: Look) -> Picture:
    """Draw a completed pair: two cards on a gold background."""
    card = _card_picture(rank, rows, look)
    canvas = Canvas(2 * card.width + 1, rows, look)
    canvas.fill(canvas.region, "glow")
    canvas.put(card, 0, 0)
    canvas.put(card, card.width + 1, 0)
    return canvas.flatten()


@lru_cache(maxsize=64)
def _ask_bubble_picture(rank: Rank, rows: int, look: Look) -> Picture:
    """Draw a speech bubble that holds a card and a question mark."""
    card = _card_picture(rank, rows, look)
    mark = icon("question", look, "blue")
    canvas = Canvas(card.width + mark.width + 2, rows, look)
    canvas.fill(canvas.region.shrink((0, 0, 0, 1)), "card")
    canvas.fill(Region(0, rows // 2, 1, 1), "card")
    canvas.put(card, 1, 0)
    canvas.put(mark, card.width + 1, (rows - mark.height) // 2)
    return canvas.flatten()


def _total_width(pictures: Sequence[Picture]) -> int:
    return max(0, sum(each.width + 1 for each in pictures) - 1)


def _paint_centred_line(canvas: Canvas, y: int, rows: int, pictures: Sequence[Picture]) -> None:
    _paint_line(
        canvas, x=(canvas.width - _total_width(pictures)) // 2, y=y, rows=rows, pictures=pictures
    )


def _paint_line(canvas: Canvas, x: int, y: int, rows: int, pictures: Sequence[Picture]) -> None:
    canvas.fill(Region(x, y, _total_width(pictures), rows), "panel")
    for picture in pictures:
        canvas.put(picture, x, y + (rows - picture.height + 1) // 2)
        x += picture.width + 1
