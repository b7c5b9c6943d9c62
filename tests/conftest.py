import ctypes
import gc
import os
import tempfile
import time

import pytest
from helpers import WINDOWS, Programs, Repository, bundled_toml, forked, home_variables
from helpers.residents import RUNTIME_VARIABLE, StandInHost, end_residents
from helpers.sessions import Processes
from hypothesis import HealthCheck, settings

from statusline_theme.system.environment import Environment

# Seeded, so that a run is repeatable. `--hypothesis-profile fuzz` searches longer and at random.
_COMMON = {"database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, max_examples=200, **_COMMON)
settings.register_profile("fuzz", derandomize=False, max_examples=3000, **_COMMON)
settings.load_profile("seeded")

bundled_toml.parse_each_file_once()

_INHERITED = ("CLAUDE", "COPILOT", "XDG", "QWEN", "CURSOR", "GROK", "KIMI", "CODEX", "OPENCODE", "PI_")
_INHERITED += ("GIT_", "GH_", "JJ_", "HG", "TMUX")
_TERMINAL = ("COLUMNS", "LINES", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "APPDATA", "LOCALAPPDATA")
# These say where a notification goes, and none may reach the real desktop.
_TERMINAL += ("DBUS_SESSION_BUS_ADDRESS", "SSH_CONNECTION", "TERM_PROGRAM", "LC_TERMINAL", "STY", "ZELLIJ")
# With either of these, Typer colours its help and errors even in a pipe.
_TERMINAL += ("GITHUB_ACTIONS", "PY_COLORS")


def pytest_collection_finish():
    """Spare the garbage collector from going through pytest's modules and the collected tests again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionfinish():
    forked.stop()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home of its own, which is also its working folder."""
    folder = tmp_path.resolve() / "home"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(_INHERITED) or name in _TERMINAL or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    for name, value in home_variables(folder).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("TZ", "UTC0")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.chdir(folder)
    (ctypes.cdll.ucrtbase._tzset if WINDOWS else time.tzset)()
    # The path of a resident's socket must be short.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as runtime_folder:
        monkeypatch.setenv(RUNTIME_VARIABLE, os.path.realpath(runtime_folder))
        yield folder
        monkeypatch.setenv(RUNTIME_VARIABLE, os.path.realpath(runtime_folder))
        end_residents()


@pytest.fixture
def environment(home):
    """It holds the variables as they are now: after a test sets one, or asks for `programs`, it needs a new one."""
    return Environment()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Stand-in programs, first on PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return Programs(folder)


@pytest.fixture
def repo(home):
    return Repository.created(home / "repo")


@pytest.fixture
def processes():
    yield (started := Processes())
    started.end()


@pytest.fixture
def stand_in_host(home):
    yield (host := StandInHost())
    host.end()
