"""Links, and where they may point."""

import pytest
from helpers import drawing, painted, row, runs, sound
from helpers.screen import RED

PULL = {"pr": {"label": "#12", "url": "https://example.com/o/r/pull/12"}, "raw": {"email": "me@example.com"}}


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
    theme = sound(row(*entries[:3]) | {"subagent": {"left": entries[3:], "right": []}})
    (spans,) = drawing(theme, {"agents": {"all": [{"id": "a"}]}}, surface="subagents").lines
    assert [link for _, _, link in spans if link] == [ADDRESSES[3]]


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
