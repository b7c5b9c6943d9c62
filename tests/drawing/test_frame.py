"""A theme's adjustments to its look: padding, caps, arrows, joiners, the filler and the separator's style."""

import pytest
from helpers import draw, painted, row

ARROWS = {"look": "powerline", "icons": {"powerline_left": ">", "powerline_right": "<"}}
FILLS = {name: {"text": name, "style": style} for name, style in zip("abcd", ["red", "blue"] * 2, strict=True)}


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ({}, " a > b >      < c < d "),
        ({"padding": 0}, "a>b>              <c<d"),
        ({"padding": {"right": 1}}, "a >b >          <c <d "),
        ({"arrows": "right"}, " a > b >       c > d >"),
        ({"arrows": "left"}, "< a < b       < c < d "),
        ({"arrows": "right", "caps": {"start": "(", "end": ")"}}, "( a > b )    ( c > d )"),
        ({"caps": {"end": ""}}, " a > b        < c < d "),
    ],
)
def test_a_ribbon_takes_its_shape_from_the_theme(keys, line):
    assert draw(row("a", "b", right=["c", "d"], **FILLS) | ARROWS | keys, width=22) == line


def test_an_arrow_that_points_left_has_the_colour_of_the_fill_after_it():
    assert "\x1b[34;41m<" in painted(row("a", "b", **FILLS) | ARROWS | {"arrows": "left"})


def test_padding_in_the_plain_look_makes_one_box_of_a_group():
    boxed = {name: {"text": name, "style": "on red"} for name in "ab"}
    theme = row(["a", "b"], "c", c="c", **boxed) | {"padding": 1, "separator": "|", "separator_style": "text"}
    assert painted(theme) == "\x1b[41m a b \x1b[0m| c "


def test_a_segments_own_joiner_shows_only_after_a_member_of_its_group():
    theme = row("a", ["b", "c"], a="a", b="{{ raw.b }}", c={"text": "c", "joiner": "/"})
    assert draw(theme, {"raw": {"b": "b"}}) == "a · b/c"
    assert draw(theme) == "a · c"


@pytest.mark.parametrize(("words", "codes"), [("bold green", "1;32"), ("previous", "31")])
def test_the_separator_has_a_style(words, codes):
    line = painted(row("a", "b", **FILLS) | {"separator": "|", "separator_style": words})
    assert line.partition("|")[0].rpartition("\x1b[")[2].startswith(f"{codes}m")


def test_a_filler_spans_the_gap():
    theme = row("a", right=["b"], a="a", b="b")
    theme["line"]["1"]["filler"] = "-="
    assert draw(theme, width=7) == "a-=-=-b"
