"""The player's cards, grouped by set, with a gap for each card that could be asked for."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.cardplay.cards import JOKER, Card, Rank
from gofish_tui.literature.engine import SETS, CardSet, cards_of, set_of
from gofish_tui.literature.engine.sets import SET_SIZE
from gofish_tui.literature.words.phrases import set_label

from ..art import cards as art
from ..art.canvas import MIN_TAP_SIZE, Canvas
from ..table_kit.keys import key, rank_bindings
from ..table_kit.piece import Piece
from ..widgets.key_bar import KEY_REMINDER
from .tiles import TileState, tile

#: The sizes that a card can be drawn at, the largest first.
_CARD_SIZES = tuple(
    Size(*each) for each in ((7, 5), (5, 4), (5, 3), (4, 3), (3, 3), (3, 2), (3, 1))
)
#: The columns for a set's name, when it is beside its cards rather than above them.
_SET_LABEL_WIDTH = 8
_COLUMNS_BETWEEN_SETS = 2
_RANK_HELP = (
    "Pick a card that you lack: its rank, and then c, d, h or s. A joker is *, then r or b."
)


class HandStyle(NamedTuple):
    """How a hand's cards are shown."""

    #: Whether the hand takes keys and clicks.
    playable: bool = True
    #: Whether the cards are drawn dim, because another player is to move.
    dimmed: bool = False
    #: The card that has just been gained.
    gained_card: Card | None = None
    #: How many card backs to draw for a watcher, who cannot see the hand.
    face_down_count: int = 0


class SetGrid(NamedTuple):
    tile_size: Size
    #: For each set, the region that holds its name and its cards.
    set_regions: tuple[Region, ...]
    has_labels_above: bool


def fit_sets(count: int, size: Size) -> SetGrid:
    """Lay out the sets with the largest cards that fit.

    If no size fits, use one row for each set.
    """
    for each in _CARD_SIZES:
        group = Size(SET_SIZE * (each.width + 1) - 1, each.height + 1)
        across = min(
            count, (size.width + _COLUMNS_BETWEEN_SETS) // (group.width + _COLUMNS_BETWEEN_SETS)
        )
        if across and ceil(count / across) * group.height <= size.height:
            across = ceil(count / ceil(count / across))  # even out the number of sets in each row
            return SetGrid(
                each, _spread_set_regions(count, across, group, size), has_labels_above=True
            )
    smallest = _CARD_SIZES[-1]
    group = Size(_SET_LABEL_WIDTH + SET_SIZE * (smallest.width + 1), 1)
    return SetGrid(smallest, _spread_set_regions(count, 1, group, size), has_labels_above=False)


