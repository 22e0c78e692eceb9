"""The score log screen, with tabs for the current game, totals, history and leaders."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding

from gofish_tui.games import GAME_NAMES, title_of
from gofish_tui.model.review import read_recent_form
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.errors import Refused
from gofish_tui.tables.values.history import PastDeal
from gofish_tui.words.occasions import daily_board_lines
from gofish_tui.words.stats import best_scores, puzzle_record_line

from ..art.spans import Spans
from ..messages import Record, ReplayWanted
from ..score_sheet import ScoreSheet
from ..widgets.menu import Menu, MenuItem
from ..widgets.tabbed import TabbedPage
from ..widgets.text import LineMaker, TextPane, heading
from . import history_sheet, score_sheet

_DEALS_PER_BATCH = 40
_MAX_CHARTED_RATINGS = 200


class ScoresScreen(TabbedPage):
    """The score log screen.

    Each tab loads its data when it is opened, and the History tab loads more as it is scrolled.
    """

    DEFAULT_CSS = "ScoresScreen Menu { height: 1fr; }"
    BINDINGS = [
        Binding("s", "back", show=False),
        Binding("g", "next_game", "game"),
        Binding("p", "next_player", "player"),
        Binding("r", "rename", "rename"),
        Binding("e", "export", "export"),
    ]
    HEADING = "Score log"
    MAX_WIDTH = 90

    def __init__(self, session: PlayerSession, sheet: ScoreSheet | None) -> None:
        super().__init__([*(["This game"] if sheet else []), "Totals", "History"])
        self._session = session
        self._sheet = sheet
        self._game: str | None = None
        self._players = [session.player]
        #: The id of the player being shown. None means everyone, which only History allows.
        self._player: str | None = session.player
        self._deals: list[PastDeal] = []
        self._title = ""
        self._text_pane = TextPane(lambda width: [], self.panel_width - 1)
        self._history_menu: Menu | None = None

    def compose_panel(self) -> ComposeResult:
        yield self.tabs
        yield self._text_pane

    async def on_mount(self) -> None:
        await self.run_action("load_players")

    async def action_load_players(self, player: str = "") -> None:
        self._players = await self._session.viewable_players()
        self.tabs.set_tab_present("Leaders", self._session.has_lobby or len(self._players) > 1)
        self._player = player if player in self._players else self._players[0]
        await self.show_tab()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        tab = self.tabs.value
        return {
            "next_game": tab != "This game",
            "next_player": tab in ("Totals", "History") and len(self._players) > 1,
            "rename": tab == "Totals" and len(self._players) > 1,
            "export": tab == "History"
            and bool(self._deals and self.app.surroundings.export_record),
        }.get(action, True)

    async def show_tab(self) -> None:
        tab = self.tabs.value
        if tab != "History":
            self._player = self._player or self._players[0]
            self._text_pane.write(await self._load_tab(tab))
        else:
            if self._history_menu is None:
                self._history_menu = Menu([], self.panel_width - 1, click_selects=True)
                await self.panel.mount(self._history_menu)
            self._deals = []
            self._history_menu.highlighted = None
            await self.action_load_more()
        self._text_pane.display = tab != "History"
        if self._history_menu is not None:
            self._history_menu.display = tab == "History"
        self.set_focus(self._history_menu if tab == "History" else self._text_pane)
        self.refresh_bindings()
        self.show_note()  # an empty list posts no highlight message, so the old note would stay

    async def _load_tab(self, tab: str) -> LineMaker:
        session = self._session
        log = self._session.score_log
        player = self._player or ""
        if self._sheet and tab == "This game":
            return partial(score_sheet.sheet_lines, self._sheet)
        if tab == "Leaders":
            leaders = await session.leaders(self._game)
            board = daily_board_lines(await session.daily_log().board(), session.player)
            today: list[Spans] = [
                heading("Today's deal"),
                *([(line, "text")] for line in board),
                (),
            ]
            top = [*(today if board else []), heading(self._game_title)]
            return lambda width: [
                *top,
                *history_sheet.leaderboard_lines(leaders, session.player, width),
            ]
        totals = history_sheet.PlayerTotals(
            standing=await log.standing(player, self._game),
            recent_deals=await log.past_deals(player, self._game, _DEALS_PER_BATCH),
            ratings=await log.ratings(player, _MAX_CHARTED_RATINGS),
            best_scores=await best_scores(log, player, self._game),
            puzzle_stats_text=puzzle_record_line(session.settings)
            if player == session.player
            else "",
            form=await read_recent_form(log, player, self._game, judge=False),
            rivalries=await log.rivalries(player, self._game),
        )
        title = [(await self._player_and_game_title(), "gold bold")]
        self.run_worker(self._chart_latest_games(title, totals), group="loading", exclusive=True)
        return partial(_totals_tab_lines, title, totals)

    async def _chart_latest_games(self, title: Spans, totals: history_sheet.PlayerTotals) -> None:
        """Review any recent games that lack an accuracy score, and then update the chart."""
        with self.showing_refusals():
            log = self._session.score_log
            player = totals.standing.player
            form = await read_recent_form(log, player, self._game, judge=True)
            if form != totals.form and self.tabs.value == "Totals":
                totals = totals._replace(form=form)
                self._text_pane.write(partial(_totals_tab_lines, title, totals), keep_place=True)

    @property
    def _game_title(self) -> str:
        return title_of(self._game) if self._game else "All games"

    async def _player_and_game_title(self) -> str:
        standing = await self._session.score_log.standing(self._player or "", None)
        name = (standing.name or self._session.settings.name) if self._player else "Everyone"
        return f"{name} · {self._game_title}"

    async def action_load_more(self) -> None:
        assert self._history_menu is not None
        before = self._deals[-1].id if self._deals else None
        self._deals += await self._session.score_log.past_deals(
            self._player, self._game, _DEALS_PER_BATCH, before
        )
        you = self._session.player, self._session.settings.name
        items = [
            MenuItem(
                history_sheet.deal_line(deal, self._player, self.panel_width - 3, you=you),
                f"replay({order})",
                history_sheet.deal_note(deal),
            )
            for order, deal in enumerate(self._deals)
        ]
        title = MenuItem([(await self._player_and_game_title(), "gold bold")])
        self._history_menu.show(
            [title, *(items or [MenuItem([("No finished games yet.", "soft")])])]
        )

    async def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        near_end = event.option_index > len(self._deals) - _DEALS_PER_BATCH // 4
        if near_end and len(self._deals) % _DEALS_PER_BATCH == 0:
            await self.run_action("load_more")

    async def action_next_game(self) -> None:
        games = [None, *GAME_NAMES]
        self._game = games[(games.index(self._game) + 1) % len(games)]
        await self.show_tab()

    async def action_next_player(self) -> None:
        players: list[str | None] = [*self._players]
        players += [None] if self.tabs.value == "History" else []
        self._player = players[(players.index(self._player) + 1) % len(players)]
        await self.show_tab()

    async def action_rename(self) -> None:
        from .rename import RenameScreen

        async def renamed(player: str | None) -> None:
            await self.run_action(f"load_players({player or self._player!r})")

        standing = await self._session.score_log.standing(self._player or "", None)
        name = standing.name or self._session.settings.name
        self.app.push_screen(RenameScreen(self._session, standing.player, name), renamed)

    async def action_export(self) -> None:
        assert self._history_menu is not None
        deal = self._deals[(self._history_menu.highlighted or 1) - 1]
        self.news = await self.app.export(await self._record_of(deal))

    async def _record_of(self, deal: PastDeal) -> Record:
        if not deal.has_record:
            raise Refused("That game was not played to its end, so it has no replay")
        return await self._session.score_log.record(deal.id)

    async def action_replay(self, order: int) -> None:
        deal = self._deals[order]
        own = deal.seat_of(self._player)
        record = await self._record_of(deal)
        self.post_message(ReplayWanted(record, deal.seats.index(own) if own else 0))


def _totals_tab_lines(title: Spans, totals: history_sheet.PlayerTotals, width: int) -> list[Spans]:
    return [title, *history_sheet.totals_lines(totals, width)]
