"""The latest move, large: an ask with its answer, or a claim with where the cards really were."""

from typing import NamedTuple

from textual.geometry import Size
from textual.reactive import reactive

from gofish_tui.literature.engine import Asked, Claimed, Event, cards_of
from gofish_tui.literature.engine.sets import SET_SIZE
from gofish_tui.literature.words.move_log import headline
from gofish_tui.literature.words.phrases import Voice, set_name

from ..art.canvas import Canvas
from ..art.names import clip_names
from ..art.spans import Spans, clip_spans, first_that_fits, width_of, wrap
from ..table_kit.piece import Piece
from .tiles import tile

#: A claim needs a row for its title, one for its cards, and one for their holders.
LEAST_CLAIM_ROWS = 3


class Shown(NamedTuple):
    event: Event
    voice: Voice
    #: False while the ask or the claim waits for its answer.
    is_answered: bool = True


class LatestMove(Piece):
    DEFAULT_CSS = "LatestMove { height: 5; }"

    move: reactive[Shown | None] = reactive(None, init=False)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "bar")
        if (move := self.move) is None:
            return
        event = move.event
        if isinstance(event, Asked):
            _paint_ask(canvas, event, move)
        elif isinstance(event, Claimed) and canvas.height >= LEAST_CLAIM_ROWS:
            _paint_claim(canvas, event, move)
        elif move.is_answered:
            lines = wrap([(headline(event, move.voice), "text bold")], canvas.width - 2)
            for y, line in enumerate(
                lines[: canvas.height], max(0, canvas.height - len(lines)) // 2
            ):
                canvas.centre(y, line)


def _paint_ask(canvas: Canvas, ask: Asked, move: Shown) -> None:
    """The card stands between the question and the answer, and neither moves when that comes."""
    voice = move.voice
    size = Size(7, 5) if canvas.height >= 5 else Size(5 if canvas.height > 2 else 3, canvas.height)
    answer = (" ✓ Yes! ", "ink bold on heat_5") if ask.hit else (" ✗ No.  ", "ink bold on alarm")
    room = canvas.width - size.width - width_of([answer]) - 4
    names = clip_names(voice.names, max(4, (room - len(" asks  for")) // 2))
    asker = "You" if ask.seat == voice.you else names[ask.seat]
    target = "you" if ask.target == voice.you else names[ask.target]
    verb = " ask " if ask.seat == voice.you else " asks "
    question = [(asker, "text bold"), (verb, "text"), (target, "text bold"), (" for", "text")]
    question = clip_spans(question, room)
    y = (canvas.height - 1) // 2
    x = canvas.spans(1 + (room - width_of(question)) // 2, y, question) + 1
    canvas.put(tile(ask.card, size, "held", canvas.look), x, (canvas.height - size.height) // 2)
    if move.is_answered:
        canvas.spans(x + size.width + 1, y, [answer])


def _paint_claim(canvas: Canvas, claim: Claimed, move: Shown) -> None:
    """Beneath each card is who was named, and once it is answered, who had it."""
    voice = move.voice
    pitch = min(12, canvas.width // SET_SIZE)
    has_row_for_errors = move.is_answered and not claim.right and canvas.height > LEAST_CLAIM_ROWS
    rows = min(5, canvas.height - 2 - (canvas.height > LEAST_CLAIM_ROWS))
    size = Size(7, 5) if rows == 5 and pitch > 7 else Size(5 if rows > 2 else 3, min(4, rows))
    top = max(0, canvas.height - size.height - 3) // 2
    canvas.centre(top, _claim_title(claim, move, canvas.width))
    names = list(clip_names(voice.names, pitch - 1))
    if voice.you is not None:
        names[voice.you] = "you"
    left = (canvas.width - pitch * SET_SIZE) // 2
    places = zip(cards_of(claim.card_set), claim.named, claim.holders, strict=True)
    for order, (card, named, holder) in enumerate(places):
        column = canvas.region.shrink((0, canvas.width - pitch, 0, 0)).translate(
            (left + order * pitch, 0)
        )
        x = column.x + (pitch - size.width) // 2
        canvas.put(tile(card, size, "held", canvas.look), x, top + 1)
        y = top + 1 + size.height
        if not move.is_answered or named == holder:
            canvas.centre(y, [(names[named], "good bold" if move.is_answered else "text")], column)
            continue
        canvas.centre(y, [(names[holder], "ink bold on alarm")], column)
        if has_row_for_errors:
            canvas.centre(y + 1, [(f"✗{names[named]}", "soft")], column)


def _claim_title(claim: Claimed, move: Shown, width: int) -> Spans:
    voice = move.voice
    claims = (f"{voice.does(claim.seat, 'claim')} the {set_name(claim.card_set)}", "text bold")
    if not move.is_answered:
        return [claims]
    verdict = (
        (" Right! ", "ink bold on heat_5") if claim.right else (" Wrong! ", "ink bold on alarm")
    )
    briefly = (voice.does(claim.seat, "claim"), "text bold")
    return first_that_fits(
        width, [claims, (" ", "text"), verdict], [briefly, (" ", "text"), verdict]
    )
