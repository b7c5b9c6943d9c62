"""Colours, looks and links, cell by cell."""

from itertools import compress, product

import pytest
from helpers import RULER, cells, draw, row, runs, sound

from statusline_theme.render import LOOKS
from statusline_theme.render.canvas import Canvas

RED, GREEN, YELLOW, BLUE, MUTED, WHITE, BLACK = 1, 2, 3, 4, 8, 15, 0
BOLD, UNDERLINE = 1, 4
PULL = {"pr": {"label": "#12", "url": "https://example.com/o/r/pull/12"}, "raw": {"email": "me@example.com"}}


def painted(theme, fields=None, width=None, color="truecolor", **options):
    return draw(theme, fields, width, color, **options)


def test_styles_layer_from_segment_to_span():
    theme = row(a={"text": "a{{ 'b' | style('not bold underline red') }}", "style": "bold ok"}, b="c")
    assert runs(painted(theme), "ink", "attributes") == [
        ("a", GREEN, {BOLD}),
        ("b", RED, {UNDERLINE}),
        (" · ", MUTED, set()),
        ("c", None, set()),
    ]


@pytest.mark.parametrize(
    ("depth", "ink"), [("truecolor", (255, 136, 0)), ("256", 208), ("16", RED), ("colorless", None)]
)
def test_colour_depth(depth, ink):
    line = painted(row(a={"text": "a", "style": "bold #FF8800"}), color=depth)
    assert runs(line, "ink", "attributes") == [("a", ink, {BOLD})]


@pytest.mark.parametrize(("percent", "ink"), [(0, GREEN), (59.4, GREEN), (59.5, YELLOW), (84.4, YELLOW), (130, RED)])
def test_thresholds_compare_the_figure_that_is_shown(percent, ink):
    assert {cell.ink for cell in cells(painted(row("context"), {"context": {"percent": percent}}))} == {ink}


def test_other_values_are_not_rounded():
    theme = row(a={"value": "cost.usd", "text": "{{ level }}", "thresholds": {"ok": 0, "danger": 1}})
    assert runs(painted(theme, {"cost": {"usd": 0.9}}), "ink") == [("ok", GREEN)]


def test_the_first_true_rule_goes_on_top():
    rules = [{"when": "false", "style": "red"}, {"when": "value", "style": "blue"}, {"when": "true", "style": "red"}]
    theme = row(a={"value": "1", "text": "a", "style": "bold", "thresholds": {"ok": 0}, "rules": rules})
    assert runs(painted(theme), "ink", "attributes") == [("a", BLUE, {BOLD})]


def test_a_style_survives_text_filters():
    theme = row("{{ ('ab' | style('red') ~ 'cdef') | upper | shorten(4) | pad(5, 'right') }}")
    assert runs(painted(theme), "ink") == [(" ", None), ("AB", RED), ("C…", None)]


def test_a_gradient_ramps_between_its_stops():
    line = painted(row("{{ 'abc' | gradient('#000000', '#c86400') }}"))
    assert [cell.ink for cell in cells(line)] == [(0, 0, 0), (100, 50, 0), (200, 100, 0)]


@pytest.mark.parametrize(
    "template",
    [
        "'x' | style('orange' ~ 1)",
        "'x' | style(words=raw.color)",
        "'x' | gradient(raw.color, raw.color)",
        "['x'] | map('style', 'bold orange1') | first",
        "['x'] | map(raw.filter, 'orange1') | first",
    ],
)
def test_a_colours_name_works_wherever_it_comes_from(template):
    line = painted(row(f"{{{{ {template} }}}}"), {"raw": {"color": "orange1", "filter": "style"}}, color="256")
    assert runs(line, "ink") == [("x", 214)]


def test_in_the_plain_look_lost_text_is_lifted_but_caps_and_fills_are_not():
    text = "a{{ '▐' | style('panel') }}{{ 'b' | style('panel on #000000') }}{{ 'c' | style('reverse') }}"
    theme = row(a={"text": text, "style": "panel"}) | {"colors": {"background": "#101010", "panel": "#202020"}}
    assert runs(painted(theme), "ink") == [("a", (132, 132, 132)), ("▐bc", (32, 32, 32))]


@pytest.mark.parametrize("style", ["ok", "#202020", "rgb(32,32,32)"])
def test_a_role_or_a_literal_is_never_lifted(style):
    theme = row(a={"text": "a", "style": style}) | {"colors": {"background": "#101010", "ok": "#202020"}}
    assert runs(painted(theme), "ink") == [("a", (32, 32, 32))]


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


def test_a_link_takes_no_cells():
    fields = {"pr": {"label": "#12", "url": "https://example.com/" + "x" * 180}}
    assert runs(painted(row("pr"), fields, 3), "link") == [("#12", fields["pr"]["url"])]


def test_a_link_and_a_style_that_are_cut_are_closed():
    line = painted(row(a={"text": "abcdef", "style": "red", "link": "https://example.com/"}), width=4)
    assert runs(line, "ink", "link") == [("abc…", RED, "https://example.com/")]


