"""A TOML text is split into whole statements, each with its full key."""

import pytest

from statusline_theme.userfiles.toml_statements import split_statements


@pytest.mark.parametrize(
    "first",
    [
        'a = [\n  ["b"], # ]\n  { c = "]" },\n]\n',
        'a = "[" # it\'s {\r\n',
        'a = """\n[t]\n\\""""\n',
        "a = '''\n# [\n'''\n",
    ],
)
def test_a_statement_ends_only_outside_its_strings_and_brackets(first):
    assert [statement.text for statement in split_statements(first + "z = 1")] == [first, "z = 1"]


def test_each_statement_has_its_kind_and_full_key():
    text = """a.b = 1.5\n\n[[ t . "u.\\u0076" ]] # c.d\n  # e\n  'f g'.h = { i.j = 1 }\n"""
    assert [(found.kind, found.key, found.table) for found in split_statements(text)] == [
        ("pair", ("a", "b"), ()),
        ("other", (), ()),
        ("header", ("t", "u.v"), ("t", "u.v")),
        ("other", (), ("t", "u.v")),
        ("pair", ("t", "u.v", "f g", "h"), ("t", "u.v")),
    ]
