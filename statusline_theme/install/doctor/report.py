"""Puts the sections of `doctor`'s report together."""

import os
from collections.abc import Iterator

from statusline_theme.hosts.base import Host
from statusline_theme.install.doctor.config import config_findings
from statusline_theme.install.doctor.host import host_findings
from statusline_theme.install.doctor.sources import source_findings
from statusline_theme.install.own_hosts import is_on_this_machine
from statusline_theme.install.settings_files import other_environments
from statusline_theme.sources.base import Finding
from statusline_theme.system.environment import Environment
from statusline_theme.theme.config.settings import load_settings


def examine(environment: Environment, chosen: list[Host]) -> Iterator[tuple[str, list[Finding]]]:
    """Run every check, and yield the title and findings of each section of the report as soon as it is done."""
    settings = load_settings(environment)
    yield "Config and theme", list(config_findings(environment, settings))
    yield f"Sources in {os.getcwd()}", list(source_findings(environment, settings, chosen))
    absent = []
    for host in chosen:
        # A host has a section for each of its config folders.
        environments = [environment] if is_on_this_machine(environment, host) else []
        environments += other_environments(environment, host)
        if not environments:
            absent.append(host)
        for each in environments:
            folder = host.profile_folder(each)
            title = f"{host.title} in {folder}" if folder else host.title
            yield title, list(host_findings(each, host, settings))
    if absent:
        yield "Other hosts", [Finding("note", f"not on this machine: {', '.join(host.title for host in absent)}")]
