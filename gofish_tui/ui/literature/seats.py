"""The widgets for each player's seat, and for the bar that shows the sets that a team has won."""

from typing import NamedTuple

from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.cardplay.phrases import counted
from gofish_tui.literature.engine import CardSet
from gofish_tui.literature.words.phrases import set_label

from ..art.canvas import Canvas
from ..art.names import MAX_NAME_CELLS, clip_names
from ..art.portraits import LARGE_FACE, SMALL_FACE, Mood, portrait
from ..art.spans import Span, Spans, first_that_fits, width_of
from ..table_kit.piece import Piece
from .tiles import short_set_label

#: ``_MIN_TEXT_WIDTH`` applies when a seat's text is beside the portrait.
#: ``_TEXT_ROWS_BENEATH_FACE`` is the text's height when it is beneath the portrait.
_MIN_TEXT_WIDTH = 9
_TEXT_ROWS_BENEATH_FACE = 2


class PlayerView(NamedTuple):
    #: All the players' names, which are needed to shorten this one without making it match another.
    names: tuple[str, ...]
    seat: int
    face: str
    cards: int
    #: Whether this player is on the team of the seat at the bottom of the screen.
    is_ours: bool
    level: str = ""
    mood: Mood = "calm"
    on_turn: bool = False
    #: A warning label such as "away", or "" if there is none.
    warning: str = ""
    #: ``choosable`` is whether a click chooses this player. ``key`` is the key that chooses them.
    #: ``is_target`` is whether Enter would choose them.
    choosable: bool = False
    key: str = ""
    is_target: bool = False


class TeamView(NamedTuple):
    name: str = ""
    is_ours: bool = True
    sets: tuple[CardSet, ...] = ()
    #: How many deals the team has won, or None outside a match.
    deals_won: int | None = None
    #: The player at the bottom of the screen, whose name and hand size are shown in this bar.
    own_player: PlayerView | None = None


def team_colour(*, is_ours: bool) -> str:
    return "ours" if is_ours else "theirs"


class TeamSeat(Piece):
    """Shows one player: their portrait beside or above their name, or only text if space is
    short."""

    DEFAULT_CSS = "TeamSeat { width: 26; height: 4; }"

    player: reactive[PlayerView | None] = reactive(None, init=False)

    class Chosen(Message):
        def __init__(self, seat: int) -> None:
            super().__init__()
            self.seat = seat

    def action_choose_seat(self, seat: int) -> None:
        self.post_as_sender(self.Chosen(seat))

    def paint(self, canvas: Canvas) -> None:
        if (player := self.player) is None:
            return
        is_hovered = player.choosable and canvas.add_click_area(
            canvas.region, f"choose_seat({player.seat})"
        )
        lit = "chip" if player.on_turn else "pick" if player.is_target or is_hovered else ""
        face, words = _face_and_text_regions(canvas.size, pictures=canvas.look.can_show_pictures)
        canvas.fill(canvas.region, team_colour(is_ours=player.is_ours))
        if face:
            canvas.put(portrait(player.face, (face.width, face.height), player.mood), *face.offset)
        if lit:
            canvas.fill(words, lit)
        is_beside = words.x > 0
        room = words.width - 1 - is_beside
        lines = _seat_text_lines(player, room, words.height, touch=canvas.look.touch)
        for y, spans in enumerate(lines, words.y + (words.height - len(lines)) // 2):
            spans = _in_dark_text(spans) if lit else spans
            if is_beside:
                canvas.draw_spans(words.x + 1, y, spans, room)
            else:
                canvas.draw_centred(y, spans, words)


class TeamBar(Piece):
    DEFAULT_CSS = "TeamBar { height: 1; }"

    team = reactive(TeamView(), init=False)

    def paint(self, canvas: Canvas) -> None:
        team = self.team
        canvas.fill(canvas.region, team_colour(is_ours=team.is_ours))
        end = canvas.width
        if own := team.own_player:
            end = (
                canvas.draw_right_aligned(end - 1, 0, _own_seat_spans(own, canvas.width // 2 - 4))
                - 1
            )
        score = [(f"{team.name}: ", "text bold"), (counted(len(team.sets), "set"), "gold bold")]
        deals = [] if team.deals_won is None else [(f", {counted(team.deals_won, 'deal')}", "text")]
        brief = [(f"{team.name}: ", "text bold"), (str(len(team.sets)), "gold bold")]
        whole = _set_label_spans([f" {set_label(each)} " for each in team.sets])
        tight = _set_label_spans([set_label(each).replace(" ", "") for each in team.sets])
        short = _set_label_spans([short_set_label(each) for each in team.sets])
        forms = [[*score, *deals, *chips] for chips in (whole, tight, short)]
        forms += [[*brief, *short], brief]
        canvas.draw_spans(1, 0, first_that_fits(end - 1, *forms))


def _face_and_text_regions(size: Size, *, pictures: bool) -> tuple[Region, Region]:
    """Return the regions for the face and the text. The face's is empty if no face fits."""
    for width, height in (LARGE_FACE, SMALL_FACE) if pictures else ():
        if size.width >= width + _MIN_TEXT_WIDTH + 1 and size.height >= height:
            face = Region(0, (size.height - height) // 2, width, height)
            return face, size.region.shrink((0, 0, 0, width))
        if size.width >= width and size.height >= height + _TEXT_ROWS_BENEATH_FACE:
            top = (size.height - height - _TEXT_ROWS_BENEATH_FACE) // 2
            face = Region((size.width - width) // 2, top, width, height)
            return face, Region(0, face.bottom, size.width, _TEXT_ROWS_BENEATH_FACE)
    return Region(), size.region


def _seat_text_lines(player: PlayerView, width: int, rows: int, *, touch: bool) -> list[Spans]:
    key = [(f"{player.key} ", "gold bold")] if player.key and not touch else []
    cards = _hand_size_text(player)
    warning = [(player.warning, "ink bold on alarm")] if player.warning else []
    room = width - width_of(key) - (len(cards) + 2 if rows == 1 else 0)
    title = [*key, (clip_names(player.names, min(MAX_NAME_CELLS, room))[player.seat], "text bold")]
    count: list[Span] = [(cards, "text")]
    if rows == 1:
        return [[*title, ("  ", "text"), *(warning or count)]]
    if rows == 2:
        both = [(f"{player.cards} ", "text"), *warning]
        return [title, first_that_fits(width + 1, both, warning) if warning else count]
    last = warning or [(player.level, "soft")]
    return [title, count, last] if last[0][0] else [title, count]


def _hand_size_text(player: PlayerView) -> str:
    return counted(player.cards, "card") if player.cards else "no cards"


def _own_seat_spans(own: PlayerView, width: int) -> Spans:
    count = "" if own.warning else f" {_hand_size_text(own)}"
    warning = [(" ", "text"), (own.warning, "ink bold on alarm")] if own.warning else []
    cells = min(MAX_NAME_CELLS, width - len(count) - width_of(warning))
    name = clip_names(own.names, cells)[own.seat]
    return [(name, "ink bold on chip" if own.on_turn else "text bold"), (count, "text"), *warning]


def _set_label_spans(labels: list[str]) -> list[Span]:
    return [span for label in labels for span in ((" ", "text"), (label, "ink bold on card_dim"))]


def _in_dark_text(spans: Spans) -> Spans:
    """Recolour text so that it can be read on a highlighted background."""
    return [(text, style if " on " in style else "ink bold") for text, style in spans]
