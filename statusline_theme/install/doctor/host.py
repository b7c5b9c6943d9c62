"""Checks one host: whether it has our command, whether that runs, what blocks it, and its last call."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from statusline_theme.engine import payload_fields
from statusline_theme.errors import UserError
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.hosts.piped import PipedHost
from statusline_theme.hosts.settings import read_settings
from statusline_theme.install import interval, launcher, launcher_files
from statusline_theme.install.doctor.config import theme_findings
from statusline_theme.install.doctor.payload import payload_findings
from statusline_theme.install.doctor.piped import plugin_findings, setup_findings
from statusline_theme.install.doctor.route import route_finding
from statusline_theme.install.host_version import older_version
from statusline_theme.install.interval_change import IntervalChange
from statusline_theme.install.launcher import command_in
from statusline_theme.install.obstacles import find_obstacles
from statusline_theme.install.record import Record
from statusline_theme.install.settings_files import current_file, holds_our_command, piped_command, variable_prefix
from statusline_theme.install.trial import try_command
from statusline_theme.serve import plugin_files, records
from statusline_theme.sources.base import Finding
from statusline_theme.sources.last_payloads import last_payload_file
from statusline_theme.system import files
from statusline_theme.system.environment import Environment
from statusline_theme.template.filters.numbers import format_duration
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.profiles import possible_profiles
from statusline_theme.theme.config.settings import Settings

_SLOW_SECONDS = 0.3


def host_findings(environment: Environment, host: Host, general: Settings) -> Iterator[Finding]:
    """Yield the findings on the settings file that a host uses in this environment, and on its calls.

    `general` is our settings without any `[host.NAME]`, whose theme is already checked.
    """
    path = host.settings_file(environment)
    install = f"{variable_prefix(environment, host)}statusline-theme install --host {host.name}"
    try:
        settings = read_settings(path, host.allows_comments)
    except UserError as error:
        yield Finding("problem", str(error), "correct the file")
        return
    if isinstance(host, PipedHost):
        yield from _piped_findings(environment, host, settings, general, install)
        return
    commands = {surface: command_in(settings.get(".".join(slot.key))) for surface, slot in host.slots.items()}
    command = commands["line"]
    if not command or not launcher.calls_us(command):
        yield Finding("note", "another status line is set" if command else "not installed", f"run `{install}`")
        return
    surfaces = [surface for surface, found in commands.items() if launcher.calls_us(found)]
    has_mod = plugin_files.installed_command(host, Path(path)) is not None
    if has_mod and "subagents" not in surfaces:
        surfaces.append("subagents")
    yield Finding("ok", f"installed in {path} ({', '.join(surfaces)})")
    yield from plugin_findings(host, Path(path), install)
    if "subagents" in surfaces and not has_mod and not older_version(environment, host, host.plugin_since):
        text = "the subagents' rows use a setting that the host is going to drop"
        yield Finding("note", text, f"run `{install} --subagents`")
    if not launcher.is_installed_command(command):
        yield Finding("note", "the command was written by hand, and starts more slowly", f"run `{install}`")
    yield from _launcher_findings(environment, host, command, install)
    yield from _trial_findings(environment, host, command, install)
    yield from find_obstacles(environment, host, settings, os.getcwd(), install)
    for note in host.notes(os.getcwd(), environment):
        yield Finding("note", note)
    yield from _other_theme_findings(environment, host, general)
    if interval.depends_on_theme(host):
        yield from _interval_findings(environment, host, install)
    yield from _last_call_findings(environment, host, command, install)


def _piped_findings(
    environment: Environment, host: PipedHost, settings: Payload, general: Settings, install: str
) -> Iterator[Finding]:
    """Yield the findings on a host that keeps the resident as its child."""
    path = current_file(environment, host)
    if not holds_our_command(host, path):
        yield Finding("note", "not installed", f"run `{install}`")
        return
    command = piped_command(host, path, settings)
    if not command:
        yield Finding("problem", f"{path} names our plugin, but its files are gone", f"run `{install}` again")
        return
    yield Finding("ok", f"installed in {plugin_files.folder_beside(host, path) or path}")
    yield from setup_findings(environment, host, settings, install)
    yield from _launcher_findings(environment, host, shlex.join(Path(word).as_posix() for word in command), install)
    yield from _trial_findings(environment, host, command, install)
    yield from find_obstacles(environment, host, settings, os.getcwd(), install)
    yield from _other_theme_findings(environment, host, general)
    yield from _last_call_findings(environment, host, shlex.join(command), install)


def _other_theme_findings(environment: Environment, host: Host, general: Settings) -> Iterator[Finding]:
    """Yield each `[[profile]]` that may apply on this host, and the findings on any theme but the general one."""
    fields = payload_fields(environment, host, Payload({}), 0)
    for profile in possible_profiles(environment, general.config["profiles"], fields):
        own = Settings(environment, general.config, host.name, {}, profile)
        if profile:
            yield Finding("ok", f"where `{profile['written']}`, the profile at config.toml:{profile['line']} applies")
        if (own.theme, own.appearance) != (general.theme, general.appearance):
            yield from theme_findings(own.theme, compile_theme(environment, own.theme, own.appearance))


def _launcher_findings(environment: Environment, host: Host, command: str, install: str) -> Iterator[Finding]:
    """Yield a problem if the command runs another copy of the package, or chains a line that this home lacks."""
    state = launcher.state_folder_of(command, environment.home)
    if state:
        program = launcher.words_of(command, environment.home)[0]
        other = launcher_files.other_copy(state, program)
        if other:
            text = f"it runs another copy of statusline-theme, in {other}"
            yield Finding("problem", text, f"run `{install}` to switch")
    chain_file = launcher.chain_file_of(command, environment.home)
    entry_in_command = launcher.earlier_entry_of(command)
    if chain_file and entry_in_command:
        record = Record.find(environment, host, current_file(environment, host), command)
        recorded_entry = record.previous.get("line", entry_in_command)
        if not chain_file.exists() or command_in(recorded_entry) != command_in(entry_in_command):
            yield Finding("problem", "the chained status line is not set up in this home", f"run `{install}`")


def _trial_findings(environment: Environment, host: Host, command: str | list[str], install: str) -> Iterator[Finding]:
    """Run the installed command, and yield whether it works and how long it takes."""
    try:
        # The first run may have to compile the theme.
        seconds = min(try_command(environment, host, command)[1] for _ in range(2))
    except UserError as error:
        yield Finding("problem", f"the command does not run: {error}", f"run `{install}` again")
        return
    if host.time_limit and seconds > host.time_limit:
        text = f"the command takes {seconds * 1000:.0f} ms, past the host's limit"
        yield Finding("problem", text, "check that the cache folder is writable and on a local disk")
    else:
        yield Finding("note" if seconds > _SLOW_SECONDS else "ok", f"the command runs, in {seconds * 1000:.0f} ms")


def _interval_findings(environment: Environment, host: Host, install: str) -> Iterator[Finding]:
    """Yield a note if the host's refresh interval does not suit the theme."""
    name = host.slots["line"].interval
    path = current_file(environment, host)
    try:
        change = IntervalChange(environment, host, path)
    except (OSError, UserError) as error:
        yield Finding("note", str(error))
        return
    reason = interval.reason_for(change.seconds)
    if change.needed:
        yield Finding("note", f"{path}: {name} should be {change.seconds}, as {reason}", f"run `{install}`")
    elif change.is_too_slow():
        state = "is not set" if change.present_interval() is None else "is your own, and too slow"
        yield Finding("note", f"{path}: {name} {state}: {reason}", f"set it to {change.seconds}")


