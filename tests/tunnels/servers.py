"""A real sshd and a real TLS proxy, and an ``ssh`` that can reach nothing but the tests' own."""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.support import ssh
from tests.support.tables import until

_PATH = f"{os.environ['PATH']}{os.pathsep}/usr/sbin"


def program(name, package):
    if found := shutil.which(name, path=_PATH):
        return found
    pytest.skip(f"needs the program {name}, as in Debian's package {package}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def write_key(path):
    key = ssh.new_key()
    path.write_bytes(key.export_private_key())
    path.chmod(0o600)
    Path(f"{path}.pub").write_bytes(key.export_public_key())
    return key


class HostsSsh:
    """The real ssh with a configuration of its own. Any server not named there is refused."""

    def __init__(self, folder):
        self.folder = folder / "ssh"
        self.folder.mkdir()
        self.key = self.folder / "key"
        self.known_hosts = self.folder / "known_hosts"
        self.path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        self._config = self.folder / "config"
        self._servers = {}
        write_key(self.key)
        self._write_config()
        command = shlex.join([program("ssh", "openssh-client"), "-F", str(self._config)])
        (self.folder / "ssh").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (self.folder / "ssh").chmod(0o755)

    def add_server(self, name, address, port, *settings):
        self._servers[name] = [
            *settings,
            f"HostName {address}",
            f"Port {port}",
            "ProxyCommand none",
        ]
        self._write_config()

    def _write_config(self):
        others = [
            "ProxyCommand false",
            f"IdentityFile {self.key}",
            "IdentityAgent none",
            f"UserKnownHostsFile {self.known_hosts}",
            "GlobalKnownHostsFile /dev/null",
        ]
        blocks = {**self._servers, "*": others}
        lines = [line for name, block in blocks.items() for line in (f"Host {name}", *block)]
        self._config.write_text("\n".join(lines) + "\n")

    def processes(self):
        """Every ssh that is running with this configuration."""
        return [
            each
            for each in psutil.process_iter(["cmdline"])
            if str(self._config) in (each.info["cmdline"] or ())
        ]

    def kill(self):
        for each in self.processes():
            with suppress(psutil.NoSuchProcess):
                each.kill()


class _Daemon:
    """``prefix`` is a command that runs it somewhere else, such as in a network namespace."""

    def __init__(self, folder, prefix):
        self.folder = folder
        self.folder.mkdir()
        self._prefix = prefix
        self._process = None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    async def _start(self, command, when_ready):
        with (self.folder / "log").open("w") as log:
            self._process = subprocess.Popen(
                [*self._prefix, *map(str, command)], stdin=subprocess.DEVNULL, stderr=log
            )
        await until(lambda: when_ready in self.log, lambda: self.log)

    def stop(self):
        """With every connection that it has."""
        if self._process and self._process.poll() is None:
            children = psutil.Process(self._process.pid).children(recursive=True)
            self._process.kill()
            self._process.wait()
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.send_signal(signal.SIGKILL)


class Sshd(_Daemon):
    def __init__(self, folder, client, address="127.0.0.1", prefix=()):
        super().__init__(folder / "sshd", prefix)
        self.address = address
        self.port = free_port()
        self.user = getpass.getuser()
        self._client = client
        self._program = program("sshd", "openssh-server")
        self.key = self.change_key()

    def change_key(self):
        return write_key(self.folder / "key")

    def become_known(self):
        key = self.key.export_public_key().decode()
        self._client.known_hosts.write_text(f"[{self.address}]:{self.port} {key}")

    async def start(self, *settings):
        if os.geteuid() == 0:  # its package leaves this to the service manager
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
        usual = [
            f"ListenAddress {self.address}:{self.port}",
            f"HostKey {self.folder / 'key'}",
            f"AuthorizedKeysFile {self._client.key}.pub",
            "PasswordAuthentication no",
            "KbdInteractiveAuthentication no",
            "StrictModes no",
            "PidFile none",
        ]
        config = self.folder / "config"
        config.write_text("\n".join([*settings, *usual]) + "\n")
        await self._start([self._program, "-D", "-e", "-f", config], "Server listening")


class TlsProxy(_Daemon):
    """nginx, which ends TLS for some names and adds the usual proxy headers."""

    def __init__(self, folder, names, address="127.0.0.1", port=None, prefix=()):
        super().__init__(folder / "nginx", prefix)
        self.port = port or free_port()
        self.certificate = self.folder / "certificate.pem"
        self._address = address
        self._program = program("nginx", "nginx-light")
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        files = ["-keyout", self.folder / "key.pem", "-out", self.certificate]
        command = [program("openssl", "openssl"), *request.split(), *files]
        subprocess.run(
            [*command, "-addext", f"subjectAltName={names}"], check=True, capture_output=True
        )

    async def start(self, target_port):
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = " ".join(f"{kind}_temp_path {self.folder / kind};" for kind in kinds)
        config = self.folder / "config"
        config.write_text(f"""
            daemon off;
            master_process off;
            pid {self.folder}/pid;
            error_log stderr notice;
            events {{}}
            http {{
                access_log off;
                {temporary}
                server {{
                    listen {self._address}:{self.port} ssl;
                    ssl_certificate {self.certificate};
                    ssl_certificate_key {self.folder}/key.pem;
                    location / {{
                        proxy_pass http://127.0.0.1:{target_port};
                        proxy_http_version 1.1;
                        proxy_buffering off;
                        proxy_set_header Host $http_host;
                        proxy_set_header Upgrade $http_upgrade;
                        proxy_set_header Connection $http_connection;
                        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
                        proxy_set_header X-Forwarded-Host $http_host;
                        proxy_set_header X-Forwarded-Proto https;
                    }}
                }}
            }}
        """)
        await self._start([self._program, "-e", "stderr", "-c", config], "getrlimit")
        await until((self.folder / "pid").exists, lambda: self.log)
