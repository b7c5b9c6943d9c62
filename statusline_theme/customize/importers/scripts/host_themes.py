"""Finds the themes that show a kept script, and chooses such a theme for the right hosts."""

from statusline_theme import hosts
from statusline_theme.customize.edit_session import EditSession
from statusline_theme.customize.importers.scripts.search import Script, kept
from statusline_theme.customize.importers.search import run_by_hosts as tools_run_by
from statusline_theme.hosts.base import Host
from statusline_theme.preview.access import access_of
from statusline_theme.system.environment import Environment
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.model import Choices
from statusline_theme.theme.config.settings import load_settings
from statusline_theme.theme.library import THEMES


def session_choosing_for(environment: Environment, script: Script, theme: str) -> EditSession:
    """Return a session that gives the theme to all hosts, or only to the script's if others have lines of their own."""
    has_host_section = any("theme" in _choices_for(environment, host) for host in script.hosts)
    is_for_all = not has_host_section and _hosts_with_other_lines(environment, script) <= set(script.hosts)
    first, *others = script.hosts
    session = EditSession(environment, None if is_for_all else first.name)
    session.choose({"theme": theme, "palette": None, "look": None})
    if not is_for_all:
        for host in others:
            session.config.set(("host", host.name, "theme"), theme)
    return session


def _choices_for(environment: Environment, host: Host) -> Choices:
    """Return the choices that the config makes in this host's `[host.NAME]`."""
    section = load_settings(environment).config["hosts"].get(host.name)
    return section["choices"] if section else {}


def _hosts_with_other_lines(environment: Environment, script: Script) -> set[Host]:
    """Return the hosts for which another script is kept, or that run or ran a tool that we can import."""
    found = {config.host for config in tools_run_by(environment, hosts.every()) if config.host}
    for other in kept(environment).values():
        if other.line != script.line:
            found.update(other.hosts)
    return found


def _scripts_in(environment: Environment, theme: str) -> list[Script]:
    """Return the kept scripts whose rows a theme shows."""
    compiled = compile_theme(environment, theme, {}).valid_theme
    fields = access_of(compiled, load_settings(environment)).fields if compiled else set()
    return [script for name, script in kept(environment).items() if f"command.{name}" in fields]


def lines_run_on(environment: Environment, host: Host) -> list[str]:
    """Return the command line of each kept script that the host's theme runs there."""
    theme = load_settings(environment, host.name).theme
    return [script.line for script in _scripts_in(environment, theme) if host in script.hosts]


def is_in_use(environment: Environment, script: Script) -> bool:
    """Whether the theme of each of the script's hosts runs the script."""
    return all(script.line in lines_run_on(environment, host) for host in script.hosts)


def theme_keeping(environment: Environment, script: Script) -> str | None:
    """Return the name of a theme of the user's that shows the script, or None. One that its host uses comes first."""
    in_use = load_settings(environment, script.hosts[0].name).theme
    for name in sorted(THEMES.user_names(environment), key=lambda name: name != in_use):
        if any(other.line == script.line for other in _scripts_in(environment, name)):
            return name
    return None
