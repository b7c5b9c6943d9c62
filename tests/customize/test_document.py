"""Editing a theme changes what was asked for, and keeps its comments, order and line ends."""

import re
from contextlib import suppress
from functools import cache

import pytest
from helpers import ROOT
from hypothesis import given, settings
from hypothesis import strategies as st

from statusline_theme.customize.document import Row, ThemeDocument
from statusline_theme.errors import UserError
from statusline_theme.theme.merge import merged as merge
from statusline_theme.userfiles import toml_text
from statusline_theme.userfiles.tree import TomlFile


def really_merged(*texts):
    return merge([TomlFile("theme.toml", text.encode()).parse() for text in texts]).plain()


STOCK = {"segment": {name: {"text": name} for name in "abcdxy"}}
PARENT = STOCK | {"line": {"1": {"left": [["a", "b"], "c"], "right": ["d", "{{ t }}"]}}}
WARN = ("segment", "a", "thresholds", "warn")
LONG = "{{ " + "x" * 50 + " }}"
NOTED = '[line.1]\nleft = [\n    # above a\n    "a",  # after a\n    \'b\',\n]\nright = ["c"]\n'


def do(method, *arguments, **options):
    return lambda document: getattr(document, method)(*arguments, **options)


def row(left):
    return f"[line.1]\nleft = {left}\n"


KEYS = [
    ("", do("set", WARN, 5), "[segment.a]\nthresholds = { warn = 5 }\n"),
    ("#:schema s\n# t\n[t]\n", do("set", ("look",), "x"), '#:schema s\nlook = "x"\n\n# t\n[t]\n'),
    ("a = 1\n\n[t]\n", do("set", ("b",), True), "a = 1\nb = true\n\n[t]\n"),
    ("[t]\n  'a'='x' # n\n", do("set", ("t", "a"), "y"), "[t]\n  'a'=\"y\" # n\n"),
    ("[t]\n  a = 0x10\n", do("set", ("t",), {"a": 16, "b c": '"\x1b'}), '[t]\n  a = 0x10\n  "b c" = "\\"\\u001b"\n'),
    ("[line.1]\n", do("set", ("line", "2"), False), "[line]\n2 = false\n\n[line.1]\n"),
    ("[t.a.b]\n", do("set", ("t", "a", "c"), 1), "[t.a.b]\n\n[t.a]\nc = 1\n"),
    ("a = 0\n", do("set", ("a",), False), "a = false\n"),
    ("[segment]\na = {thresholds={ok=1}}\n", do("set", WARN, 5), "[segment]\na = {thresholds={ok=1,warn = 5}}\n"),
    (
        "[segment.a]\nthresholds.ok = 1\nz = 1\n",
        do("set", WARN, 5),
        "[segment.a]\nthresholds.ok = 1\nthresholds.warn = 5\nz = 1\n",
    ),
    (
        "[segment.b]\nz = 1\n# z = 2\n\n# v\n[vars]\n",
        do("set", ("segment", "a"), {"text": [LONG, LONG], "rules": [{"when": "w"}]}),
        f'[segment.b]\nz = 1\n# z = 2\n\n[segment.a]\ntext = [\n  "{LONG}",\n  "{LONG}",\n]\n'
        'rules = [{ when = "w" }]\n\n# v\n[vars]\n',
    ),
    ("# ten\n[line.10]\n", do("set", ("line", "2", "z"), 1), "[line.2]\nz = 1\n\n# ten\n[line.10]\n"),
    ("[[s.r]]\na = 1\n[[s.r]]\na = 2\n", do("set", ("s", "r"), [{"a": 3}]), "[s]\nr = [{ a = 3 }]\n"),
    ("z = 1\n\n[segment.a]\nthresholds = { warn = 5 }\n\n# t\n[t]\n", do("unset", WARN), "z = 1\n\n# t\n[t]\n"),
    ("z = 1\n\n[t]\na = 1 # a\n", do("unset", ("t", "a")), "z = 1\n\n[t]\n# a = 1 # a\n"),
    ("[t]\na = 1\n# b = 2\nc = 3\n\n[u]\n", do("unset", ("t",)), "# [t]\n# b = 2\n\n[u]\n"),
    ("[t] # why\na = '#'\n[u]\n", do("unset", ("t",)), "# [t] # why\n[u]\n"),
    ("a = [\n  1, # one\n]\n", do("set", ("a",), "x"), '# one\na = "x"\n'),
    ("a = [\n  1, # one\n  2,\n]\n", do("set", ("a",), [3, 2]), "a = [\n  # one\n  3,\n  2,\n]\n"),
    ("t = { a = [1, # one\n], b = 2 }\n", do("unset", ("t", "a")), "# one\nt = {  b = 2 }\n"),
    ("[[r]]\n# why\na = 1\n", do("set", ("r",), [{"a": 3}]), "# [[r]]\n# why\nr = [{ a = 3 }]\n"),
    ("z = 1\n[t]\n# why\na = 1\n", do("unset", ("t", "a")), "z = 1\n[t]\n# why\n"),
    ("t = { a = 1, b.c = 2, b.d = 3 }\n", do("unset", ("t", "b")), "t = { a = 1   }\n"),
    ("a = 1\n", do("unset", ("a", "b")), "a = 1\n"),
    ("a = 1\n", do("add_comment", "x\r[t]\x00y"), "a = 1\n\n# x\n# [t] y\n"),
    ("[t]\n  a = { b = 1 }\n", do("add_comment", "x", above=("t", "a", "b")), "[t]\n  # x\n  a = { b = 1 }\n"),
    ('a = "#"\n', do("add_comment_after", ("a",), "x\nb = 2"), 'a = "#"  # x b = 2\n'),
]

