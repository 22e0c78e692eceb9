"""The widget for the player's hand, which shows one stack of cards for each rank."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.cardplay.cards import Card, Rank, sorted_cards
from gofish_tui.tables.values.setup import Deck

from ...art import cards as art
from ...art.canvas import MIN_TAP_SIZE, Canvas
from ...art.spans import PICKED_STYLE, Span
from ...table_kit.keys import key, rank_bindings, rank_key
from ...table_kit.piece import Piece

#: Maps a card's height in rows to its preferred width in columns.
_CARD_WIDTH_BY_HEIGHT = {2: 5, 3: 5, 4: 7, 5: 7, 6: 9, 7: 9, 8: 11, 9: 11, 10: 15, 11: 15, 12: 17}
#: The hand needs one row above the cards for stack edges, and one beneath for key labels.
_ROWS_AROUND_CARDS = 2
#: If the hand is at least this tall, its stacks are spread over two lines when one line would make
#: them too narrow to tap.
_MIN_ROWS_FOR_TWO_LINES = 10
#: The columns needed by the narrowest possible card, including the gap after it.
_MIN_STACK_WIDTH = 3

_RANK_HELP = "Pick a rank: 2 to 9, t, j, q, k, a, or * for the joker. In a duel, that is the ask."


class HandStyle(NamedTuple):
    """How a hand's cards are shown."""

    #: The style of each rank whose stack is not plain, such as one that was just gained.
    card_styles: Mapping[Rank, art.CardStyle] = {}
    deck: Deck = "standard"
    #: Whether the hand accepts keys and clicks.
    playable: bool = True
    #: Whether the cards are dimmed, because it is another player's turn.
    dimmed: bool = False
    #: Whether the hand shows only the card drawn to choose the dealer, which cannot be picked.
    shows_dealer_draw: bool = False
    #: How many cards to show face down, for a watcher who may not see them.
    face_down_count: int = 0


