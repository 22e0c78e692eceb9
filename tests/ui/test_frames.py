"""What is sent to a terminal, and which terminal it is taken for."""

import pyte
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len, set_cell_size

from gofish_tui.ui.terminal.depth import ColourDepth, detect_colour_depth
from gofish_tui.ui.terminal.terminal_frames import TerminalFrames

STYLES = ["38;2;1;2;3;48;2;9;8;7", "1;38;2;200;2;3;48;2;9;8;7", "38;2;1;2;3;48;2;250;250;250"]
ROW = st.lists(st.tuples(st.sampled_from(STYLES), st.text("a 山♠", max_size=4)), max_size=3)


def frame(row, width=24):
    spare = width - sum(cell_len(text) for _, text in row)
    runs = [*row, (STYLES[0], set_cell_size("", spare))]
    return "\x1b[1;1H" + "".join(f"\x1b[{style}m{text}\x1b[0m" for style, text in runs)


def sent(frames, data):
    return frames.write(data) + frames.write("\x1b[1;1H") + frames.flush()


def shown(data):
    screen = pyte.Screen(25, 1)
    pyte.Stream(screen).feed(data)
    cells = [screen.buffer[0][x] for x in range(24)]
    return [(cell.data, cell.bg, cell.data.strip() and (cell.fg, cell.bold)) for cell in cells]


@given(st.lists(ROW, min_size=1, max_size=4))
def test_the_changes_that_are_sent_add_up_to_the_last_frame(rows):
    frames = TerminalFrames(ColourDepth.TRUE)
    frames.forget_screen(24, 1)
    assert shown("".join(sent(frames, frame(row)) for row in rows)) == shown(frame(rows[-1]))
    assert sent(frames, frame(rows[-1])) == ""


@pytest.mark.parametrize(
    ("text", "spelt"), [("山田", "ShTi"), ("Борис", "Boris"), ("Zoë 🐟!", "Zoe fi!")]
)
def test_other_scripts_are_spelt_in_ascii_at_the_same_width(text, spelt):
    frames = TerminalFrames(ColourDepth.NONE)
    frames.ascii = True
    frames.forget_screen(24, 1)
    cells = shown(sent(frames, frame([(STYLES[0], f"{text}|")])))
    assert "".join(cell[0] for cell in cells).rstrip() == f"{spelt}|"


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "xterm"}, ColourDepth.SIXTEEN),
        ({"TERM": "tmux-256color"}, ColourDepth.EIGHT_BIT),
        ({"TERM": "vte-256color"}, ColourDepth.EIGHT_BIT),
        ({"TERM": "vte"}, ColourDepth.SIXTEEN),
        ({"TERM": "vt100"}, ColourDepth.NONE),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, ColourDepth.TRUE),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, ColourDepth.NONE),
        ({"TERM": "xterm-kitty", "NO_COLOR": ""}, ColourDepth.TRUE),
    ],
)
def test_colour_depth(environment, depth):
    assert detect_colour_depth(environment) is depth
