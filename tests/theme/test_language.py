"""The keys of a theme, and inheritance."""

import pytest
from helpers import compiled, draw, errors, fields_of, row, runs, sample, user_theme, write

FIELDS = fields_of(sample("claude"))


def test_a_whole_theme():
    theme = '[line.1]\nleft = ["model", "dir", "git", "{{ cost.usd | money }}"]'
    fields = {"model": {"name": "Opus", "short": "Opus"}, "dir": {"name": "x"}, "cost": {"usd": 0.4213}}
    assert draw(theme, fields) == "Opus · x · $0.42"


def test_a_form_with_absent_data_is_skipped():
    theme = row(a={"text": ["{{ raw.a }}/{{ raw.b }}", "{{ raw.a }}"], "missing": "?"})
    assert [draw(theme, {"raw": raw}) for raw in ({"a": 0, "b": 2}, {"a": 0}, {})] == ["0/2", "0", "?"]


def test_each_makes_a_segment_for_every_item():
    assert draw(row(a={"each": "quota.all", "text": "{{ item.label }}"}), FIELDS) == "5h · 7d · spend"


def test_when_hides_segments_and_rows():
    theme = row(a={"text": "a", "when": "raw.on"}, b={"text": "b", "when": False}, c="c")
    theme["line"]["2"] = {"left": ["c"], "when": "width > 50"}
    assert draw(theme, {"raw": {"on": 1}}, 60) == "a · c\nc"
    assert draw(theme, {}, 40) == "c"


def test_rows_go_by_number_and_empty_ones_are_left_out():
    theme = {"line": {"10": {"left": ["{{ 10 }}"]}, "5": {"left": ["cost"]}, "2": {"left": ["{{ 2 }}"]}}}
    assert draw(theme) == "2\n10"


def test_an_empty_glyph_takes_no_space():
    theme = row(a={"text": "a", "icon": "folder"})
    assert [draw(theme, glyphs=glyphs) for glyphs in ("unicode", "emoji")] == ["a", "📁 a"]
    assert draw(theme | {"icons": {"folder": "in"}}, glyphs="emoji") == "in a"


@pytest.fixture
def parent():
    steps = {"value": "raw.n", "text": "{{ level }}", "thresholds": {"ok": 0, "warn": 60, "danger": 85}}
    theme = row("a", "b", "c", a={"text": "a{{ vars.on }}", "icon": "dirty"}, b="b", c="c", d="d", steps=steps)
    theme["line"]["2"] = {"left": ["d"]}
    user_theme("parent", theme | {"hide": ["c"], "vars": {"on": True}, "description": "Not inherited"})


@pytest.mark.parametrize(
    ("child", "expected"),
    [
        ("", "* aTrue · b\nd"),
        ('hide = ["b"]', "* aTrue\nd"),
        ("hide = false", "* aTrue · b · c\nd"),
        ("line.2 = false", "* aTrue · b"),
        ('line.1.left = ["d", "...", "d"]', "d · * aTrue · b · d\nd"),
        ('line.1.left = ["d"]', "d\nd"),
        ("segment.a.icon = false", "aTrue · b\nd"),
        ("vars.on = false", "* aFalse · b\nd"),
        ("segment.b.when = false", "* aTrue\nd"),
    ],
)
def test_inheritance(parent, child, expected):
    assert draw(f'extends = "parent"\n{child}') == expected


@pytest.mark.parametrize(
    ("change", "levels"),
    [
        ("thresholds = { warn = 50 }", ["ok", "warn", "danger"]),
        ("thresholds = { danger = false }", ["ok", "ok", "warn"]),
        ("thresholds = { info = 50 }", ["", "info", "info"]),
        ('thresholds = { warn = 50 }\nvalue = "raw.n + 0"', ["", "warn", "warn"]),
    ],
)
def test_a_childs_thresholds_move_or_replace_the_parents(parent, change, levels):
    theme = f'extends = "parent"\nline.2 = false\nline.1.left = ["steps"]\n[segment.steps]\n{change}'
    assert [draw(theme, {"raw": {"n": n}}) for n in (10, 55, 90)] == levels


def test_a_description_is_not_inherited(parent):
    assert compiled('extends = "parent"').valid_theme.tree.setting("description") is None


def test_colour_names_are_followed_after_the_merge():
    theme = row(a={"text": "a", "style": "ok"}) | {"colors": {"green": "#ABCDEF"}}
    assert runs(draw(theme, color="truecolor", palette="nord"), "ink") == [("a", (0xAB, 0xCD, 0xEF))]


def test_a_users_palette_fills_its_gaps_from_its_parent():
    write("~/.config/statusline-theme/palettes/mine.toml", 'extends = "nord"\n[colors]\nok = "#010203"')
    theme = row("{{ 'a' | style('ok') }}{{ 'b' | style('danger') }}") | {"palette": "mine"}
    assert runs(draw(theme, color="truecolor"), "ink") == [("a", (1, 2, 3)), ("b", (0xBF, 0x61, 0x6A))]


def test_extends_in_a_circle():
    user_theme("one", 'extends = "two"')
    user_theme("two", 'extends = "one"')
    assert "goes in a circle: mine -> one -> two -> one" in errors('extends = "one"')[0]


@pytest.mark.parametrize("name", ["../../x", "/etc/x.toml", "..\\\\x.toml", "sub/x.toml"])
def test_a_parent_cannot_be_outside_the_folder(name):
    assert "'extends' cannot be" in errors(f'extends = "{name}"')[0]


def test_a_newer_format_is_named():
    assert errors("schema = 2\nnovelty = 1") == ["mine.toml:1:10: error: this file needs a newer statusline-theme"]


@pytest.mark.parametrize(
    ("theme", "hint"),
    [
        ('palette = "capsule"', "that is a look"),
        ('palette = "minimal"', "that is a theme"),
        ('[segment.branch]\nstyle = "red"', "did you mean 'git'?"),
    ],
)
def test_a_name_of_the_wrong_kind_is_told_what_it_is(theme, hint):
    assert hint in errors(theme)[0]


def test_a_theme_whose_segments_are_all_hidden_is_blank():
    assert compiled(row("model") | {"hide": ["model"]}).valid_theme.is_blank
