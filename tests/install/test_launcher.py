"""The installed command, when the copy that installed it is removed, rebuilt or replaced."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import jinja2
import pytest
from helpers import ROOT, WINDOWS, cli, eventually, needs_sh, run_installed, user_theme, write
from helpers.residents import end_residents

from statusline_theme.install.launcher_fallback import NOTICE


class Venv:
    """A virtual environment with a copy of the package of its own."""

    def __init__(self, folder, python=None):
        self.folder, self.python = folder, folder / ("Scripts/python.exe" if WINDOWS else "bin/python")
        if python:
            subprocess.run([python, "-m", "venv", "--without-pip", folder], check=True)
        else:
            venv.create(folder, symlinks=not WINDOWS)
        self.packages = next(folder.rglob("site-packages"))
        shutil.copytree(ROOT / "statusline_theme", self.packages / "statusline_theme")
        shutil.copytree(ROOT / "themes", self.packages / "themes")
        shutil.copytree(Path(jinja2.__file__).parent, self.packages / "jinja2")
        write(self.packages / "dependencies.pth", str(Path(jinja2.__file__).parents[1]))

    def run(self, *words, **options):
        return cli(*words, command=[self.python, "-m", "statusline_theme"], **options)


@pytest.fixture
def first_copy(tmp_path, home):
    write(home / ".claude/settings.json", {"statusLine": {"type": "command", "command": "echo theirs"}})
    made = Venv(tmp_path / "environment")
    made.run("install", "--host", "claude", "--host", "kimi", "--chain", "--subagents", "--yes")
    return made


def rows(host="claude", *words):
    return run_installed(host, "--color=none", *words, stdin={}).stdout.splitlines()


@pytest.mark.parametrize("host", ["claude", "kimi"])
def test_a_cold_render_finds_the_dependencies(first_copy, host):
    user_theme("default", "[line.1]\nleft = ['{{ 6 * 7 }}']")
    eventually(lambda: rows(host)[0] == "42")


@pytest.mark.parametrize("part", ["", "package", "sources"])
def test_a_removed_copy_leaves_a_notice_and_the_chained_line(first_copy, part):
    package = first_copy.packages / "statusline_theme"
    if part == "sources":
        for path in package.rglob("*.py"):
            path.unlink()
    else:
        shutil.rmtree(package if part else first_copy.folder)
    assert rows() == [NOTICE, "theirs"]
    assert rows("kimi") == [NOTICE]
    assert rows("claude", "--surface", "subagents") == []
    assert "package not found" in cli("doctor", "--host", "claude", status=1).stdout


def test_a_checkout_whose_environment_is_removed(tmp_path):
    made = Venv(tmp_path / "environment")
    made.run("install", "--host", "claude", "--yes", cwd=ROOT)
    assert rows() == ["claude"]
    shutil.rmtree(made.folder)
    end_residents()  # One that is running has all that it needs.
    assert rows() == [NOTICE]


def test_a_copy_that_is_installed_deep_down(tmp_path):
    made = Venv(tmp_path / ("deep" * (10 if WINDOWS else 50)))
    made.run("install", "--host", "claude", "--yes")
    assert rows() == ["claude"]


def other_python():
    for minor in set(range(11, 20)) - {sys.version_info.minor}:
        found = shutil.which(f"python3.{minor}")
        if found and subprocess.run([found, "-V"], capture_output=True).returncode == 0:
            return found
    return pytest.skip("no second Python is installed")


def test_an_environment_rebuilt_on_another_python(first_copy):
    python = other_python()
    shutil.rmtree(first_copy.folder)
    Venv(first_copy.folder, python)
    for _ in range(2):
        eventually(lambda: rows() == ["claude", "theirs"])


def test_installing_from_another_copy_switches_to_it(tmp_path, first_copy):
    newer = Venv(tmp_path / "newer")
    command = newer.packages / "statusline_theme/serve/call.py"
    write(
        command,
        command.read_text("utf-8") + "\n\ndef answer_call(*_, **__):\n    return Answer(b'newer')\n",
    )
    assert "Everything looks right" in first_copy.run("doctor", "--host", "claude").stdout
    report = newer.run("doctor", "--host", "claude", status=1).stdout
    assert f"another copy of statusline-theme, in {first_copy.packages}" in report
    assert "fix: run `statusline-theme install --host claude`" in report
    newer.run("install", "--host", "claude", "--yes")
    assert rows() == rows("kimi") == ["newer"]
    assert "another copy" not in newer.run("doctor", "--host", "claude").stdout


def test_a_failed_trial_leaves_the_working_launcher(tmp_path, home, first_copy):
    broken = Venv(tmp_path / "broken")
    command = broken.packages / "statusline_theme/serve/call.py"
    write(command, command.read_text("utf-8") + "\n\ndef answer_call(*_, **__):\n    raise SystemExit(3)\n")
    errors = broken.run("install", "--host", "copilot", "--host", "qwen", "--yes", status=1).stderr
    assert "Copilot CLI: " in errors
    assert "Qwen Code: " in errors
    assert not list(home.rglob("copilot-*"))
    assert rows()[0] == "claude"


@needs_sh
@pytest.mark.parametrize("linked", [False, True], ids=["synced", "linked"])
@pytest.mark.parametrize("leaver", [0, 1])
def test_two_homes_share_one_settings_file(tmp_path, monkeypatch, linked, leaver):
    original = {"statusLine": {"type": "command", "command": 'echo "it\'s $USER_NAME"'}}
    homes = [tmp_path / "one", tmp_path / "the other"]
    paths = [write(home / ".claude/settings.json", original) for home in homes]
    if linked:
        paths[1].unlink()
        paths[1].symlink_to(paths[0])
    monkeypatch.setenv("USER_NAME", "me")

    def enter(number):
        """The other home is on another machine, unless the file is linked."""
        monkeypatch.setenv("HOME", str(homes[number]))
        if not linked:
            away = homes[1 - number].with_suffix(".away")
            if homes[number].with_suffix(".away").exists():
                homes[number].with_suffix(".away").rename(homes[number])
            if not away.exists():
                paths[number].write_bytes(paths[1 - number].read_bytes())
                homes[1 - number].rename(away)

    enter(0)
    Venv(tmp_path / "environment").run("install", "--host", "claude", "--chain", "--yes")
    shared = paths[0].read_bytes()
    enter(1)
    assert "not set up in this home" in cli("doctor", "--host", "claude", status=1).stdout
    cli("install", "--host", "claude", "--yes")
    assert paths[1].read_bytes() == shared
    for number in (0, 1):
        enter(number)
        eventually(lambda: rows() == ["claude", "it's me"])
    for number in (leaver, 1 - leaver):
        enter(number)
        cli("uninstall", "--yes")
        assert json.loads(paths[number].read_bytes()) == original
        assert not (homes[number] / ".local/state/statusline-theme").exists()


@needs_sh
def test_a_home_that_never_installed_can_put_the_earlier_line_back(tmp_path, home):
    original = {"ui": {"statusLine": {"type": "command", "command": "theirs"}}}
    settings = write(home / ".qwen/settings.json", original)
    cli("install", "--host", "qwen", "--yes")
    copy = write(tmp_path / "other/.qwen/settings.json", settings.read_bytes())
    cli("uninstall", "--yes", env={"HOME": str(tmp_path / "other")})
    assert json.loads(copy.read_bytes()) == original
