"""Finds what a theme reads, where its links point, and which grants in the config those need."""

from collections.abc import Iterator
from dataclasses import dataclass

from statusline_theme.drawing.links import LinkPolicy, host_of
from statusline_theme.template.findings import TRUSTED_URLS, Findings
from statusline_theme.template.literals import first_field, is_literal, literal_address, literal_start
from statusline_theme.theme.compile import Compiled
from statusline_theme.theme.config.settings import Settings
from statusline_theme.userfiles.problems import closest_name
from statusline_theme.userfiles.tree import Node


@dataclass(frozen=True)
class Use:
    """A field that a template reads, or an address that it links to. `at` is an offset in the template."""

    source: Node
    at: int
    what: str
    # The user would have to put this in the config. It is empty if nothing is needed.
    grant: str = ""


def findings_in_use(compiled: Compiled) -> list[Findings]:
    """Return the findings of the templates that a render evaluates.

    These are the line's, and those of each other surface that the theme has changed from `base`.
    """
    layout = compiled.layout
    base_file = compiled.lineage[0].file
    findings: list[Findings] = []
    for surface, rows in layout.rows.items():
        segments = [layout.segments[name] for name in layout.used[surface]]
        nodes = rows + [segment.node for segment in segments]
        if surface != "line" and all(node.file is base_file for node in nodes):
            continue
        conditions = [row.get("when") for row in rows]
        findings += [found for found in layout.row_findings if found.source in conditions]
        findings += [found for segment in segments for found in segment.findings]
    return findings


def fields_read(findings: list[Findings], settings: Settings) -> Iterator[Use]:
    """Yield each field that these templates read, with the grant that the config lacks for it."""
    for found in findings:
        for name, at in found.reads.items():
            yield Use(found.source, at, name, grant_for(name, settings))


def grant_for(field: str, settings: Settings) -> str:
    """Return what the config lacks for a field to have a value, as the user would write it, or "" if nothing."""
    group, _, key = field.partition(".")
    if group == "env" and key and key not in settings.grants["env"]:
        return f'[allow] env = ["{key}"]'
    if group == "command" and key and key not in settings.grants["commands"]:
        grant = f"[command.{key}] run = [...]"
        similar = closest_name(key, settings.grants["commands"])
        return f"{grant}, unless you meant command.{similar}" if similar else grant
    if field == "pr.ci" and not settings.grants["gh"]:
        return "[allow] gh = true (only for pr.ci)"
    return ""


def link_grant(host: str) -> str:
    """Return the config setting that allows links to a web host, as the user would write it."""
    return f'[allow] links = ["{host}"]'


def links(findings: list[Findings], compiled: Compiled, settings: Settings) -> Iterator[Use]:
    """Yield each link in these templates, with where it points and the grant that the config lacks for it."""
    granted_hosts = settings.grants["links"]
    addresses = dict.fromkeys(compiled.theme["addresses"])
    policy = LinkPolicy(set(granted_hosts), list(addresses))
    for found in findings:
        for url, at in found.links:
            start = literal_start(url)
            address = literal_address(url)
            host = host_of(start)
            if address and address in addresses and not policy.allows(address):
                yield Use(found.source, at, start, link_grant(str(host_of(address))))
            elif is_literal(url):
                yield Use(found.source, at, start)
            elif first_field(url) in TRUSTED_URLS:
                yield Use(found.source, at, f"the host of {first_field(url)}")
            elif host and start[len("https://") :].lower() != host:
                # The literal text goes on past the host, so no data can make the host's name longer.
                grant = "" if host in granted_hosts else link_grant(host)
                yield Use(found.source, at, f"{host}, with your data in the address", grant)
            else:
                grant = "" if granted_hosts else link_grant("HOST")
                yield Use(found.source, at, "an address worked out from your data", grant)
