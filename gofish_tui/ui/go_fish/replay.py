"""The screen that replays a game of Go Fish."""

from ..score_sheet import ScoreSheet
from ..table_kit.replay_screen import ReplayScreen
from .ending import score_sheet_of
from .game_table import GameTable, TurnState
from .motion.playback import GoFishPlayback
from .screens import show_game_table


class GoFishReplay(ReplayScreen):
    playback: GoFishPlayback

    def make_playback(self) -> GoFishPlayback:
        return GoFishPlayback(lambda: self.session.settings.chatter)

    def show_table(self) -> GameTable:
        return show_game_table(self, self.playback, TurnState())

    def score_sheet(self) -> ScoreSheet | None:
        return score_sheet_of(self.playback)
