"""Each of the table's widgets by itself, in an app that knows nothing of the game."""

import re
from pathlib import Path
from textwrap import dedent

import pytest
from textual import on
from textual.app import App
from textual.message import Message
from textual.reactive import reactive

from gofish_tui.cardplay.log import LogLine, ShortAsk
from gofish_tui.engine import Game, Rules
from gofish_tui.model.board import board_of_view
from gofish_tui.tables.values.link import ChatLine, SeatStatus
from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.go_fish.children.cover import ChildrensCover
from gofish_tui.ui.go_fish.children.result import ChildrensResult
from gofish_tui.ui.go_fish.children.table import ChildrensTable
from gofish_tui.ui.go_fish.game_table import GameTable, TurnState
from gofish_tui.ui.go_fish.motion.playback import GoFishPlayback
from gofish_tui.ui.go_fish.pieces.hand import Hand, HandStyle
from gofish_tui.ui.go_fish.pieces.pond import Pond, PondView
from gofish_tui.ui.go_fish.pieces.seat import Seat, SeatView
from gofish_tui.ui.go_fish.pieces.seat_words import CountLabel
from gofish_tui.ui.table_kit.chat.panel import ChatPanel
from gofish_tui.ui.table_kit.cover import Handover, HandoverCover
from gofish_tui.ui.table_kit.log import LogContents, MoveLogPanel
from gofish_tui.ui.table_kit.piece import Piece
from gofish_tui.ui.table_kit.podium import Finisher
from gofish_tui.ui.table_kit.prompt_line import Prompt, PromptLine
from gofish_tui.ui.table_kit.result import Result, ResultView, ScoreRow
from gofish_tui.ui.table_kit.waiting_room import Invitation, Seating, WaitingRoom
from tests.support.decks import played, stacked


class Bare(App):
    """It keeps each of the game's messages that has bubbled up to it."""

    def __init__(self, widget, **values):
        super().__init__()
        self.widget = widget
        self.heard = []
        for name, value in values.items():
            assert hasattr(widget, name)
            setattr(widget, name, value)

    def compose(self):
        yield self.widget

    @on(Message)
    def hear(self, message):
        if type(message).__module__.startswith("gofish_tui"):
            self.heard.append(message)

    @property
    def lines(self):
        return [
            re.sub("[▀-▟]", " ", strip.text) for strip in self.screen._compositor.render_strips()
        ]

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, words):
        return next((line.index(words), y) for y, line in enumerate(self.lines) if words in line)

    def told(self, detail=None):
        told = [
            (type(each), getattr(each, detail)) if detail else type(each) for each in self.heard
        ]
        self.heard.clear()
        return told


def scene_of(game, deck="standard"):
    playback = GoFishPlayback(lambda: False)
    playback.restart(board_of_view(game.view(0), {}, playing=True)._replace(deck=deck), None)
    return playback.scene


async def test_a_hand_draws_itself_and_takes_keys_and_clicks():
    app = Bare(Hand(["KS", "7D", "KH"]))
    async with app.run_test() as pilot:
        assert "×2" in app.text and app.find("7") < app.find("K")
        await pilot.press("k", "3")
        assert app.told("rank") == [(Hand.Chosen, "K"), (Hand.Missing, "3")]
        await pilot.click(offset=app.find("7"))
        assert app.told("rank") == [(Hand.Chosen, "7")]
        await pilot.press("left", "enter")
        assert app.told("rank") == [(Hand.Highlighted, "K"), (Hand.Chosen, "K")]
        assert "[k]" in app.text
        app.widget.cards = ("AS",)
        await pilot.pause()
        assert "A" in app.text and "K" not in app.text
        app.widget.hand_style = HandStyle(playable=False)
        await pilot.press("a")
        assert not app.heard


async def test_a_hand_is_drawn_or_left_blank_at_any_size():
    app = Bare(Hand(Rules.from_options({"game": "deluxe"}).deck[::4]))
    async with app.run_test(size=(120, 40)) as pilot:
        for width, height in [(1, 1), (10, 8), (43, 4), (44, 5), (120, 3), (120, 14), (120, 40)]:
            app.widget.styles.width = width
            app.widget.styles.height = height
            await pilot.pause()
            assert ("Q" in app.text) == (width > 42 and height > 3), (width, height)


async def test_a_seat_draws_itself_and_is_chosen_by_a_click():
    counts = (CountLabel("5 cards", "5 cards", "text"),)
    player = SeatView(names=("Ann", "Bo"), seat=1, face="otter", counts=counts, askable=True)
    app = Bare(Seat(), player=player)
    async with app.run_test() as pilot:
        assert "Bo" in app.text and "5 cards" in app.text
        await pilot.click(Seat)
        assert app.told("seat") == [(Seat.Chosen, 1)]
        app.widget.player = player._replace(warning="bot covers", askable=False)
        await pilot.click(Seat)
        assert "bot covers" in app.text and not app.heard


async def test_a_pond_draws_itself_and_is_chosen_only_when_a_card_may_be_drawn():
    app = Bare(Pond(), pond_view=PondView(12))
    async with app.run_test() as pilot:
        await pilot.click(Pond)
        assert "12 in the pond" in app.text and not app.heard
        app.widget.pond_view = PondView(12, may_draw=True)
        await pilot.click(Pond)
        assert app.told() == [Pond.Chosen]


