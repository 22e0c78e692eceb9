"""Menus and lists."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import events, getters
from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from ..art.spans import Spans, clip_spans, width_of
from .base_app import BaseApp
from .key_bar import KEY_REMINDER, key_name
from .text import spans_to_content


class MenuItem(NamedTuple):
    label: Spans
    #: The action that Enter or a click runs on the screen. It is empty for a heading.
    action: str = ""
    #: The text shown beneath the menu while this item is highlighted.
    note: str = ""
    key: str = ""
    #: Extra text, shown after the label or, on a phone, beneath it.
    detail: Spans = ()
    #: Whether the note is a warning. If so, one click shows it and a second runs the action.
    note_is_warning: bool = False

    @staticmethod
    def of(binding: Binding) -> "MenuItem":
        return MenuItem(
            [(binding.description, "text")], binding.action, binding.tooltip, key_name(binding)
        )


class Menu(OptionList, inherit_css=False, inherit_bindings=False):
    """A list of actions that keeps the same item highlighted when its items change."""

    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES
    DEFAULT_CSS = """
    Menu { height: auto; max-height: 100%; overflow: hidden auto; text-wrap: nowrap; }
    Menu > .option-list--option { padding: 0 1; }
    Menu > .option-list--option-hover { background: $hover; }
    Menu:focus > .option-list--option-highlighted { background: $select; text-style: bold; }
    """
    BINDINGS = [
        Binding("up", "cursor_up", "move", key_display="↑↓", group=KEY_REMINDER),
        Binding("down", "cursor_down", show=False),
        Binding("enter", "select", "choose"),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
    ]
    app = getters.app(BaseApp)
    #: Whether Enter runs the highlighted item. A phone's Choose button sends Enter too.
    enter_runs_item = True

    def __init__(
        self,
        items: Sequence[MenuItem],
        width: int,
        *,
        click_selects: bool = False,
        id: str | None = None,
    ) -> None:
        """With ``click_selects``, a first click highlights an item and a second runs it."""
        super().__init__(id=id)
        self.items: Sequence[MenuItem] = ()
        self._width = width
        self._click_selects = click_selects
        self.show(items)

    @property
    def item(self) -> MenuItem | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[MenuItem]) -> None:
        if items != self.items:
            self._set_items(items)

    def _set_items(self, items: Sequence[MenuItem]) -> None:
        was = self.highlighted or 0
        action = self.item and self.item.action
        scrolled = self.scroll_y
        self.items = items
        self.set_options(
            Option(spans_to_content(*self._lines_of(each)), disabled=not each.action)
            for each in items
        )
        stops = [order for order, each in enumerate(items) if each.action]
        same = [order for order in stops if items[order].action == action]
        self.scroll_y = scrolled
        self.highlighted = min(same or stops, key=lambda order: abs(order - was), default=None)

    def _lines_of(self, item: MenuItem) -> list[Spans]:
        touch = self.app.look.touch
        key = "" if touch else item.key
        room = self._width - 2 - len(key)
        if touch and item.action:
            label = clip_spans(item.label, room)
            blank = [(" ", "text")]
            if item.detail:
                return [label, clip_spans(item.detail, room), blank]
            return [blank, label, blank]
        label = list(item.label)
        if item.detail:
            label = [*clip_spans(label, room // 2 - 2), ("  ", "text"), *item.detail]
        label = clip_spans(label, room - 1 if key else room)
        return [[*label, (" " * (room - width_of(label)), "text"), (key, "gold bold")]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "select":
            return self.enter_runs_item and self.highlighted is not None
        return True

    def action_page(self, direction: int) -> None:
        """Move the highlight by a page. OptionList's version fails before the first layout."""
        rows = self.size.height // (3 if self.app.look.touch else 1)
        wanted = (self.highlighted or 0) + direction * max(1, rows)
        stops = [order for order, each in enumerate(self.items) if each.action]
        self.highlighted = min(stops, key=lambda order: abs(order - wanted), default=None)

    def on_resize(self) -> None:
        self.call_next(self.scroll_to_highlight)
        if 0 < (width := self.scrollable_content_region.width) != self._width:
            self._width = width
            self._set_items(self.items)

    def on_click(self, event: events.Click) -> None:
        order = event.style.meta.get("option")
        if order is None:
            return
        warns = self.items[order].note_is_warning
        is_first = order != self.highlighted or (warns and self.app.input.is_double_press)
        if is_first and (self._click_selects or warns):
            event.prevent_default()
            if self.items[order].action:
                self.highlighted = order

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        await self.app.run_action(self.items[event.option_index].action, self.screen)
