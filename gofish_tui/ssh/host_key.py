"""Loads the server's SSH host key, and creates it if there is none."""

from pathlib import Path

import asyncssh

from gofish_tui.tables.values.errors import Refused


def load_host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            _create(path)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise Refused(f"Cannot use the host key {path}: {error.strerror}") from None
    except ValueError:
        raise Refused(f"The host key {path} is damaged: restore it, or remove it") from None


def _create(path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)  # make the file private before the key is written to it
    draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    draft.replace(path)