async def test_a_log_scrolls_by_clicks_and_is_brief_when_a_round_would_not_fit():
    lines = tuple(
        LogLine(n, n % 3, ((f"Sentence {n}.", "plain"),), ShortAsk(0, "K", hit=False))
        for n in range(20)
    )
    app = Bare(MoveLogPanel(), contents=LogContents(lines, ("Ann", "Bo", "Cy")))
    async with app.run_test() as pilot:
        assert "Sentence 19." in app.text and "Sentence 12." not in app.text
        await pilot.click(MoveLogPanel)
        assert "Sentence 19." not in app.text and "Sentence 12." in app.text
        lines = tuple(line._replace(mover=1 + line.start // 10) for line in lines)
        app.widget.contents = app.widget.contents._replace(lines=lines, you=0)
        await pilot.pause()
        assert "Bo asked you K✗ K✗" in app.text and "Sentence" not in app.text
        await pilot.click(MoveLogPanel)
        assert "Sentence 19." in app.text


async def test_the_chat_and_the_prompt_draw_themselves():
    app = Bare(ChatPanel(), chat=(ChatLine(1, "id", "Bo", "[b]hello"),))
    async with app.run_test():
        assert "Bo: “[b]hello”" in app.text
    app = Bare(PromptLine(), prompt=Prompt([[("Go on", "text")]], "start"), note=[("Why", "soft")])
    async with app.run_test() as pilot:
        await pilot.click(offset=app.find("Go on"))
        assert "Why" in app.text and app.told("action") == [(PromptLine.Pressed, "start")]


async def test_the_waiting_room_has_its_own_keys():
    seats = (SeatStatus("Ann", None, "here", face="otter"), SeatStatus("", None, "open"))
    invitation = Invitation("kelp", ssh_command="ssh fish.example join kelp", tunnel_is_up=True)
    app = Bare(WaitingRoom(), seating=Seating(seats, (0,)), invitation=invitation)
    async with app.run_test() as pilot:
        assert all(each in app.text for each in ("Ann", "open seat", "join kelp", "tunnel is up"))
        await pilot.press("enter", "y")
        assert not app.heard
        app.widget.allowed_actions = frozenset({"start", "copy"})
        app.widget.invitation = invitation._replace(tunnel_is_up=False)
        await pilot.press("enter", "y", "n")
        assert app.told() == [WaitingRoom.StartWanted, WaitingRoom.CopyWanted]
        assert "tunnel is down" in app.text and "join kelp" not in app.text


@pytest.mark.parametrize("kind", [HandoverCover, ChildrensCover])
async def test_the_cover_is_lifted_by_its_key_or_a_click(kind):
    app = Bare(kind(), handover=Handover("Bo", "otter", others=("frog",)))
    async with app.run_test() as pilot:
        assert "Pass the keyboard to Bo" in app.text
        await pilot.press("enter", "k")
        await pilot.click(offset=(40, 10))
        assert app.told() == [HandoverCover.Lifted] * 2


@pytest.mark.parametrize("kind", [Result, ChildrensResult])
async def test_the_result_has_its_own_keys(kind):
    ending = ResultView(
        headline="Bo wins!",
        finishers=(Finisher("Bo", "otter", True, 3), Finisher("Ann", "frog", False, 1)),
        rows=(ScoreRow("Bo", True, "3 books"), ScoreRow("Ann", False, "1 book")),
    )
    app = Bare(kind(), result_view=ending, allowed_actions=frozenset({"next_deal", "replay"}))
    async with app.run_test() as pilot:
        assert "Bo wins!" in app.text and ("3 books" if kind is Result else "★") in app.text
        await pilot.press("n", "c", "r")
        assert app.heard[-1].place == "replay"
        assert app.told() == [Result.NextDealWanted, Result.ScreenWanted]


async def test_a_table_of_six_has_five_seat_keys():
    rules = Rules("classic", hand_sizes=(5,) * 5, book_size=4)
    names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    scene = scene_of(Game(rules, names, 5, rules.deck))
    app = Bare(
        GameTable(),
        scene_and_turn=(scene, TurnState(may_ask=True)),
        allowed_actions=frozenset({"pick"}),
    )
    async with app.run_test() as pilot:
        keyed = [f"{key} {name}" for key, name in zip("zxcvb", names[1:], strict=True)]
        assert all(each in app.text for each in keyed)
        await pilot.press("z", "b", "n")
        await pilot.click(offset=app.find("Ed"))
        assert app.told("seat") == [(Seat.Chosen, 1), (Seat.Chosen, 5), (Seat.Chosen, 4)]


async def test_the_childrens_table_tells_the_last_move_and_passes_on_its_hands_messages():
    game = played(stacked("KK23456", "K789TJQ", stock="AA"), "1:K")
    app = Bare(
        ChildrensTable(), scene_and_turn=(scene_of(game, "pictures"), TurnState(may_ask=True))
    )
    async with app.run_test() as pilot:
        assert (
            app.widget.move_pictures.shown_move.outcome == "given"
            and app.widget.move_pictures.region
        )
        await pilot.press("k")
        assert app.told("rank") == [(Hand.Chosen, "K")]


async def test_the_architectures_example_of_a_widget_works():
    page = (Path(__file__).parents[2] / "docs" / "dev" / "architecture.md").read_text("utf-8")
    names = {"Piece": Piece, "Canvas": Canvas, "Message": Message, "reactive": reactive}
    exec(dedent(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]), names)
    cheer = names["Cheer"]
    cheer.Pressed.__module__ = Piece.__module__  # so that the bare app listens for it
    app = Bare(cheer(), count=3)
    async with app.run_test() as pilot:
        await pilot.click(offset=app.find("Cheers: 3"))
        assert app.told() == [cheer.Pressed]
