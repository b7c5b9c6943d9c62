"""`[[profile]]` chooses a theme by account or folder."""

import json

import pytest
from helpers import cli, config, install, render, row, user_theme, write
from machine import Machine

WORK = "host.profile == '.claude-work' or dir.short.startswith('~/work')"


@pytest.fixture(autouse=True)
def themes():
    for name in ("general", "hosts", "work", "opus", "flag"):
        user_theme(name, row(a=name + "{{ ' ' ~ host.profile if host.profile }}"))
    profiles = [{"when": WORK, "theme": "work"}, {"when": "model.name | shorten(9) == 'Opus'", "theme": "opus"}]
    config({"theme": "general", "host": {"claude": {"theme": "hosts"}}, "profile": profiles})


def test_the_first_true_one_beats_the_hosts_table_and_yields_to_flags(home):
    machine, opus = Machine(), {"model": {"display_name": "Opus"}}
    at_work = opus | {"cwd": str(home / "work/api")}
    assert [machine.call(sent) for sent in ({}, opus, at_work)] == ["hosts", "opus", "work"]
    assert machine.call(at_work, "--theme", "flag") == "flag"
    assert machine.call({}, "--host", "grok") == "general"


@pytest.mark.parametrize(
    ("folder", "shown"),
    [
        ("{}/.claude-work", "work .claude-work"),
        ("{}/.claude-work/", "work .claude-work"),
        ("/srv/team", "hosts team"),
        *[(usual, "hosts") for usual in ("{}/.claude", "{}/.claude/", "~/.claude", "")],
    ],
)
def test_the_account_is_the_name_of_the_hosts_folder(home, folder, shown):
    machine = Machine().with_variables({"CLAUDE_CONFIG_DIR": folder.format(home)})
    assert machine.call({}) == shown
    assert machine.call({}, "--host", "copilot") == "general"


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        ({"when": "git.branch == 'main'"}, "a profile is chosen before git.branch is known"),
        ({"when": "env.USER"}, "a profile is chosen before env.USER is known"),
        ({"when": "host.profil"}, "profil"),
        ({"when": "true", "theme": "missing"}, "missing"),
        ({"theme": "work"}, "when"),
    ],
)
def test_a_faulty_one_is_named_and_the_rest_applies(profile, cause):
    config({"theme": "general", "profile": [{"theme": "work"} | profile]})
    line, notice = Machine().call({}).split("\n")
    assert (line, cause in notice) == ("general", True), notice


def test_a_condition_that_passes_a_limit_is_false():
    config({"theme": "general", "profile": [{"when": "'a' * 10**9", "theme": "work"}]})
    assert Machine().call({}) == "general"


def test_explain_says_which_applied(home):
    render({"session_id": "s"}, env={"CLAUDE_CONFIG_DIR": str(home / ".claude-work")})
    explained = cli("explain", "--last").stdout
    assert explained.startswith("work .claude-work\n")
    assert f"the first whose `when` is true: {WORK}" in explained
    assert json.loads(cli("inspect", "--last", "--json").stdout)["host"]["profile"] == ".claude-work"
    assert "profile   none, since no `when` is true" in cli("explain", stdin={"cwd": "/"}).stdout
    assert "profile   none applies to a sample" in cli("explain", "--scenario", "busy").stdout


def test_each_account_gets_the_interval_of_the_themes_that_it_can_have(home):
    config({"profile": [{"when": "host.profile == 'work'", "theme": "hud"}]})
    install(), install(env={"CLAUDE_CONFIG_DIR": str(home / "work")})

    def intervals():
        files = [home / name / "settings.json" for name in (".claude", "work")]
        return [json.loads(path.read_bytes())["statusLine"]["refreshInterval"] for path in files]

    assert intervals() == [10, 2]
    config({"profile": [{"when": "host.profile", "theme": "minimal"}, {"when": "dir.name == 'a'", "theme": "hud"}]})
    cli("use", "default")
    assert intervals() == [2, 10]


def test_doctor_and_uninstall_know_every_account(home, tmp_path):
    outside = write(tmp_path / "team/settings.json", {"disableAllHooks": True})
    original = outside.read_bytes()
    install(), install(env={"CLAUDE_CONFIG_DIR": str(outside.parent)})
    report = cli("doctor", "--host", "claude", status=1).stdout.partition(f"Claude Code in {outside.parent.as_posix()}")
    assert ["disableAllHooks is true" in part for part in report] == [False, False, True]
    assert f"where `{WORK}`, the profile at config.toml:" in report[0]
    cli("uninstall", "--yes")
    assert outside.read_bytes() == original
