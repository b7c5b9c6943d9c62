"""The stock segments about the repository and the host's setup."""

import pytest
from helpers import draw, row

FILES = {"changed": 6, "files": [{"name": f"{name}.py", "status": "modified"} for name in "abcdef"]}
SETUP = {"setup": {"instructions": 2, "rules": 0, "mcp_servers": 1, "hooks": 3}}
NAMES = ("files", "commit", "tag", "upstream", "setup")


@pytest.mark.parametrize(
    ("name", "fields", "width", "shown"),
    [
        ("files", {"git": FILES}, 80, "a.py b.py c.py d.py +2"),
        ("files", {"git": FILES | {"stale": True}}, 10, "a.py +5≈"),
        ("files", {"git": {"changed": 0, "stale": True}}, 80, ""),
        ("commit", {"git": {"commit": "4e1d7a2", "commit_age": 29400}}, 80, "@ 4e1d7a2 8h ago"),
        ("commit", {"git": {"commit": "4e1d7a2"}}, 80, "@ 4e1d7a2"),
        ("tag", {"git": {"tag": "packages/parser/v1.4.0"}}, 16, "# …parser/v1.4.0"),
        ("upstream", {"git": {"upstream": "origin/main"}}, 80, "→ origin/main"),
        ("setup", SETUP, 80, "2 instruction files, 1 MCP server, 3 hooks"),
        ("setup", SETUP, 20, "2 md 1 MCP 3 hooks"),
        *[(name, {}, 80, "") for name in NAMES],
    ],
)
def test_a_stock_segment(name, fields, width, shown):
    assert draw(row(name), fields, width) == shown


@pytest.mark.parametrize("name", NAMES)
def test_a_themes_own_segment_of_that_name_inherits_nothing(name):
    theme = row(name, **{name: "{{ git.commit }}"})
    assert draw(theme, {"git": {"commit": "4e1d7a2"}}, 80, glyphs="emoji") == "4e1d7a2"
