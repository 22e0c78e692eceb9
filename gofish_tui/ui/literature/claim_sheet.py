"""The form for a claim. The player picks a set, names each card's holder, and confirms."""

from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.cardplay.cards import Card
from gofish_tui.literature.engine import SETS, CardSet, cards_of
from gofish_tui.literature.engine.sets import SET_SIZE
from gofish_tui.literature.words.phrases import set_label, set_name
from gofish_tui.model.literature import ClaimDraft

from ..art.canvas import MIN_TAP_SIZE, Canvas
from ..art.names import clip_names
from ..art.spans import HIGHLIGHT_STYLE, PICKED_STYLE, Spans
from ..table_kit.keys import SEAT_KEYS, key
from ..table_kit.piece import Piece
from ..widgets.key_bar import KEY_REMINDER
from .tiles import tile

_SETS_PER_ROW = 3


class ClaimForm(NamedTuple):
    draft: ClaimDraft
    hand: tuple[Card, ...]
    sets_in_play: tuple[CardSet, ...]
    #: ``names`` holds every player's name, by seat. ``teammates`` holds the seats of the teammates
    #: who still have cards.
    names: tuple[str, ...]
    teammates: tuple[int, ...]

    @property
    def others_cards(self) -> list[Card]:
        """The chosen set's cards that the player lacks, and so must assign to a teammate."""
        cards = cards_of(self.draft.card_set) if self.draft.card_set else ()
        return [card for card in cards if card not in self.hand] if self.teammates else []


