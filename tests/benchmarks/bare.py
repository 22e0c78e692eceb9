"""The floor: a Textual app of one widget. With ``serve``, behind the game's own server."""

import sys

from textual.app import App
from textual.widgets import Static


class Bare(App):
    presses = 0

    def compose(self):
        yield Static("Your turn")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"Your turn {self.presses}", layout=False)


def serve():
    from gofish_tui.cli import main
    from gofish_tui.serving import commands, screens
    from gofish_tui.ui.terminal.terminal_app import TerminalApp
    from gofish_tui.ui.terminal.terminal_frames import TerminalFrames

    class Served(TerminalApp):
        presses, compose, on_key = 0, Bare.compose, Bare.on_key

        def __init__(self, session, opening, surroundings):
            super().__init__(TerminalFrames(surroundings.depth), surroundings.driver_class)

    async def no_table(session, args):
        return None

    screens.ServedApp, commands.join_requested_table = Served, no_table
    main()


if __name__ == "__main__":
    serve() if sys.argv[1:2] == ["serve"] else Bare().run()
