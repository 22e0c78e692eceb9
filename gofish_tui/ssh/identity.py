"""Who a client is: a key that has signed, or else a guest."""

import logging
from pathlib import Path

import asyncssh

from gofish_tui.tables.errors import Refused
from gofish_tui.text import clean_name

log = logging.getLogger("gofish")


def read_authorized_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.read_authorized_keys(str(path))
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}") from None
    except ValueError:
        raise Refused(f"{path} holds no public key that can be read") from None


class Identifying(asyncssh.SSHServer):
    """Lets OpenSSH in with or without a key, and with no prompt."""

    def __init__(self, authorized_keys: Path | None) -> None:
        self.address = self.user = ""
        #: Why it may not log in at all, if so.
        self.refusal = ""
        #: Means nothing until authentication has succeeded.
        self.fingerprint: str | None = None
        self._authorized_keys = authorized_keys

    def begin_auth(self, username: str) -> bool:
        self.user = clean_name(username)
        return True

    def _check_welcome(self) -> None:
        """Not in ``begin_auth``, which AsyncSSH skips for an empty user name."""
        if self.refusal:  # no sooner, since only now will every client show a reason
            raise asyncssh.DisconnectError(asyncssh.DISC_TOO_MANY_CONNECTIONS, self.refusal)

    def public_key_auth_supported(self) -> bool:
        self._check_welcome()
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # Called for a key that is only offered, too. If public-key authentication succeeds, the
        # last call was for the key that signed; the only other way in forgets the key.
        self.fingerprint = key.get_fingerprint()
        if self._authorized_keys is None:
            return True
        try:
            # Read each time, so that the host can add a friend without a restart.
            keys = read_authorized_keys(self._authorized_keys)
        except Refused as refusal:
            log.error("%s", refusal)
            return False
        return keys.validate(key, self.address, self.address) is not None

    def kbdint_auth_supported(self) -> bool:
        self._check_welcome()
        return self._authorized_keys is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self.fingerprint = None
        return self._authorized_keys is None