OWN_ROWS = [
    ("", do("add_segment", "a"), row('["a"]')),
    (
        row('["a"]'),
        do("add_segment", "{{ t }}", line=2, side="right"),
        row('["a"]') + '\n[line.2]\nright = ["{{ t }}"]\n',
    ),
    (row('[["a", "b"]]'), do("add_segment", "x", after="a"), row('[["a", "x", "b"]]')),
    (row('[["a", "b"]]'), do("add_segment", "x", after="b"), row('[["a", "b"], "x"]')),
    (row('[["a", "b"]]'), do("move_segment", "a", after="b"), row('[["b", "a"]]')),
    (row("['a', 'b']"), do("move_segment", "a", after="b"), row("['b', 'a']")),
    (row('[["a"], "b"]'), do("remove_segment", "a"), row('["b"]')),
    ("z = 1\n\n" + row('["a", "a"]'), do("remove_segment", "a"), "z = 1\n"),
    (row('["a"] # n'), do("remove_segment", "a"), row("[] # n")),
    (NOTED, do("add_segment", "x"), NOTED.replace("'b',\n", "'b',\n    \"x\",\n")),
    (NOTED, do("add_segment", "x", before="a"), NOTED.replace("[\n", '[\n    "x",\n')),
    (NOTED, do("remove_segment", "a"), NOTED.replace('"a",  # after', "# after")),
    (row('[\n  "a",\n  # "x",\n  "b",\n]'), do("remove_segment", "b"), row('[\n  "a",\n  # "x",\n]')),
    (row('[\n  # "x",\n  ["a"], # n\n]'), do("remove_segment", "a"), row('[\n  # "x",\n  # n\n]')),
    (NOTED, do("move_segment", "b", after="a"), NOTED),
    (
        NOTED,
        do("move_segment", "a", side="right"),
        '[line.1]\nleft = [\n    \'b\',\n]\nright = [\n  "c",\n  # above a\n  "a",  # after a\n]\n',
    ),
    (
        row('[\n  "a", # n\n  "b", "c",\n]'),
        do("move_segment", "a", after="b"),
        row('[\n  "b",\n  "a",  # n\n  "c",\n]'),
    ),
]

CHILD_ROWS = [
    ("", do("add_segment", "x"), row('["...", "x"]')),
    ("", do("add_segment", "x", before="a"), row('["x", "..."]')),
    ("", do("add_segment", "x", before="c"), row('[["a", "b"], "x", "c"]')),
    ("", do("move_segment", "c", line=2), row('[["a", "b"]]') + '\n[line.2]\nleft = ["c"]\n'),
    ("", do("remove_segment", "b"), 'hide = ["b"]\n'),
    ("", do("remove_segment", "{{ t }}"), '[line.1]\nright = ["d"]\n'),
    ('[title]\nleft = ["c"]\n', do("remove_segment", "c"), '[title]\nleft = ["c"]\n\n' + row('[["a", "b"]]')),
    ("z = 1\n\n" + row('["...", "x"]'), do("remove_segment", "x"), "z = 1\n"),
    ('z = 1\nhide = ["b"]\n', do("add_segment", "b"), "z = 1\n"),
    (row('[["...", "x"]]'), do("add_segment", "y", before="x"), row('[["...", "y", "x"]]')),
    (
        row('[\n  "...", # n\n]'),
        do("move_segment", "c", before="a"),
        '[line.1]\nleft = [\n  # n\n  "c",\n  ["a", "b"],\n]\n',
    ),
    ("[line]\n1 = false\n", do("add_segment", "x"), '[line]\n1 = { left = ["x"], right = false }\n'),
]

