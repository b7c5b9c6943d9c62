"""The `inspect` command."""

import json

import pytest
from helpers import cli, config, row, sample, user_theme


@pytest.mark.parametrize("theme", ["not TOML", row("plain text")])
def test_every_source_is_asked_and_the_users_theme_is_left_alone(theme, home):
    user_theme("mine", theme)
    config({"theme": "mine", "allow": {"env": ["A"]}})
    done = cli("inspect", "--json", stdin=sample("claude"), env={"A": "granted", "COLUMNS": "80"})
    fields = json.loads(done.stdout)
    assert (fields["env"], fields["context"]["percent"], done.stderr) == ({"A": "granted"}, 42, "")
    assert 0 < fields["width"] <= 80 and "raw" not in fields
    cached = [path.read_bytes() for path in (home / ".cache").rglob("*") if path.is_file()]
    assert cached and not any(b"plain text" in data or b"not valid TOML" in data for data in cached)


def test_a_scenario_has_its_sources_samples():
    assert json.loads(cli("inspect", "--json", "--scenario", "first-turn").stdout)["git"]["branch"] == "main"


def test_a_scenario_is_on_the_host_that_is_given():
    fields = json.loads(cli("inspect", "--json", "--scenario", "busy", "--host", "copilot").stdout)
    assert fields["host"]["name"] == "copilot"
