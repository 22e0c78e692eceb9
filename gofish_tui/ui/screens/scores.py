"""The score log: the game in hand, totals, past games, and who has won most."""

from collections.abc import Sequence
from functools import partial

from gofish_tui.engine import GAMES
from gofish_tui.tables.errors import StorageError
from gofish_tui.tables.history import PastDeal, Standing
from gofish_tui.tables.local import LocalSession

from .. import history_sheet, score_sheet
from ..art.spans import pad, wrap
from ..rows import Row, heading, lines, plain
from ..scene import Scene
from ..widgets.bars import Key
from ..widgets.move_log import entry_spans
from .base import bind
from .tabbed import TabbedScreen

_PAGE = 60


class ScoresScreen(TabbedScreen):
    BINDINGS = [bind("s", "back"), bind("g", "game"), bind("p", "player"), bind("e", "export")]
    HEADING = "Score log"
    MAX_WIDTH = 100
    CLICK_SELECTS = True

    def __init__(self, scene: Scene | None) -> None:
        super().__init__(["This game"] * bool(scene) + ["Totals", "History", "Leaders"])
        self._scene = scene
        self._game: str | None = None
        self._standing: Standing | None = None
        self._leaders: list[Standing] = []
        self._deals: list[PastDeal] = []
        self._has_more = False
        self._trouble = ""
        self._players: list[str] = []
        #: None is everyone, which only History can show.
        self._player: str | None = None

    def rows(self, width: int) -> Sequence[Row]:
        if self._scene and self.tab == "This game":
            return self._this_game(self._scene, width)
        standing = self._standing
        if self._trouble or standing is None:
            return [Row(plain(self._trouble, "bad"))]
        game = GAMES[self._game].title if self._game else "All games"
        if self.tab == "Leaders":
            sheet = history_sheet.leader_lines(self._leaders, self.session.player, width)
            return [heading(game), *lines(sheet)]
        name = standing.name or self.session.settings.name if self._player else "Everyone"
        title = Row(plain(f"{name} · {game}", "gold bold"))
        if self.tab == "Totals":
            return [title, *lines(history_sheet.totals_lines(standing, self._deals, width))]
        rows = [
            Row(
                history_sheet.deal_line(deal, self._player, width),
                partial(self._replay, deal),
                note=history_sheet.deal_note(deal),
                subject=deal.id,
            )
            for deal in self._deals
        ]
        return [title, *(rows or [Row(plain("No finished games yet.", "soft"))])]

    def _this_game(self, scene: Scene, width: int) -> list[Row]:
        rows = lines([*score_sheet.deal_lines(scene, width), []])
        rows += [
            heading("How the points were made"),
            *lines(score_sheet.making_lines(scene, width)),
        ]
        rows += lines([[], *score_sheet.lead_lines(scene, width), []])
        rows.append(heading("Every move"))
        number = 0
        for entry in scene.entries:
            number += entry.mover is not None
            label = pad(str(number) * (entry.mover is not None), 4), "soft"
            rows += lines(wrap([label, *entry_spans(entry)], width, indent=4))
        return rows

    async def load(self) -> None:
        try:
            await self._load()
            self._trouble = ""
        except StorageError as error:
            self._trouble = str(error)

    async def _load(self) -> None:
        """A page of history at a time, so that opening costs the same however long it is."""
        session, store = self.session, self.session.store
        if not self._players:
            self._players = await session.viewable_players()
            self._player = self._players[0]
        if self._standing is None:
            self._leaders = await session.leaders(self._game)
            self._deals, self._has_more = [], True
            self._standing = await store.standing(self._player or "", self._game)
        if self._has_more and self.cursor >= len(self._deals) - _PAGE // 2:
            before = self._deals[-1].id if self._deals else None
            page = await store.past_deals(self._player, self._game, _PAGE, before)
            self._deals += page
            self._has_more = bool(page)

    def tab_keys(self) -> Sequence[Key]:
        keys = [Key("enter", "replay", "enter", 6)] * bool(self.selected)
        labels = (("g", "game"), ("p", "player"), ("e", "export"))
        return keys + [Key(key, act, act) for key, act in labels if self.check_action(act, ())]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return {
            "game": self.tab != "This game",
            "player": self.tab in ("Totals", "History")
            and isinstance(self.session, LocalSession)
            and bool(self._players),
            "export": bool(self.selected and self.gofish.export),
        }.get(action, True)

    def action_tab(self, order: int) -> None:
        super().action_tab(order)
        if self._player is None and self._players:
            self._player, self._standing = self._players[0], None

    def action_game(self) -> None:
        games = [None, *GAMES]
        self._game, self._standing = games[(games.index(self._game) + 1) % len(games)], None
        self.to_top()

    def action_player(self) -> None:
        everyone = [None] * (self.tab == "History")
        players = [*self._players, *everyone]
        self._player = players[(players.index(self._player) + 1) % len(players)]
        self._standing = None
        self.to_top()

    async def action_export(self) -> None:
        assert self.selected and self.gofish.export and isinstance(self.selected.subject, int)
        record = await self.session.store.record(self.selected.subject)
        self.notice = f"Exported as {self.gofish.export(record)}"

    async def _replay(self, deal: PastDeal) -> None:
        own = deal.seat_of(self._player)
        await self.gofish.show_replay(
            [await self.session.store.record(deal.id)], deal.seats.index(own) if own else 0
        )