EXAMPLES = [(STOCK, *case) for case in KEYS + OWN_ROWS] + [(PARENT, *case) for case in CHILD_ROWS]


@pytest.mark.parametrize(("inherited", "before", "edit", "after"), EXAMPLES)
def test_the_exact_text(inherited, before, edit, after):
    savings = [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: text.removesuffix("\n")]
    for saved in savings if before else [str]:
        document = ThemeDocument(saved(before), inherited)
        edit(document)
        assert document.text == saved(after)


def test_get_gives_the_files_own_value():
    document = ThemeDocument("segment.a.thresholds.warn = 5", PARENT)
    assert (document.get(WARN), document.get(("line",))) == (5, None)


def test_a_segment_that_the_parent_hides_comes_back_alone():
    document = ThemeDocument("", PARENT | {"hide": ["a", "c"], "title": {"left": ["c", "x"]}})
    assert document.rows() == {1: ([["b"]], ["d", "{{ t }}"])}
    document.add_segment("a")
    assert document.text == 'hide = false\n\n[line.1]\nleft = [["a", "b"]]\n\n[title]\nleft = ["x"]\n'


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (do("add_segment", "xx"), "no segment 'xx'; did you mean 'x'?"),
        (do("add_segment", "a"), "already in line 1"),
        (do("add_segment", "b", after="y"), "no line holds 'y'"),
        (do("add_segment", "x", line=-1), "not -1"),
        (do("add_segment", "x", side="top"), "not 'top'"),
        (do("add_segment", "x", after="a", before="a"), "not both"),
        (do("add_segment", "x", after="a", side="right"), "on the left of line 1"),
        (do("move_segment", "a"), "say where"),
        (do("move_segment", "a", after="a"), "itself"),
        (do("move_segment", "c", line=3), "more than once"),
        (do("remove_segment", "b"), "is hidden"),
        (do("set", ("hide", "x"), 1), "hide is not a table"),
        (do("set", ("vars", "v", "x"), 1), "vars.v is not a table"),
        (do("set", ("name",), "\udc80"), "valid TOML"),
        (do("add_comment_after", ("look",), "x"), "no line for look"),
    ],
)
def test_a_wrong_edit_names_its_cause_and_changes_nothing(edit, cause):
    text = 'hide = ["b"]\nline.2.left = ["c"]\nvars.v = false\n'
    document = ThemeDocument(text, PARENT)
    with pytest.raises(UserError, match=re.escape(cause)):
        edit(document)
    assert (document.text, document.rows()) == (text, ThemeDocument(text, PARENT).rows())


@pytest.mark.parametrize(
    ("text", "cause"), [("a =", "not valid TOML"), (row('"a"'), "must be an array"), ("[line.one]", "row's number")]
)
def test_a_faulty_theme_names_its_fault(text, cause):
    with pytest.raises(UserError, match=cause):
        ThemeDocument(text).rows()


def test_an_edit_that_gives_other_data_is_refused(monkeypatch):
    monkeypatch.setattr(toml_text, "with_key", lambda *_: "b = 2\n")
    document = ThemeDocument("a = 1\n")
    with pytest.raises(UserError, match="other parts"):
        document.set(("b",), 2)
    assert document.text == "a = 1\n"


_LINES = ["", "# note", "z = 1 # note", "[segment]", "[segment.a]", "[segment.a.b] # note", "[[segment.a.c]]", "[t]"]
_LINES += [
    "a.b.c = 1",
    "a = {}",
    "b = { c = 1, d.e = 2 }",
    "segment.a.d = 1",
    's = """\n[t]\n# """',
    "c = [ 1\n, [2]\n]",
    "b = [ # note\n1, # note\n[2, # note\n4], { a = [ # note\n] }\n# note\n]",
]
_KEYS = st.lists(st.sampled_from("abc"), max_size=3).map(lambda names: ("segment", *names))
_VALUES = st.sampled_from([None, 1, "é'\"\n", [], [[2, 3], 1], [{"a": 1}], {"b": {"c": 2}}, {"d": 1.0}])


@given(st.lists(st.sampled_from(_LINES), max_size=8), st.lists(st.tuples(_KEYS, _VALUES), min_size=1, max_size=4))
def test_any_layout_takes_any_key(lines, edits):
    document = ThemeDocument()
    for line in lines:
        with suppress(UserError):
            document = ThemeDocument(f"{document.text}{line}\n")
    notes = document.text.count("# note")
    for key, value in edits:
        if all(isinstance(document.get(key[:depth]), dict | None) for depth in range(len(key))):
            document.unset(key) if value is None else document.set(key, value)
            assert (document.get(key) or None) == (value or None)
    assert document.text.count("# note") == notes


BUNDLED = {path.stem: path.read_text(encoding="utf-8") for path in sorted((ROOT / "themes").glob("*.toml"))}
COMMENTED_CHILD = """hide = [ # note 1
  "git", # on git
]
[line.1] # note 2
left = [
  # note 3
  "...", # note 4
  # on clock
  "clock", # on clock
  ["tokens", "sandbox"] # note 5
]
"""


@cache
def parent_of(*texts):
    return really_merged(BUNDLED["base"], *texts)


def flat(entries):
    return [name for entry in entries for name in ([entry] if isinstance(entry, str) else entry)]


def shown(theme):
    sides = {
        (int(number), side): [name for name in flat(line.get(side, [])) if name not in theme.get("hide", [])]
        for number, line in theme.get("line", {}).items()
        for side in ("left", "right")
    }
    return {place: names for place, names in sides.items() if names}


def edit_at_random(document, model, segments, random):
    """Makes the same change to the document and to lists of names."""
    present = [name for names in model.values() for name in names]
    name = random.choice([*present, *random.sample(segments, 4), "{{ now }}", "git", "model", "clock"])
    others = [other for other in present if other != name and present.count(other) == 1]
    for names in model.values():
        names[:] = [other for other in names if other != name]
    if name in present and (present.count(name) > 1 or random.random() < 0.4):
        document.remove_segment(name)
        return
    put = document.move_segment if name in present else document.add_segment
    if others and random.random() < 0.6:
        other, word = random.choice(others), random.choice(["before", "after"])
        put(name, **{word: other})
        names = next(names for names in model.values() if other in names)
        names.insert(names.index(other) + (word == "after"), name)
    else:
        line, side = random.randint(1, 4), random.choice(["left", "right"])
        put(name, line=line, side=side)
        model.setdefault((line, side), []).append(name)


@pytest.mark.parametrize("name", [name for name in BUNDLED if name != "base"])
@settings(max_examples=max(2, settings().max_examples // 100))
@given(random=st.randoms(use_true_random=True))
def test_random_edits_give_the_rows_of_a_list_model(name, random):
    theme, child = BUNDLED[name], f'extends = "{name}"\n'
    for *parents, text in [
        (theme,),
        (theme.replace("\n", "\r\n"),),
        (theme, child),
        (theme, child + COMMENTED_CHILD),
        (theme, 'hide = ["model", "context"]', ""),
    ]:
        inherited = parent_of(*parents)
        document = ThemeDocument(text, inherited)
        merged = parent_of(*parents, text)
        model, segments = shown(merged), sorted(merged["segment"])
        comments = re.findall(r"# [^\r\n]*", text)
        for _ in range(6):
            edit_at_random(document, model, segments, random)
            rows = {number: row._asdict() for number, row in document.rows().items()}
            assert shown({"line": rows}) == {place: names for place, names in model.items() if names}
        key = ("segment", random.choice(segments), "priority")
        document.set(key, 7)
        document.unset(("segment", random.choice(segments), "icon"))
        merged = really_merged(BUNDLED["base"], *parents, document.text)
        assert shown(merged) == shown({"line": rows})
        assert merged["segment"][key[1]]["priority"] == 7
        assert [comment for comment in comments if document.text.count(comment) < comments.count(comment)] == []
        assert document.text.count("\r\n") == ("\r" in text) * document.text.count("\n")


def test_arrange_writes_only_the_sides_that_differ_from_the_parent_s():
    document = ThemeDocument("", {"line": {"1": {"left": ["a", "b"], "right": ["c"]}}})
    document.arrange({1: Row(["b", "a"], ["c"]), 2: Row([["d", "e"]], [])})
    assert document.text == '[line.1]\nleft = ["b", "a"]\n\n[line.2]\nleft = [["d", "e"]]\n'
    document.arrange({1: Row(["a", "b"], ["c"])})
    assert document.text == ""


def test_change_takes_out_a_key_that_is_back_at_the_parent_s_value():
    parent = {"segment": {"a": {"style": "ok", "thresholds": {"warn": 60}}}}
    document = ThemeDocument('[segment.a]\nstyle = "info"\nthresholds = { warn = 50 }\n', parent)
    document.change(("segment", "a", "style"), "ok")
    document.change(("segment", "a", "thresholds", "warn"), 60)
    assert document.text == ""
    # These steps replace the parent's, so one that is left out would be gone.
    document = ThemeDocument("[segment.a]\nthresholds = { red = 90, warn = 50 }\n", parent)
    document.change(("segment", "a", "thresholds", "warn"), 60)
    assert document.get(("segment", "a", "thresholds")) == {"red": 90, "warn": 60}
