"""The running account of play, with the table's chat in its place among the moves."""

from collections.abc import Iterable, Iterator

from gofish_tui.tables.link import ChatLine
from gofish_tui.words.move_log import TURN_OVER, Entry, since_last_move

from ..art.canvas import Canvas
from ..art.spans import Span, first_that_fits, wrap
from ..scene import Scene
from .painted import Painted

_ROOM_FOR_ASIDES = 52
_INKS = {"plain": "text", "fish": "aqua", "book": "gold", "aside": "soft"}


def entry_spans(entry: Entry, *, old: bool = False) -> list[Span]:
    return [(text, "soft" if old else _INKS[tone]) for text, tone in entry.parts]


def chat_spans(line: ChatLine) -> list[Span]:
    # Set off by a mark and quotes, so that nobody can pass their words off as the game's.
    return [(f"• {line.name}: ", "good bold"), (f"“{line.text}”", "good")]


def wrapped(paragraphs: Iterable[list[Span]], width: int) -> list[list[Span]]:
    return [line for spans in paragraphs for line in wrap(spans, width, indent=2)]


def _latest_first(scene: Scene) -> Iterator[tuple[list[Span], bool]]:
    """Each entry and line of chat, and whether it came since the player's last move."""
    news = since_last_move(scene.entries, scene.view.seat)
    chat = list(scene.chat)
    for order, entry in reversed(list(enumerate(scene.entries))):
        while chat and chat[-1][0] > entry.start:
            yield chat_spans(chat.pop()[1]), order >= news
        yield entry_spans(entry, old=order < news), order >= news
    for _, line in reversed(chat):
        yield chat_spans(line), False


class MoveLog(Painted[Scene]):
    def __init__(self, classes: str) -> None:
        super().__init__(classes)
        #: How many lines up from the end the reader has scrolled.
        self._back = 0

    def show(self, state: Scene) -> None:
        old = self._state
        if old and (old.view, old.chat) != (state.view, state.chat):
            self._back = 0
        super().show(state)

    def scroll_lines(self, lines: int) -> None:
        self._back = max(0, self._back - lines)
        self.repaint()

    def paint(self, canvas: Canvas, state: Scene) -> None:
        # On a phone the frame's bottom edge gives way to one more line.
        frame = canvas.region.grow((0, 0, canvas.height < 6, 0))
        inside = canvas.box(frame).shrink((0, 1, 0, 1))
        lines: list[list[Span]] = []
        unread = 0
        for spans, is_news in _latest_first(state):
            if len(lines) > inside.height + self._back and not (is_news and state.playing):
                break
            if inside.width < _ROOM_FOR_ASIDES:
                spans = [span for span in spans if span[0] != f" {TURN_OVER}"]
            lines += reversed(wrap(spans, inside.width, indent=2))
            unread = len(lines) if is_news else unread
        has_moved = state.playing and any(entry.mover == state.home for entry in state.entries)
        if has_moved and 0 < unread < len(lines):
            lines.insert(unread, [("── from your last move on ".ljust(inside.width, "─"), "soft")])
        self._back = min(self._back, max(0, len(lines) - inside.height))
        visible = lines[self._back : self._back + inside.height]
        while len(visible) > max(unread, 1) and not self._back and visible[-1][0][0][0] == " ":
            visible.pop()  # the tail of an old entry whose start has scrolled off
        only_news = has_moved and self._back + len(visible) <= unread + 1
        if only_news:  # the title says what the dividing line would
            del visible[unread - self._back :]
        for row, spans in enumerate(reversed(visible), inside.y):
            canvas.spans(inside.x, row, spans, inside.width)
        hidden = unread - self._back - inside.height if state.playing else 0
        self._edges(canvas, "Since your last turn" if only_news else "Play", hidden)

    def _edges(self, canvas: Canvas, title: str, hidden: int) -> None:
        more = []
        if hidden > 0:
            more = first_that_fits(
                canvas.width - 28, [(f"↑ {hidden} more: PgUp", "gold")], [(f"↑ {hidden}", "gold")]
            )
            canvas.spot(canvas.region.clip(canvas.width, 1), "scroll(-3)")
        canvas.titles(canvas.region, [(title, "text bold")], more)
        if self._back and canvas.height >= 6:
            label = f" ↓ {self._back} newer "
            canvas.button(
                canvas.width - len(label) - 1, canvas.height - 1, [(label, "gold")], "scroll(3)"
            )
