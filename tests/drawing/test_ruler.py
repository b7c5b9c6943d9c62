"""Widths in terminal cells."""

import pytest
import wcwidth
from helpers import RULER, RULERS
from hypothesis import given
from hypothesis import strategies as st

from statusline_theme.drawing.spans import clean

_TRICKY = ["a", " ", "项", "♻", "\ufe0f", "\ufe0e", "\u200d", "👩", "🏽", "💻", "🇯", "🇵", "\u0301", "█", "…", "ᄀ", "ᅡ"]
_TRICKY += ["क", "्", "ि", "\u0600", "\u200b", "\xad", "#", "\u20e3", "\ue0b0", "👩🏽‍💻", "⌚"]
texts = st.lists(st.sampled_from(_TRICKY) | st.characters(), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "width"), [("项目目录", 8), ("♻", 1), ("♻️", 2), ("👩🏽‍💻", 2), ("🇯🇵", 2), ("e\u0301", 1)]
)
def test_known_widths(text, width):
    assert RULER.width(text) == width


@given(texts.map(clean), st.sampled_from([1, 2]))
def test_widths_equal_wcwidth(text, ambiguous):
    assert RULERS[ambiguous].width(text) == wcwidth.width(text, ambiguous_width=ambiguous)


def test_every_single_character_equals_wcwidth():
    characters = [chr(code) for code in (*range(0x20, 0x3400), *range(0xA000, 0xAC10), *range(0xF8F0, 0x20010))]
    text = " ".join(character for character in characters if clean(character) == character)
    for start in range(0, len(text), 2000):
        assert RULERS[2].width(part := text[start : start + 2000]) == wcwidth.width(part, ambiguous_width=2)


@given(texts.map(clean), st.integers(0, 20))
def test_a_cut_falls_between_graphemes(text, width):
    cut = RULER.cut(text, width)
    assert wcwidth.width(cut) <= width
    kept = list(wcwidth.iter_graphemes(cut))
    assert kept == list(wcwidth.iter_graphemes(text))[: len(kept)]