class Hand(Piece, can_focus=True):
    """A hand of cards, such as ``Hand(["7D", "KH", "KS"])``. It works in any Textual app."""

    DEFAULT_CSS = "Hand { height: 8; }"
    BINDINGS = [
        *rank_bindings("rank", _RANK_HELP),
        key("left", "step(-1)", tooltip="Move along your hand.", key_display="← →"),
        key("right", "step(1)"),
        # Not a priority binding, so that the enclosing table widget can use Enter to confirm the
        # move.
        Binding("enter", "choose_picked", show=False),
    ]

    cards: reactive[tuple[Card, ...]] = reactive((), init=False)
    picked: reactive[Rank | None] = reactive(None, init=False)
    hand_style = reactive(HandStyle(), init=False)

    class RankMessage(Message):
        def __init__(self, hand: "Hand", rank: Rank) -> None:
            super().__init__()
            self.hand = hand
            self.rank = rank

        @property
        def control(self) -> "Hand":
            return self.hand

    class Chosen(RankMessage):
        """Posted when a rank is chosen with its key, a click or Enter."""

    class Highlighted(RankMessage):
        """Posted when an arrow key moves the selection to another rank."""

    class Missing(RankMessage):
        """Posted when the player types a rank that is not in the hand."""

    def __init__(self, cards: Iterable[Card] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.cards = tuple(cards)

    def validate_cards(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        return sorted_cards(cards)

    @property
    def stacks(self) -> dict[Rank, tuple[Card, ...]]:
        return {rank: tuple(run) for rank, run in groupby(self.cards, itemgetter(0))}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.hand_style.playable

    def action_rank(self, rank: Rank) -> None:
        self.post_as_sender((self.Chosen if rank in self.stacks else self.Missing)(self, rank))

    def action_choose_picked(self) -> None:
        if self.picked:
            self.action_rank(self.picked)

    def action_step(self, step: int) -> None:
        live = [rank for rank in self.stacks if self.hand_style.card_styles.get(rank) != "dead"]
        if not live:
            return
        if self.picked in live:
            self.picked = live[(live.index(self.picked) + step) % len(live)]
        else:
            self.picked = live[0 if step > 0 else -1]
        self.post_as_sender(self.Highlighted(self, self.picked))

    def action_wait(self) -> None:
        """Ignore the 1 key, so that a player can type "10": the 0 key is what picks the tens."""

    def stack_places(self, size: Size) -> list[tuple[Region, Region]]:
        """Return each stack's card region and its larger click area, or [] if they do not fit."""
        count = len(self.stacks)
        space = _card_area(size)
        if not space or not count or size.width <= count * _MIN_STACK_WIDTH:
            return []
        pitch = MIN_TAP_SIZE.width + (
            self.hand_style.deck == "pictures"
        )  # the picture deck's cards need one more column
        if count * pitch <= space.width + 1 or space.height < _MIN_ROWS_FOR_TWO_LINES:
            return _stack_regions(space, count, slots=count)
        half = (count + 1) // 2
        upper, lower = space.split_horizontal(space.height // 2)
        return _stack_regions(upper, half, slots=half) + _stack_regions(
            lower, count - half, slots=half
        )

    def paint(self, canvas: Canvas) -> None:
        hand_style = self.hand_style
        picked = self.picked
        has_keys = hand_style.playable and not hand_style.shows_dealer_draw
        places = self.stack_places(canvas.size)
        for (face, reach), (rank, stack) in zip(places, self.stacks.items(), strict=False):
            card_style = hand_style.card_styles.get(rank, "plain")
            is_hovered = has_keys and canvas.add_click_area(reach, f"rank('{rank}')")
            shown = "bonus" if is_hovered else card_style
            _paint_stack(
                canvas, face, stack, shown, hand_style=hand_style, is_picked=rank == picked
            )
            if has_keys and (card_style == "dead" or not canvas.look.touch):
                caption = _key_caption(rank, card_style, face.width, is_picked=rank == picked)
                canvas.draw_centred(face.bottom, [caption], face)
        if hand_style.face_down_count and (space := _card_area(canvas.size)):
            rows = space.height - _ROWS_AROUND_CARDS
            fan = art.fan_of_backs(
                hand_style.face_down_count,
                _CARD_WIDTH_BY_HEIGHT[rows],
                rows,
                space.width,
                look=canvas.look,
            )
            canvas.put(fan, (space.width - fan.width) // 2, space.y + 1)


def _paint_stack(
    canvas: Canvas,
    face: Region,
    stack: tuple[Card, ...],
    card_style: art.CardStyle,
    *,
    hand_style: HandStyle,
    is_picked: bool,
) -> None:
    look = canvas.look
    if hand_style.dimmed and card_style in ("plain", "fresh"):
        card_style = "dim" if card_style == "plain" else "dim_fresh"
    elif is_picked and look.can_show_pictures:
        canvas.put(
            art.selection_ring(face.width, face.height, "pick", look), face.x - 1, face.y - 1
        )
    elif is_picked:
        card_style = "picked"
    if len(stack) > 1 and look.can_show_pictures:
        canvas.put(art.stack_edges(len(stack) - 1, face.width, look), face.x, face.y - 1)
    canvas.put(art.card_stack(stack, *face.size, card_style, look, hand_style.deck), *face.offset)


def _key_caption(rank: Rank, card_style: art.CardStyle, width: int, *, is_picked: bool) -> Span:
    if card_style == "dead":
        return "dead" if width > 3 else "-", "soft"
    letter = rank_key(rank)
    if not is_picked:
        return letter, "text bold"
    return f"[{letter}]" if width > 2 else letter, PICKED_STYLE


def _card_area(size: Size) -> Region:
    """Return the region for the cards, at the bottom. It is empty if there are too few rows."""
    rows = min(size.height, max(_CARD_WIDTH_BY_HEIGHT) + _ROWS_AROUND_CARDS)
    has_room = rows - _ROWS_AROUND_CARDS in _CARD_WIDTH_BY_HEIGHT
    return Region(0, size.height - rows, size.width, rows) if has_room else Region()


def _stack_regions(space: Region, count: int, *, slots: int) -> list[tuple[Region, Region]]:
    rows = space.height - _ROWS_AROUND_CARDS
    # Leave a margin for the picked card's outline, unless that makes stacks too narrow to tap.
    pitch = max((space.width - 1) // slots, min(MIN_TAP_SIZE.width, (space.width + 1) // slots))
    pitch = min(pitch, _CARD_WIDTH_BY_HEIGHT[rows] + 2)
    width = pitch - 1
    # Card art has an odd width, so it centres only on an odd-width card.
    width -= width > 7 and width % 2 == 0
    height = min(rows, max(5, width * 3 // 4 + 2))
    left = space.x + (space.width - pitch * (count - 1) - width) // 2
    return [
        (Region(x, space.bottom - 1 - height, width, height), Region(x, space.y, pitch, rows + 2))
        for x in range(left, left + pitch * count, pitch)
    ]
