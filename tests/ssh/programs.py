"""The SSH clients that people have, each kept away from the user's own keys and settings."""

import shutil
import subprocess

import pytest


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs the program {program}")


def _make(*command):
    subprocess.run(command, check=True, capture_output=True)


def openssh(folder, port, fingerprint, key):
    """The command up to the user and host. ``key`` is a private key's file, or None."""
    need("ssh")
    settings = ("StrictHostKeyChecking=no", f"UserKnownHostsFile={folder}/hosts", "LogLevel=error")
    identity = ["-i", key, "-oIdentitiesOnly=yes"] if key else ["-oPubkeyAuthentication=no"]
    options = [f"-o{each}" for each in (*settings, "IdentityAgent=none")]
    return ["ssh", "-F", "none", "-p", port, *options, *identity]


def dropbear(folder, port, fingerprint, key):
    need("dbclient", "dropbearconvert")
    if key:
        _make("dropbearconvert", "openssh", "dropbear", key, f"{key}.db")
    return ["dbclient", "-y", "-y", "-p", port, "-i", f"{key}.db" if key else folder / "no-key"]


def plink(folder, port, fingerprint, key):
    need("plink", "puttygen")
    if key:
        _make("puttygen", key, "-o", f"{key}.ppk")
    identity = ["-i", f"{key}.ppk"] if key else []
    return [
        "plink",
        "-ssh",
        "-noagent",
        "-no-antispoof",
        "-hostkey",
        fingerprint,
        "-P",
        port,
        *identity,
    ]
