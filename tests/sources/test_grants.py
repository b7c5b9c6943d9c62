"""Only the user's config grants variables and commands."""

import pytest
from helpers import config, errors, render, use_templates


def test_only_granted_variables_and_commands_are_there():
    use_templates("{{ env.ONE }}", "{{ env.TWO }}", "{{ env | list }}", "{{ command.ls }}")
    config({"allow": {"env": ["ONE"]}})
    assert render({}, env={"ONE": "1", "TWO": "2"}) == "1 ['ONE']"


@pytest.mark.parametrize("table", ['[allow]\nenv = ["A"]', '[command.a]\nrun = ["a"]', '[[alert]]\nrun = ["a"]'])
def test_a_theme_cannot_grant_anything(table):
    assert "unknown key" in errors(table)[0]
