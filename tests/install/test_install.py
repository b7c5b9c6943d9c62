"""install and uninstall"""

import json
import stat
import sys
import threading
import time
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from helpers import (
    as_the_host,
    cli,
    eventually,
    install,
    installed_command,
    needs_posix_files,
    needs_sh,
    sample,
    snapshot,
    windows_only,
    write,
)

from statusline_theme import hosts
from statusline_theme.errors import UserError
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install.doctor.report import examine
from statusline_theme.install.installation import Installation
from statusline_theme.install.launcher import words_of
from statusline_theme.install.launcher_files import is_throwaway
from statusline_theme.system.environment import Environment
from statusline_theme.system.files import DRAFT

THEIRS = {"type": "command", "command": "cat", "padding": 2, "refreshInterval": 1}
ODD = {
    "strict": '\ufeff{\r\n   "allow":["Read(//c/work/**)"] ,\r\n   "n": 1.50, "é": "\\u00e9"\r\n}',
    "comments": '// mine\n{\n\t"ui": {"a": 1}, /* why */\n\t"allow": ["Read(//c/work/**)",], // end\n}\n',
    "toml": "# mine\r\nz   = 1\r\n\r\n[ui]\r\na = 'b' # why\r\n\r\n# about the next\r\n[next]\r\n",
}


def edited(odd_text):
    """Whole values, since a word alone may also stand in the paths of our command."""
    return odd_text.replace("Read(//c/work/**)", "Read(//c/play/**)").replace("a = 'b'", "a = 'c'")


def diagnosis(host):
    return [finding for _, findings in examine(Environment(), [host]) for finding in findings]


def files_in(folder):
    return {path: data for path, (data, _) in snapshot(folder).items()}


@pytest.fixture
def settings(home):
    return write(home / ".claude/settings.json", {"model": "opus", "statusLine": THEIRS})


@pytest.fixture(params=hosts.every(), ids=hosts.names())
def odd_settings(request):
    host = request.param
    kind = "toml" if host.settings_name.endswith("toml") else "comments" if host.allows_comments else "strict"
    return host, write(host.settings_file(Environment()), ODD[kind]), ODD[kind]


def test_there_and_back_without_a_trace(home, odd_settings):
    host, path, text = odd_settings
    before = files_in(home)
    install(host=host.name)
    remaining = iter(path.read_bytes().decode())
    assert all(character in remaining for character in text)
    entry = read_settings(str(path), host.allows_comments).get(".".join(host.slots["line"].key))
    assert entry.items() >= (host.slots["line"].required | host.slots["line"].defaults).items()
    assert "orbit" in as_the_host(sample(host.name), host.name, env={"PATH": ""}, cwd="/")
    problems = [found.text for found in diagnosis(host) if found.level == "problem"]
    # A busy machine can miss Kimi Code's 300 ms.
    assert [text for text in problems if "past the host's limit" not in text] == []
    cli("uninstall", "--yes")
    assert files_in(home) == before


def test_uninstall_keeps_what_changed_since(odd_settings):
    host, path, text = odd_settings
    install(host=host.name)
    write(path, edited(path.read_bytes().decode()))
    cli("uninstall", "--yes")
    assert path.read_bytes().decode() == edited(text) != text


@pytest.mark.parametrize("host", ["claude", "grok"])
def test_a_file_that_was_not_there_goes_again(home, host):
    install(host=host)
    cli("uninstall", "--yes")
    assert [path for path in home.rglob("*") if path.is_file() or host in path.name or "theme" in path.name] == []


def test_hosts_are_found_in_their_moved_folders(home):
    moved = {"CLAUDE_CONFIG_DIR": home / "one", "COPILOT_HOME": home / "two"}
    no_programs = {"PATH": str(home)}
    assert "no host was found" in cli("install", "--yes", env=no_programs, status=1).stderr
    for folder in (*moved.values(), home / ".cursor"):
        folder.mkdir()
    cli("install", "--yes", env=no_programs | {name: str(folder) for name, folder in moved.items()})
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
    assert words_of(installed_command(), str(Path.home()))[1:3] == ["-I", "-S"]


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


def test_the_earlier_line_returns_to_a_file_that_has_changed(settings):
    install("--subagents")
    changed = json.loads(settings.read_text("utf-8"))
    changed["statusLine"]["padding"] = 5
    write(settings, changed | {"model": "haiku"})
    cli("uninstall", "--yes")
    assert json.loads(settings.read_text("utf-8")) == {"model": "haiku", "statusLine": THEIRS | {"padding": 5}}


