"""Decides whether a host gets a resident, and starts it.

Kimi Code kills a call after 300 ms, so the resident leaves the call's process group before it loads the engine.
"""

import os
from pathlib import Path

import psutil

from statusline_theme.serve import client
from statusline_theme.serve.listener import Listener
from statusline_theme.serve.request import TRIAL_VARIABLE
from statusline_theme.system import background, derived, files, package, processes
from statusline_theme.system.environment import Environment, Process
from statusline_theme.system.store import digest
from statusline_theme.theme.config import cache_key

TURNED_OFF = "the config has `resident = false`"

_OBSTACLE_KEY = ("obstacle",)
# A parent that has the command line of another one this soon may be a wrapper, which is started anew for each call.
_WRAPPER_SECONDS = 120
_REMEMBERED_PARENTS = 16


class _NoResidentError(Exception):
    """The message says why this call gets no resident."""


def ensure_resident(launcher: str, words: list[str]) -> int | None:
    """Start a resident for the host that is calling, unless it has one. Return the host's process id if it now does."""
    environment = Environment()
    is_trial = bool(environment.variable(TRIAL_VARIABLE))
    if os.isatty(1) or "--last" in words or ("--read-only" in words and not is_trial):
        return None
    try:
        host_id = _start(environment, launcher, is_trial)
    except (_NoResidentError, OSError, psutil.Error) as error:
        _note_obstacle(environment, str(error))
        return None
    return host_id


def last_obstacle(environment: Environment) -> str | None:
    """Return why the last call that got no resident got none."""
    obstacle: str | None = environment.cache.load(_OBSTACLE_KEY)
    return obstacle


def _note_obstacle(environment: Environment, obstacle: str) -> None:
    """Store why this call got no resident, unless that reason is stored already."""
    if last_obstacle(environment) != obstacle:
        environment.cache.save(_OBSTACLE_KEY, obstacle)


def _start(environment: Environment, launcher: str, is_trial: bool) -> int:
    """Start the resident unless it runs already, and return its host's id. Raises _NoResidentError."""
    # A config that has changed is not compiled here. The resident then ends after one call if it is turned off.
    config = derived.recall(environment, cache_key(environment))
    if config and not config["resident"] and not is_trial:
        raise _NoResidentError(TURNED_OFF)
    host = processes.caller(environment)
    if not host:
        raise _NoResidentError("the host's process cannot be seen from here, as in a container")
    host_id = host[1]
    if not is_trial and _may_be_wrapper(environment, host):
        raise _NoResidentError("each call comes from a new process, such as a wrapper that is not a shell script")
    folder = Path(f"{client.folder_prefix(launcher)}{host_id}")
    if not folder.is_absolute():
        raise _NoResidentError(f"the temporary folder, {folder.parent}, is not an absolute path")
    try:
        listener = Listener(folder, host_id)
    except BlockingIOError:
        return host_id
    except OSError as error:
        raise _NoResidentError(f"{folder.parent} cannot be used: {error.strerror or error}") from None
    # These are taken before the engine is loaded, so that an upgrade meanwhile is noticed.
    stamps = package.code_stamps() | {launcher: files.stamp(launcher)}
    # Some hosts end all that stays in their terminal's session, so the resident stays only to keep a terminal.
    has_terminal = environment.terminal_columns() is not None
    arguments = (environment, listener, host, stamps)
    background.detach(_reside, arguments, keep_terminal=has_terminal, keep_open=listener.descriptors())
    listener.close()
    return host_id


def _may_be_wrapper(environment: Environment, parent: Process) -> bool:
    """Whether this is the parent's first call, and another process with its command line has called just before.

    A real host that is started twice in a short time gets its resident at its second call.
    """
    key = ("parents", digest(psutil.Process(parent[1]).cmdline()))
    called_at, earlier = environment.cache.load(key) or (0, [])
    if parent in earlier:
        return False
    now = environment.clock()
    environment.cache.save(key, (now, [*earlier, parent][-_REMEMBERED_PARENTS:]))
    return bool(abs(now - called_at) < _WRAPPER_SECONDS)


def _reside(environment: Environment, listener: Listener, host: Process, stamps: files.Stamps) -> None:
    """Load the engine and answer calls. This is all that the resident's process does."""
    try:
        listener.open()
        from statusline_theme.serve.resident import Resident

        Resident(listener, host, stamps).run()
    except Exception as error:
        _note_obstacle(environment, f"the resident failed: {error!r}")
    finally:
        listener.remove()