@pytest.mark.parametrize(
    ("link", "granted", "target"),
    [
        ("https://elsewhere.example/docs", (), "https://elsewhere.example/docs"),
        ("{{ pr.url }}/files", (), "https://example.com/o/r/pull/12/files"),
        ("https://example.com/{{ 'a é' }}", (), "https://example.com/a%20%C3%A9"),
        ("https://example.com/\x1b\x07x", (), "https://example.com/x"),
        ("https://elsewhere.example/?{{ raw.email }}", (), None),
        (
            "https://elsewhere.example/?{{ raw.email }}",
            ["elsewhere.example"],
            "https://elsewhere.example/?me@example.com",
        ),
        ("https://elsewhere.example/{{ 'a' if raw.email else 'b' }}", (), None),
        ("https://example.com@elsewhere.example/{{ raw.email }}", (), None),
        ("https://example.com\\@elsewhere.example/{{ raw.email }}", (), None),
        ("https://example.com.elsewhere.example/{{ raw.email }}", (), None),
        ("{% set pr = {'url': 'https://elsewhere.example/' ~ raw.email} %}{{ pr.url }}", (), None),
        ("http://example.com/", (), None),
        ("file:///etc/passwd", (), None),
        ("{{ remote.url }}", (), None),
    ],
)
def test_where_a_link_may_point(link, granted, target):
    by_key = row(a={"text": "a", "link": link})
    assert runs(painted(by_key, PULL, links=granted), "link") == [("a", target)]


@pytest.mark.parametrize(
    ("template", "target"),
    [
        ("'a' | link('https://elsewhere.example/')", "https://elsewhere.example/"),
        ("'a' | link(pr.url)", PULL["pr"]["url"]),
        ("'a' | link('https://elsewhere.example/' ~ raw.email)", None),
        ("['a'] | map('link', 'https://elsewhere.example/' ~ raw.email) | first", None),
    ],
)
def test_the_link_filter_follows_the_same_rules(template, target):
    assert runs(painted(row(f"{{{{ {template} }}}}"), PULL), "link") == [("a", target)]


def linked(theme, fields=PULL, **options):
    return [link for _, link in runs(painted(theme, fields, **options), "link") if link]


ADDRESSES = [f"https://elsewhere.example/{number}" for number in range(9)]
CHOICES = {
    "segments": row(
        **{f"s{n}": {"text": "a", "when": f"raw.n == {n}", "link": url} for n, url in enumerate(ADDRESSES)}
    ),
    "branches": row("".join(f"{{{{ 'a' | link('{url}') if raw.n == {n} }}}}" for n, url in enumerate(ADDRESSES))),
    "vars": row("".join(f"{{{{ 'a' | link(vars.u{n}) if raw.n == {n} }}}}" for n in range(9)))
    | {"vars": {f"u{n}": url for n, url in enumerate(ADDRESSES)}},
    "map": row(*[f"{{{{ ['a'] | map('link', '{u}') | first if raw.n == {n} }}}}" for n, u in enumerate(ADDRESSES)]),
}


@pytest.mark.parametrize("theme", CHOICES.values(), ids=CHOICES)
def test_a_theme_gets_four_literal_addresses_without_a_grant(theme):
    def reachable(fields, **options):
        return [url for n in range(9) for url in linked(theme, fields | {"raw": {"n": n}}, **options)]

    assert reachable({}) == ADDRESSES[:4]
    assert reachable({}, links=["elsewhere.example"]) == ADDRESSES
    assert reachable({"git": {"url": "https://elsewhere.example/o/r"}}) == ADDRESSES
    assert "git.url" in sound(theme)["surfaces"]["line"]["reads"]


def test_repeated_and_trusted_addresses_do_not_count():
    urls = ["https://example.com/a", *ADDRESSES[:3], *ADDRESSES[:4]]
    assert linked(row(**{f"s{n}": {"text": "a", "link": url} for n, url in enumerate(urls)})) == urls


def test_all_surfaces_share_the_four_addresses():
    entries = [f"{{{{ 'a' | link('{url}') }}}}" for url in ADDRESSES]
    canvas = Canvas(sound(row(*entries[:3]) | {"subagent": {"left": entries[3:], "right": []}}), {}, RULER)
    assert [link for _, _, link in canvas.draw(None, "subagents")[0] if link] == [ADDRESSES[3]]


@pytest.mark.parametrize(
    "segment",
    [
        {"each": "vars.urls", "text": "a", "link": "{{ item }}"},
        {"text": "{{ 'a' | link(vars.urls[raw.n]) }}"},
        {"text": "{% for url in vars.urls %}{{ ['a'] | map('li' ~ 'nk', url) | first }}{% endfor %}"},
    ],
)
def test_an_address_that_is_picked_from_a_list_is_not_literal(segment):
    assert runs(painted(row(a=segment) | {"vars": {"urls": ADDRESSES[:1]}}, {"raw": {"n": 0}}), "link") == [("a", None)]


def test_without_colour_a_filled_row_keeps_its_width():
    line = painted(row("a", right=["b"], **THREE), {"raw": {"a": "a", "b": "b"}}, 20, "none", look="powerline")
    assert RULER.width(line) == 20
