"""Codex CLI's tree, which must be valid whatever is drawn, and spans as JSON."""

import json

import pytest
from helpers import ROOT, drawing, render, sample, sound
from helpers.codex import checked_tree, nodes_of, rows_in
from hypothesis import given
from hypothesis import strategies as st

from statusline_theme.drawing import COLORLESS, DEPTHS, codex_tree, span_json
from statusline_theme.drawing.links import LinkPolicy, host_of
from statusline_theme.drawing.palette import Palette
from statusline_theme.drawing.spans import SPACER
from statusline_theme.drawing.styles import ATTRIBUTES, PLAIN, parse_style

PALETTE = Palette(dict.fromkeys(["text", "background", "surface"]))
COLORS = st.one_of(
    st.none(),
    st.integers(0, 255).map("color({})".format),
    st.integers(0, 0xFFFFFF).map("#{:06x}".format),
)
BITS = st.sets(st.sampled_from(list(ATTRIBUTES.values()))).map(lambda codes: sum(1 << code for code in codes))
HOST_NAMES = st.sampled_from(["a.example", "a:b", "a:99999", "1.2.3.4.5", "xn--a.example", "a..b", "-", "a.0x1", "a:8"])
LINKS = st.none() | st.builds("https://{}/{}".format, HOST_NAMES, st.text() | st.just("x" * 1900))
TEXTS = st.text(st.characters(), max_size=8) | st.sampled_from(['"' * 3000, "😀" * 3000, "\ud800", "\x1b[31m", " "])
SPANS = st.tuples(TEXTS, st.tuples(COLORS, COLORS, BITS, st.just(0)), LINKS)
# Each span is repeated, so that rows pass every limit.
ROWS = st.builds(
    lambda spans, times, right: spans * times + [SPACER] * right + spans,
    st.lists(SPANS, max_size=6),
    st.sampled_from([1, 30, 300]),
    st.booleans(),
)


def as_drawn(span):
    """A link reaches a span only through the policy."""
    text, style, link = span
    return span if span is SPACER else (text, style, link and LinkPolicy({host_of(link)}, []).target(link))


def span(text, words="", link=None):
    return text, parse_style(words, PALETTE.knows), link


def props_in(spans, kind, palette=PALETTE):
    tree = checked_tree(codex_tree.encode([spans], palette, True))
    row = tree["children"][0]["children"][0]
    nodes = [node for child in row["children"] for node in nodes_of(child) if isinstance(node, dict)]
    return [node["props"] for node in nodes if node["type"] == kind]


@given(st.lists(ROWS, max_size=5), st.sampled_from([*DEPTHS, COLORLESS]), st.booleans())
def test_no_spans_give_an_invalid_tree(rows, depth, links):
    tree = codex_tree.encode([[*map(as_drawn, row)] for row in rows], PALETTE.at_depth(depth), links)
    assert len(rows_in(tree)) == min(len(rows), 3)


@pytest.mark.parametrize("width", [50, 400])
def test_each_bundled_theme_has_the_text_of_its_line(width):
    for path in sorted(ROOT.glob("themes/*.toml")):
        if path.stem != "base":
            flags = ["--theme", path.stem, "--width", width]
            tree = render(sample("codex"), *flags, "--format=codex", "--color=truecolor")
            assert rows_in(tree) == render(sample("codex"), *flags).split("\n"), path.stem


def test_without_a_width_codex_aligns_the_right_side():
    theme = sound(
        {
            "segment": {name: {"text": name} for name in "abc"},
            "line": {"1": {"left": ["a"], "right": ["b"]}, "2": {"left": ["c"]}},
        }
    )
    assert rows_in(drawing(theme, host="codex").for_codex(True)[0]) == ["a <spacer>b", "c"]
    assert rows_in(drawing(theme, width=5, host="codex").for_codex(True)[0]) == ["a   b", "c"]


def test_styles_become_the_nearest_that_codex_has():
    spans = [
        span("a", "bold color(9)"),
        span("b", "dim italic"),
        span("c", "underline color(208)"),
        span("d", "color(12)"),
    ]
    assert [props | {"preserveWhitespace": None} for props in props_in(spans, "text")] == [
        {"preserveWhitespace": None, "color": "red", "weight": "bold"},
        {"preserveWhitespace": None, "color": "#808080", "italic": True},
        {"preserveWhitespace": None, "color": "#ff8700", "underline": True},
        {"preserveWhitespace": None, "color": "#3b8eea"},
    ]


def test_a_reversed_span_gets_a_fill_and_a_readable_ink():
    spans = [span("a", "reverse #ffff00")]
    assert (props_in(spans, "row")[0]["background"], props_in(spans, "text")[0]["color"]) == ("#ffff00", "#000000")


def test_a_link_is_kept_unless_codex_might_refuse_it():
    spans = [span("a", link="https://example.com/pull/1"), span("b", link="https://example.com:http/")]
    assert props_in(spans, "link") == [{"href": "https://example.com/pull/1"}]


def test_a_long_gradient_loses_colour_depth_before_it_loses_colour():
    spans = [span("x", f"#{shade:02x}0000") for shade in range(256)]
    assert 2 < len({props["color"] for props in props_in(spans, "text")}) < 128


def test_spans_as_json():
    spans = [span("a", "bold reverse color(5) on color(208)", "https://example.com/"), span(""), ("b", PLAIN, None)]
    styled = {"text": "a", "attributes": ["bold", "reverse"], "link": "https://example.com/"}
    colors = {"color": 5, "background": "#ff8700"}
    assert json.loads(span_json.encode([spans], PALETTE, True)) == [[styled | colors, {"text": "b"}]]
    assert json.loads(span_json.encode([spans], PALETTE.at_depth(COLORLESS), True))[0][0] == styled
