"""A real PostgreSQL in a temporary folder, which a test may stop and start."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil


def why_missing():
    if sys.platform == "win32":
        return "the tests start PostgreSQL only on POSIX"
    if not find_spec("psycopg"):
        return "needs the extra postgres: pip install '.[postgres]'"
    return "" if _programs() else "needs PostgreSQL's initdb and pg_ctl: apt install postgresql"


def _programs():
    """Debian keeps them off the path."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")) or [shutil.which("pg_ctl")]
    return Path(found[-1]).resolve().parent if found[-1] else None


@contextmanager
def running_postgres(*, durable=False):
    with TemporaryDirectory() as folder:
        server = PostgresServer(Path(folder), durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()


class PostgresServer:
    def __init__(self, folder, durable):
        self.password, self._data = secrets.token_hex(8), folder / "data"
        self._reused = None
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgresql://gofish:{self.password}@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        self.user = {"user": "nobody", "extra_groups": []} if os.geteuid() == 0 else {}
        if self.user:
            shutil.chown(folder, "nobody")
        (folder / "password").write_text(self.password)
        (folder / "password").chmod(0o644)
        options = "--no-sync --no-locale -E UTF8 -U gofish -A password --pwfile password"
        self._run("initdb", *options.split())
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n")
            settings.write(f"unix_socket_directories = ''\nfsync = {'on' if durable else 'off'}\n")

    @property
    def pid(self):
        return int((self._data / "postmaster.pid").read_text().split()[0])

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", "log")

    def stop(self):
        """As in a crash."""
        self._run("pg_ctl", "stop", "--mode", "immediate")

    @contextmanager
    def frozen(self):
        """As on a disk that has stalled: the system still takes connections and requests."""
        processes = [psutil.Process(self.pid)]
        processes[0].suspend()
        try:
            processes += processes[0].children()
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def new_database(self, **defaults):
        """Its URL. The defaults are for every session in it, as a host would set them."""
        name = f"test_{secrets.token_hex(6)}"
        sql(self.url, f"CREATE DATABASE {name}")
        for setting, value in defaults.items():
            sql(self.url, f"ALTER DATABASE {name} SET {setting} = '{value}'")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def new_url(self):
        """Of an empty schema, which is quicker to make than a database."""
        name = f"test_{secrets.token_hex(6)}"
        sql(self.url, f"CREATE SCHEMA {name}")
        return f"{self.url}?options=-csearch_path%3D{name}"

    def emptied_url(self):
        """The same schema each time, which is quicker still."""
        self._reused = url = self._reused or self.new_url()
        tables = sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema")
        names = sorted({name for (name,) in tables} - {"gofish_version", "clock"})
        sql(url, ";".join(f"DELETE FROM {name}" for name in names))
        return url

    def drop_listeners(self):
        listeners = "pg_stat_activity WHERE query LIKE 'LISTEN%'"
        return len(sql(self.url, f"SELECT pg_terminate_backend(pid) FROM {listeners}"))

    def run(self, program, *args, typed=""):
        options = {"cwd": self._data.parent, "capture_output": True, "text": True, **self.user}
        done = subprocess.run([_programs() / program, *args], input=typed, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def _run(self, program, *args):
        self.run(program, "-D", self._data, *args)


def sql(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []
