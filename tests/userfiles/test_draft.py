"""Changing one key of a user's settings, and no other byte."""

import json
import os
import sys
import tomllib
from pathlib import Path

import pytest
from helpers import cli, write
from hypothesis import given
from hypothesis import strategies as st

from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import parse_settings
from statusline_theme.userfiles.draft import Draft

ENTRY = {"type": "command", "command": 'a "b" \\c'}


def edited(name, text, key, value):
    draft = Draft(write(Path(name), text))
    draft.set(key, value)
    return draft.text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", '{\n  "k": 1\n}\n'),
        ("{}", '{\n  "k": 1\n}'),
        ('{"a":2}', '{"a":2, "k": 1}'),
        ('{\r\n\t"a": 2\r\n}\r\n', '{\r\n\t"a": 2,\r\n\t"k": 1\r\n}\r\n'),
        ('\ufeff{\n "a": 2, // why\n}', '\ufeff{\n "a": 2, // why\n "k": 1,\n}'),
        ('{\n "a": "Read(//c/work/**)" /* x */\n}', '{\n "a": "Read(//c/work/**)", /* x */\n "k": 1\n}'),
        ('{"a": {"k": 0}, /* "k": 5 */ "k" : 0 }', '{"a": {"k": 0}, /* "k": 5 */ "k" : 1 }'),
        ('{"k": 0, "k": 0}', '{"k": 0, "k": 1}'),
    ],
)
def test_json(before, after):
    assert edited("s.json", before, ("k",), 1) == after


@pytest.mark.parametrize(
    ("before", "key", "value", "after"),
    [
        ("# top\n[a]\nb = 1 # why\n", ("k",), "v", '# top\nk = "v"\n\n[a]\nb = 1 # why\n'),
        ('k   = "old" # why\r\nz = 1\r\n', ("k",), "v", 'k   = "v" # why\r\nz = 1\r\n'),
        ("[ui]\na = 1\n\n# about z\n[z]", ("ui", "s"), {"c": 1}, "[ui]\na = 1\n\n# about z\n[z]\n\n[ui.s]\nc = 1\n"),
        ("[s]\nc = 1\n\n# about z\n[z]\n", ("s",), None, "\n# about z\n[z]\n"),
    ],
)
def test_toml(before, key, value, after):
    assert edited("s.toml", before, key, value) == after


_GAPS = st.sampled_from(["", " ", "\n", "\r\n  ", "\n\t", ' /* }, "ui": */ ', " // ,{\n"])
_NAMES = st.sampled_from(["a", "ui", "line", "//", 'q"}', "é"])
_SCALARS = st.sampled_from(["1", "-0.50", "1E2", "true", '"/* x */"', '"\\\\"', '"\\u00e9,}"', "[]", "[1 , [2,],]"])


@st.composite
def objects(draw, depth=2):
    members = [
        "".join(part + draw(_GAPS) for part in ("", json.dumps(name), ":", value))
        for name in draw(st.lists(_NAMES, unique=True, max_size=4))
        for value in [draw(_SCALARS | objects(depth - 1) if depth else _SCALARS)]
    ]
    return "{" + ",".join(members) + draw(st.sampled_from(["", ","] if members else [""])) + draw(_GAPS) + "}"


def is_subsequence(part, whole):
    remaining = iter(whole)
    return all(character in remaining for character in part)


@given(objects(), _GAPS, st.sampled_from([("line",), ("ui", "line"), ("new",)]))
def test_any_json_takes_a_key_and_gives_it_back(body, gap, key):
    text = gap + body + gap
    draft, before = Draft(write(Path("s.json"), text)), parse_settings("s.json", text)
    draft.set(key, ENTRY)
    assert draft.get(key) == ENTRY
    assert all(draft.get((name,)) == value for name, value in before.items() if name != key[0])
    assert key[0] in before or is_subsequence(text, draft.text)
    draft.set(key, None)
    assert draft.get(key) is None
    if key[0] not in before:
        draft.set(key[:1], None)
        assert "".join(draft.text.split()) == "".join(text.split())


_TOML_LINES = ["", "# note", "a = 1 # note", "[ui]", "[ui.other]", "[z]", "[[list]]", "ui.b = 2", "ui = { c = 3 }"]
_TOML_LINES += ["[ui.line]", "command = 'old'", "line = { command = 'old' }", "line.x = 1", 's = """\n[ui.line]\n"""']


def parses(text):
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


@given(
    st.builds(str.join, st.sampled_from(["\n", "\r\n"]), st.lists(st.sampled_from(_TOML_LINES), max_size=6)).filter(
        parses
    )
)
def test_any_toml_takes_a_key_and_keeps_its_comments(text):
    draft = Draft(write(Path("s.toml"), text))
    draft.set(("ui", "line", "command"), "new")
    assert draft.get(("ui", "line", "command")) == "new"
    assert draft.text.count("# note") == text.count("# note")


@given(st.text('{}[]",:/*\\\n 1a', max_size=20))
def test_any_text_is_edited_or_refused(text):
    try:
        draft = Draft(write(Path("s.json"), text))
    except UserError as error:
        assert str(error).startswith("s.json:")
    else:
        draft.set(("k",), 1)
        assert draft.get(("k",)) == 1


def test_a_file_that_changed_meanwhile_is_not_overwritten():
    draft = Draft(write(Path("s.json"), "{}"))
    draft.set(("k",), 1)
    write(draft.path, '{"theirs": 1}')
    with pytest.raises(UserError, match="has changed since"):
        draft.save()
    assert draft.path.read_text("utf-8") == '{"theirs": 1}'


def save_in_another_process(key, before="", **options):
    script = f"""import os, pathlib
from statusline_theme.userfiles.draft import Draft
draft = Draft(pathlib.Path("s.json"))
draft.set(({key!r},), 1)
{before}
draft.save()"""
    cli("-c", script, command=[sys.executable], **options)


def test_the_next_save_removes_what_a_killed_one_left_and_nothing_else(home):
    theirs = {write(home / name, "{}") for name in ("s.json", ".s.json.20261231", "statusline-theme.20261231")}
    save_in_another_process("k", "os.fsync = lambda _: os._exit(9)", status=9)
    assert len(set(home.iterdir()) - theirs) == 1
    save_in_another_process("k")
    assert set(home.iterdir()) == theirs


def test_a_save_that_is_under_way_is_not_taken_for_a_killed_one(monkeypatch):
    draft = Draft(write(Path("s.json"), "{}"))
    draft.set(("ours",), 1)
    monkeypatch.setattr(os, "fsync", lambda _: save_in_another_process("theirs"))
    draft.save()
    assert json.loads(draft.path.read_bytes()) == {"ours": 1}
