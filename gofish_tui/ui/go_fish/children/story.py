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
from ..pieces.layout import MAX_STORY_ROWS, MIN_STORY_ROWS
from ..scene import Scene

#: The least width at which the pictures of an ask and of its outcome fit side by side.
ONE_LINE_WIDTH = 78


class Face(NamedTuple):
    name: str
    mood: Mood
    #: The action that a tap on this face runs, or "" if the player cannot be asked.
    action: str


class StoryView(NamedTuple):
    mover: Face
    #: Who was asked and for what, unless the move was a draw.
    asked: tuple[Face, Rank] | None
    outcome: Literal["waiting", "given", "fished", "nothing"]
    #: The rank of the card that the mover got, if the viewer is allowed to know it.
    card: Rank | None
    #: The rank of the book that the move completed, if any.
    book: Rank | None


def story_view(scene: Scene, may_ask: bool) -> StoryView | None:
    view = scene.view
    ask = scene.ask

    def face(seat: int) -> Face:
        action = f"ask_seat({seat})" if may_ask and seat != scene.home else ""
        return Face(scene.seats[seat].face, scene.reaction(seat).mood, action)

    if ask and scene.ask_stage != "done":
        outcome: Literal["waiting", "given"] = "given" if scene.ask_stage == "giving" else "waiting"
        return StoryView(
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
        return StoryView(
            mover=face(move.seat), asked=asked, outcome="given", card=ask.rank, book=book
        )
    drew = next(
        (each for each in since if isinstance(each, Drew) and each.reason != "refill"), None
    )
    if drew is None and (view.rules.ask_or_draw or not view.stock):
        return StoryView(
            mover=face(move.seat), asked=asked, outcome="nothing", card=None, book=None
        )
    card = next((each.card[0] for each in since if isinstance(each, Showed)), None)
    if drew and move.seat == view.seat:
        card = view.gained[-sum(map(view.cards_gained_in, since))][0]
    return StoryView(mover=face(move.seat), asked=asked, outcome="fished", card=card, book=book)


class Story(Piece):
    story: reactive[StoryView | None] = reactive(None, init=False)

    def paint(self, canvas: Canvas) -> None:
        if (shown := self.story) is None:
            return
        self._paint_pictures(canvas, shown)
        faces = [shown.mover, shown.asked[0]] if shown.asked else [shown.mover]
        actions = {
            _face(each, looks_left=way): each.action for each in faces for way in (False, True)
        }
        for layer in canvas.layers:
            if action := actions.get(layer.picture):
                canvas.add_click_area(layer.region, action)

    def _paint_pictures(self, canvas: Canvas, shown: StoryView) -> None:
        look = canvas.look
        two_lines = canvas.height >= 2 * MIN_STORY_ROWS
        rows = min(MAX_STORY_ROWS, max(MIN_STORY_ROWS, (canvas.height - 1) // 2))
        ask = _ask_pictures(shown, rows, look)
        if two_lines:
            gap = int(canvas.height > 2 * rows)
            top = (canvas.height - 2 * rows - gap) // 2
            outcome = _outcome_pictures(shown, rows, look, canvas.width)
            _paint_centred_line(canvas, top, rows, ask)
            _paint_centred_line(canvas, top + rows + gap, rows, outcome)
        # Only the ask fits, so show the answer as an icon in place of the ask's arrow.
        elif canvas.width < ONE_LINE_WIDTH:
            if ask and shown.outcome != "waiting":
                ask[2] = _answer_icon(shown, look)
            line = ask or _outcome_pictures(shown, rows, look, canvas.width)
            _paint_centred_line(canvas, 0, rows, line)
        else:  # left-align the ask, so that it does not move when its outcome appears
            x = max(0, canvas.width - ONE_LINE_WIDTH - 8) // 2
            _paint_line(canvas, x, 0, rows, pictures=ask)
            x += _width(ask) + 2
            _paint_line(
                canvas,
                x,
                0,
                rows,
                pictures=_outcome_pictures(shown, rows, look, canvas.width - x),
            )


def _ask_pictures(story: StoryView, rows: int, look: Look) -> list[Picture]:
    if story.asked is None:
        return []
    target, rank = story.asked
    arrow = icon("arrow", look)
    return [_face(story.mover), _bubble(rank, rows, look), arrow, _face(target, looks_left=True)]


def _outcome_pictures(story: StoryView, rows: int, look: Look, room: int) -> list[Picture]:
    """Return pictures of the answer, the cards gained and their new owner, as many as fit."""
    if story.outcome == "waiting":
        return []
    answer = _answer_icon(story, look)
    mover = _face(story.mover, looks_left=True)
    if story.outcome == "nothing":
        return [answer]
    missed = story.asked is not None and story.outcome == "fished"
    answers = [icon("cross", look), answer] if missed else [answer]
    if story.book:
        pair = _pair(story.book, rows, look)
        forms = [[*answers, pair, icon("star", look), mover], [*answers, pair, mover]]
        forms += [[*answers, pair], [pair, mover]]
    else:
        card = _card(story.card, rows, look)
        forms = [[*answers, card, icon("arrow", look), mover], [*answers, card, mover]]
        forms.append([answer, card, mover])
    return next((form for form in forms if _width(form) <= room), forms[-1])


def _answer_icon(story: StoryView, look: Look) -> Picture:
    return icon({"given": "tick", "fished": "rod"}.get(story.outcome, "cross"), look)


def _face(face: Face, *, looks_left: bool = False) -> Picture:
    return portrait(face.name, SMALL_FACE, face.mood, looks_left=looks_left)


def _card(rank: Rank | None, rows: int, look: Look) -> Picture:
    size = 2 * rows - 1, rows
    return cards.rank_card(rank, *size, look, "pictures") if rank else cards.back(*size, look)


@lru_cache(maxsize=64)
def _pair(rank: Rank, rows: int, look: Look) -> Picture:
    """Draw a completed pair: two cards on a gold background."""
    card = _card(rank, rows, look)
    canvas = Canvas(2 * card.width + 1, rows, look)
    canvas.fill(canvas.region, "glow")
    canvas.put(card, 0, 0)
    canvas.put(card, card.width + 1, 0)
    return canvas.flatten()


@lru_cache(maxsize=64)
def _bubble(rank: Rank, rows: int, look: Look) -> Picture:
    """Draw a speech bubble that holds a card and a question mark."""
    card = _card(rank, rows, look)
    mark = icon("question", look, "blue")
    canvas = Canvas(card.width + mark.width + 2, rows, look)
    canvas.fill(canvas.region.shrink((0, 0, 0, 1)), "card")
    canvas.fill(Region(0, rows // 2, 1, 1), "card")
    canvas.put(card, 1, 0)
    canvas.put(mark, card.width + 1, (rows - mark.height) // 2)
    return canvas.flatten()


def _width(pictures: Sequence[Picture]) -> int:
    return max(0, sum(each.width + 1 for each in pictures) - 1)


def _paint_centred_line(canvas: Canvas, y: int, rows: int, pictures: Sequence[Picture]) -> None:
    _paint_line(canvas, (canvas.width - _width(pictures)) // 2, y, rows, pictures)


def _paint_line(canvas: Canvas, x: int, y: int, rows: int, pictures: Sequence[Picture]) -> None:
    canvas.fill(Region(x, y, _width(pictures), rows), "panel")
    for picture in pictures:
        canvas.put(picture, x, y + (rows - picture.height + 1) // 2)
        x += picture.width + 1
