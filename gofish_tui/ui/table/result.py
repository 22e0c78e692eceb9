"""The end of a deal or a match: who won, by how much, and what comes next."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from gofish_tui.tables.link import Update
from gofish_tui.words import occasions
from gofish_tui.words.phrases import counted
from gofish_tui.words.reports import match_news
from gofish_tui.words.story import leads, turning_point

from ..art import cards
from ..art.canvas import Canvas
from ..art.charts import AXIS_WIDTH, lead_chart, squeezed
from ..art.picture import from_pixels
from ..art.portraits import SMALL, largest_portrait, portrait
from ..art.spans import CHIP, Spans, pad, width_of, wrap
from ..art.sprites import sprite
from ..scene import Scene
from .log_panel import paint_chat, panel
from .seats import score_spans


class Aftermath(NamedTuple):
    """What the score log has to say of a result, once it has been read."""

    streak: int = 0
    rating: str = ""
    board: Sequence[str] = ()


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
    chart = _chart(scene, width - 4, spare - stage - 3)
    gap = int(spare - stage - len(chart) >= 3)
    y = space.y + max(0, spare - stage - len(chart) - 3 * gap) // 2
    if size:
        podium = Region(space.x, y + len(head) + gap, space.width, stage)
        _paint_podium(canvas, podium, scene, size, tall_crown=bool(gap))
    for line in head:
        canvas.centre(y, line)
        y += 1
    rows: list[Spans] = [
        *[()] * gap,
        *_standings(scene, update, width - 4),
        (),
        *chart,
        *story,
        *[()] * gap,
    ]
    inside = panel(canvas, Region((canvas.width - width) // 2, y + stage + gap, width, len(rows)))
    for row, line in enumerate(rows, inside.y):
        canvas.centre(row, line, inside)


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
    first = [(" Game over ", CHIP), (ended, "text")]
    together = [*first, (f"  {winners}", "gold bold")]
    return (
        [together]
        if width_of(together) <= width
        else [first, *wrap([(winners, "gold bold")], width)]
    )


def _story(scene: Scene, update: Update, after: Aftermath) -> list[Spans]:
    """The most important first, since a small screen cuts the rest."""
    match = update.match
    gone = [seat.name for seat in update.seats if seat.presence == "covered"]
    lines = [
        (occasions.daily_verdict(update, after.streak), "gold bold"),
        (occasions.ladder_news(update), "gold bold"),
        (occasions.upcoming_line(update), "aqua"),
        ("" if match.over else match_news(match, scene.voice), "text"),
        (turning_point(scene.view, scene.voice), "text"),
        *((line, "aqua") for line in occasions.daily_share(update, after.streak)),
        (occasions.tonight_line(update), "good"),
        (f"A bot covered for {', '.join(gone)}." if gone else "", "soft"),
        (after.rating, "soft"),
        ("Today's best: " + "  ".join(after.board[:3]) if after.board else "", "soft"),
    ]
    return [[line] for line in lines if line[0]]


def _standings(scene: Scene, update: Update, width: int) -> list[Spans]:
    view, match = scene.view, update.match
    winners = match.winners if match.target and match.over else view.winners
    names = scene.names(width // 4)
    seats = sorted(range(len(names)), key=lambda s: (s not in winners, -view.scores[s]))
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
    rows: list[Spans] = []
    for seat in seats:
        cells = [
            pad(column[seat], wide) for column, wide in zip(columns, widths, strict=True) if wide
        ]
        words = ("► " if seat in winners else "  ") + "  ".join(cells) + "  "
        # Tiles in neighbouring rows touch, so the rows alternate in shade.
        ground = "card_under" if len(rows) % 2 else "card"
        chips = cards.book_chips(scene.books(seat), width - width_of([(words, "")]), ground)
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


def _paint_podium(
    canvas: Canvas, space: Region, scene: Scene, size: tuple[int, int], *, tall_crown: bool
) -> None:
    """Everyone is there, the winners crowned, and each with a last word if there is room."""
    seats = [scene.home, *scene.others]
    slot = min(space.width // len(seats), max(size[0] + 4, 30))
    for order, seat in enumerate(seats):
        column = Region(
            space.x + (space.width - slot * len(seats)) // 2 + order * slot, space.y, slot, 1
        )
        mood, words = scene.reaction(seat)
        x, turned = column.x + (slot - size[0]) // 2, order >= len(seats) / 2
        canvas.put(portrait(scene.faces[seat], size, mood, turned=turned), x, space.y + 1)
        if seat in scene.view.winners:
            crown = sprite("sprites/crown", "large" if tall_crown and size != SMALL else "small")
            canvas.put(
                from_pixels(crown),
                x + (size[0] - len(crown[0])) // 2,
                space.y + 1 - min(len(crown) // 2, 1 + tall_crown),
            )
        spoken = [(f"“{words[0]}”", "ink bold on bubble")] if words else []
        name = [(scene.names(slot - 1)[seat], "text bold")]
        canvas.centre(space.bottom - 1, spoken if 0 < width_of(spoken) < slot else name, column)
