import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from gofish_tui.ui.terminal import keyboard
from gofish_tui.ui.terminal.keyboard import MAX_PASTE_LENGTH, Keyboard


@pytest.fixture
def read(monkeypatch):
    """Bytes arrive; a number is that many seconds of silence."""
    clock = [0.0]
    monkeypatch.setattr(keyboard, "now", lambda: clock[0])

    def read(*steps):
        board, found = Keyboard(), []
        for step in steps:
            clock[0] += 0 if isinstance(step, bytes) else step
            found += (
                board.feed(step) if isinstance(step, bytes) else board.expire_partial_sequence()
            )
        return [
            getattr(event, "key", None) or getattr(event, "text", type(event)) for event in found
        ]

    return read


@pytest.mark.parametrize(
    ("steps", "keys"),
    [
        ([b"k\r\x1b[C\x1bOA"], ["k", "enter", "right", "up"]),
        ([b"\x1b"], []),
        ([b"\x1b", 0.2], ["escape"]),
        ([b"\x1bk\x1b\x7f\x1b\x1b[D"], ["alt+k", "alt+backspace", "escape", "left"]),
        ([b"\x1b\x03\x1b\x1a"], ["escape", "ctrl+c", "escape", "ctrl+z"]),
        ([b"\x1b", 0.2, b"[", 0.2, b"k"], ["escape", "left_square_bracket", "k"]),
        ([b"\x1b", 0.2, b"O", 0.2, b"k"], ["escape", "O", "k"]),
        ([b"\x1b", 0.2, b"k"], ["escape", "k"]),
        ([b"\x1b[", 1, b"A"], ["up"]),
        ([b"\x1b", 0.5, b"[D"], ["escape", "left"]),
        ([b"\x1b", 0.5, b"[", 0.5, b"D"], ["escape", "left_square_bracket", "left"]),
        ([b"\x1b", 0.2, 3, b"["], ["escape", "left_square_bracket"]),
        ([b"\xc3", b"\xa9", b"\xffk"], ["é", "replacement_character", "k"]),
        ([b"\x1b[97;1:3u\x1b[9999999uk"], ["k"]),
        ([b"\x1b[", b"1" * 500, b"Ak"], ["k"]),
        ([b"\x1b[48;5000;5000;0;0tk"], ["k"]),
        ([b"\x1b[<0;3;4", b"M"], [events.MouseDown]),
        ([b"\x1b[200~kq\x1b[20", b"1~j"], ["kq", "j"]),
        ([b"\x1b[200~" + b"k" * 5000 + b"\x1b[201~"], ["k" * MAX_PASTE_LENGTH]),
        ([b"\x1b[200~never ends", 3, b"k"], ["k"]),
        ([b"\x1b[200~never ends", 3, b"\x1b[A"], ["up"]),
        ([b"\x1b[200~take ", 3, b"that ", 3, b"jack\x1b[201~k"], ["take that jack", "k"]),
        ([b"\x1b[200~jack", 3, b"\x1b[201~"], ["jack"]),
        ([b"\x1b[2;", 3, b"4R", b"4"], [events.CursorPosition, "4"]),
        ([b"\x1b[2;", 3, b"k"], ["k"]),
        ([b"\x1b[", 3, b"k"], ["k"]),
        ([b"\x1bO", 3, b"k"], ["k"]),
        ([b"\x1b[", *[3, b"4"] * 5], ["4"]),
        ([b"\x1b]11;rgb:2222/3333/4444\x1b\\k"], ["alt+backslash", "k"]),
        ([b"\x1bP>|tmux 3", 3, b".3a\x1b\\k"], ["alt+backslash", "k"]),
    ],
)
def test_keys(read, steps, keys):
    assert read(*steps) == keys


@pytest.mark.parametrize(
    "sequence",
    ["[2;4R", "[A", "OA", "[1;5D", "[5~", "[<0;23;4M", "[<0;23;4m", "[M k4", "[0n", "[?2026;2$y"],
)
def test_a_sequence_makes_no_keys_however_late_its_pieces_come(read, sequence):
    data = b"\x1b" + sequence.encode()
    whole = read(data, b"k")
    for cut in range(1, len(data)):
        escape = ["escape"] if cut == 1 else []
        assert read(data[:cut], 1, 60, data[cut:], b"k") == escape + whole
    dribbled = [step for byte in data[2:] for step in (60, bytes([byte]))]
    assert read(data[:2], *dribbled, b"k") == whole


@given(
    st.lists(
        st.sampled_from(
            [b"\x1b", b"[", b"<", b"0", b"9" * 9, b";", b":", b"u", b"M", b"~", b"\xff"]
        )
    )
)
def test_no_input_raises_or_wedges_it(pieces):
    board = Keyboard()
    for piece in pieces:
        board.feed(piece)
    assert board.feed(b"\x1b[201~\x03")[-1].key == "ctrl+c"
