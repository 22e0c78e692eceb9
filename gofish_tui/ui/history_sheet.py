"""Past games and totals, as lines of text."""

from collections.abc import Sequence

from gofish_tui.bots import LEVELS
from gofish_tui.engine import GAMES
from gofish_tui.tables.history import PastDeal, PastSeat, Standing
from gofish_tui.tables.identity import KEY
from gofish_tui.words.phrases import counted
from gofish_tui.words.reports import opponent_name, tally_lines, when, win_rate

from .art.charts import AXIS_WIDTH, lead_chart
from .art.names import clip_names
from .art.spans import Span, clip_spans, pad, width_of

_BAR = 20


def _outcome(deal: PastDeal, player: str | None) -> Span:
    seat = deal.seat_of(player)
    if seat is None:
        return "", "soft"
    return (
        (("Tied", "gold") if deal.shared else ("Won", "good bold")) if seat.won else ("Lost", "bad")
    )


def _named(deal: PastDeal) -> list[tuple[str, PastSeat]]:
    names = clip_names([seat.name for seat in deal.seats], 12)
    return list(zip(names, deal.seats, strict=True))


def deal_line(deal: PastDeal, player: str | None, width: int) -> list[Span]:
    outcome, ink = _outcome(deal, player)
    title = GAMES[deal.game].title if deal.game in GAMES else "?"
    line = [(pad(when(deal.finished), 13), "soft")] * (width > 60)
    line += [(pad(outcome, 5), ink)] * bool(player) + [(pad(title, 8), "text")]
    for order, (name, seat) in enumerate(sorted(_named(deal), key=lambda each: -each[1].points)):
        score = f"{', ' * bool(order)}{name} {seat.points}"
        line.append((score, "text" if seat.won else "soft"))
    tags = [_match_tag(deal, player)] * bool(deal.target)
    tags += ["coached"] * any(seat.coached for seat in deal.seats)
    tail = [(f"  {' · '.join(tags)}", "aqua")] * bool(tags)
    return [*clip_spans(line, width - width_of(tail)), *tail]


def _match_tag(deal: PastDeal, player: str | None) -> str:
    if not any(seat.won_match for seat in deal.seats):
        return f"deal {deal.deal_in_match}"
    own = deal.seat_of(player)
    verdict = "ended" if own is None else "won" if own.won_match else "lost"
    best = sorted((seat.match_total for seat in deal.seats), reverse=True)
    return (
        f"match {verdict} {best[0]}–{best[1] if own is None or own.won_match else own.match_total}"
    )


def deal_note(deal: PastDeal) -> str:
    levels = [seat.level for seat in deal.seats if seat.level]
    facts = [when(deal.finished).capitalize()]
    if deal.target:
        totals = ", ".join(f"{name} {seat.match_total}" for name, seat in _named(deal))
        facts.append(f"Match to {deal.target}, after deal {deal.deal_in_match}: {totals}")
    facts += [f"{name} used the coach" for name, seat in _named(deal) if seat.coached]
    facts += [f"Bots: {', '.join(levels)}"] * bool(levels)
    return ". ".join(facts) + "."


def totals_lines(standing: Standing, recent: Sequence[PastDeal], width: int) -> list[list[Span]]:
    if not standing.tally.games:
        return [[("No finished games yet.", "soft")]]
    lines = [
        [(pad(label, 13), "soft"), (value, "text")] for label, value in tally_lines(standing.tally)
    ]
    lines.append([("Against", "aqua bold")])
    for kind in (kind for kind in (*LEVELS, "human") if kind in standing.against):
        tally, room = standing.against[kind], min(_BAR, width - 36)
        won = round(room * tally.wins / tally.games)
        record = f" {win_rate(tally):>4}  {tally.wins:,} of {tally.games:,}"
        bar = [("█" * won, "good"), ("─" * (room - won), "line")]
        lines.append([(pad(opponent_name(kind), 13), "soft"), *bar, (record, "text")])
    return [*lines, *_form_lines(standing.player, recent[: (width - AXIS_WIDTH) // 2])]


def _form_lines(player: str, recent: Sequence[PastDeal]) -> list[list[Span]]:
    margins, letters = [], [(" " * AXIS_WIDTH, "text")]
    for deal in reversed(recent):
        if own := deal.seat_of(player):
            margins.append(own.points - max(seat.points for seat in deal.seats if seat is not own))
            outcome, ink = _outcome(deal, player)
            letters.append((outcome[0] + " ", ink))
    title = [
        ("Recent form", "aqua bold"),
        (f"  margin, last {counted(len(margins), 'game')}", "soft"),
    ]
    return [title, *lead_chart(margins, step=2), letters]


def leader_lines(standings: Sequence[Standing], player: str, width: int) -> list[list[Span]]:
    if not standings:
        return [[("No finished games yet.", "soft")]]
    room = min(30, width - 37)
    lines = [[(pad("", room + 4) + "   wins  games  rate  best streak", "soft")]]
    for place, standing in enumerate(standings, 1):
        tally, ink = standing.tally, "gold bold" if standing.player == player else "text"
        # Anyone can take a name, so a key's owner is told apart by a bit of its fingerprint.
        tag = f" #{standing.player[-4:]}" * standing.player.startswith(KEY)
        numbers = f"{tally.wins:>7}{tally.games:>7}{win_rate(tally):>6}{tally.best_streak:>13}"
        name = pad(standing.name, room - len(tag))
        lines.append([(f"{place:>3} {name}", ink), (tag, "soft"), (numbers, ink)])
    return lines
