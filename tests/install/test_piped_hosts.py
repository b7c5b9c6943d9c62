"""`install`, `uninstall` and `doctor` on Codex CLI, OpenCode and Pi, and Claude Code's mod."""

import json
import shutil
import tomllib

import pytest
from helpers import cli, install, needs_posix_files, sample, snapshot, write
from helpers.installing import diagnosis

from statusline_theme import hosts
from statusline_theme.hosts.settings import read_settings
from statusline_theme.serve import plugin_files

CODEX = """\
# Mine.
model = "gpt-5.4"

[features]
apps = false # No apps.

[mcp_servers.docs]
command = "docs"

[tui]
status_line_provider = { server = "docs", tool = "line" } # My own.
"""
PLUGIN_LISTS = [
    '{"plugin": []}',
    '{"plugin": ["a"], "theme": "x"}',
    '{\r\n\t"plugin": [\r\n\t\t// First.\r\n\t\t["a", {"b": [1]}], // Options.\r\n\t\t"c" /* ] */\r\n\t]\r\n}\r\n',
    '\ufeff{\n  "plugin": [\n    "a",\n  ],\n}',
    '{\n  // None yet.\n  "theme": "x"\n}\n',
]
LISTED = "./plugins/statusline-theme/tui.js"


def contents(folder):
    return {path: data for path, (data, _) in snapshot(folder).items()}


def problems(host):
    return [finding.text for finding in diagnosis(hosts.named(host)) if finding.level == "problem"]


@pytest.mark.parametrize("host", ["codex", "opencode", "pi"])
def test_nothing_is_left_in_an_empty_home(home, host):
    install(host=host)
    assert "no change is needed" in install(host=host).stdout
    assert problems(host) == []
    cli("uninstall", "--yes")
    assert [path for path in home.rglob("*") if path.is_file() or host in path.name] == []


@pytest.mark.parametrize("host", ["codex", "opencode", "pi"])
def test_nothing_is_written_without_consent(home, host):
    cli("install", "--host", host, status=1)
    assert "+    " in cli("install", "--host", host, "--dry-run").stdout
    assert contents(home) == {}


def test_codex_gets_its_own_provider_back_in_a_file_that_it_has_changed(home):
    path = write(home / ".codex/config.toml", CODEX)
    assert "experimental" in install(host="codex").stdout
    settings = tomllib.loads(path.read_text("utf-8"))
    assert settings["features"] == {"apps": False, "tui_extensions_statusline": True}
    assert settings["tui"]["status_line_provider"]["server"] in settings["mcp_servers"].keys() - {"docs"}
    install(host="codex")
    write(path, path.read_text("utf-8").replace("gpt-5.4", "gpt-6"))
    cli("uninstall", "--yes")
    assert path.read_text("utf-8") == CODEX.replace("gpt-5.4", "gpt-6")


def test_a_provider_chosen_since_stays_chosen_and_turned_on(home):
    path = home / ".codex/config.toml"
    install(host="codex")
    write(path, path.read_text("utf-8").replace('server = "statusline-theme"', 'server = "newer"'))
    assert "tui.status_line_provider is not" in problems("codex")[0]
    cli("uninstall", "--yes")
    assert tomllib.loads(path.read_text("utf-8")) == {
        "features": {"tui_extensions_statusline": True},
        "tui": {"status_line_provider": {"server": "newer", "tool": "statusline"}},
    }


def test_a_variable_that_the_user_passes_to_the_provider_survives_another_install(home):
    install(host="codex")
    path = home / ".codex/config.toml"
    write(path, path.read_text("utf-8").replace('"TZ"', '"TZ", "AWS_PROFILE"'))
    install(host="codex")
    assert "AWS_PROFILE" in path.read_text("utf-8")


@pytest.mark.parametrize(("version", "status"), [("0.173.9", 1), ("0.174.0-alpha.1", 0), ("0.0.0", 0), ("unknown", 0)])
def test_only_a_codex_that_is_known_to_be_too_old_is_refused(home, programs, version, status):
    programs.add_python("codex", f"print('codex-cli {version}')")
    done = install(host="codex", status=status)
    assert ("upgrade it to 0.174.0" in done.stderr) == bool(status)
    assert (home / ".codex/config.toml").exists() != bool(status)


@pytest.mark.parametrize("text", PLUGIN_LISTS)
def test_opencodes_other_plugins_and_comments_stay(home, text):
    path = write(home / ".config/opencode/tui.jsonc", text)
    write(home / ".config/opencode/plugins/other/tui.js", "// Another plugin.")
    before = contents(home)
    listed = read_settings(str(path)).items("plugin")
    install(host="opencode")
    assert read_settings(str(path)).items("plugin") == [*listed, LISTED]
    assert (path.parent / LISTED).is_file()
    # With this change, the backup cannot simply be put back.
    write(path, path.read_bytes().decode() + "// Later.\n")
    cli("uninstall", "--yes")
    assert contents(home) == before | {path: (text + "// Later.\n").encode()}


