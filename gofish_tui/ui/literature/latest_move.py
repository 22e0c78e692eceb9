"""A large display of the latest move: an ask and its answer, or a claim and who really had each
card."""

from typing import NamedTuple

from textual.geometry import Region, Size
from textual.reactive import reactive

from gofish_tui.literature.engine import Asked, Claimed, Event, cards_of
from gofish_tui.literature.engine.sets import SET_SIZE
from gofish_tui.literature.words.move_log import headline
from gofish_tui.literature.words.phrases import Voice, set_name

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import Spans, first_that_fits, wrap
from ..table_kit.piece import Piece
from .tiles import tile

#: With fewer rows than this, the move is described in a sentence instead of drawn.
_MIN_ROWS_FOR_PICTURE = 2
#: A claim has a row for its title, one for its cards, and one for their holders.
_CLAIM_ROWS = 3


class ShownMove(NamedTuple):
    event: Event
    voice: Voice
    #: False while the ask or claim is shown before its outcome is revealed.
    is_answered: bool = True


class LatestMove(Piece):
    DEFAULT_CSS = "LatestMove { height: 5; }"

    shown_move: reactive[ShownMove | None] = reactive(None, init=False)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "bar")
        if (move := self.shown_move) is None:
            return
        event = move.event
        if isinstance(event, Asked) and canvas.height >= _MIN_ROWS_FOR_PICTURE:
            _paint_ask(canvas, event, move)
        elif isinstance(event, Claimed) and canvas.height >= _MIN_ROWS_FOR_PICTURE:
            _paint_claim(canvas, event, move)
        elif move.is_answered:
            lines = wrap([(headline(event, move.voice), "text bold")], canvas.width - 2)
            for y, line in enumerate(
                lines[: canvas.height], max(0, canvas.height - len(lines)) // 2
            ):
                canvas.draw_centred(y, line)


def _paint_ask(canvas: Canvas, ask: Asked, move: ShownMove) -> None:
    """Draw the card in the middle, with the question before it and the answer after it."""
    voice = move.voice
    rows = canvas.height
    size = Size(7, 5) if rows >= 5 else Size(5, rows)
    left = (canvas.width - size.width) // 2
    room = left - 2
    names = clip_names(voice.names, room - len(" goes on"))
    asker = "You" if ask.seat == voice.you else names[ask.seat]
    target = "you" if ask.target == voice.you else names[ask.target]
    y = max(0, rows - 2) // 2
    verb = " ask" if ask.seat == voice.you else " asks"
    canvas.draw_right_aligned(left - 1, y, [(asker, "text bold"), (verb, "text")])
    canvas.draw_right_aligned(left - 1, y + 1, [(target, "text bold"), (" for", "text")])
    canvas.put(tile(ask.card, size, "held", canvas.look), left, (rows - size.height) // 2)
    if not move.is_answered:
        return
    if ask.hit:
        answer = (" ✓ Yes! ", "ink bold on heat_5")
        sequel = "You go on" if ask.seat == voice.you else f"{asker} goes on"
    else:
        answer = (" ✗ No ", "ink bold on alarm")
        sequel = "Over to you" if ask.target == voice.you else f"Over to {target}"
    canvas.draw_spans(left + size.width + 1, y, [answer])
    canvas.draw_spans(left + size.width + 1, y + 1, [(sequel, "soft")])


def _paint_claim(canvas: Canvas, claim: Claimed, move: ShownMove) -> None:
    """Draw a claim's six cards.

    Beneath each is the player who was said to hold it and, once the outcome is revealed, the one
    who really did.
    """
    voice = move.voice
    pitch = min(12, canvas.width // SET_SIZE)
    has_row_for_errors = canvas.height > _CLAIM_ROWS
    is_holder_beside = canvas.height < _CLAIM_ROWS
    rows = max(1, min(5, canvas.height - 2 - has_row_for_errors))
    size = Size(7, 5) if rows == 5 and pitch > 7 else Size(5 if rows > 2 else 3, min(4, rows))
    top = max(0, canvas.height - size.height - 3) // 2
    canvas.draw_centred(top, _claim_title(claim, move, canvas.width))
    names = list(clip_names(voice.names, pitch - 1 - size.width * is_holder_beside))
    if voice.you is not None:
        names[voice.you] = "you"
    left = (canvas.width - pitch * SET_SIZE) // 2
    places = zip(cards_of(claim.card_set), claim.named, claim.holders, strict=True)
    for order, (card, named, holder) in enumerate(places):
        column = Region(left + order * pitch, 0, pitch, canvas.height)
        x = column.x if is_holder_beside else column.x + (pitch - size.width) // 2
        canvas.put(tile(card, size, "held", canvas.look), x, top + 1)
        y = top + 1
        if is_holder_beside:
            column = column.shrink((0, 0, 0, size.width))
        else:
            y += size.height
        if not move.is_answered or named == holder:
            canvas.draw_centred(
                y, [(names[named], "good bold" if move.is_answered else "text")], column
            )
            continue
        canvas.draw_centred(y, [(names[holder], "ink bold on alarm")], column)
        if has_row_for_errors:
            forms = ([(f"{sign}{names[named]}", "soft")] for sign in ("not ", "✗"))
            canvas.draw_centred(y + 1, first_that_fits(pitch, *forms), column)


def _claim_title(claim: Claimed, move: ShownMove, width: int) -> Spans:
    voice = move.voice
    claims = (
        f"{voice.subject_and_verb(claim.seat, 'claim')} the {set_name(claim.card_set)}",
        "text bold",
    )
    if not move.is_answered:
        return [claims]
    verdict = (
        (" Right! ", "ink bold on heat_5")
        if claim.is_correct
        else (" Wrong! ", "ink bold on alarm")
    )
    briefly = (voice.subject_and_verb(claim.seat, "claim"), "text bold")
    return first_that_fits(
        width, [claims, (" ", "text"), verdict], [briefly, (" ", "text"), verdict]
    )
