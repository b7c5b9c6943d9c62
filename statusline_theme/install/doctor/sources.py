"""Checks the sources in the working folder, the alerts' programs, and the grants that the theme lacks."""

import os
from collections.abc import Iterator

from statusline_theme import sources
from statusline_theme.engine import Patience, Request, render
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.preview.grants import fields_read, findings_in_use
from statusline_theme.serve import alerts
from statusline_theme.sources.base import Finding, Query
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.model import Theme


def source_findings(environment: Environment, settings: Settings, chosen: list[Host]) -> Iterator[Finding]:
    theme = load_theme(environment, settings.theme, settings.appearance)["theme"]
    yield from sorted(_diagnoses(environment, theme, chosen), key=lambda finding: finding.level != "problem")
    for alert in settings.config["alerts"]:
        program = alert["run"][0]
        found = environment.find_program(program)
        if error := alerts.last_error(environment, alert["run"]) if found else f"{program} is not on PATH":
            yield Finding("problem", f"alert: {error}", "correct its `run` in the config")
    if compiled := compile_theme(environment, settings.theme, settings.appearance).sound:
        # What a stock segment adds where it is granted is not something that the theme lacks.
        uses = fields_read(findings_in_use(compiled), settings)
        lacking = {use.what: use.grant for use in uses if use.grant and use.source.file is not compiled.lineage[0].file}
        for field, grant in sorted(lacking.items()):
            yield Finding("note", f"the theme reads {field}, which is not granted", f"in the config: {grant}")


def _diagnoses(environment: Environment, theme: Theme, chosen: list[Host]) -> Iterator[Finding]:
    """Each source speaks for itself, after a render for a host that it serves."""
    in_use = {name for layout in theme["surfaces"].values() for name in layout["sources"]}
    served = {host: [name for name in sources.NAMES if sources.named(name).serves(host.name)] for host in chosen}
    done: set[str] = set()
    # Each render runs the programs again, so the host with the most sources goes first. Usually it has them all.
    for host in sorted(chosen, key=lambda host: -len(served[host])):
        if names := [name for name in served[host] if name not in done]:
            done.update(names)
            query = _gather_everything(environment, theme, host)
            for name in names:
                if name in query.failures:
                    yield Finding("problem", f"{name}: {query.failures[name]}", "report this as a bug")
                else:
                    yield from sources.named(name).diagnose(query, name in in_use)


def _gather_everything(environment: Environment, theme: Theme, host: Host) -> Query:
    payload = Payload({"cwd": os.getcwd()})
    request = Request(payload, host=host, width=0, theme=theme, also_read=FIELDS, patience=Patience(sources=None))
    return render(request, environment).query
