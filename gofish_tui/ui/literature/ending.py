"""Builds the data that the result and the score log show for a deal of Literature."""

from gofish_tui.cardplay.phrases import counted, listed
from gofish_tui.literature.engine import SETS, CardSet, team_of
from gofish_tui.literature.words.phrases import set_name
from gofish_tui.model.outcome import Outcome

from ..score_sheet import ScoreSheet
from ..table_kit.podium import Finisher
from ..table_kit.result import ResultView, ScoreRow
from ..table_kit.speech import Reaction
from .playback import LiteraturePlayback, Scene
from .tiles import short_set_label

#: One seat number from each team, used to look up that team's name and score.
_ONE_SEAT_PER_TEAM = (0, 1)


def result_view_of(scene: Scene, outcome: Outcome) -> ResultView:
    """Describe the result: the winning team on the podium, and the claim that ended the deal."""
    board = scene.board
    view = scene.view
    totals = board.match.with_deal_added(view.scores).totals
    rows = (
        ScoreRow(
            name=scene.voice.team(seat, capital=True),
            won=seat in outcome.winners,
            score=counted(view.scores[seat], "set"),
            total=counted(totals[seat], "deal") if board.match.target else "",
            books=tuple(each in _sets_won(scene, seat) for each in SETS),
        )
        for seat in sorted(_ONE_SEAT_PER_TEAM, key=lambda seat: seat not in outcome.winners)
    )
    finishers = (
        Finisher(
            board.names[seat], board.seats[seat].face, won=True, final_reaction=Reaction("glad")
        )
        for seat in team_of(outcome.winners[0])
    )
    last_claim = next(line for line in reversed(scene.lines) if line.mover is not None)
    return ResultView(
        headline=outcome.headline,
        is_win=board.you in outcome.winners,
        ends_match=outcome.ends_match,
        finishers=tuple(finishers),
        rows=tuple(rows),
        book_headings=tuple(map(short_set_label, SETS)),
        news=("".join(text for text, _ in last_claim.parts[:2]), *outcome.main_news),
    )


def score_sheet_of(playback: LiteraturePlayback) -> ScoreSheet | None:
    if playback.board is None:
        return None
    scene = playback.scene
    breakdown = [
        (
            scene.voice.team(seat, capital=True),
            listed([set_name(each) for each in _sets_won(scene, seat)]) or "no sets",
        )
        for seat in _ONE_SEAT_PER_TEAM
    ]
    return ScoreSheet(scene.board, scene.lines, breakdown)


def _sets_won(scene: Scene, seat: int) -> list[CardSet]:
    return [claim.card_set for claim in scene.view.claims if seat in claim.won_by]
