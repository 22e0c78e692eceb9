"""People who make the move that a test names, each through their own screen."""

from functools import partial
from math import inf

from textual.geometry import Offset

from gofish_tui.engine import Ask
from gofish_tui.ui.table_kit.keys import SEAT_KEYS, rank_key
from gofish_tui.ui.terminal.double_press import is_near
from gofish_tui.ui.terminal.input_queue import DOUBLE_CLICK_SECONDS
from gofish_tui.ui.terminal.keyboard import now
from tests.support.decks import hands
from tests.support.tables import until
from tests.web.targets import app_of, targets_of


def quickest(game):
    """The move that takes the most cards, since each costs the test time."""
    return max(game.view(game.turn).legal_moves, key=partial(_gain, hands(game)))


def slowest(game):
    """The move that takes the fewest cards, so that the turn passes and nobody runs out."""
    return min(game.view(game.turn).legal_moves, key=partial(_gain, hands(game)))


def _gain(held, move):
    if not isinstance(move, Ask):
        return 0.5
    return sum(card[0] == move.rank for card in held[move.target])


class _Player:
    def __init__(self, server, screen, name):
        self.server, self.screen, self.name = server, screen, name

    @property
    def app(self):
        return app_of(self.server, self.name)

    async def play(self, table, move):
        """Once, at the first sight of their turn. It must be enough."""
        game = table.state.game
        made, view = game.moves_made, game.view(game.turn)
        await self.catch_up(table)
        await self.screen.sees("Your turn")
        if isinstance(move, Ask):
            await self.ask(move.rank, view.opponents.index(move.target), len(view.players) == 2)
        else:
            await self.draw()
        await until(lambda: table.state.game.moves_made > made, self.shown)
        await table.wait_for_changes()
        assert table.state.game.to_record()["moves"][made] == str(move)

    def shown(self):
        return "\n".join(
            "".join(cell.character for cell in row if cell) for row in self.app.frames.rows
        )

    async def catch_up(self, table):
        """Until their own screen shows the table as it is."""
        await until(lambda: self.app and hasattr(self.app.screen, "model"))
        await until(lambda: self.app.screen.model.update.position == table.state.position)
        await until(lambda: self.app.input.idle and not self.app.screen.playback.is_behind)
        await self.until_text(lambda text: text == self.shown())


class TerminalPlayer(_Player):
    async def until_text(self, condition):
        await until(lambda: condition(self.screen.text), lambda: self.screen.text)

    async def ask(self, rank, order, duel):
        self.screen.send(rank_key(rank) + ("" if duel else SEAT_KEYS[order]))

    async def draw(self):
        self.screen.send("d")


class BrowserPlayer(_Player):
    """By finger on a phone, and by keys on a laptop."""

    _last_point = None
    _pressed_at = -inf

    async def until_text(self, condition):
        await self.screen.until(condition)

    async def ask(self, rank, order, duel):
        if not self.screen.phone:
            await self.screen.window.press(rank_key(rank), *() if duel else SEAT_KEYS[order])
            return
        for action in [f"rank('{rank}')", f"ask({order})"][: 1 if duel else 2]:
            await self.tap(
                await until(lambda action=action: targets_of(self.app).get(action), self.shown)
            )

    async def tap(self, region):
        point = Offset(*map(int, region.center))
        await self._single_press(point, partial(self.screen.tap_cell, *point))

    async def press(self, label):
        await self._single_press(None, partial(self.screen.press, label))

    async def draw(self):
        if self.screen.phone:
            await self.press("draw")
        else:
            await self.screen.window.press("d")

    async def _single_press(self, point, press):
        """Late enough not to be half of a double one. A page's button has no point, and is near
        whatever follows it."""
        last = self._last_point
        if last is None or (point is not None and is_near(last, point)):
            await until(lambda: self.seconds_since_press() > DOUBLE_CLICK_SECONDS)
        await press()
        self._last_point = point
        self._pressed_at = now()

    def seconds_since_press(self):
        """The game counts from when it arrived, which on a busy machine is later."""
        return now() - max(self._pressed_at, self.app.input.double_press.first_at)
