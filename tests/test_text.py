import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofish_tui.text import clean, to_ascii


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("\x1b[31mAnn\x1b[0m", "Ann"),
        ("a\x9bb\x07c", "abc"),
        ("\u202eAnn\u200f", "Ann"),
        ("two\r\nlines\u2028here", "two lines here"),
        ("[/b] [red]", "[/b] [red]"),
        ("Zoe\u0308", "Zoë"),
        ("x" + "\u0301" * 40, "x\u0301\u0301"),
        ("山田", "山田"),
    ],
)
def test_clean(text, kept):
    assert clean(text, 32) == kept


@given(st.text(st.characters(exclude_categories=())))
def test_only_visible_characters_are_left(text):
    kept = clean(text, 20)
    assert len(kept) <= 20
    assert not [sign for sign in kept if unicodedata.category(sign)[0] == "C"]
    assert to_ascii(kept).isascii() and to_ascii(kept).isprintable()
