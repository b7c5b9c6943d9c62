"""`install` changes only our entry, with consent, and the command that it writes works."""

import json
import stat
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from helpers import (
    as_the_host,
    cli,
    install,
    installed_command,
    needs_posix_files,
    needs_sh,
    sample,
    snapshot,
    windows_only,
    write,
)
from helpers.installing import THEIRS, diagnosis

from statusline_theme import hosts
from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install.installation import Installation
from statusline_theme.install.launcher import is_installed_command
from statusline_theme.install.launcher_files import is_throwaway
from statusline_theme.system.environment import Environment


def test_hosts_are_found_in_their_moved_folders(home):
    moved = {"CLAUDE_CONFIG_DIR": home / "one", "COPILOT_HOME": home / "two"}
    no_programs = {"PATH": str(home)}
    assert "no host was found" in cli("install", "--yes", env=no_programs, status=1).stderr
    for folder in (*moved.values(), home / ".cursor"):
        folder.mkdir()
    cli("install", "--yes", env=no_programs | {name: str(folder) for name, folder in moved.items()}, fresh=True)
    assert {path.parent.name for path in home.glob("*/*.json")} == {"one", "two"}


def test_nothing_changes_without_consent(home, settings):
    before = snapshot(home)
    assert "pass --yes" in cli("install", "--host", "claude", status=1).stderr
    assert '-    "command": "cat",' in install("--dry-run").stdout
    assert snapshot(home) == before


@pytest.mark.parametrize("text", ['{\n"a": 1,\n"b" 2}', '{\n"a": 1,\n// no comments here\n"b": 2}'])
def test_settings_that_do_not_parse_stop_only_their_host(settings, text):
    write(settings, text)
    assert f"{settings}:3:" in install("--host", "copilot", status=1).stderr
    assert settings.read_text("utf-8") == text
    assert installed_command("copilot")


def test_the_users_own_choices_stay(settings):
    install()
    assert json.loads(settings.read_text("utf-8"))["statusLine"] == THEIRS | {"command": installed_command()}
    assert is_installed_command(installed_command())


@needs_posix_files
def test_a_link_and_its_mode_stay_and_backups_are_private(home, settings):
    real = settings.rename(home / "dotfiles.json")
    real.chmod(0o640)
    settings.symlink_to(real)
    install()
    (backup,) = home.rglob("backup-*")
    assert settings.is_symlink()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (real, backup)] == [0o640, 0o600]


def test_installing_twice_keeps_the_first_backup(home, settings):
    original = settings.read_bytes()
    for words in ([], ["--subagents"], ["--chain"]):
        install(*words)
    assert [path.read_bytes() for path in home.rglob("backup-*")] == [original]
    cli("uninstall", "--yes")
    assert settings.read_bytes() == original


def test_the_diff_shows_no_other_setting(settings):
    write(settings, {"env": {"KEY": "secret"}, "apiKeyHelper": "secret"})
    assert "secret" not in install().stdout


@pytest.mark.parametrize(
    ("host", "text"),
    [
        ("claude", '{"env": {"KEY": "hunter2"}}'),
        ("claude", '{"statusLine": {"type": "command", "command": "KEY=hunter2 line", "token": "hunter2"}}'),
        ("copilot", '{"statusLine": {"command": "line --key hunter2"}} // hunter2'),
        ("copilot", '{"statusLine": "line hunter2"}'),
        ("grok", 'ui = { key = "hunter2" }\n'),
        ("kimi", 'status_line = { command = "line hunter2", key = "hunter2" }\n'),
    ],
)
def test_no_secret_is_printed(host, text):
    write(hosts.named(host).settings_file(Environment()), text)
    for words in (["install", "--chain"], ["install", "--no-chain"], ["uninstall"]):
        assert "hunter2" not in repr([vars(finding) for finding in diagnosis(hosts.named(host))])
        done = cli(*words, "--host", host, "--yes")
        assert "hunter2" not in done.stdout + done.stderr
    assert "statusline-theme" in done.stdout


