import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.look import Depth, Look, depth_of
from gofish_tui.ui.art.spans import clip, width_of, wrap

TEXT = st.text("ab 山田é♠", max_size=30)
WRITES = st.lists(st.tuples(st.integers(-5, 14), TEXT), max_size=5)


def written(writes):
    canvas = Canvas(12, 1, Look())
    for x, text in writes:
        canvas.text(x, 0, text)
    return canvas


@given(WRITES)
def test_a_row_keeps_its_width_whatever_is_written_over_it(writes):
    assert cell_len("".join(written(writes).cells[0])) == 12


@given(WRITES, WRITES)
def test_the_changes_turn_the_old_row_into_the_new(before, after):
    old, new = written(before), written(after)
    for start, stop in list(new.row(0).changes(old.row(0))):
        old.text(start, 0, "".join(new.cells[0][start:stop]))
    assert old.cells == new.cells


@given(TEXT, TEXT, st.integers(6, 20))
def test_wrapping_and_clipping_fit_and_lose_nothing(first, second, width):
    lines = wrap([(first, "text"), (second, "gold")], width, indent=2)
    assert max(map(width_of, lines)) <= width >= cell_len(clip(first, width))
    joined = "".join(text for line in lines for text, _ in line)
    assert joined.replace(" ", "") == (first + second).replace(" ", "")


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "xterm"}, Depth.SIXTEEN),
        ({"TERM": "tmux-256color"}, Depth.EIGHT_BIT),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, Depth.TRUE),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, Depth.NONE),
        ({"TERM": "xterm-kitty", "NO_COLOR": ""}, Depth.TRUE),
    ],
)
def test_colour_depth(environment, depth):
    assert depth_of(environment) is depth
