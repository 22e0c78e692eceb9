import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.look import Depth, Look, depth_of
from gofish_tui.ui.art.names import clip_names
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


@pytest.mark.parametrize("width", range(4, 24))
@pytest.mark.parametrize(
    "names",
    [
        ("Alexandria Smith-Jones", "Alexandria Smith-Brown", "Al"),
        ("Player number 1 of two", "Player number 2 of two"),
        ("Christopher", "Christopher Robin"),
        ("山田" * 6 + "一", "山田" * 6 + "二"),
    ],
    ids=range(4),
)
def test_names_that_begin_alike_stay_apart(names, width):
    for cut in (clip_names(names, width), clip_names(clip_names(names), width)):
        assert len(set(cut)) == len(names) and max(map(cell_len, cut)) <= width


@pytest.mark.parametrize(
    ("text", "shown"), [("山田", "ShTi"), ("Борис", "Boris"), ("Zoë 🐟!", "Zoe fi!")]
)
def test_other_scripts_are_spelt_in_ascii_at_the_same_width(text, shown):
    canvas = Canvas(cell_len(text), 1, Look(ascii=True))
    canvas.text(0, 0, text)
    assert [text for text, _ in canvas.row(0).runs(0, canvas.width)] == [shown]
