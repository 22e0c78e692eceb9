import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from gofish_tui.ui.art.canvas import Canvas
from gofish_tui.ui.art.look import Look
from gofish_tui.ui.art.names import clip_names
from gofish_tui.ui.art.spans import clip, width_of, wrap

TEXT = st.text("ab 山田é♠", max_size=30)
WRITES = st.lists(st.tuples(st.integers(-5, 14), TEXT), max_size=5)


@given(WRITES)
def test_a_row_keeps_its_width_whatever_is_written_over_it(writes):
    canvas = Canvas(12, 1, Look())
    canvas.fill(canvas.region, "panel")
    for x, text in writes:
        canvas.draw_text(x, 0, text)
    assert cell_len("".join(cell.character for cell in canvas.rows([0])[0])) == 12


@given(TEXT, TEXT, st.integers(6, 20))
def test_wrapping_and_clipping_fit_and_lose_nothing(first, second, width):
    lines = wrap([(first, "text"), (second, "gold")], width, indent=2)
    assert max(map(width_of, lines)) <= width >= cell_len(clip(first, width))
    joined = "".join(text for line in lines for text, _ in line)
    assert joined.replace(" ", "") == (first + second).replace(" ", "")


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
def test_names_that_begin_alike_stay_apart(names):
    for width in range(4, 24):
        for cut in (clip_names(names, width), clip_names(clip_names(names), width)):
            assert len(set(cut)) == len(names) and max(map(cell_len, cut)) <= width
