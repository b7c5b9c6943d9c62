"""Files that version 0.1.0 wrote, kept in fixtures/format-1 with @NAME@ for what belongs to one machine."""

import hashlib
import json
import sys
from pathlib import Path

import pytest
from helpers import NOW, ROOT, cli, eventually, installed_command, render, run_installed, sample, write

from statusline_theme import hosts
from statusline_theme.system.environment import Environment

FIXTURES = ROOT / "tests/fixtures/format-1"
MINE = "Opus 4.6 high · orbit · ████░░░░░░ 42% 84k/200k · 41m in, at 14:00"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def filled(name, **values):
    text = (FIXTURES / name).read_text(encoding="utf-8")
    for key, value in ({"HOME": Path.home(), "PYTHON": Path(sys.executable), "FOLDER": ROOT} | values).items():
        text = text.replace(f"@{key}@", value.as_posix() if isinstance(value, Path) else value)
    return text


@pytest.fixture(autouse=True)
def old_config(home):
    for name in ("config.toml", "themes/mine.toml", "palettes/ember.toml"):
        write(home / ".config/statusline-theme" / name, filled(f"config/{name}"))


def old_install(home, host="claude"):
    """For another host, the same files under its name."""
    settings = Path(hosts.named(host).usual_settings_file(Environment()))
    values = {"ID": sha256(str(settings))[:8]}

    def text(name):
        written = filled(f"install/{name}", **values)
        return (
            written.replace(".claude/settings.json", settings.relative_to(home).as_posix())
            .replace('"claude"', f'"{host}"')
            .replace("host claude", f"host {host}")
            .replace("installs/claude", f"installs/{host}")
        )

    values["DIGEST"] = sha256(text("settings.json"))
    state = home / ".local/state/statusline-theme"
    write(state / "statusline-theme.py", filled("install/launcher.txt"))
    for name in ("record.json", "backup-001.json", "chain.txt"):
        write(state / f"installs/{host}-{values['ID']}" / name, text(name)).chmod(0o600)
    return write(settings, text("settings.json"))


def rows():
    return run_installed("claude", "--color=none", f"--now={NOW}", stdin=sample("claude")).stdout.splitlines()


def test_the_theme_palette_and_config_render():
    assert render(sample("claude")) == MINE
    assert "255;122;24" in cli("render", "--color=truecolor", stdin=sample("claude")).stdout
    cli("check")


def test_the_exported_theme_renders():
    first, second = render(sample("claude"), "--theme", FIXTURES / "exported.toml", "--width=100").split("\n")
    assert first.startswith("Opus 4.6 high · /home/user/code/orbit")
    assert second.startswith("━━━━━━━━──────────── 42% 84k/200k · 5h 34% ↻2h14m")


@pytest.mark.parametrize("again", [False, True])
def test_the_install_renders_chains_and_is_undone(home, again):
    settings = old_install(home)
    if again:
        before = installed_command()
        cli("install", "--host", "claude", "--yes")
        assert (installed_command() != before) or sys.platform == "win32"
    eventually(lambda: rows() == [MINE, "earlier"])
    assert "bundle" not in (home / ".local/state/statusline-theme/statusline-theme.py").read_text("utf-8")
    assert rows() == [MINE, "earlier"]
    assert "Everything looks right" in cli("doctor").stdout
    cli("uninstall", "--yes")
    assert settings.read_bytes() == filled("install/backup-001.json").encode()
    assert not (home / ".local/state/statusline-theme").exists()


def test_doctor_reads_the_last_call_of_an_unchained_host(home, environment):
    old_install(home)
    write(home / ".local/state/statusline-theme/last/claude.json", {})
    environment.state.save(("display", "claude"), {"width": 76, "color": "256"})
    assert "76 usable cells" in cli("doctor", "--host", "claude").stdout


def test_the_backup_serves_without_the_record(home):
    settings = old_install(home)
    next(home.rglob("record.json")).unlink()
    cli("uninstall", "--yes")
    assert json.loads(settings.read_bytes()) == json.loads(filled("install/backup-001.json"))


def test_cursor_is_uninstalled_from_the_folder_that_it_was_installed_in(home):
    settings = old_install(home, "cursor")
    cli("uninstall", "--yes", env={"XDG_CONFIG_HOME": str(home / ".config")})
    assert settings.read_bytes() == filled("install/backup-001.json").encode()
