import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofish_tui.text import clean, clean_name, to_ascii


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


WORDS = {
    "Burmese": "ကျော် လျှော့ မြွှာ မင်္ဂလာပါ",
    "Persian": "می\u200cروم خانه\u200cها",
    "Hindi": "क्\u200dष क्\u200cष फ\u093cूँक",
    "Bengali": "র\u200d্যাব",
    "Malayalam": "അവന്\u200d വന്നു അവന്\u200d",
    "Kannada": "ರಾಜ್\u200cಕುಮಾರ್",
    "Sinhala": "ශ්\u200dරී ලංකා",
    "Tibetan": "བསྒྲུབས་ཧཱུྃ་ཧྐྵྨླྺྼྻྂ",
    "Khmer": "ខ្ញុំ ស៊ុំ",
    "Thai": "น้ำ ที่นี่ ผู้ใหญ่",
    "Hebrew": "ה\u05b7ש\u05b8\u05bc\u05c1\u0591מ\u05b7י\u05b4ם",
    "Arabic": "م\u064fح\u064eم\u064e\u0651د",
    "Vietnamese": "Nguyễn Thị Hường",
    "Yoruba": "Ọ\u0300ṣun ẹ\u0301",
    "Mongolian": "ᠬᠠᠷ\u180eᠠ ᠮᠣᠩᠭᠣᠯ\u202fᠤᠨ ᠠ\u180bᠯ",
}


@pytest.mark.parametrize("script", WORDS)
def test_words_arrive_as_spelt(script):
    words = WORDS[script]
    assert clean_name(words) == words
    assert clean(unicodedata.normalize("NFD", words), 200) == words


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("x\u0316\u0317\u0318\u0319\u031c", "x\u0316\u0317"),
        ("ก" + "\u0e49" * 40, "ก\u0e49\u0e49"),
        ("ก" + "\u0e34\u0e35\u0e36\u0e37" * 9, "ก\u0e34\u0e35\u0e36"),
        ("ཀ" + "\u0f90" * 40, "ཀ\u0f90\u0f90"),
        ("क" + "\u0902\u200d" * 40, "क\u0902\u200d\u0902"),
        ("\u0301a \u0301b\u202f\u0301c", "a b c"),
    ],
    ids=range(6),
)
def test_towers_and_loose_marks_are_cut(text, kept):
    assert clean(text, 32) == kept


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("\u200c\u200d\u180e", ""),
        ("A\u200cn\u200dn\u180e", "Ann"),
        ("Zoe\u200d\u0308", "Zoë"),
        ("\u200cمی\u200c \u200cروم\u200c", "می روم"),
        ("می\u200c\u200c\u200cروم", "می\u200cروم"),
        ("می\u180eروم", "میروم"),
        ("oui\u202f!", "oui !"),
        ("👩\u200d👩\u200d👧", "👩👩👧"),
        ("🏳\ufe0f\u200d🌈 👍🏽", "🏳🌈 👍"),
    ],
    ids=range(9),
)
def test_joiners_that_shape_no_word_are_cut(text, kept):
    assert clean(text, 32) == kept


def test_the_limit_leaves_no_joiner_dangling():
    assert clean("می\u200cروم", 3) == "می"


JOINERS = "\u200c\u200d\u180e\u202f"
ANY_TEXT = st.text(st.characters(exclude_categories=()))
TRICKY_TEXT = st.text(JOINERS + " aمᠠक\u094d\u0902\u0301\u202e🐟")


@given(ANY_TEXT | TRICKY_TEXT)
def test_only_spelling_is_left(text):
    kept = clean(text, 20)
    assert len(kept) <= 20
    assert all(sign.isprintable() or sign in JOINERS for sign in kept)
    assert not kept.startswith(tuple(JOINERS)) and "  " not in kept
    assert to_ascii(kept).isascii() and to_ascii(kept).isprintable()


@given(st.text(alphabet="Aa \u094d\u200c\u200d\u0308\u0915\u202f\u1820\x1b[m\ufe0f", max_size=12))
def test_cleaning_what_is_clean_changes_nothing(text):
    for name in (text, f"Ann {text}", "Ann \u094d\u200c\u094d\u200c\u0308"):
        assert clean_name(clean_name(name)) == clean_name(name)