def test_a_refused_install_leaves_nothing(home, settings):
    change = Installation(Environment(), hosts.named("claude"), [], True)
    write(settings, {"model": "haiku"})
    with pytest.raises(UserError, match="has changed since"):
        change.apply()
    assert not (home / ".local/state/statusline-theme").exists()


def test_read_only_settings_are_refused_at_once(settings, monkeypatch):
    monkeypatch.setattr("os.access", lambda *_: False)  # root may write any file
    with pytest.raises(UserError, match="read-only"):
        Installation(Environment(), hosts.named("claude"), [], None)


def test_install_says_what_will_hide_the_line(home):
    write(home / "project/.claude/settings.json", {"statusLine": THEIRS})
    assert "overrides ours here" in install(cwd=home / "project").stdout
    assert "overrides" not in install().stdout
    write(home / ".kimi-code/tui.toml", {"status_line": {"command": "cat"}})
    assert "only one row" in install("--chain", host="kimi").stdout
    assert "--chain" not in installed_command("kimi")


def test_cursor_follows_the_config_folder_and_gets_no_variable(home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "xdg"))
    install(host="cursor")
    assert (home / "xdg/cursor/cli-config.json").exists()
    assert cli(command=installed_command("cursor").split(), stdin={}).stdout
    assert "$" not in installed_command("cursor")


def test_an_earlier_state_folder_goes_once_no_host_runs_it(home):
    install("--host", "copilot", env={"XDG_STATE_HOME": str(home / "old")})
    install()
    assert as_the_host({}, "copilot") == "copilot"
    install(host="copilot")
    assert list((home / "old").iterdir()) == []


@windows_only
def test_grok_in_a_profile_with_a_space(home, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "First Last"))
    install(host="grok")
    assert cli("--color=none", command=[str(Path(installed_command("grok")))], stdin={}).stdout == "grok\n"
    cli("doctor", "--host", "grok")
    cli("uninstall", "--yes")
    assert list((home / "First Last").iterdir()) == []


@needs_sh
def test_a_path_with_spaces_and_quotes(home, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "it's my $state"))
    install()
    assert as_the_host({}) == "claude"


def test_the_other_surfaces(home, programs):
    programs.add_python("claude", "print('2.1.300 (Claude Code)')")  # Later versions get a mod.
    install("--subagents", "--title", "--host", "antigravity")
    claude, antigravity = (
        read_settings(hosts.named(name).settings_file(Environment())) for name in ("claude", "antigravity")
    )
    assert claude.text("subagentStatusLine.command").endswith("--host claude --surface subagents")
    assert antigravity.text("title.command").endswith("--host antigravity --surface title")
    assert "works only with antigravity" in install("--title", status=1).stderr


def test_changing_theme_needs_no_install():
    install()
    cli("use", "retro")
    assert "OPUS" in as_the_host(sample("claude"))


def test_the_last_payloads_are_kept_as_sent(home):
    install()
    with_quota, without = json.dumps(sample("claude"), indent=3).encode(), b'{"session_id": "s", "model": "Later"}'
    for payload in (with_quota, without):
        as_the_host(payload)
    state = home / ".local/state/statusline-theme"
    assert [(state / name).read_bytes() for name in ("last-quota.json", "last/claude.json")] == [with_quota, without]
    assert "Later" in cli("preview", "--last").stdout


@pytest.mark.parametrize(
    ("prefix", "throwaway"),
    [
        (PurePosixPath("/home/u/.cache/uv/archive-v0/abc"), True),
        (PurePosixPath("/home/u/.cache/pipx/0123abc"), True),
        (PurePosixPath("/home/u/.local/pipx/.cache/0123abc"), True),
        (PureWindowsPath(r"C:\Users\u\AppData\Local\uv\cache\archive-v0\abc"), True),
        (PurePosixPath("/home/u/.local/share/uv/tools/statusline-theme"), False),
        (PurePosixPath("/home/u/.local/share/pipx/venvs/statusline-theme"), False),
    ],
)
def test_throwaway_environments(prefix, throwaway):
    assert is_throwaway(prefix) == throwaway