def test_opencode_follows_xdg_config_home(home, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "elsewhere"))
    (home / "elsewhere/opencode").mkdir(parents=True)
    assert "Installed in OpenCode" in cli("install", "--yes", env={"PATH": ""}).stdout
    assert (home / "elsewhere/opencode" / LISTED).is_file()


@needs_posix_files
def test_two_pi_folders_that_share_their_settings_each_lose_the_extension(home):
    shared = write(home / ".pi/agent/settings.json", "{} // Pi's own.")
    (home / "work").mkdir()
    (home / "work/settings.json").symlink_to(shared)
    install(host="pi")
    install(host="pi", env={"PI_CODING_AGENT_DIR": str(home / "work")})
    cli("uninstall", "--yes")
    assert list(home.rglob("*.js")) == []


@needs_posix_files
def test_the_users_files_in_a_linked_plugin_folder_stay(home):
    (home / "dotfiles").mkdir()
    (home / ".pi/agent/extensions").mkdir(parents=True)
    (home / ".pi/agent/extensions/statusline-theme").symlink_to(home / "dotfiles")
    install(host="pi")
    mine = write(home / "dotfiles/mine.txt", "Mine.")
    cli("uninstall", "--yes")
    assert list(contents(home)) == [mine]


def test_someone_elses_folder_of_our_name_is_left_alone(home):
    theirs = write(home / ".pi/agent/extensions/statusline-theme/index.js", "// Mine.")
    assert "did not write" in install(host="pi", status=1).stderr
    cli("uninstall", "--yes")
    assert theirs.read_text("utf-8") == "// Mine."


@pytest.mark.parametrize("host", ["codex", "opencode", "pi"])
def test_uninstall_needs_no_record(home, host):
    install(host=host)
    shutil.rmtree(home / ".local/state/statusline-theme/installs")
    install(host="claude")
    cli("uninstall", "--yes", "--host", "claude")
    assert problems(host) == []
    cli("uninstall", "--yes")
    assert [path for path, data in contents(home).items() if b"statusline-theme" in data] == []


@pytest.mark.parametrize(
    ("host", "name", "old", "new", "cause"),
    [
        ("codex", ".codex/config.toml", "statusline = true", "statusline = false", "tui_extensions_statusline is not"),
        ("codex", ".codex/config.toml", "env_vars", "enabled = false\nenv_vars", "enabled is false"),
        ("opencode", ".config/opencode/tui.jsonc", "tui.js", "other.js", "does not list"),
        ("pi", ".pi/agent/extensions/statusline-theme/command.js", '"-I"', '"--no-such"', "does not run"),
    ],
)
def test_doctor_says_why_the_line_is_blank(home, host, name, old, new, cause):
    install(host=host)
    write(home / name, (home / name).read_text("utf-8").replace(old, new))
    (problem,) = problems(host)
    assert cause in problem


def test_doctor_misses_a_plugins_files(home):
    install(host="opencode")
    folder = home / ".config/opencode/plugins/statusline-theme"
    (folder / "facts.js").unlink()
    assert problems("opencode") == [f"{folder / 'facts.js'} is missing"]
    shutil.rmtree(folder)
    assert "its files are gone" in problems("opencode")[0]


def test_the_mod_replaces_our_setting_only_when_it_is_asked_for(home, programs):
    theirs = {"type": "command", "command": "my-rows"}
    path = write(home / ".claude/settings.json", {"subagentStatusLine": theirs})
    mod = home / ".claude/skills/statusline-theme-subagents"
    before = contents(home)

    def entry():
        return json.loads(path.read_bytes())["subagentStatusLine"]

    programs.add_python("claude", "print('2.1.357 (Claude Code)')")
    install("--subagents")
    programs.add_python("claude", "print('2.1.358 (Claude Code)')")
    install()
    assert "--surface subagents" in entry()["command"] and not mod.exists()
    assert "--subagents`" in cli("doctor", "--host", "claude").stdout

    install("--subagents")
    install()
    assert entry() == theirs
    command = plugin_files.installed_command(hosts.named("claude"), path)
    payload = sample("claude", columns=40, tasks=[{"id": "a", "agentType": "Explore", "cost": {"usd": 0.5}}])
    assert "Explore" in json.loads(cli(command=command, stdin=payload).stdout)["content"]
    assert "0.5" in cli("inspect", stdin=payload).stdout

    write(mod / ".claude-plugin/types/index.d.ts", "// The host writes this.")
    cli("uninstall", "--yes")
    assert contents(home) == before and not mod.parent.exists()
