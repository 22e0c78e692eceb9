import asyncssh
import pytest

from gofish_tui.ssh.authorized_keys import KeyFile
from gofish_tui.tables.values.errors import Refused
from tests.support import ssh

ANN, BO = ssh.new_key(), ssh.new_key()


def public(key):
    return key.export_public_key().strip()


def admits(tmp_path, line):
    """Whether the line lets Ann in. Whatever it is, the next one lets Bo in."""
    path = tmp_path / "keys"
    path.write_bytes(line.replace(b"KEY", public(ANN)) + b"\n" + public(BO))
    keys = KeyFile(path)
    assert keys.find(BO, "192.0.2.1")
    return bool(keys.find(ANN, "192.0.2.1"))


@pytest.mark.parametrize(
    "line",
    [
        "KEY José@pc".encode(),
        b"  KEY Jos\xe9 ssh-rsa AAAA \r",
        b"\xef\xbb\xbfKEY",
        b'expiry-time="29990101" KEY',
        b'Expiry-Time="299901011200Z",no-X11-forwarding\tKEY',
        b'restrict,from="192.0.2.0/24,!192.0.2.9" KEY',
        b'environment="A=b \\"c\\", d",permitopen="x:1" KEY',
        b'expiry-time="20200101" KEY\nKEY',
    ],
)
def test_lines_that_let_a_key_in(tmp_path, line, caplog):
    assert admits(tmp_path, line) and not caplog.text


@pytest.mark.parametrize(
    "line",
    [
        b"# KEY",
        b'expiry-time="20200101" KEY',
        b'expiry-time="20200101000000Z",expiry-time="29990101" KEY',
        b'from="192.0.2.*,!192.0.2.1" KEY',
        b'from="198.51.100.0/24" KEY',
        b'from="" KEY',
    ],
)
def test_lines_whose_limits_keep_a_key_out(tmp_path, line):
    assert not admits(tmp_path, line)


@pytest.mark.parametrize(
    "line",
    [
        b'command="backup" KEY',
        b"cert-authority KEY",
        b"verify-required KEY",
        b"no-such-option KEY",
        b'expiry-time="soon" KEY',
        b'expiry-time="29991301" KEY',
        b'from="*",from="*" KEY',
        b"from=* KEY",
        b'from="192.0.2.1 KEY',
        b"ssh-ed25519 AAAAnonsense",
        b"\xff\x00",
    ],
)
def test_a_line_that_cannot_be_enforced_lets_nobody_in_and_is_logged_once(tmp_path, line, caplog):
    assert not admits(tmp_path, line)
    assert caplog.text.count("line 1 lets nobody in") == 1


def test_the_file_is_read_again_and_fails_closed(tmp_path):
    path = tmp_path / "keys"
    path.write_text("# nobody\n")
    with pytest.raises(Refused, match="holds no public key"):
        KeyFile(path)
    path.write_bytes(public(ANN))
    keys = KeyFile(path)
    path.write_bytes(public(BO))
    assert keys.find(BO, "::1") and not keys.find(ANN, "::1")
    path.unlink()
    assert not keys.find(BO, "::1")


async def test_a_key_without_a_terminal_gets_line_mode(serve, key_file):
    server = await serve(authorized_keys=key_file(ANN, "restrict"))
    connection = await ssh.log_in(server.port, key=ANN)
    with pytest.raises(asyncssh.ChannelOpenError, match="PTY"):
        await ssh.start(connection)
    await (await ssh.start(connection, term=None)).reads("Hello")
    server = await serve(authorized_keys=key_file(ANN, "restrict,pty"))
    await (await ssh.start(await ssh.log_in(server.port, key=ANN))).reads("?1049h")
