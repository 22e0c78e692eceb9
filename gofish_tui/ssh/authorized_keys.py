"""Reads an authorized_keys file as sshd(8) does, a line at a time.

AsyncSSH's own reader ignores restrictions that it does not know, and rejects the whole file for one
bad line.
"""

import logging
import re
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from math import inf
from pathlib import Path

import asyncssh

from gofish_tui.tables.values.errors import Refused

log = logging.getLogger("gofish")

_OPTION_PATTERN = re.compile(r'([\w-]+)(?:="((?:\\"|[^"])*+)")?')
_KEY_LINE_PATTERN = re.compile(
    rf"(?:(?P<options>{_OPTION_PATTERN.pattern}(?:,{_OPTION_PATTERN.pattern})*)[ \t]+)??"
    r"(?P<key>(?:ssh|ecdsa|sk)-\S+[ \t]+AAAA\S+)(?:\s.*)?"
)
_EXPIRY_TIME_PATTERN = re.compile(r"(\d{8}|\d{12}|\d{14})(Z|UTC)?", re.IGNORECASE)
# Key options that are safe to ignore. Each either concerns a feature that this server lacks, or
# only relaxes a check.
_IGNORED_FLAGS = re.compile(r"(no-)?((agent|port|x11)-forwarding|user-rc|touch-required)")
_IGNORED_OPTIONS_WITH_VALUES = ("environment", "permitlisten", "permitopen", "tunnel")


@dataclass(slots=True)
class AuthorizedKey:
    key: asyncssh.SSHKey
    expires: float = inf
    #: Whether the key's holder may have a terminal.
    pty: bool = True
    #: Checks a client's address against the key's ``from`` option. None if the key has no such
    #: option.
    address_checker: asyncssh.SSHAuthorizedKeys | None = None

    def allows_login_from(self, ip: str) -> bool:
        from_there = (
            self.address_checker is None
            or self.address_checker.validate(self.key, ip, ip) is not None
        )
        return from_there and time.time() <= self.expires


class KeyFile:
    """An authorized_keys file. It is reread at each use, so changing it needs no restart."""

    def __init__(self, path: Path) -> None:
        """Read the file. Raises Refused if it holds no usable key."""
        self._path = path
        self._content = b""
        self._entries: list[AuthorizedKey] = []
        self._read()
        if not self._entries:
            raise Refused(f"{path} holds no public key that can be used")

    @property
    def entries(self) -> list[AuthorizedKey]:
        try:
            self._read()
        except Refused as refusal:
            log.error("%s", refusal)
            return []
        return self._entries

    def find(self, key: asyncssh.SSHKey, ip: str) -> AuthorizedKey | None:
        same = (entry for entry in self.entries if entry.key.public_data == key.public_data)
        return next((entry for entry in same if entry.allows_login_from(ip)), None)

    def _read(self) -> None:
        try:
            content = self._path.read_bytes()
        except OSError as error:
            raise Refused(f"Cannot read {self._path}: {error.strerror}") from None
        if content == self._content:
            return
        self._content = content
        self._entries = []
        for number, line in enumerate(content.decode("utf-8-sig", "replace").split("\n"), 1):
            try:
                if line.strip()[:1] not in ("", "#"):
                    self._entries.append(_read_line(line.strip()))
            except ValueError as error:
                log.warning("%s, line %d lets nobody in: %s", self._path, number, error)


def _read_line(line: str) -> AuthorizedKey:
    found = _KEY_LINE_PATTERN.fullmatch(line)
    if not found:
        raise ValueError("it is not a public key")
    public = " ".join(found["key"].split())
    entry = AuthorizedKey(asyncssh.import_public_key(public))
    for option in _OPTION_PATTERN.finditer(found["options"] or ""):
        match option[1].lower(), option[2]:
            case "restrict" | "no-pty" | "pty" as name, None:
                entry.pty = name == "pty"
            case "expiry-time", str(moment):
                entry.expires = min(entry.expires, _read_time(moment))
            case "from", str(patterns) if entry.address_checker is None:
                entry.address_checker = asyncssh.import_authorized_keys(
                    f'from="{patterns}" {public}'
                )
            case name, None if _IGNORED_FLAGS.fullmatch(name):
                pass
            case name, str() if name in _IGNORED_OPTIONS_WITH_VALUES:
                pass
            case name, _:
                raise ValueError(f"this server cannot enforce its option {name!r}")
    return entry


def _read_time(text: str) -> float:
    found = _EXPIRY_TIME_PATTERN.fullmatch(text)
    if not found:
        raise ValueError("an expiry-time is YYYYMMDD[HHMM[SS]][Z]")
    moment = datetime.strptime(found[1].ljust(14, "0"), "%Y%m%d%H%M%S")
    return moment.replace(tzinfo=UTC if found[2] else None).timestamp()