def _spread_set_regions(count: int, across: int, group: Size, size: Size) -> tuple[Region, ...]:
    rows = ceil(count / across)
    gap = min(2 * _COLUMNS_BETWEEN_SETS, (size.width - across * group.width) // max(1, across - 1))
    gap = max(_COLUMNS_BETWEEN_SETS, gap - 1)
    down = group.height + (rows * (group.height + 1) <= size.height and group.height > 1)
    left = (size.width - across * (group.width + gap) + gap) // 2
    top = max(0, size.height - rows * down + down - group.height) // 2
    return tuple(
        Region(left + order % across * (group.width + gap), top + order // across * down, *group)
        for order in range(count)
    )


class HandOfSets(Piece, can_focus=True):
    """Shows a hand, grouped into sets.

    The player picks a card by typing its rank and suit, or by clicking it. On a touch screen, a
    first tap enlarges the card's set, and a second picks the card.
    """

    DEFAULT_CSS = "HandOfSets { height: 9; }"
    BINDINGS = [
        *rank_bindings("card", _RANK_HELP),
        key("c", "suit('C')", "suit", key_display="cdhs", group=KEY_REMINDER),
        *(key(suit.lower(), f"suit('{suit}')") for suit in "DHS"),
        key("r", "colour('R')", "red"),
        key("b", "colour('B')", "black"),
        key("left", "step(-1)", tooltip="Move along the cards that you lack.", key_display="← →"),
        key("right", "step(1)"),
        key("up", "step_set(-1)", tooltip="Move from set to set.", key_display="↑ ↓"),
        key("down", "step_set(1)"),
        Binding("escape,backspace", "cancel", "cancel"),
    ]

    cards: reactive[tuple[Card, ...]] = reactive((), init=False)
    picked: reactive[Card | None] = reactive(None, init=False)
    hand_style = reactive(HandStyle(), init=False)
    #: The rank that the player has typed, until they type its suit.
    typed_rank: reactive[Rank | None] = reactive(None, init=False, bindings=True)
    #: The set that has been tapped, and is shown alone with large cards.
    opened_set: reactive[CardSet | None] = reactive(None, init=False)

    class Chosen(Message):
        """Posted when any card is chosen, even one that cannot be asked for.

        The model then tells the player why it is refused.
        """

        def __init__(self, card: Card) -> None:
            super().__init__()
            self.card = card

    class ChoiceRestarted(Message):
        """Posted when the player starts picking afresh: they typed or cancelled a rank, or opened
        or closed a set."""

    def __init__(self, cards: Iterable[Card] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.cards = tuple(cards)

    @property
    def held_sets(self) -> list[CardSet]:
        held = set(map(set_of, self.cards))
        return [each for each in SETS if each in held]

    @property
    def lacking_cards(self) -> list[Card]:
        held = self.cards
        return [card for each in self.held_sets for card in cards_of(each) if card not in held]

    def watch_cards(self) -> None:
        if self.opened_set not in self.held_sets:
            self.opened_set = None

    def watch_hand_style(self, old: HandStyle, new: HandStyle) -> None:
        """Close any enlarged set when the turn ends, so that the whole hand is in view."""
        if new.playable != old.playable:
            self.refresh_bindings()
        if not new.playable or (new.dimmed and not old.dimmed):
            self.opened_set = None
            self.typed_rank = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        awaits = {"suit": self.typed_rank not in (None, JOKER), "colour": self.typed_rank == JOKER}
        awaits["cancel"] = self.typed_rank is not None
        return self.hand_style.playable and awaits.get(action, True)

    def action_rank(self, rank: Rank) -> None:
        self.typed_rank = rank
        self.post_as_sender(self.ChoiceRestarted())

    def action_wait(self) -> None:
        """Ignore the 1 key. A player who types "10" then picks the tens with the 0 key."""

    def action_suit(self, suit: str) -> None:
        self.action_card(f"{self.typed_rank}{suit}")

    def action_colour(self, colour: str) -> None:
        self.action_suit(colour)

    def action_card(self, card: Card) -> None:
        self.typed_rank = None
        self.post_as_sender(self.Chosen(card))

    def action_cancel(self) -> None:
        self.typed_rank = None
        self.post_as_sender(self.ChoiceRestarted())

    def action_open(self, card_set: CardSet | None) -> None:
        self.opened_set = card_set
        self.post_as_sender(self.ChoiceRestarted())

    def action_step(self, step: int) -> None:
        if gaps := self.lacking_cards:
            start = gaps.index(self.picked) if self.picked in gaps else min(0, -step)
            self.action_card(gaps[(start + step) % len(gaps)])

    def action_step_set(self, step: int) -> None:
        gaps = self.lacking_cards
        sets = list(dict.fromkeys(map(set_of, gaps)))
        if sets:
            start = sets.index(set_of(self.picked)) if self.picked in gaps else min(0, -step)
            wanted = sets[(start + step) % len(sets)]
            self.action_card(next(card for card in gaps if set_of(card) == wanted))

    def paint(self, canvas: Canvas) -> None:
        sets = self.held_sets
        if opened := self.opened_set:
            self._paint_opened_set(canvas, opened)
        elif sets:
            grid = fit_sets(len(sets), canvas.size)
            for card_set, group in zip(sets, grid.set_regions, strict=True):
                self._paint_set(canvas, card_set, group, grid)
        elif count := self.hand_style.face_down_count:
            rows = min(6, canvas.height)
            fan = art.fan_of_backs(count, rows + 3, rows, room=canvas.width, look=canvas.look)
            canvas.put(fan, (canvas.width - fan.width) // 2, (canvas.height - rows) // 2)

    def _paint_set(self, canvas: Canvas, card_set: CardSet, group: Region, grid: SetGrid) -> None:
        cards = cards_of(card_set)
        held = sum(card in self.cards for card in cards)
        is_whole = held == SET_SIZE
        title = [(set_label(card_set), "text bold")]
        x = group.x + _SET_LABEL_WIDTH
        y = group.y
        if grid.has_labels_above:
            title.append(("  claim it!", "gold bold") if is_whole else (f"  {held} of 6", "soft"))
            x = group.x
            y += 1
        canvas.draw_spans(*group.offset, title, group.width)
        is_small_for_a_finger = canvas.look.touch and grid.tile_size.width < MIN_TAP_SIZE.width
        if self.hand_style.playable and is_small_for_a_finger:
            canvas.add_click_area(group, f"open('{card_set}')")
        self._paint_cards(
            canvas, cards, Region(x, y, *grid.tile_size), pressable=not is_small_for_a_finger
        )

    def _paint_opened_set(self, canvas: Canvas, card_set: CardSet) -> None:
        size = _CARD_SIZES[0]
        width = SET_SIZE * (size.width + 1) - 1
        left = (canvas.width - width) // 2
        top = max(0, canvas.height - size.height - MIN_TAP_SIZE.height) // 2
        canvas.add_click_area(canvas.region, "open(None)")
        canvas.draw_text(left, top + 1, " ◄ All sets ", "text bold on select")
        canvas.draw_right_aligned(left + width, top + 1, [(set_label(card_set), "text bold")])
        first = Region(left, top + MIN_TAP_SIZE.height, *size)
        self._paint_cards(canvas, cards_of(card_set), first, pressable=True)

    def _paint_cards(
        self, canvas: Canvas, cards: Iterable[Card], first: Region, *, pressable: bool
    ) -> None:
        hand_style = self.hand_style
        held = self.cards
        picked = self.picked
        typed = self.typed_rank
        for order, card in enumerate(cards):
            place = first.translate((order * (first.width + 1), 0))
            # Cards that the player holds are clickable too. A Go Fish player may try to ask for
            # one, and can then be told why Literature does not allow that.
            is_hovered = (
                pressable
                and hand_style.playable
                and canvas.add_click_area(place, f"card('{card}')")
            )
            state: TileState
            if card in held:
                state = (
                    "fresh"
                    if card == hand_style.gained_card
                    else "dim"
                    if hand_style.dimmed
                    else "held"
                )
            elif card == picked:
                state = "picked"
            elif card[0] == typed:
                state = "candidate"
            else:
                state = "hovered" if is_hovered else "gap"
            canvas.put(tile(card, place.size, state, canvas.look), *place.offset)
