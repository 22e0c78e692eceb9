"""The end of a deal or a match: who won, by how much, and what comes next."""

from collections.abc import Sequence

from textual.geometry import Region

from gofish_tui.tables.progress.ladder import RUNGS
from gofish_tui.tables.values.link import Update
from gofish_tui.words import occasions
from gofish_tui.words.phrases import counted
from gofish_tui.words.reports import match_news
from gofish_tui.words.story import leads, turning_point

from ..art import cards
from ..art.canvas import Canvas
from ..art.charts import AXIS_WIDTH, lead_chart, squeezed
from ..art.logo import lettering
from ..art.picture import Picture
from ..art.portraits import largest_portrait
from ..art.spans import CHIP, Spans, pad, width_of, wrap
from ..scene import Aftermath, Scene
from .log_panel import paint_chat, panel
from .podium import paint_podium
from .seats import score_spans


def paint_result(
    canvas: Canvas, space: Region, scene: Scene, update: Update, after: Aftermath
) -> None:
    if update.chat:
        space, talk = space.split_horizontal(-min(3 if space.height > 24 else 1, len(update.chat)))
        paint_chat(canvas, talk, update.chat, False)
    width, count = min(space.width - 2, 78), len(scene.seats)
    head = _headline(scene, update, width)
    story = [line for spans in _story(scene, update, after) for line in wrap(spans, width - 2)]
    story = story[: max(1, space.height - len(head) - count - 1)]
    spare = space.height - len(head) - count - len(story) - 1
    # The largest portraits must leave room for the chart.
    size = largest_portrait(
        canvas.look, space.width // count - 1, min(spare - 2, max(8, spare - 14))
    )
    stage = size[1] + 2 if size else 0
    banner = _banner(canvas, scene, update) if spare - stage >= 9 else None
    above = banner.height + 1 if banner else 0
    chart = _chart(scene, width - 4, spare - stage - above - 3)
    left_over = spare - stage - above - len(chart)
    gap = int(left_over >= 3)
    apart = left_over - 3 * gap >= count - 1
    standings = _standings(scene, update, width - 4)
    rows = [line for row in standings for line in ([row, ()] if apart else [row])]
    rows = [*[()] * gap, *rows, *([] if apart else [()]), *chart, *story, *[()] * gap]
    y = space.y + max(0, space.height - above - len(head) - stage - gap - len(rows)) // 2
    if banner:
        canvas.put(banner, (canvas.width - banner.width) // 2, y)
    for row, line in enumerate(head, y + above):
        canvas.centre(row, line)
    podium = Region(space.x, y + above + len(head), space.width, stage + gap)
    if size:
        paint_podium(canvas, podium, scene, _places(scene, update), _winners(scene, update), size)
    inside = panel(canvas, Region((canvas.width - width) // 2, podium.bottom, width, len(rows)))
    for row, line in enumerate(rows, inside.y):
        canvas.centre(row, line, inside)


def _winners(scene: Scene, update: Update) -> Sequence[int]:
    match = update.match
    return match.winners if match.target and match.over else scene.view.winners


def _places(scene: Scene, update: Update) -> list[int]:
    winners, scores = _winners(scene, update), scene.view.scores
    return sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat]))


def _banner(canvas: Canvas, scene: Scene, update: Update) -> Picture | None:
    won = scene.voice.you is not None and list(_winners(scene, update)) == [scene.voice.you]
    words = lettering("win" if won else "end")
    return words if canvas.look.pictures and words.width <= canvas.width else None


def _headline(scene: Scene, update: Update, width: int) -> list[Spans]:
    """It names the winner once: of the match if that is over, or else of the deal."""
    view, voice, match = scene.view, scene.voice, update.match
    if not match.target:
        winners, ended = voice.winners(view.winners), ""
    elif match.over:
        winners, ended = voice.winners(match.winners, "the match"), "  End of the match"
    else:
        winners = voice.winners(view.winners, "the deal")
        ended = f"  End of deal {update.deal_in_match}"
    first = [("Game over", "text bold"), (ended, "text")]
    together = [*first, ("  ", "text"), (f" {winners} ", CHIP)]
    return (
        [together]
        if width_of(together) <= width
        else [first, *wrap([(winners, "gold bold")], width)]
    )


def _story(scene: Scene, update: Update, after: Aftermath) -> list[Spans]:
    """The most important first, since a small screen cuts the rest."""
    match = update.match
    gone = [seat.name for seat in update.seats if seat.presence == "covered"]
    share = occasions.daily_share(update, after.streak)
    lines = [
        (occasions.daily_verdict(update, after.streak), "gold bold"),
        (occasions.ladder_news(update), "gold bold"),
        (occasions.upcoming_line(update), "aqua"),
        ("" if match.over else match_news(match, scene.voice), "text"),
        (turning_point(scene.view, scene.voice), "text"),
        ("To share with friends:" if share else "", "soft"),
        *((f" {line:<{max(map(len, share))}} ", "aqua on bar") for line in share),
        (occasions.tonight_line(update), "good"),
        (f"A bot covered for {', '.join(gone)}." if gone else "", "soft"),
        (after.rating, "soft"),
        ("Today's best: " + "  ".join(after.board[:3]) if after.board else "", "soft"),
    ]
    return [*_ladder(scene, update), *([line] for line in lines if line[0])]


def _ladder(scene: Scene, update: Update) -> list[Spans]:
    """A mark for each opponent, those beaten first."""
    if not (update.occasion and update.occasion.kind == "ladder"):
        return []
    beaten = update.occasion.rung + (scene.view.winners == (0,))
    rest = len(RUNGS) - beaten
    return [[("●" * beaten, "gold"), ("·" * rest, "soft"), (f"  {beaten} of {len(RUNGS)}", "soft")]]


def _standings(scene: Scene, update: Update, width: int) -> list[Spans]:
    view, match = scene.view, update.match
    winners, seats, names = _winners(scene, update), _places(scene, update), scene.names(width // 4)
    unit = "point" if view.rules.match_counts == "points" else "deal"
    columns = [
        dict(enumerate(names)),
        {
            seat: "".join(text for text, _ in score_spans(scene, seat, width // 2 - 9))
            for seat in seats
        },
        {
            seat: f"match: {counted(match.totals[seat], unit)}" if match.target else ""
            for seat in seats
        },
    ]
    widths = [max(width_of([(text, "")]) for text in column.values()) for column in columns]
    most = max(len(scene.books(seat)) for seat in seats)
    rows: list[Spans] = []
    for seat in seats:
        cells = [
            pad(column[seat], wide) for column, wide in zip(columns, widths, strict=True) if wide
        ]
        words = ("► " if seat in winners else "  ") + "  ".join(cells) + "  "
        # Tiles in neighbouring rows touch, so the rows alternate in shade.
        ground = "card_under" if len(rows) % 2 else "card"
        room = width - width_of([(words, "")])
        chips = cards.book_chips(scene.books(seat), room, ground, tight=most * 4 + 2 > room)
        rows.append([(words, "gold bold" if seat in winners else "text"), *chips])
    longest = max(map(width_of, rows))
    return [[*row, (" " * (longest - width_of(row)), "text")] for row in rows]


def _chart(scene: Scene, width: int, rows: int) -> list[Spans]:
    ahead = leads(scene.view, scene.home)
    if rows < 7 or not any(ahead):
        return []
    whose = "Your" if scene.voice.you == scene.home else f"{scene.voice.names[scene.home]}'s"
    lines = lead_chart(squeezed(ahead, width - AXIS_WIDTH), min(3, (rows - 4) // 2))
    return [[(f"{whose} lead, move by move", "soft")], *lines, ()]
