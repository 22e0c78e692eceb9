"""Go Fish in line mode."""

from collections.abc import Callable, Mapping
from typing import Any

from gofish_tui.cardplay.phrases import listed
from gofish_tui.engine import DRAW, Rank
from gofish_tui.model.events import TableEvent
from gofish_tui.model.go_fish import GoFishModel
from gofish_tui.model.review import review_of
from gofish_tui.tables.sessions.player_session import PlayerSession
from gofish_tui.tables.values.link import Link
from gofish_tui.words.coaching import tell_review

from .describe import tell_hand, tell_memory, tell_scores, tell_table
from .game_lines import LineGame
from .names import read_name
from .parse import read_ask


class LineGoFish(LineGame):
    model: GoFishModel

    def make_model(
        self, session: PlayerSession, link: Link, listener: Callable[[TableEvent], None]
    ) -> GoFishModel:
        return GoFishModel(session, link, listener, spoken=True)

    def describe_hand(self) -> str:
        return tell_hand(self.model.view, self.model.voice)

    def describe_table(self) -> str:
        return tell_table(self.model.view)

    def how_to_move(self) -> str:
        view = self.model.view
        what = "a creature" if self.model.voice.deck == "pictures" else "a rank"
        what = what if len(view.players) == 2 else f"a player and {what}"
        or_draw = ", or draw" if view.rules.ask_or_draw and view.stock else ""
        return f"Type {what}{or_draw}."

    def move_help(self) -> list[str]:
        update = self.model.update
        is_duel = len(update.seats) == 2
        lines = {
            "A creature's name will do for its rank: crab, or bo crabs.": update.deck == "pictures",
            "To ask, type a rank: k, kings or 10.": is_duel,
            "To ask, type a player and a rank: bo k, or ask Bo for kings.": not is_duel,
            "draw takes a card instead.": update.match.rules.game == "split",
        }
        return [line for line, applies in lines.items() if applies]

    def describe_scores(self) -> list[str]:
        return tell_scores(self.model.view, self.model.update.match, self.model.voice)

    def describe_memory(self) -> list[str]:
        return tell_memory(self.model.view, self.model.voice)

    async def describe_review(self, record: Mapping[str, Any], seat: int) -> list[str]:
        view, voice, found = await review_of(record, seat, spoken=True)
        return tell_review(found, view, voice)

    async def handle_answer(self, line: str) -> bool:
        model = self.model
        rank = model.partial_ask.rank
        target = read_name(line, model.voice.names, model.viewer or 0) if rank else None
        if target is not None:
            await self._ask(target, rank)
        return target is not None

    async def handle_move(self, line: str) -> None:
        half = self.model.partial_ask
        self.model.drop_partial_ask()
        if line.lower() in ("d", "draw"):
            await self.model.play(DRAW)
            return
        self.check_turn()
        target, rank = read_ask(line, self.model.voice, half.rank)
        await self._ask(half.target if target is None else target, rank)

    def on_other_command(self) -> None:
        self.model.drop_partial_ask()

    async def _ask(self, target: int | None, rank: Rank | None) -> None:
        self.check_turn()
        model = self.model
        view = model.view
        voice = model.voice
        if await model.ask(target, rank):
            return
        if rank:
            others = [voice.names[seat] for seat in view.opponents if view.hand_sizes[seat]]
            self.say(f"Ask whom for {voice.plural(rank)}? {listed(others, 'or')}.")
        elif target is not None:
            self.say(f"Ask {voice.object_name(target)} for what?")
