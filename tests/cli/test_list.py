"""The `list` command."""

import json

from helpers import cli, row, user_theme


def test_list():
    user_theme("mine", row(a="hello") | {"description": "[bold]Mine\x1b[31m"})
    user_theme("broken", "x")
    output = cli("list").stdout
    assert all(
        text in output for text in ("[bold]Mine[31m\n  hello", "broken.toml:1", "gruvbox-dark", "slant", "emoji")
    )
    names = [theme["name"] for theme in json.loads(cli("list", "--json").stdout)]
    assert {"default", "mine"} <= set(names) and not {"base", "nord"} & set(names)
