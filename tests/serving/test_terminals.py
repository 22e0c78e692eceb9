import pytest

from gofish_tui.locales import locale_supports_utf8
from gofish_tui.serving.client_io import LineEditingSettings, TerminalInfo
from gofish_tui.serving.lines import RemoteLineEditor
from gofish_tui.serving.shares import CpuShares
from tests.support.clients import Recorded


async def type_in(typed, kind="xterm", **keys):
    """A byte at a time, as the slowest link would bring it. Gives the line and its echo."""
    io = Recorded(
        CpuShares().for_address("here"),
        TerminalInfo(kind, {}, LineEditingSettings(**keys)),
        (80, 24),
    )
    for byte in typed.encode():
        io.receive(bytes([byte]))
    return await RemoteLineEditor(io).read_line(), io.sent.decode().replace("\b \b", "<")


@pytest.mark.parametrize(
    ("typed", "line", "echo"),
    [
        ("ab\x7fc\r", "ac", "ab<c\r\n"),
        ("\x7f魚\b\r", "", "魚<<\r\n"),
        ("say oh no \x17yes\r", "say oh yes", "say oh no <<<yes\r\n"),
        ("bo 7\x15k\r", "k", "bo 7<<<<k\r\n"),
        ("a\x1b[A\x1bOB\x07\u202e\tb\r", "a b", "a b\r\n"),
        ("a\x1b\r", "a", "a\r\n"),
        ("a\x04\x03", None, "a"),
        ("\x04", None, ""),
    ],
)
async def test_a_line_is_edited_as_a_terminal_would(typed, line, echo):
    assert await type_in(typed) == (line, echo)


async def test_joiners_are_typed():
    word = "می\u200cروم ന്\u200d ᠠ\u180eᠠ\u202fᠠ"
    assert await type_in(f"{word}\r") == (word, f"{word}\r\n")


async def test_the_terminals_own_modes_are_honoured():
    assert await type_in("ab\x7f\r", echo=False) == await type_in("a\n", None) == ("a", "")
    assert (await type_in("x@ab#\x15\x03\r", erase="#", erase_line="@", interrupt=""))[0] == "a"


@pytest.mark.parametrize(
    ("utf8", "names"),
    [
        (True, "en_IN en_US eo sr_RS@latin sr_RS.UTF-8@latin C.UTF-8 en_US.utf8 UTF-8"),
        (False, "C POSIX en_IN.ISO-8859-1 de_DE.ISO-8859-15@euro ja_JP.eucJP"),
    ],
)
def test_only_the_c_locale_or_another_encoding_means_ascii(utf8, names):
    assert [name for name in names.split() if locale_supports_utf8({"LANG": name}) != utf8] == []
    assert locale_supports_utf8({"LC_ALL": "", "LC_CTYPE": names.split()[0], "LANG": "C"}) == utf8
