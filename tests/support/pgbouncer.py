"""A real PgBouncer on loopback, in front of the tests' PostgreSQL."""

import os
import shutil
import socket
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from .tables import until


@asynccontextmanager
async def pgbouncer(postgres, **settings):
    """Gives the URL of an empty database through it."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if not program:
        pytest.skip("needs PgBouncer: apt install pgbouncer")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "auth_type": "plain",
        "auth_file": "users",
        **settings,
    }
    lines = ["[databases]", f"* = host=127.0.0.1 port={postgres.port}", "[pgbouncer]"]
    lines += [f"{name} = {value}" for name, value in settings.items()]
    with TemporaryDirectory() as name, (log := Path(name, "log")).open("w") as output:
        Path(name, "users").write_text(f'"gofish" "{postgres.password}"\n')
        Path(name, "settings").write_text("\n".join(lines))
        if os.geteuid() == 0:
            shutil.chown(name, "nobody")
        process = subprocess.Popen([program, "settings"], cwd=name, stderr=output, **postgres.user)
        try:
            await until(lambda: "process up" in log.read_text(), log.read_text)
            yield postgres.new_database().replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()
            process.wait()