class ClaimSheet(Piece, can_focus=True):
    DEFAULT_CSS = "ClaimSheet { height: 9; }"
    BINDINGS = [
        key("1", "set(0)", "set", key_display="1–9", group=KEY_REMINDER),
        *(key(str(order + 1), f"set({order})") for order in range(1, len(SETS))),
        key(SEAT_KEYS[0], "holder(0)", "who has it", key_display=SEAT_KEYS[:2], group=KEY_REMINDER),
        key(SEAT_KEYS[1], "holder(1)"),
        key("left", "step(-1)", "move", key_display="←→", group=KEY_REMINDER),
        key("right,tab", "step(1)"),
        key("up", "step_down(-1)"),
        key("down", "step_down(1)"),
        key("enter", "go_on"),
        Binding("escape", "cancel", "cancel"),
    ]

    form: reactive[ClaimForm | None] = reactive(None, init=False, bindings=True)
    #: The index of the highlighted set. After a set is chosen, it is the highlighted card's index.
    cursor = reactive(0, init=False)

    class SetChosen(Message):
        def __init__(self, card_set: CardSet) -> None:
            super().__init__()
            self.card_set = card_set

    class HolderNamed(Message):
        def __init__(self, card: Card, seat: int) -> None:
            super().__init__()
            self.card = card
            self.seat = seat

    class Confirmed(Message):
        pass

    class Cancelled(Message):
        pass

    @property
    def preferred_rows(self) -> int:
        return 15 if self.look.touch else 9

    def watch_form(self, old: ClaimForm | None, new: ClaimForm | None) -> None:
        """Move the cursor when the claim form changes.

        If no set has been chosen, it goes to the set of which the player holds the most cards.
        Otherwise it goes to the first card that has no holder assigned.
        """
        if new is None:
            return
        if new.draft.card_set is None:
            held = [sum(card in new.hand for card in cards_of(each)) for each in new.sets_in_play]
            self.cursor = held.index(max(held))
        elif unplaced := new.draft.unplaced:
            self.cursor = new.others_cards.index(unplaced[0])
        elif old is None or old.draft.card_set is None:
            self.cursor = 0

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if (form := self.form) is None:
            return False
        has_set = form.draft.card_set is not None
        has_choice = len(form.teammates) > 1 and bool(form.others_cards)
        applies = {"set": not has_set, "holder": has_choice}
        applies["step"] = applies["step_down"] = has_choice or not has_set
        return applies.get(action, True)

    def action_set(self, order: int) -> None:
        self.post_as_sender(self.SetChosen(SETS[order]))

    def action_holder(self, order: int) -> None:
        assert self.form
        self.action_name(self.form.others_cards[self.cursor], self.form.teammates[order])

    def action_name(self, card: Card, seat: int) -> None:
        assert self.form
        self.cursor = self.form.others_cards.index(card)
        self.post_as_sender(self.HolderNamed(card, seat))

    def action_step(self, step: int) -> None:
        assert self.form
        choices = self.form.others_cards or self.form.sets_in_play
        self.cursor = (self.cursor + step) % len(choices)

    def action_step_down(self, step: int) -> None:
        """Handle ↑ and ↓.

        They move through the grid of sets until one is chosen, and after that they choose the
        teammate who holds the highlighted card.
        """
        assert self.form
        if self.form.draft.card_set is None:
            self.action_step(step * _SETS_PER_ROW)
        else:
            self.action_holder(max(0, step))

    def action_go_on(self) -> None:
        assert self.form
        if self.form.draft.card_set is None:
            self.post_as_sender(self.SetChosen(self.form.sets_in_play[self.cursor]))
        else:
            self.post_as_sender(self.Confirmed())

    def action_cancel(self) -> None:
        self.post_as_sender(self.Cancelled())

    def paint(self, canvas: Canvas) -> None:
        if (form := self.form) is None:
            return
        if card_set := form.draft.card_set:
            inside = canvas.panel(canvas.region, f"Claim the {set_name(card_set)}")
            self._paint_holders(canvas, inside, form, card_set)
        else:
            self._paint_sets(
                canvas,
                canvas.panel(
                    canvas.region, "Claim which set?", [("(cards that you hold)", "soft")]
                ),
                form,
            )

    def _paint_sets(self, canvas: Canvas, space: Region, form: ClaimForm) -> None:
        width = min(24, space.width // _SETS_PER_ROW)
        height = min(4, space.height // _SETS_PER_ROW)
        left = space.x + (space.width - width * _SETS_PER_ROW) // 2
        top = space.y + (space.height - height * _SETS_PER_ROW + 1) // 2
        for order, card_set in enumerate(form.sets_in_play):
            x = left + order % _SETS_PER_ROW * width
            place = Region(x, top + order // _SETS_PER_ROW * height, width - 1, max(1, height - 1))
            number = SETS.index(card_set)
            is_lit = canvas.add_click_area(place, f"set({number})")
            is_lit |= order == self.cursor and not canvas.look.touch
            held = sum(card in form.hand for card in cards_of(card_set))
            spans = [
                ("" if canvas.look.touch else f"{number + 1} ", "gold bold"),
                (set_label(card_set), "text bold"),
                (f" ({held})" if held else "", "soft"),
            ]
            _paint_button(canvas, place, spans, "pick" if is_lit else "select")

    def _paint_holders(
        self, canvas: Canvas, space: Region, form: ClaimForm, card_set: CardSet
    ) -> None:
        touch = canvas.look.touch
        button_rows = MIN_TAP_SIZE.height if touch else 1
        pitch = min(13, space.width // SET_SIZE)
        card_rows = min(5, space.height - 3 * button_rows - 2)
        size = Size(7, 5) if card_rows == 5 else Size(5, max(1, min(4, card_rows)))
        left = space.x + (space.width - pitch * SET_SIZE + 1) // 2
        top = space.y + max(0, space.height - size.height - 3 * button_rows - 1) // 2
        names = clip_names(form.names, pitch - 1 - 2 * (not touch))
        others = form.others_cards
        for order, (card, named) in enumerate(
            zip(cards_of(card_set), form.draft.holders, strict=True)
        ):
            x = left + order * pitch
            has_cursor = card in others and others.index(card) == self.cursor and not touch
            has_cursor &= len(form.teammates) > 1
            picture = tile(card, size, "picked" if has_cursor else "held", canvas.look)
            canvas.put(picture, x + (pitch - 1 - size.width) // 2, top)
            button = Region(x, top + size.height, pitch - 1, button_rows)
            if card not in others:
                _paint_button(canvas, button, [("you", "text bold")], "ours")
                continue
            for row, seat in enumerate(form.teammates):
                place = button.translate((0, row * button_rows))
                is_hovered = canvas.add_click_area(place, f"name('{card}', {seat})")
                spans = [(f"{SEAT_KEYS[row]} " if has_cursor else "", "gold bold")]
                spans.append((names[seat], "text bold" if seat == named else "soft"))
                background = "heat_5" if seat == named else "select" if is_hovered else "plate"
                _paint_button(canvas, place, spans, background)
        foot = Region(space.x, top + size.height + 2 * button_rows + 1, space.width, button_rows)
        _paint_confirm_button(canvas, foot, is_complete=form.draft.claim is not None)


def _paint_button(canvas: Canvas, place: Region, spans: Spans, background: str) -> None:
    canvas.fill(place, background)
    if background in ("pick", "heat_5"):
        spans = [(text, "ink bold") for text, _ in spans]
    canvas.draw_centred(place.y + (place.height - 1) // 2, spans, place)


def _paint_confirm_button(canvas: Canvas, foot: Region, *, is_complete: bool) -> None:
    y = foot.y + foot.height // 2
    if not is_complete:
        canvas.draw_centred(y, [("Say who on your team has each card.", "soft")], foot)
        return
    label = " Make this claim " if canvas.look.touch else " Enter makes this claim "
    place = Region(foot.x + (foot.width - len(label)) // 2, foot.y, len(label), foot.height)
    is_hovered = canvas.add_click_area(place, "go_on")
    canvas.fill(place, "pick" if is_hovered else "chip")
    canvas.draw_text(place.x, y, label, PICKED_STYLE if is_hovered else HIGHLIGHT_STYLE)
