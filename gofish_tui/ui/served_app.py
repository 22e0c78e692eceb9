"""The app for a player on a server, whose first screen is the lobby."""

from importlib import import_module
from pkgutil import walk_packages

from gofish_tui.tables.sessions.remote import RemoteSession

from . import go_fish, literature, screens, table_kit
from .app import GoFishApp
from .screens.lobby import LobbyScreen


class ServedApp(GoFishApp):
    session: RemoteSession

    def home_screen(self, complaint: str) -> LobbyScreen:
        return LobbyScreen(self.session, complaint)


def import_all_screens() -> None:
    """Import every screen now, since an import during play would stall every player on the
    server."""
    for package in (literature, screens, go_fish, table_kit):
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
