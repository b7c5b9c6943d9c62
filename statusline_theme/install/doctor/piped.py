"""Checks what a host without a status line command needs in order to run us: its version, its keys and our plugin."""

import json
from collections.abc import Iterator
from pathlib import Path

from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.install.host_version import older_version
from statusline_theme.install.settings_files import current_file
from statusline_theme.serve import plugin_files
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment


def setup_findings(environment: Environment, host: PipedHost, settings: Payload, install: str) -> Iterator[Finding]:
    """Yield a problem for each thing that keeps the host from starting the installed command."""
    path = current_file(environment, host)
    again = f"run `{install}` again"
    if version := older_version(environment, host, host.oldest_version):
        yield Finding("problem", f"version {version} cannot show the line", f"upgrade {host.title}")
    for key, value in host.shared_settings.items():
        name = ".".join(key)
        if settings.get(name) != value:
            yield Finding("problem", f"{path}: {name} is not {json.dumps(value)}", again)
    if host.plugin_listing:
        name, plugin = host.plugin_listing
        if plugin not in settings.items(name):
            yield Finding("problem", f"{path}: {name} does not list {plugin}, which version 1 needs", again)
    yield from plugin_findings(host, path, install)
    for note in host.notes(environment.folder, environment):
        yield Finding("note", note)


def plugin_findings(host: Host, settings_file: Path, install: str) -> Iterator[Finding]:
    """Yield a finding if files of the host's installed plugin are missing or are not this version's."""
    folder = plugin_files.folder_beside(host, settings_file)
    command = plugin_files.installed_command(host, settings_file)
    if not folder or not command:
        return
    outdated = plugin_files.outdated(host, folder, command)
    missing = [path for path in outdated if not path.exists()]
    if missing:
        yield Finding("problem", f"{missing[0]} is missing", f"run `{install}` again")
    elif outdated:
        yield Finding("note", f"the plugin in {folder} is not this version's", f"run `{install}` again")
