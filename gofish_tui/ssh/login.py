"""Authenticates an SSH client: as the holder of a key, or else as a guest."""

from abc import abstractmethod

import asyncssh

from gofish_tui.tables.values.identity import KEY_PREFIX
from gofish_tui.text import clean_name

from .settings import MAX_USER_NAMES, SshSettings


def player_of(key: asyncssh.SSHKey) -> str:
    return KEY_PREFIX + key.get_fingerprint()


class Login(asyncssh.SSHServer):
    """Lets a client in with or without a key, and with no prompt."""

    def __init__(self, settings: SshSettings) -> None:
        self.ip = self.user = ""
        #: ``player``, ``is_admin`` and ``may_have_pty`` are valid only once authentication has
        #: succeeded.
        self.player: str | None = None
        self.is_admin = False
        self.may_have_pty = True
        self._settings = settings
        self._names = 0

    @abstractmethod
    def check_server_capacity(self) -> None:
        """Raise DisconnectError if the server is full.

        Call this during authentication, since clients show the reason for a disconnection only
        then.
        """

    def begin_auth(self, username: str) -> bool:
        self.user = clean_name(username)
        self._names += 1
        # Limit the changes of user name, since AsyncSSH rebuilds its options for each one.
        if self._names > MAX_USER_NAMES:
            raise asyncssh.ProtocolError("Too many changes of user name")
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # AsyncSSH also calls this for a key that is offered but never proved. Storing the player
        # here is still safe: if a key logs in, the last call was for that key, and a guest's login
        # clears the player.
        members = self._settings.authorized_keys
        admins = self._settings.admin_keys
        as_admin = admins.find(key, self.ip) if admins else None
        entry = (members.find(key, self.ip) if members else None) or as_admin
        self.player = player_of(key)
        self.is_admin = as_admin is not None
        self.may_have_pty = entry is None or entry.pty
        if key.get_algorithm() == "ssh-dss" or (members and entry is None):
            return False
        if not self.is_admin:
            self.check_server_capacity()
        return True

    def kbdint_auth_supported(self) -> bool:
        return self._settings.authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self.player = None
        self.is_admin = False
        self.may_have_pty = True
        self.check_server_capacity()
        return self._settings.authorized_keys is None
