"""Says in which way a host's calls are answered, and why if that is a slow one."""

from statusline_theme.hosts.base import Host
from statusline_theme.install import launcher, launcher_files
from statusline_theme.serve.request import Route
from statusline_theme.serve.starting import TURNED_OFF, last_obstacle
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.cache import load_config


def route_finding(environment: Environment, host: Host, command: str, route: Route, install: str) -> Finding:
    """Return a finding on the route by which the host's last call was answered.

    `install` is the command line that installs for this host.
    """
    if route == "one-off":
        return _one_off_finding(environment, command, install)
    if route == "pipe":
        return Finding("ok", "a resident that the host has started answers its calls")
    if route == "shell":
        return Finding("ok", "a resident answers its calls, through the shell client")
    text = "a resident answers its calls, through the Python client"
    state = launcher.state_folder_of(command, environment.home)
    if not launcher.uses_shell_client(host) or not state:
        return Finding("ok", text)
    if launcher_files.SHELL_CLIENT_NAME not in command:
        return Finding("note", f"{text}, since an earlier version wrote the command", f"run `{install}` to cost less")
    if not launcher_files.has_shell_client(state):
        return Finding("note", f"{text}, since the shell client did not pass its trial on this machine")
    if not launcher.is_unedited(command):
        return Finding("note", f"{text}, which is needed if the command sets variables or runs other programs first")
    return Finding("ok", f"{text}, which carries a session's first call, and those from a script")


def _one_off_finding(environment: Environment, command: str, install: str) -> Finding:
    """Return a note that says why no resident answers the host's calls."""
    text = "each call starts Python and loads the engine"
    if not launcher.is_installed_command(command):
        return Finding("note", f"{text}, since the command was written by hand", f"run `{install}`")
    if not load_config(environment)["resident"]:
        return Finding("note", f"{text}, since {TURNED_OFF}")
    return Finding("note", f"{text}: {last_obstacle(environment) or 'no resident has answered yet'}")
