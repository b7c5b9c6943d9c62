"""A host reads more settings files than the user's own, and any of them can hide our line or change its width."""

import json
import plistlib
import sys
from contextlib import chdir, nullcontext
from types import SimpleNamespace

import pytest
from helpers import cli, installed_command, parsed, write

from statusline_theme import engine, hosts
from statusline_theme.customize.importers.search import current_command
from statusline_theme.hosts import claude_settings, grok
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install.doctor.report import examine
from statusline_theme.sources import claude_setup
from statusline_theme.system.environment import Environment

THEIRS = {"statusLine": {"type": "command", "command": "theirs"}}
LOCAL = ".claude/settings.local.json"


@pytest.fixture
def managed(home, monkeypatch):
    """The administrator's folder for Claude Code."""
    monkeypatch.setattr(claude_settings, "managed_folder", lambda: f"{home}/managed")
    return home / "managed"


@pytest.fixture
def subfolder(repo):
    (repo.path / "src/api").mkdir(parents=True)
    return repo.path / "src/api"


def problems(host, folder="."):
    """Return what `doctor` finds wrong with an installed host. It runs here, where the system's folders are patched."""
    cli("install", "--host", host, "--yes")
    with chdir(folder):
        sections = list(examine(Environment(), [hosts.named(host)]))
    return "\n".join(finding.text for _, findings in sections for finding in findings if finding.level == "problem")


def test_local_settings_at_the_top_of_the_repository(repo, subfolder):
    write(repo.path / LOCAL, THEIRS)
    cli("install", "--host", "claude", "--yes")
    output = cli("doctor", "--host", "claude", status=1, cwd=subfolder).stdout
    assert f"repo/{LOCAL} sets its own statusLine" in output


def test_shared_settings_at_the_top_do_not_reach_a_subfolder(repo, subfolder):
    write(repo.path / ".claude/settings.json", THEIRS)
    assert problems("claude", subfolder) == ""


def test_a_linked_worktree_has_the_local_settings_of_the_main_one(repo, home):
    repo.git("worktree", "add", "-q", str(home / "linked"))
    write(repo.path / LOCAL, THEIRS)
    assert f"repo/{LOCAL} sets its own" in problems("claude", home / "linked")


def test_a_home_folder_that_is_a_repository_does_not_count(repo, home):
    repo.git("init", "-q", str(home))
    write(home / LOCAL, THEIRS)
    (home / "notes").mkdir()
    assert problems("claude", home / "notes") == ""


def test_only_the_strongest_file_counts(repo, subfolder):
    cli("install", "--host", "claude", "--yes")
    write(subfolder / LOCAL, THEIRS | {"disableAllHooks": True})
    ours = {"statusLine": {"command": installed_command("claude")}, "disableAllHooks": False}
    write(repo.path / LOCAL, ours)
    assert problems("claude", subfolder) == ""


@pytest.mark.parametrize(
    ("settings", "cause"), [(THEIRS, "sets its own statusLine"), ({"allowManagedHooksOnly": True}, "is true")]
)
@pytest.mark.parametrize("name", ["managed-settings.json", "managed-settings.d/20-team.json"])
def test_managed_settings(managed, name, settings, cause):
    write(managed / "managed-settings.d/10-other.json", {"model": "opus"})
    write(managed / name, settings)
    assert any(name in line and cause in line for line in problems("claude").split("\n"))


@pytest.mark.parametrize("name", [".hidden.json", "team.json.bak"])
def test_other_files_among_the_managed_ones_do_not_count(managed, name):
    write(managed / "managed-settings.d" / name, THEIRS)
    assert problems("claude") == ""


def test_the_settings_that_an_organization_has_sent(home):
    write(home / ".claude/remote-settings.json", {"disableAllHooks": True})
    assert "remote-settings.json: disableAllHooks is true" in problems("claude")


@pytest.mark.parametrize("form", [plistlib.FMT_BINARY, plistlib.FMT_XML])
def test_a_macos_profile(home, monkeypatch, form):
    profile = home / "com.anthropic.claudecode.plist"
    profile.write_bytes(plistlib.dumps(THEIRS, fmt=form))
    monkeypatch.setattr(claude_settings, "_device_policies", lambda environment: [str(profile)])
    assert ".plist sets its own statusLine" in problems("claude")


def test_the_windows_registry(monkeypatch):
    def open_key(hive, name):
        if hive != "machine":
            raise FileNotFoundError
        return nullcontext(name)

    values = {(r"SOFTWARE\Policies\ClaudeCode", "Settings"): (json.dumps(THEIRS), 1)}
    registry = SimpleNamespace(
        HKEY_LOCAL_MACHINE="machine", HKEY_CURRENT_USER="user", OpenKey=open_key, QueryValueEx=lambda *at: values[at]
    )
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "winreg", registry)
        patch.setattr(sys, "platform", "win32")
        found = [read_settings(place).data for place in claude_settings._device_policies(None)]
    assert found == [{}, THEIRS]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"command": "theirs"}, "sets its own ui.statusLine"),
        ({"type": "preset", "items": ["model"]}, "ui.statusLine.type is not command"),
        ({"respectUserColors": False}, "ui.statusLine.respectUserColors is not true"),
    ],
)
@pytest.mark.parametrize("name", ["system.json", "project/.qwen/settings.json"])
def test_qwens_system_and_project_settings(home, monkeypatch, name, entry, cause):
    write(home / name, {"ui": {"statusLine": entry}})
    (home / "project").mkdir(exist_ok=True)
    monkeypatch.setenv("QWEN_CODE_SYSTEM_SETTINGS_PATH", str(home / "system.json"))
    output = problems("qwen", home / "project")
    assert any(name.rpartition("/")[2] in line and cause in line for line in output.split("\n"))


@pytest.mark.parametrize("folder", [".grok", "etc"])
def test_groks_requirements(home, monkeypatch, folder):
    monkeypatch.setattr(grok, "_SYSTEM_FOLDER", f"{home}/etc")
    write(home / folder / "requirements.toml", {"ui": {"status_line": {"type": "disabled"}}})
    assert "requirements.toml: ui.status_line.type is not command" in problems("grok")


def test_the_padding_comes_from_the_same_files(repo, subfolder, managed):
    def width():
        environment = Environment().with_variables({"COLUMNS": "100"})
        return engine.render(engine.Request(parsed({"cwd": str(subfolder)})), environment).width

    assert width() == 96
    write(repo.path / LOCAL, {"statusLine": {"padding": 2}})
    assert width() == 92
    write(managed / "managed-settings.d/20-b.json", {"statusLine": {"padding": 5}})
    write(managed / "managed-settings.d/10-a.json", {"statusLine": {"padding": 3}})
    assert width() == 86


def test_install_warns_of_the_same(repo, subfolder, home):
    write(repo.path / LOCAL, THEIRS)
    write(home / ".claude/remote-settings.json", {"disableAllHooks": True})
    output = cli("install", "--host", "claude", "--yes", cwd=subfolder).stdout
    assert f"repo/{LOCAL} sets its own statusLine" in output
    assert "remote-settings.json: disableAllHooks is true" in output


def test_the_hooks_and_the_present_command_come_from_the_same_files(repo, subfolder, monkeypatch):
    write(repo.path / LOCAL, THEIRS | {"hooks": {"Stop": [{"hooks": [{"command": "true"}]}]}})
    monkeypatch.chdir(subfolder)
    assert claude_setup.count(Environment(), str(subfolder))["setup.hooks"] == 1
    assert current_command(Environment(), hosts.named("claude")) == "theirs"
