"""Each problem comes with its fix, and what is merely not set up is none."""

import json
from pathlib import Path

import pytest
from helpers import cli, config, render, sample, use_templates, user_theme, write

from statusline_theme import hosts, sources
from statusline_theme.install.doctor.report import examine
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment


def problems(*words):
    lines = cli("doctor", *words, status=1).stdout.split("\n")
    found = [(line, lines[number + 1]) for number, line in enumerate(lines) if line.startswith("  problem")]
    assert all("fix: " in fix for _, fix in found)
    return "\n".join(line for line, _ in found)


def test_a_machine_with_nothing_set_up_has_no_problem():
    output = cli("doctor").stdout
    assert all(host.title in output for host in hosts.every())
    assert "glyph sample" in output


def test_it_reports_the_last_call():
    cli("install", "--host", "claude", "--yes")
    assert "has not called yet" in cli("doctor").stdout
    render(sample("claude"), env={"COLUMNS": "90"})
    output = cli("doctor", "--host", "claude").stdout
    assert all(text in output for text in ("the command runs, in", "last called", "86 usable cells", "depth: none"))


@pytest.mark.parametrize(
    ("host", "change", "cause"),
    [
        ("claude", lambda settings: settings.update(disableAllHooks=True), "disableAllHooks is true"),
        ("claude", lambda settings: settings["statusLine"].pop("type"), "statusLine.type is not command"),
        ("copilot", lambda settings: settings.update(footer={"showCustom": False}), "footer.showCustom is false"),
        ("antigravity", lambda settings: settings["statusLine"].update(enabled=False), "enabled is false"),
    ],
)
def test_a_setting_that_blocks_us(host, change, cause):
    cli("install", "--host", host, "--yes")
    path = Path(hosts.named(host).settings_file(Environment()))
    settings = json.loads(path.read_bytes())
    change(settings)
    write(path, settings)
    assert cause in problems()


def test_a_project_that_overrides_us(home):
    cli("install", "--host", "claude", "--yes")
    write(home / ".claude/settings.local.json", {"statusLine": {"command": "theirs"}})
    assert "settings.local.json sets its own statusLine" in problems()


def test_a_command_that_no_longer_runs(home):
    cli("install", "--host", "claude", "--yes")
    next(home.rglob("statusline-theme.py")).unlink()
    assert "the command does not run" in problems()


def test_a_broken_theme_and_config():
    config("reserve = -1\n[[alert]]\nwhen = 'true'\nrun = ['no-such-program']")
    user_theme("default", "[line.1]\nleft = ['nope']")
    found = problems()
    assert all(text in found for text in ("config.toml:1:11", "default.toml:2:9", "no-such-program is not on PATH"))


def said_of_sources(*host_names):
    sections = examine(Environment(), [hosts.named(name) for name in host_names])
    findings = next(findings for title, findings in sections if title.startswith("Sources"))
    return [(finding.level, finding.text) for finding in findings]


def test_a_source_is_told_whether_the_theme_uses_it(repo, monkeypatch):
    monkeypatch.chdir(repo.path)
    assert said_of_sources("kimi") == [("ok", "git: on main")]
    use_templates("{{ env.SECRET }}")
    assert said_of_sources("kimi") == [
        ("note", "git: the theme does not use it"),
        ("note", "the theme reads env.SECRET, which is not granted"),
    ]


def test_a_source_that_raises_is_a_problem(monkeypatch):
    monkeypatch.setattr(sources.named("runway"), "gather", lambda query: 1 / 0)
    assert said_of_sources("claude")[0] == ("problem", "runway: internal error: ZeroDivisionError('division by zero')")


def test_a_source_is_checked_once_with_a_host_that_it_serves(monkeypatch):
    source = sources.named("runway")
    monkeypatch.setattr(source, "hosts", ("qwen", "kimi"))
    monkeypatch.setattr(source, "diagnose", lambda query, in_use: [Finding("ok", query.host.name)])
    outside = ("note", "git: no repository here")
    assert said_of_sources("claude", "qwen", "kimi") == [outside, ("ok", "qwen")]
    assert said_of_sources("claude") == [outside]


def test_it_says_so_when_no_host_has_the_line():
    assert cli("doctor").stdout.endswith("no host shows this line yet: run `statusline-theme install`.\n")
