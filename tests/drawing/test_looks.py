"""Filled looks, cell by cell."""

from itertools import compress, product

import pytest
from helpers import RULER, cells, painted, row, runs
from helpers.screen import BLACK, BLUE, GREEN, RED, WHITE

from statusline_theme.drawing import LOOKS

THREE = {
    "a": {"text": "{{ raw.a }}", "style": "red"},
    "b": {"text": "{{ raw.b }}", "style": "green"},
    "c": {"text": "{{ raw.c }}", "style": "blue"},
}


def test_arrows_take_the_colours_of_their_real_neighbours():
    line = painted(row(**THREE), {"raw": {"a": "a", "c": "c"}}, look="powerline", glyphs="nerd")
    assert [(cell.text, cell.ink, cell.fill) for cell in cells(line) if cell.text != " "] == [
        ("a", WHITE, RED),
        ("\ue0b0", RED, BLUE),
        ("c", WHITE, BLUE),
        ("\ue0b0", BLUE, None),
    ]


def test_arrows_on_the_right_point_left():
    theme = row("a", right=["b", "c"], **THREE)
    line = painted(theme, {"raw": {"b": "b", "c": "c"}}, 8, look="powerline", glyphs="nerd")
    assert [(cell.text, cell.ink, cell.fill) for cell in cells(line) if cell.text != " "] == [
        ("\ue0b2", GREEN, None),
        ("b", BLACK, GREEN),
        ("\ue0b2", BLUE, GREEN),
        ("c", WHITE, BLUE),
    ]


def test_equal_fills_get_a_thin_divider():
    theme = row(a={"text": "a", "style": "danger"}, b={"text": "b", "style": "red"})
    assert runs(painted(theme, look="powerline", glyphs="nerd"), "fill")[0] == (" a \ue0b1 b ", RED)


def test_capsules_have_caps_in_their_fill():
    line = painted(row("a", **THREE), {"raw": {"a": "a"}}, look="capsule", glyphs="nerd")
    assert runs(line, "ink", "fill") == [("\ue0b6", RED, None), ("a", WHITE, RED), ("\ue0b4", RED, None)]


def test_a_colour_that_is_lost_on_the_fill_gives_way():
    text = "{{ 'a' | style('#202020') }}{{ 'b' | style('#ffff00') }}"
    line = painted(row(a={"text": text, "style": "on #101010"}), look="blocks")
    assert [cell.ink for cell in cells(line)[1:3]] == [(255, 255, 255), (255, 255, 0)]


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("present", list(product([0, 1], repeat=3)))
@pytest.mark.parametrize("empty", [None, "", " "])
def test_an_empty_segment_leaves_no_trace(look, present, empty):
    names = list(compress("abc", present))
    fields = {"raw": {name: name if name in names else empty for name in "abc"}}
    expected = painted(row(*names, **THREE), fields, 40, look=look) if names else ""
    assert painted(row(**THREE), fields, 40, look=look) == expected


def test_without_colour_a_filled_row_keeps_its_width():
    line = painted(row("a", right=["b"], **THREE), {"raw": {"a": "a", "b": "b"}}, 20, "none", look="powerline")
    assert RULER.width(line) == 20


@pytest.mark.parametrize(
    ("style", "is_reversed"), [("reverse red", False), ("reverse", True), ("reverse red on blue", True)]
)
def test_a_reversed_colour_is_simply_the_fill(style, is_reversed):
    line = painted(row(a={"text": "a", "style": style}), {}, look="blocks")
    assert [7 in cell.attributes for cell in cells(line) if cell.text == "a"] == [is_reversed]
