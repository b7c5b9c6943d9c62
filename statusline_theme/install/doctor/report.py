"""Puts the sections of the report together."""

import os
from collections.abc import Iterator

from statusline_theme.hosts.base import Host
from statusline_theme.install.doctor.config import config_findings
from statusline_theme.install.doctor.host import host_findings
from statusline_theme.install.doctor.sources import source_findings
from statusline_theme.install.profiles import is_on_this_machine, other_profiles
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings


def examine(environment: Environment, chosen: list[Host]) -> Iterator[tuple[str, list[Finding]]]:
    """Each section's title and findings, as soon as it is done."""
    settings = load_settings(environment)
    yield "Config and theme", list(config_findings(environment, settings))
    yield f"Sources in {os.getcwd()}", list(source_findings(environment, settings, chosen))
    absent = []
    for host in chosen:
        profiles = [environment] * is_on_this_machine(environment, host) + other_profiles(environment, host)
        absent += [host] * (not profiles)
        for each in profiles:
            folder = host.profile_folder(each)
            yield host.title + (f" in {folder}" if folder else ""), list(host_findings(each, host, settings))
    if absent:
        yield "Other hosts", [Finding("note", f"not on this machine: {', '.join(host.title for host in absent)}")]
