"""Checks the sources in the working folder, the alerts' programs, and the grants that the theme lacks."""

import os
from collections.abc import Iterator

from statusline_theme import sources
from statusline_theme.engine import Patience, Request, render
from statusline_theme.hosts.base import Host
from statusline_theme.hosts.fields.payload import Payload
from statusline_theme.preview.grants import fields_read, findings_in_use
from statusline_theme.serve import alert_actions
from statusline_theme.sources.base import Finding, Query
from statusline_theme.sources.catalog import FIELDS
from statusline_theme.system.environment import Environment
from statusline_theme.theme.cache import load_theme
from statusline_theme.theme.compile import compile_theme
from statusline_theme.theme.config.run_words import first_command
from statusline_theme.theme.config.settings import Settings
from statusline_theme.theme.model import Theme


def source_findings(environment: Environment, settings: Settings, chosen: list[Host]) -> Iterator[Finding]:
    """Yield the findings on each source, problems first, and then on the alerts and on missing grants."""
    theme = load_theme(environment, settings.theme, settings.appearance)["theme"]
    yield from sorted(_diagnoses(environment, theme, chosen), key=lambda finding: finding.level != "problem")
    yield from _alert_findings(environment, settings)
    yield from _grant_findings(environment, settings)


def _alert_findings(environment: Environment, settings: Settings) -> Iterator[Finding]:
    """Yield a problem for each alert whose program is missing, or that failed when it last sounded."""
    for alert in settings.config["alerts"]:
        run = alert["run"] or []
        words = first_command(run, environment.home) if isinstance(run, str) else run
        is_missing = words and not environment.find_program(words[0])
        error = f"{words[0]} is not on PATH" if is_missing else alert_actions.last_error(environment, alert)
        if error:
            fix = "correct its `run` in the config" if run else "run `statusline-theme alert test` in that terminal"
            yield Finding("problem", f"alert: {error}", fix)


def _grant_findings(environment: Environment, settings: Settings) -> Iterator[Finding]:
    """Yield a note for each field that the theme reads and the config does not grant."""
    compiled = compile_theme(environment, settings.theme, settings.appearance).valid_theme
    if not compiled:
        return
    stock_file = compiled.lineage[0].file
    lacking = {}
    for use in fields_read(findings_in_use(compiled), settings):
        # What a stock segment adds where it is granted is not something that the theme lacks.
        if use.grant and use.source.file is not stock_file:
            lacking[use.what] = use.grant.allow_command
    for field, grant in sorted(lacking.items()):
        yield Finding("note", f"the theme reads {field}, which is not granted", f"run `{grant}`")


def _diagnoses(environment: Environment, theme: Theme, chosen: list[Host]) -> Iterator[Finding]:
    """Yield what each source says of itself, after a render for a host that it serves."""
    in_use = {name for layout in theme["surfaces"].values() for name in layout["sources"]}
    sources_of = {host: [name for name in sources.NAMES if sources.named(name).serves(host.name)] for host in chosen}
    done: set[str] = set()
    # Each render runs the programs again, so the host with the most sources goes first. Usually it has them all.
    for host in sorted(chosen, key=lambda host: -len(sources_of[host])):
        names = [name for name in sources_of[host] if name not in done]
        if not names:
            continue
        done.update(names)
        query = _gather_everything(environment, theme, host)
        for name in names:
            if name in query.failures:
                yield Finding("problem", f"{name}: {query.failures[name]}", "report this as a bug")
            else:
                yield from sources.named(name).diagnose(query, name in in_use)


def _gather_everything(environment: Environment, theme: Theme, host: Host) -> Query:
    """Render in the working folder with every source asked and waited for, and return the query that they got."""
    payload = Payload({"cwd": os.getcwd()})
    request = Request(payload, host=host, width=0, theme=theme, also_read=FIELDS, patience=Patience(sources=None))
    return render(request, environment).query