def _last_call_findings(environment: Environment, host: Host, command: str, install: str) -> Iterator[Finding]:
    """Yield what the host's last call shows: its age, width, colours, payload and route, and any chained error."""
    stamp = files.stamp(last_payload_file(environment, host.name))
    if stamp is None:
        yield Finding("note", "it has not called yet, so its width and colour depth are unknown", "start or restart it")
        return
    display = records.last_display(environment, host.name)
    called_at = stamp[0] / 1e9
    age = format_duration(max(environment.clock() - called_at, 0))
    if display and display.get("profile") != host.profile_folder(environment):
        yield Finding("note", f"its last call, {age} ago, came from another profile")
        return
    yield Finding("ok", f"last called {age} ago")
    cells = display["width"] if display else None
    color = display["color"] if display else "unknown"
    width = f"{cells} usable cells" if cells else "unknown, so nothing is dropped"
    if not cells and host.aligns_rows:
        width = "unknown, as when its terminals differ in width, so the host aligns and cuts the rows"
    yield Finding("ok" if cells else "note", f"width: {width}; colour depth: {color}")
    yield from payload_findings(environment, host)
    if not display:
        return
    route = display["route"]
    if route:
        yield route_finding(environment, host, command, route, install)
    error = display["chain_error"]
    if error:
        yield Finding("problem", f"the chained status line: {error}", "repair it, or run `install --no-chain`")