def test_an_entry_that_the_user_has_replaced_is_left_alone(home, settings):
    install()
    write(settings, {"statusLine": {"command": "newer"}})
    cli("uninstall", "--yes")
    assert json.loads(settings.read_text("utf-8")) == {"statusLine": {"command": "newer"}}
    assert list(home.rglob("backup-*"))


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"{")])
def test_without_its_record_the_backup_says_what_was_there(home, settings, damage, again):
    install()
    damage(next(home.rglob("record.json")))
    if again:
        install()
    cli("uninstall", "--yes")
    assert json.loads(settings.read_text("utf-8")) == {"model": "opus", "statusLine": THEIRS}


@pytest.mark.parametrize("again", [False, True])
@needs_posix_files
def test_the_record_and_the_chain_are_found_in_another_environment(home, settings, again):
    original = settings.read_bytes()
    (home / "link").symlink_to(settings.parent)
    install("--chain", env={"CLAUDE_CONFIG_DIR": str(home / "link"), "XDG_STATE_HOME": str(home / "state")})
    if again:
        install()
    assert as_the_host({}) == "claude\n{}"
    cli("uninstall", "--yes")
    assert settings.read_bytes() == original
    assert again or list(files_in(home)) == [settings]


def test_settings_that_have_moved_get_their_earlier_line_back(home, settings):
    original = settings.read_bytes()
    install()
    moved = settings.parent.rename(home / "moved")
    cli("uninstall", "--yes", env={"CLAUDE_CONFIG_DIR": str(moved)})
    assert files_in(home) == {moved / "settings.json": original}


def test_the_newest_backup_counts_even_if_it_repeats_an_older_one(home, settings):
    for command in "aba":
        write(settings, {"statusLine": {"command": command}})
        install()
    next(home.rglob("record.json")).unlink()
    cli("uninstall", "--yes")
    assert installed_command() == "a"


@needs_sh
def test_a_command_that_the_user_has_added_to_is_left_working(settings):
    install()
    write(settings, {"statusLine": {"command": installed_command() + "; echo"}})
    assert "edited after `install`" in cli("uninstall", "--yes", status=1).stderr
    assert as_the_host({}).count("\n") == 1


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


def test_every_profile_is_uninstalled_or_named(home, settings):
    work, original = {"CLAUDE_CONFIG_DIR": str(home / "work")}, settings.read_bytes()
    install()
    install(env=work)
    assert f"stays installed in {settings}" in cli("uninstall", "--yes", env=work).stdout
    assert as_the_host({}) == "claude"
    install(env=work)
    cli("uninstall", "--yes")
    assert files_in(home) == {settings: original}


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


@pytest.mark.skipif(sys.platform != "linux", reason="only there does Cursor follow the variable")
def test_cursor_follows_the_config_folder_and_gets_no_variable(home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "xdg"))
    install(host="cursor")
    assert (home / "xdg/cursor/cli-config.json").exists()
    assert cli(command=installed_command("cursor").split(), stdin={}).stdout
    assert "$" not in installed_command("cursor")


def test_what_a_killed_render_left_goes_too(home, settings):
    install()
    for name in ("last/claude.json.0a1b2c3d", "last/kimi.json.new", "last-quota.json.0a1b2c3d"):
        write(home / ".local/state/statusline-theme" / name, "{}")
    cli("uninstall", "--yes")
    assert not (home / ".local/state/statusline-theme").exists()


@pytest.mark.parametrize("with_record", [True, False])
def test_what_a_killed_install_left_goes_too(home, settings, with_record):
    original = settings.read_bytes()
    install()
    record = next(home.rglob("record.json"))
    write(record.with_name(f"backup-002.json.0a1b2c3d{DRAFT}"), '{"model": "op')
    if not with_record:
        record.unlink()
    cli("uninstall", "--yes")
    assert json.loads(settings.read_bytes()) == json.loads(original)
    assert list(home.rglob(f"*{DRAFT}")) == []


def test_an_install_killed_before_its_record_leaves_no_copy_of_the_settings(home, settings):
    state = home / ".local/state/statusline-theme"
    write(state / "statusline-theme.py", "")
    write(state / f"installs/claude-0a1b2c3d/backup-001.json.0a1b2c3d{DRAFT}", settings.read_bytes())
    cli("uninstall", "--yes")
    assert not state.exists()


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


@windows_only
def test_uninstall_waits_for_a_render(home, settings):
    install()
    original = next(home.rglob("backup-*")).read_bytes()
    with next(home.rglob("*.bundle")).open("rb") as bundle:

        def end_the_render():
            eventually(lambda: not list(home.glob(".local/state/*/installs/*")), 60)
            time.sleep(1)
            bundle.close()

        threading.Thread(target=end_the_render).start()
        cli("uninstall", "--yes")
    assert files_in(home) == {settings: original}


@needs_sh
def test_a_path_with_spaces_and_quotes(home, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "it's my $state"))
    install()
    assert as_the_host({}) == "claude"


def test_the_other_surfaces(home):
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
    with_quota, without = json.dumps(sample("claude"), indent=3).encode(), b'{"model": "Later"}'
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
