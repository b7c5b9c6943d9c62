"""Paths as a line shows them."""

import pytest

from statusline_theme.hosts.fields.paths import last_part, with_tilde


@pytest.mark.parametrize(
    ("path", "home", "short", "name"),
    [
        (r"C:\Users\u\p", r"C:\Users\u", r"~\p", "p"),
        (r"C:\Users\u2", r"C:\Users\u", r"C:\Users\u2", "u2"),
        ("c:/users/u/p/", r"C:\Users\u", "~/p/", "p"),
        ("/home/u", "/home/u/", "~", "u"),
        ("/", "/", "/", "/"),
    ],
)
def test_paths(path, home, short, name):
    assert (with_tilde(path, home), last_part(path)) == (short, name)
