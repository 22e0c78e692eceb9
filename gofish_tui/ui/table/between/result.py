"""The end of a deal or a match: the winner, the scores, and at most one line more."""

from collections import Counter
from collections.abc import Sequence

from textual.geometry import Region

from gofish_tui.model.board import NO_SEAT
from gofish_tui.model.outcome import Outcome
from gofish_tui.tables.values.link import ChatLine
from gofish_tui.words.phrases import counted

from ...art.canvas import Canvas
from ...art.logo import lettering
from ...art.names import clip_names
from ...art.signs import sign
from ...art.spans import CHIP, Span, Spans, pad, width_of, wrap
from ...scene import Scene
from ..motion.reactions import Cast
from ..pieces.chat import paint_chat
from ..pieces.seat_words import score
from ..pieces.watcher import paint_watcher
from .podium import fit_podium, paint_podium

_MOST_WIDTH = 78
_MOST_NAME = 24
#: The columns for each rank, in the table of who laid what.
_RANK_WIDTH = 3


def paint_result(
    canvas: Canvas,
    space: Region,
    scene: Scene,
    cast: Cast,
    outcome: Outcome,
    chat: Sequence[ChatLine] | None,
    own_face: str,
) -> None:
    if chat:
        space, talk = space.split_horizontal(-min(3 if space.height > 24 else 1, len(chat)))
        paint_chat(canvas, talk, chat)
    width = min(space.width - 2, _MOST_WIDTH)
    head = wrap([(f" {outcome.headline} ", CHIP)], width)
    rows: list[Spans] = _scores(scene, outcome, width - 4)
    rows += [line for news in outcome.news[:1] for line in wrap([(news, "aqua")], width - 4)]
    if scene.voice.deck == "pictures" and canvas.look.pictures:
        space, foot = space.split_horizontal(-sign("again", canvas.look).height - 1)
        if scene.home == NO_SEAT:
            paint_watcher(canvas, foot, own_face)
        else:
            _paint_again(canvas, foot, ready=scene.playing and scene.seats[scene.home].ready)
        has_podium, _ = fit_podium(
            canvas.look, scene, outcome, space.width, spare=space.height - len(head)
        )
        if has_podium and not scene.match.target:  # its stars are the scores
            rows = []
    spare = space.height - len(head) - len(rows)
    size, stage = fit_podium(canvas.look, scene, outcome, space.width, spare)
    margin = int(spare - stage >= 3)
    spare -= stage + 3 * margin
    banner = lettering("win" if outcome.winners == (scene.voice.you,) else "end")
    above = banner.height + 1
    if not canvas.look.pictures or above > spare or banner.width > canvas.width:
        above = 0
    y = space.y + (spare - above) // 2
    if above:
        canvas.put(banner, (canvas.width - banner.width) // 2, y)
    for row, words in enumerate(head, y + above):
        canvas.centre(row, words)
    podium = Region(space.x, y + above + len(head), space.width, stage + margin)
    if size:
        paint_podium(canvas, space=podium, scene=scene, cast=cast, outcome=outcome, size=size)
    if not rows:
        return
    width = min(width, max(map(width_of, rows)) + 4)
    panel = Region((canvas.width - width) // 2, podium.bottom, width, len(rows) + 2 * margin)
    inside = canvas.panel(panel)
    for row, line in enumerate(rows, inside.y + margin):
        canvas.centre(row, line, inside)


def _paint_again(canvas: Canvas, foot: Region, *, ready: bool) -> None:
    """A picture to tap for another game, and once it has been, a tick."""
    again = sign("again", canvas.look)
    if ready:
        tick = sign("tick", canvas.look)
        canvas.put(tick, (canvas.width - tick.width) // 2, foot.y)
        return
    button = Region((canvas.width - again.width) // 2 - 2, foot.y, again.width + 4, again.height)
    canvas.put(again, button.x + 2, button.y)
    canvas.spot(button, "next_deal")


def _scores(scene: Scene, outcome: Outcome, width: int) -> list[Spans]:
    """A row for each player, with their match total if there is one."""
    match = scene.match
    places = outcome.places
    columns = [["this deal" if match.target else "", *(score(scene, n).text for n in places)]]
    if match.target:
        unit = "point" if match.rules.match_counts == "points" else "deal"
        totals = ["total", *(counted(scene.match_totals[seat], unit) for seat in places)]
        columns.insert(0 if outcome.ends_match else 1, totals)
    widths = [max(map(len, column)) + 2 for column in columns]
    names = list(clip_names(scene.whole_names, min(_MOST_NAME, width - 2 - sum(widths))))
    if (own := scene.voice.you) is not None:
        names[own] = "You"
    name_width = max(width_of([(name, "")]) for name in names)
    lines: list[list[Span]] = []
    for seat, *row in zip((None, *places), *columns, strict=True):
        won = seat in outcome.winners
        name = f"{'►' if won else ' '} {pad('' if seat is None else names[seat], name_width)}"
        ink = "soft" if seat is None else "gold bold" if won else "text"
        lines.append([(name + "".join(map(str.rjust, row, widths)), ink)])
    room = width - width_of(lines[0]) - 1
    has_grid = scene.voice.deck == "standard" and room >= _RANK_WIDTH * len(scene.view.rules.ranks)
    if has_grid and not outcome.ends_match:
        grid = _books_by_rank(scene, places)
        return [[*line, (" ", "text"), *more] for line, more in zip(lines, grid, strict=True)]
    return [*lines] if match.target else [*lines[1:]]


def _books_by_rank(scene: Scene, seats: Sequence[int]) -> list[Spans]:
    """A heading, and for each seat a dot for each book, in its rank's column."""
    ranks = scene.view.rules.ranks
    rows: list[Spans] = [[(scene.voice.label(rank).rjust(_RANK_WIDTH), "soft") for rank in ranks]]
    for seat in seats:
        laid = Counter(book.rank for book in scene.books(seat))
        dots = (("●" * laid[rank], "aqua") if laid[rank] else ("·", "soft") for rank in ranks)
        rows.append([(text.rjust(_RANK_WIDTH), ink) for text, ink in dots])
    return rows
