"""`render` takes its clock, variables and folders from the Environment that it is given."""

from helpers import config, home_variables, row, use_templates, write
from machine import START, Machine

from statusline_theme.engine import Request, render
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.system.environment import Environment


def test_another_environment_has_its_own_config_variables_and_width(home):
    other = home / "other"
    write(other / "statusline-theme/themes/default.toml", row("{{ env.WHO }} {{ width }}"))
    write(other / "statusline-theme/config.toml", {"allow": {"env": ["WHO"]}, "color": "none"})
    variables = {"XDG_CONFIG_HOME": str(other), "XDG_CACHE_HOME": str(other), "WHO": "me", "COLUMNS": "54"}
    assert render(Request(Payload({})), Environment(home_variables(other) | variables)).output() == ["me 50"]
    assert list(home.iterdir()) == [other]


def test_the_prompt_cache_goes_cold():
    use_templates("{{ cache.warm }}", "{{ cache.expires_in }}")
    machine, payload = Machine(), {"prompt_cache": {"warm": True, "expires_at": START + 300}}
    assert [machine.call(payload, after=seconds) for seconds in (100, 199, 1)] == ["True 200", "True 1", "False"]


def test_a_sample_asks_nothing_of_this_machine(repo):
    use_templates("{{ git.branch }}", "{{ command.a }}")
    config({"command": {"a": {"run": ["a"]}}})
    machine = Machine()
    result = render(Request(Payload(repo.payload()), scenario="busy"), machine)
    assert (result.drawing().plain(), machine.runs) == (["fix-parser <a>"], [])
